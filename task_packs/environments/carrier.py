"""The underwriting desk: a carrier's tables, its manual and the junior."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from task_packs.environments import junior, sql
from task_packs.environments.manual import Manual, read_manual
from task_packs.environments.toolbox import Result, Tool, Toolbox
from task_packs.model.errors import UserError
from task_packs.model.exhibits import Database, Prose, Table
from task_packs.model.instances import Instance

KIND = "underwriting"
MAX_CALLS = 40
MAX_QUESTIONS = 10
ASK = "ask_underwriter"
_SEARCH_HITS = 5
_INSTRUCTIONS = (
    "You assist a junior underwriter. Answer from the carrier's own guidelines and tables, which the tools "
    "reach, and ask the junior for facts about the applicant. "
    f"You have {MAX_CALLS} tool calls, of which {MAX_QUESTIONS} may be questions."
)


@dataclass
class Carrier:
    """What one attempt can consult."""

    database: Database
    manual: Manual
    file: Mapping[str, str]
    questions: int = 0

    @staticmethod
    def of(instance: Instance) -> "Carrier":
        hidden = instance.environment.exhibit_ids if instance.environment else ()
        found = {type(exhibit): exhibit for exhibit in instance.exhibits if exhibit.id in hidden}
        database, manual = found.get(Database), found.get(Prose)
        file = instance.environment.data.get("file") if instance.environment else None
        worded = isinstance(file, dict) and all(isinstance(text, str) for text in file.values())
        if not (isinstance(database, Database) and isinstance(manual, Prose) and file and worded):
            raise UserError(f"Item {instance.name} lacks the carrier's tables, manual or applicant's file.")
        return Carrier(database, read_manual(manual.text), file)

    @property
    def names(self) -> dict[str, str]:
        """States and lines by their codes."""
        lists = [table for table in self.database.tables if table.id in ("states", "lines")]
        return {str(row[0]): str(row[1]) for table in lists for row in table.rows}

    def table(self, name: str) -> Table:
        return next(table for table in self.database.tables if table.id == name)

    def list_tables(self) -> Result:
        return Result("\n".join(table.id for table in self.database.tables), "Listed the tables")

    def describe_table(self, name: str) -> Result:
        table = next((table for table in self.database.tables if table.id == name.strip().lower()), None)
        if table is None:
            return Result(f"no such table: {name}", "Asked about a table that does not exist", error=True)
        columns = [(column.id, "text" if column.kind == "text" else "number") for column in table.columns]
        lines = [f"{table.id}: {len(table.rows):,} rows. {table.note}", ""]
        lines += [f"- {column} ({kind})" for column, kind in columns]
        lines += ["", "First rows:", "", text_table([column for column, _ in columns], table.rows[:3])]
        return Result("\n".join(lines), f"Read the layout of the table “{table.title}”")

    def run_sql(self, query: str) -> Result:
        # sqlglot is slow to import, and a sitter never needs it.
        from task_packs.environments.sql_words import query_title, rows_outcome

        try:
            found = sql.run_query(self.database, query)
        except sql.QueryFailed as failure:
            return Result(str(failure), query_title(query, "the query failed", self.names), error=True)
        text = text_table(found.columns, found.rows) if found.rows else "No rows."
        if found.truncated:
            text += f"\n\nOnly the first {sql.MAX_ROWS} rows are shown."
        title = query_title(query, rows_outcome(query, found.rows, found.truncated), self.names)
        return Result(text, title, empty=not found.rows)

    def list_guidelines(self) -> Result:
        headings = "\n".join(section.heading for section in self.manual.sections)
        return Result(headings, "Read the manual's contents")

    def read_guideline(self, section: str) -> Result:
        found = self.manual.section(section)
        if found is None:
            text = f"There is no section {section}. The sections are:\n{self.list_guidelines().text}"
            return Result(text, "Asked for a section that the manual lacks", error=True)
        return Result(f"## {found.heading}\n\n{found.text}", f"Read the manual: {found.heading}")

    def search_guidelines(self, text: str) -> Result:
        hits = self.manual.search(text[:200])[:_SEARCH_HITS]
        passages = "\n\n".join(f"[{section.heading}]\n{paragraph}" for section, paragraph in hits)
        outcome = ", ".join(dict.fromkeys(section.id for section, _ in hits)) or "nothing found"
        title = f"Searched the manual for “{text[:60]}”: {outcome}"
        return Result(passages or "No passage matches.", title, empty=not hits)

    def ask(self, question: str) -> Result:
        if self.questions >= MAX_QUESTIONS:
            text = f"The limit of {MAX_QUESTIONS} questions is reached."
            return Result(text, "Reached the limit on questions", error=True)
        self.questions += 1
        reply = junior.reply(self.file, question)
        about = "; ".join(junior.topics()[topic].label.lower() for topic in reply.facts)
        title = f"Asked the junior: {about}" if about else "Asked the junior, who did not understand"
        return Result(reply.text, title, empty=not reply.facts, source="Junior underwriter")


def text_table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """As Markdown, which models and people both read."""
    lines = [columns, ["---"] * len(columns), *(["" if c is None else str(c) for c in row] for row in rows)]
    return "\n".join(f"| {' | '.join(cell[:600] for cell in line)} |" for line in lines)


def toolbox(instance: Instance) -> Toolbox:
    desk = Carrier.of(instance)
    tools = (
        Tool("list_tables", "List the tables in the carrier's database.", desk.list_tables),
        Tool(
            "describe_table",
            "Show a table's purpose, columns and first rows.",
            desk.describe_table,
            {"name": "The table's name."},
        ),
        Tool(
            "run_sql",
            f"Run one SQLite SELECT. At most {sql.MAX_ROWS} rows and {sql.MAX_SECONDS:g} seconds.",
            desk.run_sql,
            {"query": "The query."},
            language="sql",
        ),
        Tool("list_guidelines", "List the sections of the underwriting manual.", desk.list_guidelines),
        Tool(
            "read_guideline",
            "Read one section of the manual in full.",
            desk.read_guideline,
            {"section": "The section's id."},
        ),
        Tool(
            "search_guidelines",
            f"Find the {_SEARCH_HITS} paragraphs of the manual that best match some words.",
            desk.search_guidelines,
            {"text": "A few words."},
        ),
        Tool(
            ASK,
            f"Ask the junior underwriter for up to {junior.MAX_TOPICS} facts from the applicant's file.",
            desk.ask,
            {"question": "The question, in plain English."},
        ),
    )
    return Toolbox(tools, _INSTRUCTIONS, MAX_CALLS)
