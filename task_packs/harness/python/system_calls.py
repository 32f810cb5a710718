"""A seccomp filter that leaves a process able to compute, read and print, and nothing else.

Landlock alone leaves open Unix sockets (the keyring listens on one), new processes, signals on older
kernels, and changes to files' modes and times.
"""

import ctypes
import errno
import os

_ALLOW, _FAIL_WITH = 0x7FFF0000, 0x00050000
_EQUAL, _MASKED_EQUAL = 4, 7
_CLONE_THREAD = 0x10000

_FREE = """
    read readv pread64 write writev recvfrom sendto lseek close dup dup2 dup3 getdents64 getcwd chdir
    stat lstat fstat newfstatat statx access faccessat faccessat2 readlink readlinkat
    brk mmap mremap munmap mprotect madvise futex rseq set_robust_list sched_yield sched_getaffinity
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall exit exit_group
    clock_gettime clock_getres clock_nanosleep nanosleep gettimeofday time times poll ppoll select pselect6
    getpid gettid getuid geteuid getgid getegid getrandom getrusage sysinfo uname
"""


class _Test(ctypes.Structure):
    """libseccomp's `scmp_arg_cmp`."""

    _fields_ = (
        ("argument", ctypes.c_uint),
        ("comparison", ctypes.c_int),
        ("first", ctypes.c_uint64),
        ("second", ctypes.c_uint64),
    )


def restrict_system_calls() -> None:
    """Irreversible. Raises `OSError` where the filter cannot be put in place."""
    seccomp = ctypes.CDLL("libseccomp.so.2")
    seccomp.seccomp_init.restype = ctypes.c_void_p
    rules = ctypes.c_void_p(seccomp.seccomp_init(_FAIL_WITH | errno.EPERM))

    def add(call: str, *tests: _Test, action: int = _ALLOW) -> None:
        number = seccomp.seccomp_syscall_resolve_name(call.encode())
        # A negative number is a call that this processor or this libseccomp does not have.
        if number >= 0:
            array = (_Test * len(tests))(*tests)
            _check(seccomp.seccomp_rule_add_array(rules, action, number, len(tests), array))

    for call in _FREE.split():
        add(call)
    add("openat", _Test(2, _MASKED_EQUAL, os.O_ACCMODE | os.O_CREAT | os.O_TRUNC, os.O_RDONLY))
    add("clone", _Test(0, _MASKED_EQUAL, _CLONE_THREAD, _CLONE_THREAD))
    # Its flags are out of a filter's sight; told that it is missing, the C library uses clone.
    add("clone3", action=_FAIL_WITH | errno.ENOSYS)
    add("prlimit64", _Test(2, _EQUAL, 0))
    for harmless in range(5):  # F_DUPFD to F_SETFL
        add("fcntl", _Test(1, _EQUAL, harmless))
    # Python takes this answer to mean an ordinary file.
    add("ioctl", action=_FAIL_WITH | errno.ENOTTY)
    _check(seccomp.seccomp_load(rules))


def _check(result: int) -> None:
    if result < 0:
        raise OSError(-result, f"seccomp: {os.strerror(-result)}")
