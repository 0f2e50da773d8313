"""The client's executor. Each task is a coroutine on Dask's loop, which sends it until a worker has done it whole."""

import asyncio
import pickle
import secrets
import time
from collections.abc import Callable, Coroutine
from concurrent.futures import CancelledError, Executor, Future
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path, PosixPath
from typing import Any, TypeVar

from harness.execution import Program
from harness.judging.cluster import lane
from harness.judging.cluster.parcels import Packer
from harness.judging.cluster.roster import Roster
from harness.judging.cluster.version import identity
from harness.judging.cluster.wire import (
    MOST_LOSSES,
    NEWS,
    OPENING,
    Errand,
    Maker,
    News,
    Opening,
    Reply,
    fields_of,
    pack,
    unpack,
)
from harness.judging.judge import Solution
from harness.judging.tasks import Bench, Outcome, Setup, Task, perform
from harness.model import Cancelled, HarnessError

FIRST_WORKER_SECONDS, NEXT_WORKER_SECONDS = 5, 60
"""How long a cluster may have no worker: at the start, and after it has lost its last."""
_STOPPING_SECONDS, _CLOSING_SECONDS = 2, 4
_TICK_SECONDS, _TICKS_A_ROLL_CALL = 0.1, 5
Result = TypeVar("Result")


@dataclass
class _Packed:
    data: bytes = b""
    parcels: set[int] = field(default_factory=set)
    sources: list[Path] = field(default_factory=list)


def _on_worker() -> Callable[..., Any]:
    """A local function is pickled by value, so that it reaches a scheduler or a worker that has no harness."""

    def call(module: str, function: str, *arguments: object) -> Any:
        return getattr(__import__(f"harness.judging.cluster.{module}", fromlist=[function]), function)(*arguments)

    return call


