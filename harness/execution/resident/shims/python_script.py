"""A Python program, compiled and with its libraries loaded, ready to be run as `__main__`."""

from __future__ import annotations

import builtins
import io
import os
import sys
from contextvars import Context

FRAMES_BENEATH = 6
"""Those of the shim, which must not use up the program's depth of recursion."""


class Script:
    def __init__(self, copy: str, original: str, imports: list[str]) -> None:
        with open(copy, "rb") as file:  # noqa: PTH123 - importing pathlib would slow every start
            self._code = compile(file.read(), original, "exec", dont_inherit=True)
        self._original = original
        self.imports = imports
        self.library_folders = tuple(entry + os.sep for entry in sys.path)
        for name in imports:  # the program's folder is not yet on the path, so only libraries are found
            try:  # noqa: SIM105
                __import__(name)
            except Exception:  # the program will meet the same
                pass
        sys.path.append(original.rpartition(os.sep)[0])
        sys.setrecursionlimit(sys.getrecursionlimit() + FRAMES_BENEATH)
        self._random = sys.modules.get("random") if "random" in imports else None
        self._codecs = [(stream.encoding, stream.errors) for stream in (sys.stdin, sys.stdout, sys.stderr)]

    def run(self, arguments: list[str], seed: bytes, loader: object = None) -> None:
        """It raises what the program does. The context is new, and with it the precision of `decimal` and the like."""
        self._open_streams()
        self._seed(seed)
        sys.argv = [self._original, *arguments]
        main = sys.modules["__main__"] = type(sys)("__main__")
        vars(main).update(__file__=self._original, __builtins__=builtins, __loader__=loader)
        Context().run(exec, self._code, vars(main))

    def _seed(self, seed: bytes) -> None:
        """A new process would seed these from the system."""
        if seed:
            os.environb[b"HARNESS_SEED"] = seed
        for generator in (self._random, sys.modules.get("numpy.random")):
            if generator:
                generator.seed(int(seed) if seed else int.from_bytes(os.urandom(4), "little"))

    def _open_streams(self) -> None:
        """As the interpreter does for files. This is faster than `open`."""
        reading, writing, complaining = self._codecs
        stdin = io.TextIOWrapper(io.BufferedReader(io.FileIO(0, "r", False)), *reading, "\n")
        stdout = io.TextIOWrapper(io.BufferedWriter(io.FileIO(1, "w", False)), *writing, "\n")
        stderr = io.TextIOWrapper(io.BufferedWriter(io.FileIO(2, "w", False)), *complaining, "\n", True)
        sys.stdin, sys.stdout, sys.stderr = stdin, stdout, stderr
        vars(sys).update(__stdin__=stdin, __stdout__=stdout, __stderr__=stderr)
