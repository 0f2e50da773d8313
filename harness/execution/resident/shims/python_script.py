"""Runs one Python file again and again in this process, each time as if it were a new one.

The file and the user's modules are run anew for each case, so what they hold cannot last. The libraries that they
import are loaded beforehand and stay. What a program can change in those is put back: the names in each, the few
settings of the interpreter, the generators of random numbers, and whatever lives in a context variable, as the
precision of `decimal` does.
"""

from __future__ import annotations

import atexit
import builtins
import gc
import io
import os
import sys
from contextvars import Context
from importlib.machinery import SourceFileLoader

TYPE_CHECKING = False  # importing typing would slow every start
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any, NoReturn

NO_RESULT = -1
STDOUT_COPY, STDERR_COPY = 101, 102
SET_FOR_EACH_CASE = ("argv", "stdin", "stdout", "stderr", "__stdin__", "__stdout__", "__stderr__")
FRAMES_BENEATH = 6
"""Those of the shim, which must not use up the program's depth of recursion."""


class Script:
    def __init__(self, copy: str, original: str, imports: list[str]) -> None:
        with open(copy, "rb") as file:  # noqa: PTH123 - importing pathlib would slow every start
            self._code = compile(file.read(), original, "exec", dont_inherit=True)
        self._original = original
        self._status = 0
        self._printed: list[int] = []
        self._real_exit = os._exit
        self._libraries_path = tuple(entry + os.sep for entry in sys.path)
        for name in imports:  # the program's folder is not yet on the path, so only libraries are found
            try:  # noqa: SIM105
                __import__(name)
            except Exception:  # the program will meet the same
                pass
        sys.path.append(original.rpartition(os.sep)[0])
        sys.setrecursionlimit(sys.getrecursionlimit() + FRAMES_BENEATH)
        self._compile_modules_once()
        self._random = sys.modules.get("random") if {"random", "secrets"} & set(imports) else None
        if threading := sys.modules.get("threading"):
            vars(threading)["excepthook"] = self._thread_failed
        vars(os)["_exit"] = self._exit_at_once
        self._pid = os.getpid()
        self._open_streams()
        self._mark(imports)

    def _mark(self, imports: list[str]) -> None:
        """Remember the state that each case starts from."""
        packages = {name.partition(".")[0] for name in imports}
        watched = {"builtins", "sys", *packages, *imports} & sys.modules.keys()
        self._namespaces = [(vars(sys.modules[name]), dict(vars(sys.modules[name]))) for name in watched]
        self._modules = dict(sys.modules)
        self._path = list(sys.path)
        self._variables = dict(vars(os.environ)["_data"])
        self._recursion_limit = sys.getrecursionlimit()
        self._own_of_sys = {name: vars(sys)[name] for name in SET_FOR_EACH_CASE}
        self._most_digits = sys.get_int_max_str_digits() if hasattr(sys, "get_int_max_str_digits") else None
        atexit._clear()
        if hasattr(gc, "freeze"):  # so that a collection looks only at what a case has made
            gc.collect()
            gc.freeze()

    def _compile_modules_once(self) -> None:
        compiled: dict[str, CodeType | None] = {}
        get_code = SourceFileLoader.get_code

        def remembered(loader: SourceFileLoader, name: str) -> CodeType | None:
            if loader.path not in compiled:
                compiled[loader.path] = get_code(loader, name)
            return compiled[loader.path]

        SourceFileLoader.get_code = remembered  # type: ignore[assignment,method-assign]

    def _open_streams(self) -> None:
        """As the interpreter does for files, in UTF-8 mode."""
        sys.stdin = io.TextIOWrapper(io.BufferedReader(io.FileIO(0, "r", False)), "utf-8", "surrogateescape", "\n")
        sys.stdout = io.TextIOWrapper(io.BufferedWriter(io.FileIO(1, "w", False)), "utf-8", "surrogateescape", "\n")
        sys.stderr = io.TextIOWrapper(
            io.BufferedWriter(io.FileIO(2, "w", False)), "utf-8", "backslashreplace", "\n", True
        )
        vars(sys).update(__stdin__=sys.stdin, __stdout__=sys.stdout, __stderr__=sys.stderr)

    def run(self, arguments: list[str], seed: bytes) -> int:
        """The exit code. An uncaught exception gives no result, so that a fresh run may show its traceback."""
        self._status, self._printed = 0, []
        self._open_streams()
        self._seed(seed)
        sys.argv = [self._original, *arguments]
        sys.modules["__main__"] = type(sys)("__main__")
        vars(sys.modules["__main__"]).update(__file__=self._original, __builtins__=builtins)
        try:
            Context().run(exec, self._code, vars(sys.modules["__main__"]))
        except SystemExit as stop:
            self._end_with(stop.code)
        except BaseException:
            self._end_with(NO_RESULT, failed=True)
        self._finish()
        return self._status

    def run_and_exit(self, arguments: list[str], seed: bytes) -> NoReturn:
        """For a forked process, whose own `os._exit` is the right one."""
        vars(os)["_exit"] = self._real_exit
        try:
            status = self.run(arguments, seed)
            if status != NO_RESULT:
                self._real_exit(status)
        finally:
            os.abort()

    def _seed(self, seed: bytes) -> None:
        if seed:
            os.environb[b"HARNESS_SEED"] = seed
        if self._random:
            self._random.seed(int(seed or int.from_bytes(os.urandom(8), "little")))
        if numpy_random := sys.modules.get("numpy.random"):
            numpy_random.seed(int(seed or int.from_bytes(os.urandom(4), "little")))

    def _end_with(self, code: object, failed: bool = False) -> None:
        if self._printed or self._status == NO_RESULT:
            return
        if failed or not isinstance(code, (int, type(None))):
            self._status = NO_RESULT
        else:
            self._status = (code or 0) & 255

    def _thread_failed(self, failure: Any) -> None:
        if not issubclass(failure.exc_type, SystemExit):
            self._end_with(NO_RESULT, failed=True)

    def _exit_at_once(self, status: int) -> NoReturn:
        """For `os._exit`. The program still unwinds, so all that it prints from here on is cut off afterwards."""
        if os.getpid() != self._pid:
            self._real_exit(status)
        self._end_with(status)
        self._printed = self._printed or [os.lseek(stream, 0, os.SEEK_END) for stream in (STDOUT_COPY, STDERR_COPY)]
        raise SystemExit(status)

    def _finish(self) -> None:
        """The steps with which the interpreter ends, in its order. Files that were left open flush as they go."""
        if threading := sys.modules.get("threading"):
            while running := [each for each in threading.enumerate()[1:] if not each.daemon]:
                running[0].join()
        atexit._run_exitfuncs()
        atexit._clear()
        self._flush()
        sys.stdin, sys.stdout, sys.stderr = sys.__stdin__, sys.__stdout__, sys.__stderr__
        self._drop_modules()
        self._flush()
        for stream, size in enumerate(self._printed, STDOUT_COPY):
            os.ftruncate(stream, size)

    def _flush(self) -> None:
        for stream in (sys.stdout, sys.stderr):
            try:
                if stream is not None and not getattr(stream, "closed", False):
                    stream.flush()
            except Exception:
                self._end_with(NO_RESULT, failed=True)

    def _drop_modules(self) -> None:
        """The user's own. A library that was loaded late stays."""
        sys.modules["__main__"] = self._modules["__main__"]
        if sys.modules != self._modules:
            for name in sys.modules.keys() - self._modules.keys():
                module = sys.modules[name]
                place = getattr(module, "__file__", None) or next(iter(getattr(module, "__path__", ())), None)
                if place is None or str(place).startswith(self._libraries_path):
                    self._modules[name] = module
                else:
                    del sys.modules[name]
            sys.modules.update(self._modules)
            module = None
        gc.collect()

    def put_back(self) -> str:
        """Why that cannot be done, if it cannot."""
        if threading := sys.modules.get("threading"):
            if threading.active_count() > 1:
                return "it leaves threads running"
            threading.stack_size(0)
        vars(sys).update(self._own_of_sys)
        for names, original in self._namespaces:
            if not _same(names, original):
                for name in names.keys() - original.keys():
                    if not isinstance(names[name], type(sys)):  # a part of a library, loaded late, stays
                        del names[name]
                names.update(original)
                original.update(names)
        sys.path[:] = self._path
        vars(os.environ)["_data"].clear()
        vars(os.environ)["_data"].update(self._variables)
        sys.setrecursionlimit(self._recursion_limit)
        if self._most_digits is not None:
            sys.set_int_max_str_digits(self._most_digits)
        gc.enable()
        return ""


def _same(names: dict[str, Any], original: dict[str, Any]) -> bool:
    try:
        return names == original
    except Exception:  # a name now holds an array, which has no plain answer
        return False
