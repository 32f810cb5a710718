"""Takes an installed Fairmark through the core of its three journeys, outside the checkout.

    python .ci/launch.py smoke            the portable folder in dist/
    python .ci/launch.py smoke PROGRAM    a `fairmark` that pip installed

This runs the commands and starts the window. journeys.py, run inside the program, then works it.
"""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
PORTABLE = ROOT / "dist" / ("Fairmark.app/Contents/MacOS" if sys.platform == "darwin" else "Fairmark")
EXE = ".exe" if os.name == "nt" else ""
PATIENCE_SECONDS = 1200


class Installed:
    def __init__(self, program: str = "") -> None:
        self.portable = not program
        self.window = PORTABLE / f"Fairmark{EXE}" if self.portable else Path(program).absolute()
        self.command_line = PORTABLE / f"fairmark-cli{EXE}" if self.portable else self.window

    def run(self, *words: str) -> str:
        print("fairmark", *words, flush=True)
        return subprocess.check_output(
            [self.command_line, *words], encoding="utf-8", timeout=PATIENCE_SECONDS
        )

    def count(self, workspace: str, what: str) -> int:
        return json.loads(self.run("status", workspace, "--json"))[what]

    def work_the_window(self) -> None:
        code = "import sys; sys.path.append('.'); import journeys; journeys.main()"
        if not self.portable:
            subprocess.run([self.window.with_name(f"python{EXE}"), "-I", "-c", code], check=True)
            return
        # The sitter's console is the one Python in the portable folder, and is the window's own program.
        console = [self.window, "--python-worker", "console"]
        reply = subprocess.check_output(
            console, input=json.dumps(code) + "\n", text=True, timeout=PATIENCE_SECONDS
        )
        output, failed = json.loads(reply)
        print(output)
        if failed:
            sys.exit(1)


def hand_out(fairmark: Installed) -> None:
    fairmark.run("generate", "actuarial", "a.zip", "--task", "RSV-03", "--count", "2", "--seed", "1")
    fairmark.run("generate", "underwriting", "u.zip", "--task", "UW-SIZE", "--count", "1", "--seed", "1")
    fairmark.run("check", "a.zip")
    fairmark.run("import", "panel.fairmark", "a.zip", "u.zip")
    fairmark.run("run", "panel.fairmark", "--scripted", "careless")
    for work, name, task in (("review", "Reviewer", "RSV-03"), ("sitting", "Sitter", "UW-SIZE")):
        fairmark.run(
            "assign", "panel.fairmark", work, "out", "--person", name, "--count", "1", "--task", task
        )
    Path("logs").mkdir()
    for model in ("m1", "m2"):
        talk = [
            {"role": "user", "content": "Is a café in appetite?"},
            {"role": "assistant", "content": "Yes"},
        ]
        lines = ({"instance": f"q{n}", "model": model, "messages": talk, "score": n % 2} for n in range(8))
        Path("logs", f"{model}.jsonl").write_text("\n".join(map(json.dumps, lines)), encoding="utf-8")


def import_a_large_file(fairmark: Installed) -> None:
    """It is read by one process and indexed by others, each of which is the program started again."""
    with Path("large.jsonl").open("w", encoding="utf-8") as file:
        for n in range(1300):
            talk = [{"role": "user", "content": f"wombat{n} {os.urandom(5000).hex(' ', 8)}"}]
            print(json.dumps({"instance": f"q{n}", "messages": talk}), file=file)
    fairmark.run("import", "large.fairmark", "large.jsonl")
    assert {
        hit["instance"]
        for hit in json.loads(fairmark.run("search", "large.fairmark", "wombat1299", "--json"))
    } == {"q1299"}


def double_click(fairmark: Installed) -> None:
    """Undriven, the window opens a packet, which takes a background job."""
    home = Path("undriven").absolute()
    packet = next(Path("out").glob("Reviewer*"))
    with subprocess.Popen([fairmark.window, packet], env=os.environ | {"FAIRMARK_HOME": str(home)}) as window:
        try:
            for _ in range(PATIENCE_SECONDS // 5):
                time.sleep(5)
                assert window.poll() is None, "the window closed"
                if any(fairmark.count(str(made), "instances") for made in home.rglob("*.fairmark")):
                    return
            raise AssertionError("the packet was not opened")
        finally:
            window.kill()


def main(program: str = "") -> None:
    fairmark = Installed(program)
    with TemporaryDirectory(prefix="Fairmark é ", ignore_cleanup_errors=True) as folder:
        os.chdir(folder)
        os.environ["FAIRMARK_HOME"] = str(Path(folder, "maintainer"))
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        for script in (HERE / "journeys.py", ROOT / "tests" / "driving.py"):
            shutil.copy(script, folder)
        try:
            hand_out(fairmark)
            import_a_large_file(fairmark)
            double_click(fairmark)
            fairmark.work_the_window()
            assert fairmark.count("panel.fairmark", "flags") == 1
        finally:
            logs = [log.read_text(encoding="utf-8") for log in Path().rglob("*.log")]
            print(*filter(None, logs), sep="\n")
            os.chdir(ROOT)
        assert not any(logs), "faults were logged"
    print("The smoke test passed.")


if __name__ == "__main__":
    main(*sys.argv[1:])
