"""Contains itself and becomes a command: `python launcher.py KIND=VALUE... -- COMMAND...`.

It starts what no worker does: compilers, and programs that stay up. Run by file path with only the standard library.
"""

import os
import signal
import sys

TYPE_CHECKING = False  # importing typing would slow every start
if TYPE_CHECKING:
    from harness.execution.run.watcher import containment
else:
    sys.path.append(__file__.rpartition(os.sep)[0])
    import containment

CANNOT_START = 126


def guard(lifeline: int, scratch: str) -> None:
    """Leave a free process that ends this one's group, and removes its folder, when the lifeline is let go."""
    group = os.getpgrp()
    if os.fork():
        os.close(lifeline)
        return
    os.setsid()
    os.closerange(0, 3)
    os.read(lifeline, 1)
    try:  # noqa: SIM105
        os.killpg(group, signal.SIGKILL)
    except OSError:  # already gone
        pass
    import shutil

    shutil.rmtree(scratch, ignore_errors=True)
    os._exit(0)


def main() -> None:
    divide = sys.argv.index("--")
    options, command = [word.partition("=") for word in sys.argv[1:divide]], sys.argv[divide + 1 :]

    def given(wanted: str) -> tuple[str, ...]:
        return tuple(value for kind, _, value in options if kind == wanted)

    (scratch,) = given("scratch")
    for lifeline in given("lifeline"):
        guard(int(lifeline), scratch)
    containment.give_up_privileges()
    if containment.LANDLOCK_VERSION:
        rules = containment.Rules(given("read"), given("list"), (scratch, *given("write")))
        rules.show_own_process()
        rules.enforce()
    for ignored_by_python in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored_by_python, signal.SIG_DFL)
    for setting in given("set"):
        name, _, value = setting.partition("=")
        os.environ[name] = value
    try:
        os.execv(command[0], command)
    except OSError as error:
        print(f"{command[0]}: {error.strerror}", file=sys.stderr)
        sys.exit(CANNOT_START)


if __name__ == "__main__":
    main()
