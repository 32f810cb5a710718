import socket
import threading
from contextlib import closing

import psutil
import pytest

from task_packs.harness.exhibit_files import exhibit_files
from task_packs.harness.python import launching
from task_packs.harness.python import sandbox as sandbox_module
from task_packs.harness.python.confinement import _without
from task_packs.harness.python.sandbox import CannotConfine, Limits, Session
from tests.task_packs.harness.endpoint import says
from tests.task_packs.harness.fixtures import ANSWER, attempt_at, item


@pytest.fixture
def python(sandbox):
    with closing(Session(sandbox, exhibit_files(item()))) as session:
        yield session.run


def refused(outcome):
    output, failed = outcome
    return failed and "PermissionError" in output


def test_the_libraries_work_on_the_exhibits(python):
    assert python("paid = pd.read_csv('paid.csv', index_col=0)\nprint(paid['12'].sum())") == ("210\n", False)
    assert python("open('memo.md').read()") == ("'The analyst gives 260.'\n", False)
    # Mack's 1994 paper gives the RAA triangle's ultimate as 213,122.
    assert python("round(cl.Chainladder().fit(cl.load_sample('raa')).ultimate_.sum())") == ("213122\n", False)
    assert python("from scipy import stats; print(stats.norm.cdf(0) * len(paid))") == ("1.0\n", False)


def test_a_failure_shows_the_line_and_keeps_the_variables(python):
    output, failed = python("x = 3\nprint('before')\nx / 0")
    assert failed and output.startswith("before") and "x / 0" in output and "ZeroDivisionError" in output
    assert python("x") == ("3\n", False)


def test_a_users_file_cannot_be_read_or_changed(python, tmp_path):
    secret = tmp_path / "workspace.fairmark"
    secret.write_text("the key")
    before = secret.stat()
    for code in ("open(p).read()", "open(p, 'w')", "os.remove(p)", "os.chmod(p, 0)", "os.truncate(p, 0)"):
        assert refused(python(f"import os; p = {str(secret)!r}; {code}")), code
    assert refused(python(f"os.listdir({str(tmp_path)!r})"))
    assert (secret.stat(), secret.read_text("utf-8")) == (before, "the key")


@pytest.mark.parametrize(
    ("family", "kind"), [("AF_INET", "SOCK_STREAM"), ("AF_INET", "SOCK_DGRAM"), ("AF_UNIX", "SOCK_STREAM")]
)
def test_a_listener_cannot_be_reached(python, tmp_path_factory, family, kind):
    with socket.socket(getattr(socket, family), getattr(socket, kind)) as listener:
        listener.bind(("127.0.0.1", 0) if family == "AF_INET" else str(tmp_path_factory.mktemp("s") / "s"))
        if kind == "SOCK_STREAM":
            listener.listen()
        listener.setblocking(False)
        place = listener.getsockname()
        code = f"import socket\nwith socket.socket(socket.{family}, socket.{kind}) as s:\n"
        code += f"    s.connect({place!r}); s.send(b'x')"
        heard = (
            (lambda: listener.accept()[0].close()) if kind == "SOCK_STREAM" else (lambda: listener.recv(1))
        )
        assert refused(python(code))
        with pytest.raises(BlockingIOError):
            heard()
        exec(code)  # Unconfined, the same code gets through.
        heard()


def test_the_environment_is_stripped_and_the_solvers_are_out_of_reach(python):
    assert python("import os; {'HOME', 'PATH', 'FAIRMARK_HOME'} & set(os.environ)") == ("set()\n", False)
    assert python("import task_packs.tasks.registry")[1]


def test_an_installed_fairmark_is_left_out_of_the_readable_packages(tmp_path):
    for name in ("site/numpy", "site/task_packs", "json"):
        (tmp_path / name).mkdir(parents=True)
    assert set(_without(tmp_path, [tmp_path / "site/task_packs"])) == {
        tmp_path / "site/numpy",
        tmp_path / "json",
    }


def test_it_cannot_write_start_a_process_or_lift_its_limits(python):
    assert refused(python("open('paid.csv', 'a')"))
    assert refused(python("import os; os.fork() or os._exit(0)"))
    assert python("import resource as r; r.setrlimit(r.RLIMIT_AS, (-1, -1))")[1]


def test_memory_and_output_are_limited(python):
    assert "MemoryError" in python("np.ones(2**28)")[0]
    output, failed = python("print('start'); print('é' * 10**6); print('end')")
    assert not failed and len(output) < 10_100
    assert output.startswith("start") and output.endswith("end\n") and "990,011 characters left out" in output


def test_a_long_call_is_stopped_and_its_process_ended(sandbox, python, monkeypatch):
    pid = int(python("import os; x = 1; os.getpid()")[0])
    with monkeypatch.context() as patch:
        patch.setattr(sandbox, "limits", Limits(seconds=0.1))
        assert python("import time; time.sleep(60)") == (
            "Stopped at the limit of 0.1 seconds. Earlier variables are lost.",
            True,
        )
    assert "NameError" in python("x")[0]
    assert not psutil.pid_exists(pid)


def test_a_crash_is_reported_and_the_next_call_works(python):
    assert "stopped unexpectedly" in python("import os; os._exit(1)")[0]
    assert python("1 + 1") == ("2\n", False)


def test_closing_ends_a_call_under_way(sandbox):
    session = Session(sandbox, {})
    session.run("import time")
    threading.Timer(0.05, session.close).start()
    assert session.run("time.sleep(25)")[1]


def test_nothing_carries_over_or_across(sandbox, python):
    folder = python("import os; x = 1; np.pi = 3; print(os.getcwd())")[0].strip()
    with closing(Session(sandbox, {})) as other:
        assert other.run("import os; 'x' in dir(), np.pi > 3, os.listdir()") == ("(False, True, [])\n", False)
        assert refused(other.run(f"open({folder!r} + '/paid.csv')"))


def test_off_linux_the_tool_is_refused_before_any_request(endpoint, monkeypatch):
    monkeypatch.setattr(launching, "sys", type("Windows", (), {"platform": "win32"}))
    with pytest.raises(CannotConfine, match="Switch the Python tool off"):
        attempt_at(endpoint, says(ANSWER), python=True)
    assert endpoint.requests == []


def test_where_the_kernel_refuses_no_code_runs(endpoint, monkeypatch):
    command_for = sandbox_module.command_for
    without_landlock = (
        "import nono_py, task_packs.harness.python.kernel as k, task_packs.harness.python.confinement as c, "
        "unittest.mock as m; nono_py.apply_seccomp = m.Mock(side_effect=RuntimeError('no Landlock')); "
        "k.libraries = m.MagicMock; c.library_paths = list; be_worker("
    )
    monkeypatch.setattr(
        sandbox_module,
        "command_for",
        lambda role: [word.replace("be_worker(", without_landlock) for word in command_for(role)],
    )
    with pytest.raises(CannotConfine, match="no Landlock"):
        attempt_at(endpoint, says(ANSWER), python=True)
    assert endpoint.requests == []
