"""What a column's heading says it holds."""

import re
import unicodedata
from enum import StrEnum
from typing import NamedTuple


class Role(StrEnum):
    ID = "id"
    BENCHMARK = "benchmark"
    TASK = "task"
    TITLE = "title"
    QUESTION = "question"
    REFERENCE = "reference"
    CHOICES = "choices"
    TOLERANCE = "tolerance"
    UNIT = "unit"
    TIER = "tier"
    EXHIBITS = "exhibits"
    PLANTED = "planted"
    EVIDENCE = "evidence"
    WORKING = "working"
    MINUTES = "minutes"
    MODEL = "model"
    ANSWER = "answer"
    REASONING = "reasoning"
    SCORE = "score"
    DETAIL = "detail"
    IGNORE = "ignore"

    @property
    def label(self) -> str:
        return _LABELS.get(self, self.capitalize())


_LABELS = {
    Role.ID: "Item id",
    Role.REFERENCE: "Reference answer",
    Role.PLANTED: "Planted condition",
    Role.EVIDENCE: "Evidence location",
    Role.MINUTES: "Time allowance",
    Role.ANSWER: "The model's answer",
    Role.REASONING: "The model's reasoning",
    Role.DETAIL: "Keep as a detail",
    Role.IGNORE: "Leave out",
}

# The likeliest heading comes first, and wins where two columns claim one role.
_HEADINGS = {
    Role.ID: "id, item id, instance, instance id, question id, qid, sample id, problem id, case id, "
    "item no, item number, question no, question number, item, task id, identifier, ref, no, number, #",
    Role.BENCHMARK: "benchmark, dataset, data set",
    Role.TASK: "task, task name, task type, task code, category, topic",
    Role.TITLE: "title, item title",
    Role.QUESTION: "question, question text, prompt, problem, problem statement, input, query",
    Role.REFERENCE: "reference answer, reference, correct answer, expected answer, answer key, key, "
    "expected, right answer, gold answer, gold, ground truth, target, ideal, ideal answer, expected output, "
    "ref answer",
    Role.CHOICES: "choices, options, answer choices, answer options, closed list, list",
    Role.TOLERANCE: "tolerance, tol, relative tolerance, rel tol, absolute tolerance, abs tol",
    Role.UNIT: "unit, units",
    Role.TIER: "tier, level, difficulty",
    Role.EXHIBITS: "exhibits, exhibit, exhibit sheets, exhibit files, attachments, sheets, sheet, files",
    Role.PLANTED: "planted condition, planted, condition, planted error, trap",
    Role.EVIDENCE: "evidence location, evidence",
    Role.WORKING: "working, workings, solution, explanation, rationale",
    Role.MINUTES: "time allowance, minutes, time allowed, time limit, allowance, time, mins",
    Role.MODEL: "model, model name, model id, llm, taker",
    Role.ANSWER: "answer, model answer, models answer, final answer, prediction, predicted",
    Role.REASONING: "reasoning, response, model response, output, model output, completion, reply",
    Role.SCORE: "score, correct, is correct, grade, mark, result",
}
_KNOWN = {
    heading.replace(" ", ""): (role, rank)
    for role, headings in _HEADINGS.items()
    for rank, heading in enumerate(headings.split(", "))
}
PER_FIELD = (Role.REFERENCE, Role.ANSWER, Role.CHOICES, Role.TOLERANCE, Role.UNIT)
"""Roles that an answer with several fields has once for each."""
_FIELD_NAMES = ("verdict", "error", "errortype", "figure", "figures")
_NOT_FIELDS = (
    "type",
    "format",
    "source",
    "notes",
    "length",
    "tokens",
    "count",
    "date",
    "time",
    "cost",
    "price",
)
_FIELD_WORDS = (
    "referenceanswer correctanswer expectedanswer modelanswer answer reference expected correct key"
)
_FIELD_WORDS += " choices options list tolerance unit units"


class Meaning(NamedTuple):
    role: Role
    field: str = ""
    """Which of the answer's fields; empty for the only one, or for all."""
    rank: int = 0


def words_of(heading: str) -> list[str]:
    return re.findall(r"[^\W_]+|#", unicodedata.normalize("NFKC", heading).replace("'", "").replace("’", ""))


def folded(heading: str) -> str:
    """Alike for `Reference Answer`, `reference_answer` and `referenceAnswer`."""
    return "".join(words_of(heading)).casefold()


def slug(name: str) -> str:
    return "_".join(words_of(name)).casefold()


def in_words(name: str) -> str:
    """`paid_basis_used` as "Paid basis used"."""
    spaced = name.replace("_", " ").strip()
    return spaced[:1].upper() + spaced[1:]


def aside(heading: str) -> tuple[str, str]:
    """Parts "Ultimate ($000)" into its name and what is in brackets."""
    found = re.fullmatch(
        r"(.+?)\s*(?:[(\[]([^()\[\]]*)[)\]]|(%))", unicodedata.normalize("NFKC", heading[:200])
    )
    return (found[1], found[2] or found[3] or "") if found else (heading, "")


def meaning_of(heading: str) -> Meaning:
    name = aside(heading)[0]
    if len(name) > 100:
        return Meaning(Role.DETAIL)
    if known := _KNOWN.get(folded(name)):
        return Meaning(known[0], "", known[1])
    if folded(name) in _FIELD_NAMES:
        return Meaning(Role.ANSWER, in_words(name).capitalize())
    words = words_of(name)
    if len(words) == 2 and words[0].casefold() in ("option", "choice") and len(words[1]) == 1:
        return Meaning(Role.CHOICES, f"({words[1].upper()})")
    for size in (2, 1):
        for role_words, rest in ((words[:size], words[size:]), (words[-size:], words[:-size])):
            word, field = "".join(role_words).casefold(), " ".join(rest)
            if rest and word in _FIELD_WORDS.split() and folded(field) not in _NOT_FIELDS:
                role = Role.REFERENCE if word == "correct" else _KNOWN[word][0]
                stated = name.partition(":")[2].strip()
                field = in_words(stated if folded(stated) == folded(field) else field)
                return Meaning(role, field.capitalize() if folded(field) in _FIELD_NAMES else field)
    return Meaning(Role.DETAIL)
