"""Plain-word titles for the tool steps of an imported underwriting trace."""

from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from task_packs.environments.sql_words import query_title, rows_outcome, table_words
from task_packs.model.attempts import Step

_TITLES = {
    "get_underwriting_guidelines": "Read the underwriting guidelines",
    "list_tables": "Listed the tables",
    "get_table_descriptions": "Read what each table holds",
    "get_table_schema": "Read the layout of the table of {table}",
    "get_table_data_dictionary": "Read the data dictionary",
}
_ROWS = msgspec.json.Decoder(list[dict[str, object]])


def in_plain_words(steps: Sequence[Step]) -> tuple[Step, ...]:
    """Calls gain a title, and their results are marked where they failed or found nothing."""
    worded = list(steps)
    for at, result in enumerate(steps):
        if result.kind != "result" or result.call is None:
            continue
        call, rows = steps[result.call], _rows(result.text)
        failed = result.error or result.text.startswith("Error")
        worded[at] = replace(result, error=failed, empty=rows == [])
        worded[result.call] = replace(call, title=_title(call, rows, failed))
    return tuple(worded)


def _rows(text: str) -> list[list[object]] | None:
    try:
        records = _ROWS.decode(text)
    except (msgspec.DecodeError, RecursionError):
        return None
    # A table saved from pandas carries its row numbers, which mean nothing to a reader.
    return [[cell for name, cell in record.items() if name != "index"] for record in records]


def _title(call: Step, rows: list[list[object]] | None, failed: bool) -> str:
    if call.language == "sql":
        found = "result shown below" if rows is None else rows_outcome(call.text, rows)
        return query_title(call.text, "the query failed" if failed else found, {})
    table = table_words(call.text.rpartition(":")[2].strip())
    return _TITLES[call.tool].format(table=table) if call.tool in _TITLES else call.title
