import json

import pytest

from data_store.benchmark.attempts import attempt_heads, load_attempt
from data_store.benchmark.items import load_item
from data_store.workspace import Workspace
from reviewer_app.cli.app import run_command


class Maintainer:
    """Someone at the command line, with one workspace."""

    def __init__(self, path, capsys):
        self.path, self._capsys = path, capsys

    def run(self, command, *words):
        with pytest.raises(SystemExit) as ended:
            run_command([command, str(self.path), *map(str, words)])
        self.out, self.err = self._capsys.readouterr()
        return ended.value.code or 0

    def imports(self, *words):
        assert self.run("import", *words) == 0, self.err
        return self.out

    def json(self, *words):
        assert self.run(*words, "--json") == 0, self.err
        return json.loads(self.out)

    def counts(self, *names):
        status = self.json("status")
        return tuple(status[name] for name in names)

    def stored(self):
        """Each item, with the head and the whole of each of its attempts."""
        with Workspace(self.path) as store:
            return [
                (
                    load_item(store, n),
                    [(head, load_attempt(store, head.id)) for head in attempt_heads(store, n)],
                )
                for n in store.column("SELECT n FROM item ORDER BY n")
            ]


@pytest.fixture
def maintainer(tmp_path, capsys):
    return Maintainer(tmp_path / "work.fairmark", capsys)
