"""Has Linux confine the calling process, for good."""

import resource
import sys
import sysconfig
from collections.abc import Iterator
from pathlib import Path

import nono_py

import task_packs
from task_packs.harness.python.system_calls import restrict_system_calls


def library_paths() -> list[Path]:
    """What imports need to read. Fairmark itself is left out, since its solvers would give the answers."""
    homes = [Path(sys.modules[name].__path__[0]).parent for name in ("numpy", "pandas", "chainladder")]
    homes += [Path(sysconfig.get_path(name)) for name in ("stdlib", "platstdlib")]
    # Extension modules link against the system's libraries, or against their own Python's.
    homes += [Path(sys.base_prefix, "lib"), Path("/usr/lib"), Path("/usr/lib64"), Path("/usr/share/zoneinfo")]
    ours = Path(task_packs.__path__[0]).resolve().parent
    hidden = [ours / name for name in ("data_store", "resources", "reviewer_app", "task_packs", "widgets")]
    return sorted({path for home in homes for path in _without(home.resolve(), hidden)})


def _without(folder: Path, hidden: list[Path]) -> Iterator[Path]:
    """Landlock can only grant, so a folder with something to hide is granted piece by piece."""
    if folder in hidden or folder.is_symlink() or not folder.exists():
        return
    if any(path.is_relative_to(folder) for path in hidden):
        for child in folder.iterdir():
            yield from _without(child, hidden)
    else:
        yield folder


def confine(readable: list[Path], spare_bytes: int, cpu_seconds: int) -> None:
    """The process must have one thread, since the kernel confines only the thread that asks."""
    in_use = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    for limit, value in (
        (resource.RLIMIT_AS, in_use + spare_bytes),
        (resource.RLIMIT_CPU, cpu_seconds),
        (resource.RLIMIT_CORE, 0),
    ):
        resource.setrlimit(limit, (value, value))
    grants = nono_py.CapabilitySet()
    for path in readable:
        (grants.allow_path if path.is_dir() else grants.allow_file)(str(path), nono_py.AccessMode.READ)
    grants.block_network()
    nono_py.apply_seccomp(grants)
    restrict_system_calls()
