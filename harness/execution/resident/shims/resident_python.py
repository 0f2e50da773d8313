"""Runs a Python program on many cases: `python resident_python.py WAY IMPORTS run COPY ORIGINAL PACKAGES`.

The words from `run` on are those of `launch_python.py`. `../exchange.py` has the protocol. These files keep to the
standard library of Python 3.9, which is PyPy's.
"""

from __future__ import annotations

import mmap
import os
import sys

TYPE_CHECKING = False  # importing typing would slow every start
if TYPE_CHECKING:
    from collections.abc import Iterator

    from harness.execution.resident.shims import python_in_place, python_script
else:
    sys.path.append(__file__.rpartition(os.sep)[0])
    import python_in_place
    import python_script

    del sys.path[-1], sys.modules["python_in_place"], sys.modules["python_script"]  # a neighbour may have such a name

STREAMS, EXCHANGE, GO, DONE = 100, 103, 104, 105
CASES_DONE, COUNT, WIDTH, MOST_OUTPUT, MOST_KILOBYTES, STARTED, RESULTS = range(7)
NO_RESULT, SIGKILL = -1, 9


class Exchange:
    def __init__(self) -> None:
        self._memory = mmap.mmap(EXCHANGE, 0)
        self.words = memoryview(self._memory).cast("i")
        self._middle = len(self._memory) // 2
        self._used = 0

    def cases(self) -> Iterator[tuple[list[str], bytes]]:
        """The arguments and the seed of each, once its stdin and its files are in place."""
        memory, words = self._memory, self.words
        while os.read(GO, 1):
            words[STARTED], self._used = 1, 0
            count, width = words[COUNT], words[WIDTH]
            bounds = RESULTS + 3 * count
            texts = 4 * (bounds + count * width + 1)
            while words[CASES_DONE] < count and self._used < self._middle // 2:
                first = bounds + words[CASES_DONE] * width
                stdin, arguments, seed, *files = [
                    memory[texts + words[at] : texts + words[at + 1]] for at in range(first, first + width)
                ]
                for stream in range(3):
                    os.dup2(STREAMS + stream, stream)
                fill(0, stdin)
                os.lseek(0, 0, os.SEEK_SET)
                while files:
                    file = os.open(files.pop(0), os.O_WRONLY | os.O_CREAT, 0o644)
                    fill(file, files.pop(0))
                    os.close(file)
                yield os.fsdecode(arguments).split("\0")[:-1] if arguments else [], seed
            os.write(DONE, b".")

    def record(self, status: int) -> None:
        words = self.words
        result = RESULTS + 3 * words[CASES_DONE]
        for stream in (1, 2):
            size = os.lseek(STREAMS + stream, 0, os.SEEK_END)
            if size > words[MOST_OUTPUT]:
                status = NO_RESULT
            elif size:
                start = self._middle + self._used
                self._memory[start : start + size] = os.pread(STREAMS + stream, size, 0)
                self._used += size
            if size:
                os.ftruncate(STREAMS + stream, 0)
                os.lseek(STREAMS + stream, 0, os.SEEK_SET)
            words[result + stream] = self._used
        words[result] = status
        words[CASES_DONE] += 1


def fill(file: int, content: bytes) -> None:
    os.pwrite(file, content, 0)
    os.ftruncate(file, len(content))


def serve_in_place(script: python_script.Script, exchange: Exchange) -> None:
    in_place = python_in_place.InPlace(script)
    for arguments, seed in exchange.cases():
        status = in_place.run(arguments, seed)
        os.closerange(3, STREAMS)
        if in_place.has_threads:
            os.write(DONE, b"it leaves threads running")
            os.abort()
        exchange.record(status)


def serve_forked(script: python_script.Script, exchange: Exchange) -> None:
    """Each child returns from here, and so ends just as any interpreter does."""
    for arguments, seed in exchange.cases():
        child = os.fork()
        if child == 0:
            os.setpgid(0, 0)
            try:
                script.run(arguments, seed)
            except Exception:  # no result, so that a fresh run may show its traceback
                os.abort()
            return
        _, status, usage = os.wait4(child, 0)
        try:  # noqa: SIM105
            os.killpg(child, SIGKILL)  # or what it started could write into the next case
        except OSError:  # nothing is left
            pass
        ended_well = os.WIFEXITED(status) and usage.ru_maxrss <= exchange.words[MOST_KILOBYTES]
        exchange.record(os.WEXITSTATUS(status) if ended_well else NO_RESULT)


def main() -> None:
    way, imports, _, copy, original, packages = sys.argv[1:]
    sys.path += [path for path in packages.split(os.pathsep) if path and path not in sys.path]
    serve = serve_in_place if way == "in place" else serve_forked
    serve(python_script.Script(copy, original, imports.split(",")), Exchange())


if __name__ == "__main__":
    main()
