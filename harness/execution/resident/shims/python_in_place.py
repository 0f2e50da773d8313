"""Runs a Python program again and again in this process, each time as if it were a new one. For CPython only.

The program and the user's modules are run anew for each case, so what they hold cannot last. The libraries that they
import were loaded beforehand, and stay. What a program commonly changes in those is put back: the names in each
library that it imports, and the interpreter's few settings. What it changes deeper down, such as a method of a
library's class, does last.
"""

from __future__ import annotations

import atexit
import gc
import os
import sys
from _weakref import ref
from importlib.machinery import SourceFileLoader

TYPE_CHECKING = False  # importing typing would slow every start
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any, NoReturn

    from harness.execution.resident.shims.python_script import Script

NO_RESULT = -1
STDOUT_COPY, STDERR_COPY = 101, 102
SET_FOR_EACH_CASE = ("argv", "stdin", "stdout", "stderr", "__stdin__", "__stdout__", "__stderr__")


class Witness:
    """Kept among the program's globals, to tell whether they are gone."""


class InPlace:
    def __init__(self, script: Script) -> None:
        self._script = script
        self._status = 0
        self._printed: list[int] = []
        """The sizes of stdout and stderr when the program called `os._exit`."""
        self._pid, self._real_exit = os.getpid(), os._exit
        vars(os)["_exit"] = self._exit_at_once
        if threading := sys.modules.get("threading"):
            vars(threading)["excepthook"] = self._thread_failed
        _compile_modules_once()
        atexit._clear()

        packages = {name.partition(".")[0] for name in script.imports}
        watched = {"builtins", "sys", *packages, *script.imports} & sys.modules.keys()
        self._namespaces = [(vars(sys.modules[name]), dict(vars(sys.modules[name]))) for name in watched]
        self._own_of_sys = {name: vars(sys)[name] for name in SET_FOR_EACH_CASE}
        self._modules = dict(sys.modules)
        self._path = list(sys.path)
        self._variables = vars(os.environ)["_data"]
        self._first_variables = dict(self._variables)
        self._recursion_limit = sys.getrecursionlimit()
        self._most_digits = sys.get_int_max_str_digits()
        gc.collect()
        gc.freeze()  # so that a collection looks only at what a case has made

    def run(self, arguments: list[str], seed: bytes) -> int:
        """The exit code. An uncaught exception gives no result, so that a fresh run may show its traceback."""
        self._status, self._printed = 0, []
        witnesses = [Witness()]
        witness = ref(witnesses[0])
        try:
            self._script.run(arguments, seed, witnesses.pop())
        except SystemExit as stop:
            self._end_with(stop.code)
        except BaseException:
            self._end_with(NotImplemented)
        self._wind_down()
        self._put_back()
        gc.collect()  # files that were left open flush as they go
        if survivor := witness():  # a library holds a function or class of the program's, as `typing` does
            for holder in gc.get_referrers(survivor):
                if isinstance(holder, dict):
                    holder.clear()
            gc.collect()
        self._flush()
        vars(sys).update(self._own_of_sys)
        for stream, size in enumerate(self._printed, STDOUT_COPY):
            os.ftruncate(stream, size)
        return self._status

    @property
    def has_threads(self) -> bool:
        threading = sys.modules.get("threading")
        return bool(threading and threading.active_count() > 1)

    def _end_with(self, code: object) -> None:
        """Any code but a number or None means no result."""
        if self._printed or self._status == NO_RESULT:
            return
        if code is None:
            code = 0
        self._status = code & 255 if isinstance(code, int) else NO_RESULT

    def _thread_failed(self, failure: Any) -> None:
        if not issubclass(failure.exc_type, SystemExit):
            self._end_with(NotImplemented)

    def _exit_at_once(self, status: int) -> NoReturn:
        """For `os._exit`. The program still unwinds, so all that it prints from here on is cut off afterwards."""
        if os.getpid() != self._pid:
            self._real_exit(status)
        self._end_with(status)
        self._printed = self._printed or [os.fstat(stream).st_size for stream in (STDOUT_COPY, STDERR_COPY)]
        raise SystemExit(status)

    def _wind_down(self) -> None:
        """The first steps with which the interpreter ends, in its order."""
        if threading := sys.modules.get("threading"):
            while running := [each for each in threading.enumerate()[1:] if not each.daemon]:
                running[0].join()
            threading.stack_size(0)
        atexit._run_exitfuncs()
        atexit._clear()
        self._flush()

    def _flush(self) -> None:
        for stream in (sys.stdout, sys.stderr):
            try:
                if stream is not None and not getattr(stream, "closed", False):
                    stream.flush()
            except Exception:
                self._end_with(NotImplemented)

    def _put_back(self) -> None:
        system = vars(sys)
        stdout, stderr = system["__stdout__"], system["__stderr__"]
        system.update(self._own_of_sys)
        for names, original in self._namespaces:
            if not _same(names, original):
                _restore(names, original)
        sys.stdout, sys.stderr = stdout, stderr  # for finalizers
        sys.path[:] = self._path
        self._variables.clear()
        self._variables.update(self._first_variables)
        sys.setrecursionlimit(self._recursion_limit)
        sys.set_int_max_str_digits(self._most_digits)
        gc.enable()
        sys.modules["__main__"] = self._modules["__main__"]
        if sys.modules != self._modules:
            self._drop_own_modules()

    def _drop_own_modules(self) -> None:
        """A library that was loaded late stays."""
        for name in sys.modules.keys() - self._modules.keys():
            module = sys.modules.pop(name)
            place = getattr(module, "__file__", None) or next(iter(getattr(module, "__path__", ())), None)
            if place is None or str(place).startswith(self._script.library_folders):
                self._modules[name] = module
        sys.modules.update(self._modules)


def _same(names: dict[str, Any], original: dict[str, Any]) -> bool:
    try:
        return names == original
    except Exception:  # a name now holds an array, which has no plain answer
        return False


def _restore(names: dict[str, Any], original: dict[str, Any]) -> None:
    for name in names.keys() - original.keys():
        if getattr(names[name], "__name__", None) == f"{original['__name__']}.{name}":  # a part that was loaded late
            original[name] = names[name]
        else:
            del names[name]
    names.update(original)


def _compile_modules_once() -> None:
    compiled: dict[str, CodeType | None] = {}
    get_code = SourceFileLoader.get_code

    def remembered(loader: SourceFileLoader, name: str) -> CodeType | None:
        if loader.path not in compiled:
            compiled[loader.path] = get_code(loader, name)
        return compiled[loader.path]

    SourceFileLoader.get_code = remembered  # type: ignore[assignment,method-assign]
