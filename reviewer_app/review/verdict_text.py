"""The verdict panel's words: answer against key, what was planted, why the key is right, and the flags."""

from collections.abc import Iterator, Sequence

from data_store.benchmark.attempts import AttemptHead
from data_store.review.dossier import Dossier
from reviewer_app.flags.cards import flag_card
from reviewer_app.review.earlier import changes_html, earlier_flags_html
from reviewer_app.review.key_exhibits import WORKING
from reviewer_app.review.queue.rows import JUDGED
from reviewer_app.review.traces_panel import TONES
from task_packs.model.forms import (
    Answer,
    AnswerForm,
    Field,
    Figure,
    Grid,
    Text,
    label_with_unit,
    show_answer,
    show_tolerance,
    show_value,
)
from task_packs.model.keys import Key
from task_packs.model.verdicts import CRITERIA, Outcome, Part, Verdict
from task_packs.scoring.compare import FAR, distance, grid_cells
from task_packs.scoring.scorer import score_answer
from widgets.markup import card, link, paragraph, section, words
from widgets.theme import colour

_GRID_CELLS = 4
"""For all of a form's grids together. More would push what was planted off a small screen."""
_CHANGES = 40
_SIDE_BY_SIDE = 90
"""Longer answers are set one above the other."""
_VARIANTS = {"trap": "a trap", "decoy": "a decoy"}


