"""What the kernel refuses a program: Landlock for files, network and signals, and seccomp for what Landlock leaves out.

The worker imports this file, so it uses only the standard library, and little of that.
"""

import ctypes
import os
import stat
import sys

AVAILABLE = sys.platform == "linux"

# Not all of /usr, /etc or /proc: those also hold people's work, passwords and command lines.
SOFTWARE = ("bin", "sbin", "lib", "lib32", "lib64", "libexec", "include", "share")
SYSTEM = (
    *(f"{root}/{name}" for root in ("", "/usr", "/usr/local") for name in SOFTWARE),
    *("/nix/store", "/gnu/store"),
    *("/etc/ld.so.cache", "/etc/ld.so.conf", "/etc/ld.so.conf.d", "/etc/localtime", "/etc/timezone"),
    *("/etc/os-release", "/etc/ssl/openssl.cnf", "/etc/crypto-policies"),
    *("/dev/zero", "/dev/random", "/dev/urandom"),
    *("/proc/cpuinfo", "/proc/meminfo", "/proc/stat", "/proc/cgroups", "/proc/sys/vm"),
    *("/sys/devices/system/cpu", "/sys/kernel/mm", "/sys/fs/cgroup"),
)
SHARED_MEMORY = "/dev/shm"

PR_SET_DUMPABLE, PR_SET_NO_NEW_PRIVS = 4, 38
CAPABILITY_VERSION_3, CAP_DAC_OVERRIDE = 0x20080522, 1 << 1

# From linux/landlock.h
CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446
ASK_VERSION = RULE_PATH_BENEATH = 1
EXECUTE, WRITE_FILE, READ_FILE, READ_DIR = 1, 1 << 1, 1 << 2, 1 << 3
MAKE_CHAR, MAKE_BLOCK, REFER, TRUNCATE = 1 << 6, 1 << 11, 1 << 13, 1 << 14
REMOVE_AND_MAKE = sum(1 << bit for bit in range(4, 13))
READ = EXECUTE | READ_FILE | READ_DIR
RIGHTS_OF_A_FILE = EXECUTE | READ_FILE | WRITE_FILE | TRUNCATE
TCP, UDP, ABSTRACT_SOCKETS_AND_SIGNALS = 0b11, 0b1100, 0b11

# From linux/seccomp.h, linux/filter.h and linux/fs.h
SET_FILTER, KEEP_SPECULATION = 1, 4
LOAD, JUMP_IF_EQUAL, RETURN = 0x20, 0x15, 0x06
NUMBER_AT, ARCHITECTURE_AT, SECOND_ARGUMENT_AT = 0, 4, 24
ALLOW, SKIP, NO_SUCH_CALL = 0x7FFF0000, 0x00050000, 0x00050000 | 38
IO_URING_SETUP = 425
SET_FILE_FLAGS = (0x40086602, 0x401C5820)
# The calls that set a file's mode, owner, times or attributes.
NEWER_SETTERS = (452, 463, 466, 469)
GENERIC_SETTERS = (5, 6, 7, 14, 15, 16, 52, 53, 54, 55, 88)
X86_SETTERS = (90, 91, 92, 93, 94, 132, 188, 189, 190, 197, 198, 199, 235, 260, 261, 268, 280)
MACHINES = {  # the architecture's code, then the numbers of seccomp, ioctl and the setters
    "x86_64": (0xC000003E, 317, 16, X86_SETTERS),
    "aarch64": (0xC00000B7, 277, 29, GENERIC_SETTERS),
    "riscv64": (0xC00000F3, 277, 29, GENERIC_SETTERS),
}

_LIBC = ctypes.CDLL(None, use_errno=True)


def call(function: str, *arguments: int | bytes) -> int:
    widened = [ctypes.c_long(argument) if isinstance(argument, int) else argument for argument in arguments]
    result: int = getattr(_LIBC, function)(*widened)
    if result < 0:
        raise OSError(ctypes.get_errno(), f"{function}: {os.strerror(ctypes.get_errno())}")
    return result


def ask_for(function: str, *arguments: int | bytes) -> int:
    """0 where the kernel lacks it: emulated ones lack much, and runs are possible without."""
    try:
        return call(function, *arguments) if AVAILABLE else 0
    except OSError:
        return 0


def _pack(width: int, *numbers: int) -> bytes:
    return b"".join(number.to_bytes(width, sys.byteorder) for number in numbers)


