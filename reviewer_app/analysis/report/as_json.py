"""The report for programs. docs/results.md gives its shape."""

from typing import Any

from reviewer_app.analysis.report.attempt_data import attempt_data, published
from reviewer_app.analysis.report.contents import Report
from reviewer_app.analysis.results.tally import MEASURES, Tally
from widgets.charts.blocks import Block, Passage, Plot, Sheet, Stat


def as_json(report: Report, *, attempts: bool) -> dict[str, Any]:
    selection = report.selection
    tally = Tally.by_taker(selection)
    takers = [
        {"taker": label, "name": taker.name, "kind": taker.kind, "harness": taker.harness}
        | {"attempts": int(count.value), "scored": stats[0].of or 0, "correct": stats[0].count or 0}
        | {name.lower().replace(" ", "_"): _stat(stat) for name, stat in zip(MEASURES, stats, strict=True)}
        for label, taker, count, stats in zip(
            selection.labels, selection.takers, tally.count(), tally.measures(), strict=True
        )
    ]
    document = {
        "format": 1,
        "title": report.title,
        "about": report.about,
        "takers": takers,
        "pages": {title: [*map(_block, blocks)] for title, blocks in report.pages.items()},
    }
    if attempts:
        columns = attempt_data(selection, published(selection))
        document["attempts"] = [
            dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)
        ]
    return document


def _block(block: Block) -> dict[str, Any]:
    if isinstance(block, Sheet):
        rows = [{"labels": row.labels, "cells": [*map(_stat, row.stats)]} for row in block.rows]
        return {
            "title": block.title,
            "note": block.note,
            "labels": block.labels,
            "columns": block.columns,
            "rows": rows,
        }
    if isinstance(block, Plot):
        points = [{"label": point.label, "x": _stat(point.x), "y": _stat(point.y)} for point in block.points]
        return {
            "title": block.title,
            "note": block.note,
            "x": block.x_title,
            "y": block.y_title,
            "points": points,
        }
    assert isinstance(block, Passage)
    return {"title": block.title, "paragraphs": block.run_in}


def _stat(stat: Stat) -> dict[str, Any]:
    found: dict[str, Any] = {"value": stat.value, "unit": stat.unit.value} if stat.known else {"value": None}
    if stat.bounded:
        found |= {"low": stat.low, "high": stat.high}
    if stat.counts:
        found |= {"count": stat.count, "of": stat.of}
    return found | {name: text for name, text in (("text", stat.words), ("note", stat.aside)) if text}
