"""Times the confined Python tool. Run from the project's root: python -m tests.benchmarks.python_tool"""

import statistics
import time
from contextlib import closing

from task_packs.harness.exhibit_files import exhibit_files
from task_packs.harness.python.sandbox import Sandbox, Session
from task_packs.tasks.draws import Draw
from task_packs.tasks.registry import all_tasks

ATTEMPTS = 30
CALLS = {
    "1 + 1": "1 + 1",
    "Read every table with pandas": "import glob; print([pd.read_csv(f).shape for f in glob.glob('*.csv')])",
    "Fit a chain ladder with chainladder": "cl.Chainladder().fit(cl.load_sample('genins')).ultimate_.sum()",
}


def timed(session, code):
    started = time.perf_counter()
    output, failed = session.run(code)
    assert not failed, output
    return 1000 * (time.perf_counter() - started)


def main():
    files = exhibit_files(all_tasks()["RSV-03"].generate(Draw(1, "RSV-03", 3, 0))[0])
    with closing(Sandbox()) as sandbox:
        with closing(Session(sandbox, {})) as session:
            print(f"Starting the worker, once a run: {timed(session, ''):,.0f} ms")
        for name, code in CALLS.items():
            pairs = []
            for _ in range(ATTEMPTS):
                with closing(Session(sandbox, files)) as session:
                    pairs.append((timed(session, code), timed(session, code)))
            first, later = (
                f"median {statistics.median(times):.1f} ms, slowest {max(times):.1f} ms"
                for times in zip(*pairs, strict=True)
            )
            print(f"{name}: an attempt's first call {first}; a later call {later}")


if __name__ == "__main__":
    main()
