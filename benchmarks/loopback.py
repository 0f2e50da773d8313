"""A real Dask scheduler and workers, started by their own commands, that listen only on this machine."""

import json
import os
import signal
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

_DASK = [sys.executable, "-m", "dask"]
_LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


class Loopback:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._processes: list[subprocess.Popen[bytes]] = []

    def __enter__(self) -> Self:
        file = self.folder / "scheduler.json"
        try:
            self.scheduler = self._start(
                [*_DASK, "scheduler", *_LOOPBACK, "--port", "0", "--scheduler-file", str(file)]
            )
            self._await(self.scheduler, "Scheduler at")
            while not file.exists() or not file.read_text().endswith("}"):
                time.sleep(0.02)
        except BaseException:
            self.__exit__()
            raise
        self.address: str = json.loads(file.read_text())["address"]
        return self

    def __exit__(self, *exception: object) -> None:
        for process in self._processes:
            self.kill(process)

    def add_worker(
        self, *options: str, wrapper: Sequence[str] = (), environment: Mapping[str, str] = {}
    ) -> subprocess.Popen[bytes]:
        """Its files are under `scratch`."""
        place = ["--local-directory", str(self.folder / "scratch" / str(len(self._processes)))]
        worker = self._start([*wrapper, *_DASK, "worker", self.address, *_LOOPBACK, *place, *options], environment)
        self._await(worker, "Registered to")
        return worker

    @staticmethod
    def kill(process: subprocess.Popen[bytes]) -> None:
        if process.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()

    def _start(self, command: Sequence[str], environment: Mapping[str, str] = {}) -> subprocess.Popen[bytes]:
        variables = os.environ | {"DASK_TEMPORARY_DIRECTORY": str(self.folder)} | dict(environment)
        with (self.folder / f"{len(self._processes)}.log").open("wb") as log:
            self._processes.append(
                subprocess.Popen(
                    command, stdout=log, stderr=log, cwd=self.folder, env=variables, start_new_session=True
                )
            )
        return self._processes[-1]

    def _await(self, process: subprocess.Popen[bytes], words: str) -> None:
        log, deadline = self.folder / f"{self._processes.index(process)}.log", time.monotonic() + 120
        while words not in log.read_text():
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"Dask did not start:\n{log.read_text()}")
            time.sleep(0.05)
