"""The verdict panel's words: answer against key, what was planted, why the key is right, and the flags."""

from collections.abc import Iterator

from data_store.benchmark.attempts import AttemptHead
from data_store.review.dossier import Dossier
from reviewer_app.flags.cards import flag_card
from reviewer_app.review.against_key import against_key, is_remark
from reviewer_app.review.earlier import changes_html, earlier_flags_html
from reviewer_app.review.key_exhibits import WORKING
from reviewer_app.review.queue.rows import JUDGED
from reviewer_app.review.traces_panel import TONES
from task_packs.model.forms import (
    Field,
    show_answer,
    show_value,
)
from task_packs.model.keys import Key
from task_packs.model.verdicts import CRITERIA, Verdict
from task_packs.scoring.scorer import score_answer
from widgets.markup import card, link, paragraph, section, words

_CHANGES = 40
_VARIANTS = {"trap": "a trap", "decoy": "a decoy"}


def verdict_html(dossier: Dossier, head: AttemptHead | None, *, every_cell: bool) -> str:
    form, key = dossier.item.instance.form, dossier.item.key
    verdict = head.verdicts[0] if head and head.verdicts else None
    return "".join(
        (
            _standing(dossier),
            *(_overrides(dossier, head) if head else ()),
            against_key(
                form,
                key,
                head.answer if head else None,
                verdict.parts if verdict else (),
                _reason(verdict) if verdict else "",
                every_cell=every_cell,
            ),
            _findings(head) if head else "",
            _planted(key),
            flags_html(dossier),
            earlier_flags_html(dossier.earlier, dossier.name) + changes_html(dossier.earlier, _CHANGES)
            if dossier.earlier
            else "",
            section("Why it is in the queue", *(paragraph(words(reason)) for reason in dossier.reasons)),
            *(_other_results(head) if head else ()),
            _why(key),
            *(_remarks(field, key) for field in form if is_remark(field)),
            _own_answer(dossier),
            _opinions(dossier),
        )
    )


def flags_html(dossier: Dossier) -> str:
    return section("Flags", *(flag_card(raised, dossier.name, dossier.reader) for raised in dossier.flags))


def _standing(dossier: Dossier) -> str:
    said = [words("This item has been withdrawn.")] * dossier.withdrawn
    if dossier.later:
        said.append(
            words("A later version has replaced this one. ") + link("Go to it", f"version:{dossier.later}")
        )
    if dossier.earlier and dossier.earlier.flags:
        said.append(words("This item has changed since it was flagged. What changed is listed below."))
    return card("warn", *(paragraph(line, gap=0) for line in said)) if said else ""


def _overrides(dossier: Dossier, head: AttemptHead) -> Iterator[str]:
    for record in dossier.overrides.get(head.id, ()):
        said = f"{dossier.name(record.author)} marked it {record.body.outcome.label.lower()}:"
        original = f"The scorer said {head.outcome.label.lower()}."
        yield paragraph(words(said, strong=True), words(record.body.reason))
        yield paragraph(words(original, "muted", small=True), gap=0)


def _remarks(field: Field, key: Key) -> str:
    text = show_value(field, key.answer.get(field.id))
    return section(f"{field.label}, not scored", paragraph(text and words(text)))


def _reason(verdict: Verdict) -> str:
    ours = verdict.scorer_version and not verdict.model_judged
    return paragraph(words(verdict.reason) * bool(verdict.reason) if ours else _scored(verdict), gap=8)


def _scored(verdict: Verdict) -> str:
    judged = " (model-judged)" * (verdict.model_judged and "model-judged" not in verdict.scorer)
    partial = f"{verdict.score:.2g}" if verdict.score is not None and 0 < verdict.score < 1 else ""
    value = verdict.value or partial
    said = f"{verdict.outcome.sign} {verdict.outcome.label}" + f" ({value})" * bool(value)
    if verdict.scorer in CRITERIA:
        # These are shares, and say nothing of whether the answer is correct.
        said = value or verdict.outcome.label
    name = words(f"{verdict.scorer}{judged}:", strong=True, small=True)
    result = words(said + "." * bool(verdict.reason), TONES[verdict.outcome], small=True)
    return f"{name} {result} {words(verdict.reason, 'muted', small=True)}"


def _findings(head: AttemptHead) -> str:
    said = head.verdicts[0].reason if head.verdicts else ""
    fresh = (finding for finding in head.findings if finding.text != said)
    return section(
        "Found in the trace",
        *(paragraph(words(f.text), link(f"Step {f.step + 1}", f"step:{f.step}")) for f in fresh),
    )


def _other_results(head: AttemptHead) -> Iterator[str]:
    for caption, verdicts in (("Other scores", head.verdicts[1:]), ("Earlier verdicts", head.earlier)):
        yield section(caption, *(paragraph(_scored(v)) for v in verdicts))


def _planted(key: Key) -> str:
    level = ", ".join(filter(None, (f"Tier {key.tier}" * bool(key.tier), _VARIANTS.get(key.variant))))
    facts = " · ".join(filter(None, (level, *(f"{name}: {value}" for name, value in key.metadata.items()))))
    about = paragraph(words(facts, "muted", small=True)) * bool(facts)
    if not key.planted:
        return section("About the item", about)
    evidence = link("Show the evidence", "planted:0") * bool(key.planted.evidence)
    return section(
        "What was planted",
        paragraph(words(key.planted.text or key.planted.label)),
        paragraph(evidence, gap=1),
        about,
    )


def _why(key: Key) -> str:
    steps = (
        paragraph(
            words(f"{at + 1}. {step.text.replace('**', '')}"),
            link("Show", f"working:{at}") * bool(step.evidence),
        )
        for at, step in enumerate(key.working)
    )
    more = key.slips or key.margins or any(step.table for step in key.working)
    rules = (
        paragraph(link(rule.label, f"rule:{at}") if rule.evidence else words(rule.label))
        for at, rule in enumerate(key.rules)
    )
    full = paragraph(link("Full working, with its tables", f"exhibit:{WORKING}")) * bool(more)
    return section("Why the key is right", full, *steps) + section("Rules that it rests on", *rules)


def _own_answer(dossier: Dossier) -> str:
    if not dossier.own_answer:
        return ""
    form, key, answer = dossier.item.instance.form, dossier.item.key, dossier.own_answer.answer
    verdict = score_answer(form, key, answer)
    result = words(f"{verdict.outcome.sign} {verdict.outcome.label}", TONES[verdict.outcome], strong=True)
    return section(
        "Your answer", paragraph(result, words(verdict.reason)), paragraph(words(show_answer(form, answer)))
    )


def _opinions(dossier: Dossier) -> str:
    return section(
        "Reviews",
        *(
            paragraph(
                words(f"{dossier.name(record.author)}:"),
                words(*JUDGED[record.body.judgement]),
                words("blind", "muted", small=True) * record.body.blind,
                words("of an earlier key", "muted", small=True)
                * (record.body.key_revision != dossier.item.key.revision),
            )
            for record in dossier.reviews
        ),
        *(
            paragraph(
                words(f"{dossier.name(r.author)} settled it as {r.body.decision}:", strong=True),
                words(r.body.reason),
            )
            for r in dossier.rulings
        ),
    )
