"""The error modes that show in a trace with no key."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from task_packs.diagnosis.products import UNSOLD, unsold_in
from task_packs.environments.sql_words import read_query
from task_packs.model.attempts import Step
from task_packs.model.verdicts import Finding

_LAYOUT_TOOLS = ("describe_table", "get_table_schema", "get_table_data_dictionary")
_MANUAL_TOOLS = ("read_guideline", "search_guidelines", "get_underwriting_guidelines")
_SIZE_TABLES = {"sba_size_standards", "small_business_definition"}
_LOOP = 3

Exchange = tuple[int, Step, Step]
"""A call's position, the call and its result."""


def exchanges(steps: Sequence[Step]) -> list[Exchange]:
    results = [step for step in steps if step.kind == "result"]
    return [(step.call, steps[step.call], step) for step in results if step.call is not None]


def tables_read(call: Step) -> tuple[str, ...]:
    read = read_query(call.text) if call.language == "sql" else None
    return tuple(table.lower() for table in read[0]) if read else ()


def answer_step(steps: Sequence[Step]) -> int:
    """Where a finding about the answer points."""
    return max((at for at, step in enumerate(steps) if step.kind == "assistant"), default=len(steps) - 1)


def key_free_findings(steps: Sequence[Step], answer: str) -> tuple[Finding, ...]:
    """`answer` is the final answer in words, with any note."""
    if not steps:
        return ()
    made = exchanges(steps)
    found = [*_tool_errors(made), *_wrong_editions(made), *_loops(made), *_dead_end(made)]
    found += _invented_products(made, answer, answer_step(steps))
    if not re.sub(r"final answer|\W", "", answer, flags=re.IGNORECASE):
        found.append(Finding("blank_answer", "The final answer is blank.", answer_step(steps)))
    return tuple(sorted(found, key=lambda finding: finding.step))


def _tool_errors(made: list[Exchange]) -> Iterator[Finding]:
    layouts: set[str] = set()
    for at, call, result in made:
        if result.error:
            cause = re.split(r"'\) Please|\n", result.text.rpartition("SQLite error: ")[2])[0][:160]
            text = f"The call failed: {cause.rstrip('.')}."
            if tables := tables_read(call):
                text += f" The table's layout had {'' if layouts >= set(tables) else 'not '}been read first."
            yield Finding("tool_error", text, at)
        elif call.tool in _LAYOUT_TOOLS:
            layouts.update(re.findall(r"\w+", call.text.lower()))


def _wrong_editions(made: list[Exchange]) -> Iterator[Finding]:
    for at, call, result in made:
        tables, code = tables_read(call), re.search(r"\b\d{6}\b", call.text)
        if result.empty and code and len(tables) == 1 and tables[0] in _SIZE_TABLES:
            text = f"The size standards are on 2012 codes, and have no row for {code[0]}."
            yield Finding("wrong_edition", text, at)


def _loops(made: list[Exchange]) -> Iterator[Finding]:
    seen: Counter[tuple[str, str]] = Counter()
    for at, call, _ in made:
        same = (call.tool, " ".join(call.text.lower().split()))
        seen[same] += 1
        if seen[same] == _LOOP:
            yield Finding("loop", "The same call was made three times.", at)


def _dead_end(made: list[Exchange]) -> Iterator[Finding]:
    queries = [(at, result.empty) for at, call, result in made if call.language == "sql"]
    last_found = max((at for at, empty in queries if not empty), default=-1)
    blanks = [at for at, _ in queries if at > last_found]
    if len(blanks) > 1:
        yield Finding("dead_end", f"The last {len(blanks)} look-ups all found nothing.", blanks[0])


def _invented_products(made: list[Exchange], answer: str, at: int) -> Iterator[Finding]:
    # Another carrier's manual may sell what ours does not.
    manual = " ".join(result.text for _, call, result in made if call.tool in _MANUAL_TOOLS)
    named = [(name, offered) for name, offered in unsold_in(answer) if not UNSOLD[name].search(manual)]
    offers = dict.fromkeys(name for name, offered in named if offered)
    mentions = dict.fromkeys(name for name, _ in named if name not in offers)
    if offers:
        yield Finding("invented_product", f"Offers what the manual does not sell: {'; '.join(offers)}.", at)
    if mentions:
        text = f"Names what the manual does not sell, perhaps as an offer: {'; '.join(mentions)}."
        yield Finding("unclear_product", text, at)
