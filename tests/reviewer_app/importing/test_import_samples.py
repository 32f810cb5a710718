"""The real trace files, through the command line."""

import json

import pytest

from tests.task_packs.importers.test_samples import FOLDERS


@pytest.mark.parametrize("folder", FOLDERS)
def test_status_matches_the_expected_counts_and_a_second_import_adds_nothing(maintainer, shared, folder):
    traces = shared / "samples" / "traces"
    for name, expected in json.loads((traces / "expected.json").read_text("utf-8")).items():
        if name.startswith(f"{folder}/"):
            maintainer.path.unlink(missing_ok=True)
            maintainer.imports(traces / name, traces / name)
            counts = (
                expected["traces"],
                expected["tool_calls"],
                expected["scored"],
                expected["correct"] or 0,
            )
            assert maintainer.counts("attempts", "tool_calls", "scored", "correct") == counts, name


def test_the_whole_folder_imports_and_lists_what_it_skipped(maintainer, shared):
    printed = maintainer.imports(shared / "samples" / "traces")
    skipped = [line.partition(":")[0] for line in printed.splitlines() if ": skipped" in line]
    assert skipped == ["README.md", "expected.json"]
    assert "atif/continued/trajectory.json: added" in printed
