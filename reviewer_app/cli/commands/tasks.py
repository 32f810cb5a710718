from reviewer_app.cli.output import AsJson, print_json, print_table


def command(as_json: AsJson = False) -> None:
    """List the built-in tasks."""
    from task_packs.tasks.registry import all_tasks

    rows = [
        {"id": t.id, "pack": t.pack, "title": t.title, "area": t.area, "kind": t.kind, "tiers": [*t.minutes]}
        for t in all_tasks().values()
    ]
    if as_json:
        print_json(rows)
    else:
        print_table(("Task", "Pack", "Title"), ((row["id"], row["pack"], row["title"]) for row in rows))
