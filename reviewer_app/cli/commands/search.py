import sys
from typing import Annotated

import typer

from reviewer_app.cli.output import AsJson, WorkspacePath, print_json, print_table, progress_bar


def command(
    path: WorkspacePath,
    text: Annotated[str, typer.Argument(help="Words that must all occur; quote a phrase.")],
    limit: Annotated[int, typer.Option(min=0, help="The most hits to list; 0 for all.")] = 1000,
    as_json: AsJson = False,
) -> None:
    """Search items, traces and flags."""
    from data_store.search.hits import search
    from data_store.search.index import build_index
    from data_store.search.places import locate
    from data_store.search.terms import Terms
    from data_store.workspace import Workspace

    terms, rows = Terms.typed(text), []
    with Workspace(path) as workspace, progress_bar() as progress:
        build_index(workspace, progress)
        hits = search(workspace, terms, limit + 1 if limit else -1)
        for hit in hits[: limit or None]:
            [(name, task)] = workspace.rows("SELECT name, task FROM item WHERE n = ?", (hit.item,))
            place = locate(workspace, hit, terms)
            where = place.anchor.label if place.anchor and hit.kind != "flag" else place.where
            passage = place.before + place.match + place.after
            rows.append({"instance": name, "task": task, "in": hit.kind, "where": where, "text": passage})
    if len(hits) > len(rows):
        print(f"Only the first {limit:,} hits are listed. Use --limit 0 for all.", file=sys.stderr)
    if as_json:
        print_json(rows)
    elif rows:
        print_table(("Item", "Where", "Text"), ((row["instance"], row["where"], row["text"]) for row in rows))
    else:
        print("Nothing matches.")
