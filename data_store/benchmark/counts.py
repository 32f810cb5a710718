"""How much a workspace holds."""

from data_store.workspace import Workspace


def counts(workspace: Workspace) -> dict[str, int]:
    """Scores are the scorers' own, before any override."""
    [row] = workspace.rows(
        """SELECT (SELECT count(*) FROM item), count(*), coalesce(sum(tool_calls), 0),
                  count(*) FILTER (WHERE outcome <> 'unscored'), count(*) FILTER (WHERE outcome = 'correct'),
                  (SELECT count(DISTINCT thread) FROM standing WHERE kind = 'flag')
           FROM attempt"""
    )
    return dict(zip(("instances", "attempts", "tool_calls", "scored", "correct", "flags"), row, strict=True))


def benchmark_version(workspace: Workspace) -> tuple[int, int]:
    """Changes whenever items, keys, attempts or verdicts do."""
    [(sources, last)] = workspace.rows("SELECT count(*), coalesce(max(n), 0) FROM source WHERE done")
    return sources, last


def rich_in_exhibits(workspace: Workspace) -> bool:
    """Whether there are about as many exhibits as items, or more. Items taken from traces have none."""
    query = "SELECT 1 FROM item_exhibit LIMIT 1 OFFSET (SELECT coalesce(max(n), 0) / 2 FROM item_row)"
    return bool(workspace.value(query))