LANDLOCK_VERSION = ask_for("syscall", CREATE_RULESET, 0, 0, ASK_VERSION)
"""0 where the kernel has no Landlock."""


def give_up_privileges() -> None:
    """What holds for every program alike. This process and its descendants keep it for good."""
    if not AVAILABLE:
        return
    call("prctl", PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
    if os.geteuid() == 0:  # root keeps only its access to files, which Landlock then narrows
        with open("/proc/self/status") as status:  # noqa: PTH123
            kept = int(status.read().partition("CapPrm:")[2].split()[0], 16) & CAP_DAC_OVERRIDE
        call("capset", _pack(4, CAPABILITY_VERSION_3, 0), _pack(4, kept, kept, 0, 0, 0, 0))
    ask_for("prctl", PR_SET_DUMPABLE, 0, 0, 0, 0)  # a solution may not reach this process's memory or pipes
    _freeze_attributes()


def _freeze_attributes() -> None:
    """Make chmod and its kin succeed and do nothing.

    A filter cannot see paths, so to refuse them would fail a right program that copies a file in its own folder.
    """
    if os.uname().machine not in MACHINES:
        return
    architecture, seccomp, ioctl, setters = MACHINES[os.uname().machine]

    def step(code: int, value: int, if_equal: int = 0, if_not: int = 0) -> bytes:
        return _pack(2, code) + bytes([if_equal, if_not]) + _pack(4, value)

    def on(value: int, action: int) -> bytes:
        return step(JUMP_IF_EQUAL, value, if_not=1) + step(RETURN, action)

    def unless(value: int, action: int) -> bytes:
        return step(JUMP_IF_EQUAL, value, if_equal=1) + step(RETURN, action)

    steps = step(LOAD, ARCHITECTURE_AT) + unless(architecture, ALLOW) + step(LOAD, NUMBER_AT)
    for number in (*setters, *NEWER_SETTERS):
        steps += on(number, SKIP)
    steps += on(IO_URING_SETUP, NO_SUCH_CALL)  # a ring sets attributes with no system call
    steps += unless(ioctl, ALLOW) + step(LOAD, SECOND_ARGUMENT_AT)
    for request in SET_FILE_FLAGS:
        steps += on(request, SKIP)
    steps += step(RETURN, ALLOW)
    kept = ctypes.create_string_buffer(steps)
    ask_for("syscall", seccomp, SET_FILTER, KEEP_SPECULATION, _pack(8, len(steps) // 8, ctypes.addressof(kept)))


class Rules:
    """The system, and the paths that one program may use besides. Needs Landlock."""

    def __init__(self, readable: tuple[str, ...], listable: tuple[str, ...], writable: tuple[str, ...]) -> None:
        files = READ | WRITE_FILE | REMOVE_AND_MAKE
        files |= (REFER if LANDLOCK_VERSION >= 2 else 0) | (TRUNCATE if LANDLOCK_VERSION >= 3 else 0)
        network = (TCP if LANDLOCK_VERSION >= 4 else 0) | (UDP if LANDLOCK_VERSION >= 10 else 0)
        handled = _pack(8, files, network, ABSTRACT_SOCKETS_AND_SIGNALS if LANDLOCK_VERSION >= 6 else 0)
        self._ruleset = call("syscall", CREATE_RULESET, handled, len(handled), 0)
        for path in (*SYSTEM, *readable):
            self._allow(path, READ)
        for path in listable:
            self._allow(path, READ_DIR)
        for path in (os.devnull, *writable):
            unseen = READ_DIR if path == SHARED_MEMORY else 0  # what other programs keep there
            self._allow(path, files & ~(MAKE_CHAR | MAKE_BLOCK | unseen))

    def _allow(self, path: str, rights: int) -> None:
        try:
            target = os.open(path, os.O_PATH)
        except OSError:  # not on this machine
            return
        if not stat.S_ISDIR(os.fstat(target).st_mode):
            rights &= RIGHTS_OF_A_FILE
        ask_for("syscall", ADD_RULE, self._ruleset, RULE_PATH_BENEATH, _pack(8, rights) + _pack(4, target), 0)
        os.close(target)

    def show_own_process(self) -> None:
        """Only the process that is to become the program can name its folder in /proc."""
        self._allow("/proc/self", READ)

    def enforce(self) -> None:
        """On the calling thread alone, and on whatever it starts."""
        call("syscall", RESTRICT_SELF, self._ruleset, 0)

    def close(self) -> None:
        os.close(self._ruleset)
