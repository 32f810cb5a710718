"""Times `fairmark import` on 50 returned packets of 200 reviews. Run: python -m tests.benchmarks.merge"""

import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from data_store.benchmark.items import load_item
from data_store.exposure import Exposure, Visit, expose
from data_store.records.ledger import change
from data_store.review.flags import FlagKind
from data_store.review.reviews import Judgement
from data_store.workspace import Workspace
from reviewer_app.upkeep import upkeep
from tests.made import add_pack, entry
from tests.reviewer_app.panel.world import Expert, flag, give_out, judge, listed

PEOPLE, REVIEWS, OVERLAP = 50, 200, 2


def returned_packets(folder, workspace):
    """Each review comes with its visit and its exposure, and one in ten with a flag."""
    add_pack(workspace, *(entry(str(n), task=f"T-{n % 20}") for n in range(PEOPLE * REVIEWS // OVERLAP)))
    upkeep(workspace.path)
    began = time.perf_counter()
    sent = give_out(
        workspace, listed(*(f"Expert {n}" for n in range(PEOPLE))), count=REVIEWS, overlap=OVERLAP
    )
    print(f"Handing out {len(sent.files)} packets: {time.perf_counter() - began:.2f} s")
    for number, packet in enumerate(sent.files):
        with (expert := Expert(folder, f"Expert {number}")).opens(packet) as (own, me):
            with change(own, me, "Review") as made:
                for item in (load_item(own, n) for n in own.column("SELECT n FROM item")):
                    expose(own, me, Exposure.to(item.instance, me, "key"))
                    made.put(Visit(item.id, 120))
                    if item.n % 10:
                        judge(own, me, item.instance.name, Judgement.SOUND)
                    else:
                        flag(own, me, item.instance.name, FlagKind.AMBIGUOUS, note="It reads two ways.")
            yield expert.sends(own)


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ["FAIRMARK_HOME"] = str(folder / "home")
        with Workspace(folder / "panel.fairmark", create=True) as workspace:
            command = [sys.executable, "-m", "reviewer_app", "import", workspace.path]
            command += returned_packets(folder, workspace)
            for label in ("Merging", "Merging them all again"):
                began, used = time.perf_counter(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
                subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
                cpu = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - used
                print(f"{label}: {time.perf_counter() - began:.2f} s, of which {cpu:.2f} s of CPU")
                assert (
                    workspace.value("SELECT count(*) FROM standing WHERE kind = 'review'") == PEOPLE * REVIEWS
                )


if __name__ == "__main__":
    main()