def verdict_html(dossier: Dossier, head: AttemptHead | None, *, every_cell: bool) -> str:
    form, key = dossier.item.instance.form, dossier.item.key
    verdict = head.verdicts[0] if head and head.verdicts else None
    return "".join(
        (
            _standing(dossier),
            *(_overrides(dossier, head) if head else ()),
            _against_key(
                form, key, head.answer if head else None, verdict.parts if verdict else (), every_cell
            ),
            _reason(verdict) if verdict else "",
            _findings(head) if head else "",
            _planted(key),
            flags_html(dossier),
            earlier_flags_html(dossier.earlier, dossier.name) + changes_html(dossier.earlier, _CHANGES)
            if dossier.earlier
            else "",
            section("Why it is in the queue", *(paragraph(words(reason)) for reason in dossier.reasons)),
            *(_other_results(head) if head else ()),
            _why(key),
            *(_remarks(field, key) for field in form if _is_remark(field)),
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
        yield paragraph(words(said, strong=True), words(record.body.reason), words(original, "muted"))


def _against_key(
    form: AnswerForm, key: Key, answer: Answer | None, parts: tuple[Part, ...], every_cell: bool
) -> str:
    results, given = {part.field: part for part in parts}, answer or {}
    headings = [words(text, "muted", strong=True, small=True) for text in ("Answer", "Key")[answer is None :]]
    rows, grids, long = [], [], []
    share = _GRID_CELLS // max(sum(isinstance(f, Grid) and f.id in key.answer for f in form), 1)
    for field in form:
        mine, right, part = given.get(field.id), key.answer.get(field.id), results.get(field.id)
        if _is_remark(field) or (mine in (None, "") and right is None and len(form) > 1):
            continue
        shown = _said(field, mine), _said(field, right)
        if not isinstance(field, Grid) and max(map(len, shown)) > _SIDE_BY_SIDE:
            # The whole answer heads the trace, right beside this.
            long.append(
                section(
                    f"Key: {field.label}" if len(form) > 1 else "Key", paragraph(shown[1] and words(shown[1]))
                )
            )
            continue
        if isinstance(field, Grid) and right:
            # A column of "Not given" would say no more than one line can.
            most = 0 if mine is None and answer is not None else share
            cells = _grid(field, mine, right, headings, most, every_cell=every_cell)
            grids += [paragraph(_field_heading(field, part), gap=6), cells]
            continue
        if len(form) > 1 or isinstance(field, Figure | Grid):
            rows.append(f"<tr><td colspan=2>{_field_heading(field, part)}</td></tr>")
        said = shown[0] or ("Not given" if field.applies(key.answer) else "Not needed")
        pair = _marked(said, part.correct if part else None), words(shown[1] or "–")
        rows.append(_row(pair[-len(headings) :]))
    others = (paragraph(words(f"Also right: {show_answer(form, a)}", "muted")) for a in key.alternatives)
    table = _table(_row(headings), *rows) if rows else ""
    missing = "" if key.answer else paragraph(words("The source gives no key for this item.", "muted"))
    return table + "".join((*grids, *long, *others, missing))


def _said(field: Field, value: object) -> str:
    """A taker's finding of "Correct" is quoted, or it would read as the scorer's."""
    text = show_value(field, value)
    return f"“{text}”" if text in (Outcome.CORRECT.label, Outcome.INCORRECT.label) else text


def _is_remark(field: Field) -> bool:
    return isinstance(field, Text) and not field.scored


def _remarks(field: Field, key: Key) -> str:
    text = show_value(field, key.answer.get(field.id))
    return section(f"{field.label}, not scored", paragraph(text and words(text)))


def _field_heading(field: Field, part: Part | None) -> str:
    said = [label_with_unit(field)]
    if isinstance(field, Figure | Grid):
        said.append(show_tolerance(field))
    if part and part.distance and 1 < part.distance < FAR:
        said.append(f"missed by {part.distance:,.{2 if part.distance < 1.1 else 1}f} tolerances")
    return words(" · ".join(said + ["not scored"] * (not field.scored)), "muted", small=True)


def _grid(
    field: Grid, given: object, right: object, headings: list[str], most: int, *, every_cell: bool
) -> str:
    """Folded, it shows the `most` that tell most: the first to miss."""
    cells = [(*cell, distance(cell[2], cell[3], field.tolerance) <= 1) for cell in grid_cells(given, right)]
    answered, folds = len(headings) > 1, len(cells) > most + 1
    telling = sorted(sorted(cells, key=lambda cell: cell[-1])[:most])
    rows = []
    for r, c, mine, key, correct in telling if folds and not every_cell else cells:
        marked = _marked(show_value(field, mine) or "Not given", None if given is None else correct)
        name = words(field.cell_label(r, c), "muted", small=True)
        rows.append(_row((name, *[marked] * answered, words(show_value(field, key))), figures=True))
    missed = sum(not cell[-1] for cell in cells)
    tally = "Not given." if given is None else f"{missed} of {len(cells)} miss." if missed else "All agree."
    more = link("Show fewer" if every_cell else f"Show all {len(cells)}", "cells:", small=True)
    table = _table(_row(("", *headings), figures=True), *rows) if rows else ""
    return table + paragraph(_marked(tally, not missed) * answered, more, gap=2) * folds


def _marked(text: str, correct: bool | None) -> str:
    return (
        words(text)
        if correct is None
        else words(f"{'✓' if correct else '✕'} {text}", "good" if correct else "bad")
    )


def _table(*rows: str) -> str:
    return f"<table width=100% cellspacing=0 cellpadding=2 style='margin-top: 3px'>{''.join(rows)}</table>"


def _row(cells: Sequence[str], *, figures: bool = False) -> str:
    """With `figures`, the first cell is a label and the rest line up on the right."""
    rule = f"border-bottom: 1px solid {colour('line').name()}"
    shapes = [f"width={100 // len(cells)}% style='{rule}'"] * len(cells)
    if figures:
        shapes = [f"style='{rule}'", *[f"align=right style='{rule}; white-space: nowrap'"] * (len(cells) - 1)]
    return (
        f"<tr>{''.join(f'<td {shape}>{cell}</td>' for shape, cell in zip(shapes, cells, strict=True))}</tr>"
    )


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
    result = words(said, TONES[verdict.outcome], small=True)
    return f"{name} {result} {words(verdict.reason, 'muted', small=True)}"


def _findings(head: AttemptHead) -> str:
    return section(
        "Found in the trace",
        *(paragraph(words(f.text), link(f"Step {f.step + 1}", f"step:{f.step}")) for f in head.findings),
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
