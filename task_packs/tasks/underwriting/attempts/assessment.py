"""The four results of one attempt."""

from contextlib import suppress

from msgspec.structs import replace

from task_packs.diagnosis import criteria
from task_packs.diagnosis.error_modes import key_free_findings
from task_packs.model.attempts import Attempt, Ending
from task_packs.model.errors import UserError
from task_packs.model.forms import show_answer
from task_packs.model.instances import Instance
from task_packs.model.keys import Key
from task_packs.model.verdicts import Finding, Outcome, Part, Verdict
from task_packs.scoring.scorer import VERSION
from task_packs.tasks.underwriting.attempts.findings import Examined, keyed_findings, matching_slip
from task_packs.tasks.underwriting.attempts.solvers import reference
from task_packs.tasks.underwriting.items.forms import NOTE
from task_packs.tasks.underwriting.items.question import Question
from task_packs.tasks.underwriting.items.reading import company_in

_OF_TOOLS = ("tool_error", "loop", "dead_end")
# An item rewritten by hand is still marked, without what needs its wording to be read back.
_UNREADABLE = (LookupError, ValueError, TypeError, UserError)


def assess(
    question: Question, instance: Instance, key: Key, attempt: Attempt, verdict: Verdict
) -> tuple[Verdict, ...]:
    """A person is given neither of the two results for tools."""
    person, needed = attempt.taker.kind == "person", None
    verdict = replace(verdict, findings=_key_free(instance, attempt))
    with suppress(*_UNREADABLE):
        verdict = _diagnosed(Examined(question, instance, key, company_in(instance, key), attempt, verdict))
        if verdict.outcome is Outcome.CORRECT and not person:
            needed = sum(step.kind == "call" for step in reference(question, instance).steps)
    derivation = " ".join([*(step.text for step in key.working), show_answer(instance.form, key.answer)])
    further = [criteria.conciseness(str(attempt.answer.get(NOTE.id) or ""), derivation, question.note_words)]
    if not person:
        further += [criteria.tool_correctness(attempt.steps), criteria.tool_efficiency(attempt.steps, needed)]
    return verdict, *(replace(each, key_revision=key.revision, scorer_version=VERSION) for each in further)


def _key_free(instance: Instance, attempt: Attempt) -> tuple[Finding, ...]:
    found = key_free_findings(attempt.steps, show_answer(instance.form, attempt.answer))
    unfair = [*_OF_TOOLS] * (attempt.taker.kind == "person") + ["blank_answer"] * (
        attempt.ending is not Ending.FINISHED
    )
    return tuple(finding for finding in found if finding.mode not in unfair)


def _diagnosed(case: Examined) -> Verdict:
    verdict, answer = case.verdict, case.attempt.answer
    if case.attempt.steps:
        findings = sorted([*verdict.findings, *keyed_findings(case)], key=lambda finding: finding.step)
        verdict = replace(verdict, findings=tuple(findings))
    if "decision" in case.key.answer and (named := answer.get("code")):
        verdict = replace(
            verdict, parts=(*verdict.parts, Part("code", str(named).strip() == case.company.card.code))
        )
    # The scorer sees only the answer, which can agree with a listed error by chance.
    if any(slip.id == verdict.slip for slip in case.key.slips):
        slip = matching_slip(case)
        verdict = replace(
            verdict, slip=slip.id if slip else "", reason=f"The answer matches {slip.label}." if slip else ""
        )
    wanted, offered = case.key.answer.get("lines"), answer.get("lines")
    if verdict.outcome is Outcome.INCORRECT and wanted and offered and isinstance(offered, list | tuple):
        right = sum(line in offered for line in wanted)
        shares = f"Precision {right} of {len(offered)} offered; recall {right} of {len(wanted)} in the key."
        verdict = replace(verdict, reason=f"{verdict.reason} {shares}".strip())
    return verdict
