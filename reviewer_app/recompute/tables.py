"""The library's figures as tables."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from reviewer_app.recompute.books import Book
from reviewer_app.recompute.estimates import Estimate
from task_packs.model.exhibits import Column, Table


def ultimates_table(book: Book, estimates: list[Estimate], keyed: list[float] | None) -> Table:
    def totalled(figures: list[float]) -> list[float | None]:
        return [*figures, sum(figures), sum(figures) - sum(book.latest)]

    columns: dict[str, Sequence[float | None]] = {"Latest": [*book.latest, sum(book.latest), None]}
    if keyed:
        columns["Key"] = totalled(keyed)
    for estimate in estimates:
        columns[estimate.method] = totalled(estimate.ultimates)
        if estimate.errors:
            columns["Mack standard error"] = [*estimate.errors, None]
    origin, decimals = (book.triangle.origin_title, book.triangle.decimals) if book.triangle else ("Year", 0)
    return _table("Ultimates", origin, [*book.origins, "Total", "Less latest"], columns, decimals, book.note)


def factors_table(book: Book, estimates: list[Estimate]) -> Table | None:
    factors = {estimate.method: estimate.factors for estimate in estimates if estimate.factors}
    if not book.triangle:
        return None
    spans = [f"{age}–{later}" for age, later in pairwise(book.triangle.ages)]
    columns = {span: [row[at] for row in factors.values()] for at, span in enumerate(spans)}
    return _table("Development factors", "Method", list(factors), columns, 4, "")


def _table(
    title: str,
    first: str,
    labels: list[str],
    columns: Mapping[str, Sequence[float | None]],
    decimals: int,
    note: str,
) -> Table:
    heads = (Column("label", first), *(Column(name, name, "number", decimals) for name in columns))
    return Table(title, title, heads, tuple(zip(labels, *columns.values(), strict=True)), note)
