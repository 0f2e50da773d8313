"""One run's place in a Dask worker: a folder with its files and builds, and a process for each busy thread.

Tasks cannot run in the worker itself, whose threads share one interpreter, one working folder and one set of locks.
"""

import mmap
import os
import pickle
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from itertools import count
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from distributed import get_worker
from distributed.utils import sync

from harness.judging.cluster.lane import GRACE_SECONDS, Folder
from harness.judging.cluster.parcels import unpack_parcel
from harness.judging.cluster.wire import NEWS, OPENING, Errand, News, Reply
from harness.judging.tasks import MOST_SIGNALS
from harness.model import HarnessError

_POLL_SECONDS, _POLLS_A_CHECK = 0.2, 10
_START_LANE = "import sys; sys.path[:] = sys.argv[4:]; from harness.judging.cluster.lane import main; main()"

_outposts: dict[tuple[str, str], "Outpost"] = {}
"""By run and worker, since one process may hold several workers."""
_lock = threading.Lock()


def serve(data: bytes) -> bytes:
    """The Dask task."""
    errand: Errand = pickle.loads(data)
    worker = get_worker()
    try:
        with _lock:
            if (errand.run, worker.address) not in _outposts:
                _outposts[errand.run, worker.address] = Outpost(errand.run, worker)
            outpost = _outposts[errand.run, worker.address]
        reply = outpost.serve(errand)
    except _Over:
        reply = Reply(None, {})
    except OSError as error:
        obstacle = f"on the worker {worker.address}, the run cannot be set up: {error}"
        reply = Reply(pickle.dumps(HarnessError(obstacle)), {None: obstacle})
    return pickle.dumps(reply._replace(worker=worker.address))


def leave(run: str) -> None:
    for (name, _), outpost in _outposts.copy().items():
        if name == run:
            outpost.close()


class _Over(Exception):
    """The run has ended, or the scheduler is out of reach."""


class Outpost:
    def __init__(self, run: str, worker: Any) -> None:
        self._run, self._worker = run, worker
        opening = self._fetch(OPENING)
        # Dask empties that folder if the worker is killed.
        self._folder = Folder(Path(tempfile.mkdtemp(prefix="harness-", dir=worker.local_directory)).resolve())
        self._folder.opening.write_bytes(opening)
        self._folder.signals.write_bytes(bytes(MOST_SIGNALS))
        with self._folder.signals.open("r+b") as file:
            self._signals = mmap.mmap(file.fileno(), 0)
        self._parcels: set[int] = set()
        self._lanes: list[_Lane] = []
        self._idle: list[_Lane] = []
        self._heard, self._is_over = -1, False
        self._state, self._unpacking, self._closing = threading.Lock(), threading.Lock(), threading.Lock()
        threading.Thread(target=self._listen, daemon=True).start()

    def serve(self, errand: Errand) -> Reply:
        self._hear(errand.news)
        with self._unpacking:
            for number in errand.parcels:
                if number not in self._parcels and not self._is_over:
                    unpack_parcel(self._fetch(str(number)), self._folder.mirror)
                    self._parcels.add(number)
        with self._state:
            if self._is_over:
                raise _Over
            if not self._idle:
                self._lanes.append(_Lane(self._folder, self._worker.address))
                self._idle.append(self._lanes[-1])
            lane = self._idle.pop()
        if (reply := lane.ask(errand)).outcome is not None and not reply.is_cut_short:
            self._idle.append(lane)
        else:
            lane.stop()
        return reply

    def close(self) -> None:
        """Tasks under way still get to reply with what they have."""
        with self._closing:
            with self._state:
                self._is_over, lanes, self._lanes = True, self._lanes, []
            for lane in lanes:
                lane.stop()
            deadline = time.monotonic() + GRACE_SECONDS
            for lane in lanes:
                lane.end(deadline)
            shutil.rmtree(self._folder.path, ignore_errors=True)

    def _listen(self) -> None:
        with suppress(_Over):
            for poll in count(1):
                time.sleep(_POLL_SECONDS)
                news: News = pickle.loads(self._fetch(NEWS))
                self._hear(news)
                if news.is_over:
                    break
                if poll % _POLLS_A_CHECK == 0 and not self._ask("get_task_status", keys=[self._run])[self._run]:
                    self._ask("set_metadata", keys=[self._run], value=None)  # The client was killed.
        self.close()
        with self._unpacking:  # A parcel may have been on its way.
            shutil.rmtree(self._folder.path, ignore_errors=True)
        del _outposts[self._run, self._worker.address]

    def _hear(self, news: News) -> None:
        with self._state:
            if news.number > self._heard:
                self._heard, self._signals[:] = news.number, news.signals.ljust(MOST_SIGNALS, b"\0")

    def _fetch(self, key: str) -> bytes:
        if not (value := self._ask("get_metadata", keys=[self._run, key], default=b"")):
            raise _Over
        return bytes(value)

    def _ask(self, question: str, **arguments: Any) -> Any:
        try:
            return sync(self._worker.loop, getattr(self._worker.scheduler, question), **arguments)
        except (OSError, RuntimeError) as error:
            raise _Over from error


class _Lane:
    def __init__(self, folder: Folder, worker: str) -> None:
        ours, theirs = socket.socketpair()
        with theirs:
            words = [str(theirs.fileno()), str(folder.path), worker, *map(os.path.abspath, sys.path)]
            self._process = subprocess.Popen(
                [sys.executable, "-c", _START_LANE, *words],
                stdin=subprocess.PIPE,
                bufsize=0,
                pass_fds=[theirs.fileno()],
                env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
                start_new_session=True,
            )
        self._connection = Connection(ours.detach())

    def ask(self, errand: Errand) -> Reply:
        try:
            self._connection.send((errand.setup, errand.call))
            reply: Reply = self._connection.recv()
        except (OSError, EOFError):
            return Reply(None, {})
        return reply

    def stop(self) -> None:
        assert self._process.stdin
        with suppress(OSError, ValueError):  # It has ended already.
            self._process.stdin.write(b".")

    def end(self, deadline: float) -> None:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(max(deadline - time.monotonic(), 0))
        if self._process.returncode is None:
            os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()
        assert self._process.stdin
        self._process.stdin.close()
