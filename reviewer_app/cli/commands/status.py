from reviewer_app.cli.output import AsJson, WorkspacePath, print_json


def command(path: WorkspacePath, as_json: AsJson = False) -> None:
    """Count what a workspace holds."""
    from data_store.benchmark.counts import counts
    from data_store.workspace import Workspace

    with Workspace(path) as workspace:
        found = counts(workspace)
    if as_json:
        print_json(found)
        return
    for name, count in found.items():
        print(f"{name.replace('instances', 'items').replace('_', ' ').capitalize():<12}{count:>10,}")
