"""The `harness` command, forked from an interpreter that has imported it already.

Starting is half the cost of a small run, and the tests make hundreds. Each run is still a process of its own, which
goes through `main` and ends as any Python program does.
"""

import atexit
import gc
import json
import os
import signal
import subprocess
import sys
import tempfile
from functools import cache
from importlib import import_module
from pathlib import Path

MODULES = """cli.judging commands.judge commands.run commands.regress problems.assembly problems.by_spec
problems.loose_files problems.mazes.maze report.junit report.markdown report.progress report.store report.terminal"""
SHRINKING_SECONDS = 60
"""Tests name the smallest input, which a slow machine might not reach in the time that users get."""
STREAMS = {"stdin": os.O_RDONLY, "stdout": os.O_WRONLY, "stderr": os.O_WRONLY}


def run(command, folder, stdin, timeout):
    """As `subprocess.run` with the output captured, in the environment of the first call."""
    with tempfile.TemporaryDirectory() as streams:
        given, printed, complained = (Path(streams, name) for name in STREAMS)
        given.write_bytes(stdin)
        printed.touch()
        complained.touch()
        server = started_server()
        print(json.dumps([command, str(Path(folder).absolute()), streams, timeout]), file=server.stdin, flush=True)
        code = int(server.stdout.readline())
        if code == -signal.SIGALRM:
            raise subprocess.TimeoutExpired(command, timeout)
        return subprocess.CompletedProcess(command, code, printed.read_bytes(), complained.read_bytes())


@cache
def started_server():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    server = subprocess.Popen([sys.executable, "-P", __file__], text=True, **pipes)
    atexit.register(server.communicate)
    return server


def serve():
    for module in MODULES.split():
        import_module(f"harness.{module}")
    import_module("networkx")  # for the oracle of the built-in problems
    import_module("harness.report.page").template()
    import_module("harness.inputs.spec.language.parser")._parser()
    import_module("harness.shrink.confirm").SECONDS = SHRINKING_SECONDS
    gc.freeze()
    while request := sys.stdin.readline():
        if child := os.fork():
            print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
            continue
        sys.argv, folder, streams, timeout = json.loads(request)
        for descriptor, (name, mode) in enumerate(STREAMS.items()):
            opened = os.open(Path(streams, name), mode | os.O_APPEND)
            os.dup2(opened, descriptor)
            os.close(opened)
        os.chdir(folder)
        signal.alarm(timeout)
        sys.exit(import_module("harness.cli").main())


if __name__ == "__main__":
    serve()
