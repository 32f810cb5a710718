"""G3: whether a line is in appetite."""

from task_packs.model.forms import Answer
from task_packs.tasks.underwriting.book import rules
from task_packs.tasks.underwriting.book.cards import states
from task_packs.tasks.underwriting.book.manual import listed
from task_packs.tasks.underwriting.decisions.conditions import CONDITIONS
from task_packs.tasks.underwriting.decisions.work import Work

_CLOSED = "no"


def appetite(work: Work) -> list[Answer]:
    reasons = declines(work, work.line)
    if reasons == [_CLOSED]:
        elsewhere = work.sources.is_written_somewhere(work.line)
        reasons = ["state" if elsewhere else "class"]
        where = "is written in other states" if elsewhere else "is declined in every state"
        work.note(f"That class and line {where}, so the reason is the {reasons[0]}.", "3.3")
    return [{"decision": "out", "reason": reason} for reason in reasons] or [{"decision": "in"}]


def declines(work: Work, line: str) -> list[str]:
    """Every true reason to decline the line: the table's no, or the conditions that fail."""
    work.follows("3.1")
    status, rows = work.sources.status(line), (("appetite", work.code, work.state, line),)
    entry = f"The table says {status} to {rules.LINES[line]} for {work.code} in {states()[work.state].name}"
    reasons = []
    if status == "yes":
        work.note(f"{entry}, so no condition applies.", "3.2", rows=rows)
    elif status == "no":
        reasons = [_CLOSED]
        work.note(f"{entry}.", "3.3", rows=rows)
    elif work.follows("3.4"):
        applying = [name for name, scope in rules.CONDITIONS.items() if work.within(scope, line)]
        work.note(f"{entry}, so {listed(applying) or 'any condition'} must pass.", "4.1", rows=rows)
        reasons = [name for name in applying if not _passes(work, name)]
    else:
        work.note(f"{entry}, which is not a no.", rows=rows)
    if reasons:
        work.declined.add(line)
    return reasons


def _passes(work: Work, name: str) -> bool:
    if name not in work.conditions:
        work.conditions[name] = True
        for passed, found in CONDITIONS[name].tests(work) if work.follows(CONDITIONS[name].paragraph) else ():
            work.conditions[name] &= passed
            work.note(f"{name} {'is met' if passed else 'fails'}: {found}.")
    return work.conditions[name]
