"""Runs one Python file again and again in this process, each time as if it were a new one."""

from __future__ import annotations

import atexit
import builtins
import gc
import operator
import os
import random
import sys
import threading
import traceback
from functools import lru_cache
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn, TextIO


class Script:
    """The file and its user's modules start afresh in each run. Installed libraries stay loaded."""

    def __init__(self, source: Path, copy: Path, folder: Path, out: int, arguments: list[str]) -> None:
        self._arguments = arguments
        self._source, self._neighbours, self._work = str(source), str(source.parent), str(folder / "work")
        self._code = compile(copy.read_bytes(), str(source), "exec", dont_inherit=True)
        self._search_path = list(sys.path)
        standard = (entry for entry in sys.path if entry.startswith(sys.base_prefix) or entry.endswith("-packages"))
        self._installed = tuple(entry + os.sep for entry in standard)
        self._libraries = set(sys.modules)
        self._recursion_limit = sys.getrecursionlimit()
        self._namespaces = [(vars(module), dict(vars(module))) for module in (builtins, random)]
        self._files = [os.dup(0), out, os.dup(2)]
        self._streams: list[TextIO | None] = [None, None, None]
        self._exit_code = 0
        self._pid, self._real_exit = os.getpid(), os._exit
        sys.dont_write_bytecode = True
        loader: Any = SourceFileLoader
        loader.get_code = lru_cache(maxsize=None)(loader.get_code)
        vars(os)["_exit"] = self._exit
        threading.excepthook = self._thread_failed
        freeze()

    def run(self, argument: int) -> tuple[int, bool]:
        """Its exit code, and whether it loaded a library for the first time."""
        self._connect_streams()
        self._offer_seed(argument)
        os.chdir(self._work)
        self._remove_files()
        sys.argv = [self._source, *[word.replace("{seed}", str(argument)) for word in self._arguments]]
        sys.path[:] = [self._neighbours, *self._search_path]
        main = sys.modules["__main__"] = ModuleType("__main__")
        main.__file__ = self._source
        self._exit_code = 0
        try:
            exec(self._code, vars(main))
        except SystemExit as stop:
            if stop.code is not None and not isinstance(stop.code, int):
                print(stop.code, file=sys.stderr)
            self._exit_code = stop.code if isinstance(stop.code, int) else int(stop.code is not None)
        except BaseException:
            traceback.print_exc(-1)
            self._exit_code = 1
        for thread in threading.enumerate():
            if thread is not threading.current_thread() and not thread.daemon:
                thread.join()
        atexit._run_exitfuncs()
        atexit._clear()
        return self._forget(main), self._keep_libraries()

    def left_files(self) -> bool:
        return bool(os.listdir(self._work))  # noqa: PTH208 - it is asked for every case

    def _remove_files(self) -> None:
        if self.left_files():
            for parent, _, names in os.walk(self._work):
                for name in names:
                    Path(parent, name).unlink()

    def _offer_seed(self, seed: int) -> None:
        """On stdin, whose buffer may still hold what the last run left unread."""
        if os.lseek(0, 0, os.SEEK_CUR):
            os.lseek(0, 0, os.SEEK_SET)
            self._streams[0] = None
            self._connect_streams()
        os.ftruncate(0, os.pwrite(0, b"%d\n" % seed, 0))

    def _connect_streams(self) -> None:
        for number, name in enumerate(("stdin", "stdout", "stderr")):
            os.dup2(self._files[number], number)
            if number and os.lseek(number, 0, os.SEEK_END):
                os.ftruncate(number, 0)
                os.lseek(number, 0, os.SEEK_SET)
            stream = self._streams[number]
            if stream is None or not _flushed(stream):
                opened: Any = os.fdopen(number, "w" if number else "r", encoding="utf-8", closefd=False)
                stream = self._streams[number] = opened
            vars(sys).update({name: stream, f"__{name}__": stream})

    def _forget(self, main: ModuleType) -> int:
        """Do what the end of a process does: files that were left open are flushed as they are dropped."""
        self._flush()
        sys.stdout, sys.stderr = self._streams[1:]
        new = sys.modules.keys() - self._libraries if len(sys.modules) != len(self._libraries) else ()
        own = [name for name in new if not self._is_library(sys.modules[name])]
        for module in (main, *map(sys.modules.pop, own)):
            vars(module).clear()
        for namespace, original in self._namespaces:
            if len(namespace) != len(original) or not all(map(operator.is_, namespace.values(), original.values())):
                for name in namespace.keys() - original.keys():
                    del namespace[name]
                namespace.update(original)
        sys.setrecursionlimit(self._recursion_limit)
        gc.collect()
        self._flush()
        return self._exit_code

    def _flush(self) -> None:
        for stream in dict.fromkeys((sys.stdout, sys.stderr, *self._streams[1:])):
            _flushed(stream)

    def _is_library(self, module: ModuleType) -> bool:
        attributes = getattr(module, "__dict__", {})
        place = attributes.get("__file__") or next(iter(attributes.get("__path__") or ()), None)
        return place is None or str(place).startswith(self._installed)

    def _keep_libraries(self) -> bool:
        if len(sys.modules) == len(self._libraries):
            return False
        self._libraries = set(sys.modules)
        freeze()
        return True

    def _exit(self, status: int) -> NoReturn:
        if os.getpid() != self._pid:
            self._real_exit(status)
        raise SystemExit(status)

    def _thread_failed(self, failure: threading.ExceptHookArgs) -> None:
        if not isinstance(failure.exc_value, SystemExit) or failure.exc_value.code:
            traceback.print_exception(failure.exc_type, failure.exc_value, failure.exc_traceback, -1)
            self._exit_code = 1


def _flushed(stream: Any) -> bool:
    """False when the script closed or took apart this stream."""
    try:
        stream.flush()
    except (ValueError, OSError, AttributeError):
        return False
    return True


def freeze() -> None:
    """Spare each collection the objects that are here to stay. PyPy cannot."""
    if hasattr(gc, "freeze"):
        gc.freeze()