class Cluster(Executor):
    def __init__(self, client: Any, address: str) -> None:
        self.roster = Roster()
        self._client, self._address = client, address
        self._run = f"harness-{secrets.token_hex(8)}"
        self._call, self._numbers = _on_worker(), count()
        self._refusals: dict[str, str] = {}
        """For each worker that was asked, why it cannot serve. Empty if it can."""
        self._notes: dict[str, None] = {}
        self._news = News(0, b"", False)
        self._under_way: dict[Any, list[str]] = {}
        """Dask's futures, and the workers that each may go to."""
        self._posting = asyncio.Lock()
        self._failure: Exception | None = None
        self._last_setup: tuple[Setup, _Packed] | None = None
        self._solutions: dict[int, tuple[Solution, _Packed]] = {}
        """By identity. Each is in task after task, and is packed once."""
        self._watching: Future[None] | None = None
        self._soon(self._muster()).result()

    def start(self, bench: Bench, packer: Packer, opening: Opening, parcels: set[int]) -> None:
        """`parcels` are those that every task needs."""
        self._bench, self._packer, self._parcels = bench, packer, parcels
        # The scheduler forgets it when this process ends, however it ends, and by that the workers know.
        self._token = self._client.submit(int, key=self._run)
        self._soon(self._post(OPENING, pickle.dumps(opening))).result()
        self._soon(self._post(NEWS, pickle.dumps(self._news))).result()
        self._watching = self._soon(self._watch())

    def submit(self, fn: Callable[..., Result], /, *args: Any, **kwargs: Any) -> Future[Result]:
        assert fn is perform
        return self.send(*args)  # type: ignore[return-value]

    def send(self, task: Task[Result], *program: Path) -> Future[Outcome[Result]]:
        """`program` is the files of one that the task is to build."""
        if not self._last_setup or self._last_setup[0] is not task.setup:
            self._last_setup = task.setup, self._packed(task.setup, with_files=False)
        setup, call = self._last_setup[1], self._packed((task.step, task.arguments))
        parcels = self._parcels | setup.parcels | call.parcels
        if program:
            parcels |= self._packer.parcels_for(*program)
        errand = Errand(self._run, sorted(parcels), self._news, setup.data, call.data)
        return self._soon(self._see_through(errand, [*program[:1], *call.sources], setup.sources))

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        if self._watching:
            self._watching.cancel()
            with suppress(Exception):  # The workers notice by themselves that the run is over.
                self._soon(self._close()).result(_CLOSING_SECONDS)

    def _soon(self, work: Coroutine[Any, Any, Result]) -> Future[Result]:
        return asyncio.run_coroutine_threadsafe(work, self._client.loop.asyncio_loop)

    def _packed(self, value: object, *, with_files: bool = True) -> _Packed:
        """A program always brings its files. Other paths may only be names, as a student's folder is."""
        packed = _Packed()

        def on_path(path: Path) -> Maker:
            if with_files:
                packed.parcels |= self._packer.parcels_for(path)
            return lane.path_here, (str(path),)

        def on_program(program: Program) -> Maker:
            packed.parcels |= self._packer.parcels_for(program.source, *program.extra_sources)
            packed.sources.append(program.source)
            return lane.program_here, fields_of(program)

        def on_solution(solution: Solution) -> Maker:
            if id(solution) not in self._solutions:
                self._solutions[id(solution)] = solution, self._packed(solution, with_files=False)
            _, own = self._solutions[id(solution)]
            packed.parcels |= own.parcels
            packed.sources += own.sources
            return lane.solution_here, (own.data,)

        reducers: dict[type, Callable[[Any], Maker]] = {PosixPath: on_path, Program: on_program}
        packed.data = pack(value, reducers if isinstance(value, Solution) else reducers | {Solution: on_solution})
        return packed

    async def _see_through(self, errand: Errand, sources: list[Path], rivals: list[Path]) -> Outcome[Any]:
        losses, priority, needed = 0, -next(self._numbers), [*sources, *rivals]
        while losses <= MOST_LOSSES:
            if self._bench.runner.cancelled:
                raise Cancelled
            if self._failure:
                raise self._failure
            await self._post_parcels()
            if not self.roster.seats:
                await asyncio.sleep(_TICK_SECONDS)
                continue
            reply = await self._attempt(errand, self.roster.choose(needed if sources else []), priority)
            if reply.outcome is None or (reply.is_cut_short and not self._bench.runner.cancelled):
                losses += 1
                await asyncio.sleep(_TICKS_A_ROLL_CALL * _TICK_SECONDS * (not self._bench.runner.cancelled))
                continue
            if self._is_for_another(reply, needed):
                continue
            if sources:
                self.roster.settle(sources[0], reply.worker)
            if isinstance(outcome := unpack(reply.outcome), BaseException):
                raise outcome
            return replace(outcome, notes=[*outcome.notes, *self._notes])  # type: ignore[no-any-return]
        raise self._failure or HarnessError(f"one task has lost its worker {losses} times: see their logs and memory")

    async def _attempt(self, errand: Errand, workers: list[str], priority: int) -> Reply:
        from distributed import KilledWorker

        data = pickle.dumps(errand._replace(news=self._latest_news()))
        key = (f"task-{self._run}", next(self._numbers))
        try:
            future = self._client.submit(
                self._call, "outpost", "serve", data, key=key, workers=workers, priority=priority
            )
        except Exception as error:  # Dask raises no narrower one for a connection that has closed.
            raise self._lost_scheduler() from error
        self._under_way[future] = workers
        try:
            reply: Reply = pickle.loads(await future)
        except (CancelledError, KilledWorker, OSError):
            reply = Reply(None, {})
        finally:
            del self._under_way[future]
            future.release()
        return reply

    def _is_for_another(self, reply: Reply, sources: list[Path]) -> bool:
        self.roster.learn(reply.worker, reply.obstacles)
        if self.roster.can(reply.worker, sources):
            return False
        if not any(self.roster.can(worker, sources) for worker in self.roster.seats):
            return False
        for obstacle in reply.obstacles.values():
            self._notes[f"Work went to other workers, since {obstacle.splitlines()[0]}"] = None
        return True

    def _latest_news(self) -> News:
        signals, is_over = self._bench.signals[:].rstrip(b"\0"), self._bench.runner.cancelled
        if (signals, is_over) != self._news[1:]:
            self._news = News(self._news.number + 1, signals, is_over)
        return self._news

    async def _post(self, key: str, value: bytes | None) -> None:
        try:
            await self._client.scheduler.set_metadata(keys=[self._run, key], value=value)
        except (OSError, AttributeError) as error:  # A client that has closed has no scheduler.
            raise self._lost_scheduler() from error

    async def _post_parcels(self) -> None:
        async with self._posting:
            while self._packer.outbox:
                number, parcel = self._packer.outbox.popleft()
                await self._post(str(number), parcel)

    async def _muster(self) -> None:
        deadline = time.monotonic() + FIRST_WORKER_SECONDS
        while not await self._call_roll() and not self._refusals and time.monotonic() < deadline:
            await asyncio.sleep(_TICK_SECONDS)
        if refusal := next(filter(None, self._refusals.values()), None):
            raise HarnessError(f"{refusal}: install {identity()} there, and start it again")
        if not self.roster.seats:
            raise HarnessError(f"the cluster at {self._address} has no workers: start some with `dask worker ADDRESS`")

    async def _call_roll(self) -> bool:
        """Whether any worker can serve."""
        try:
            threads = await self._client.scheduler.ncores()
            if new := [worker for worker in threads if worker not in self._refusals]:
                asking = self._client.run(self._call, "version", "identity", workers=new, on_error="return")
                for worker, answer in (await asking).items():
                    if not isinstance(answer, OSError):  # It is leaving, or not yet ready.
                        self._refusals[worker] = _refusal(worker, answer)
        except (OSError, AttributeError) as error:
            raise self._lost_scheduler() from error
        self.roster.update({worker: threads[worker] for worker in threads if self._refusals.get(worker) == ""})
        return bool(self.roster.seats)

    async def _watch(self) -> None:
        """Tells the workers the news, and takes back the tasks whose workers have all gone."""
        posted = self._news
        manned_at = running_at = time.monotonic()
        try:
            for tick in count(1):
                await asyncio.sleep(_TICK_SECONDS)
                if self._latest_news() is not posted:
                    posted = self._news
                    await self._post(NEWS, pickle.dumps(posted))
                if not posted.is_over:
                    running_at = time.monotonic()
                elif time.monotonic() > running_at + _STOPPING_SECONDS:
                    raise Cancelled
                if tick % _TICKS_A_ROLL_CALL:
                    continue
                before = set(self.roster.seats)
                if await self._call_roll():
                    manned_at = time.monotonic()
                elif time.monotonic() > manned_at + NEXT_WORKER_SECONDS:
                    raise HarnessError(f"the cluster at {self._address} has lost all of its workers")
                self._note_changes(before)
                await self._take_back(lambda workers: self.roster.seats.keys().isdisjoint(workers))
        except Exception as error:
            self._failure = error
            await self._take_back(lambda workers: True)

    def _note_changes(self, before: set[str]) -> None:
        for worker in before - self.roster.seats.keys():
            self._notes[f"The worker {worker} was lost, and its tasks were done again."] = None
        for refusal in filter(None, self._refusals.values()):
            self._notes[f"A worker that joined was left out: {refusal}, and the client has {identity()}."] = None

    async def _take_back(self, is_stranded: Callable[[list[str]], bool]) -> None:
        if futures := [future for future, workers in self._under_way.items() if is_stranded(workers)]:
            with suppress(OSError, AttributeError):  # Then Dask has cancelled them itself.
                await self._client.cancel(futures)

    async def _close(self) -> None:
        await self._client.scheduler.set_metadata(keys=[self._run], value=None)
        await self._take_back(lambda workers: True)
        if workers := list(self.roster.seats):
            await self._client.run(self._call, "outpost", "leave", self._run, workers=workers, on_error="ignore")

    def _lost_scheduler(self) -> HarnessError:
        return HarnessError(f"lost the connection to the Dask scheduler at {self._address}")


def _refusal(worker: str, answer: object) -> str:
    if answer == identity():
        return ""
    if isinstance(answer, ModuleNotFoundError) and str(answer) == "No module named 'harness'":
        return f"the worker {worker} has no oj-harness"
    if isinstance(answer, Exception):
        return f"the worker {worker} has another version of oj-harness or of Python ({answer})"
    return f"the worker {worker} has another version, {answer}"
