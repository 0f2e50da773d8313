"""Feeding units of work to every contestant on all cores, with results that do not depend on the number of cores."""

import math
import time
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, wait
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from harness.engine.batches import Checking
from harness.engine.contestant import Contestant
from harness.engine.session import Session
from harness.engine.stream import Chunk, Enumerated, make_block
from harness.problem import Block, Layout


class Solved(NamedTuple):
    source: str
    block: Block


@dataclass(frozen=True)
class Unit:
    """Cases that are made once and then given to each contestant. Its parts share processes."""

    parts: Sequence[Chunk | Enumerated | Solved]
    optional: bool = False
    """It is run only while a contestant has budget left."""
    batch: int | None = None
    """A fixed number of cases for each process."""
    layout: Layout | None = None
    unspecified: bool = False
    test: str = ""
    """The name of the stored test that it is."""
    claim: str = ""
    """What is exhausted once it and all enumerated units before it have passed."""


@dataclass
class _Visit:
    """What one contestant did on one piece of a unit."""

    checking: Checking
    shares: list[tuple[str, int, int]]
    """(source, cases taken, cases skipped) for each part."""


@dataclass
class Sweep:
    session: Session
    contestants: Sequence[Contestant]
    title: str
    _failed_at: dict[Contestant, int] = field(default_factory=dict)
    _gaps: set[Contestant] = field(default_factory=set)
    """Those that left part of an enumeration unchecked."""

    def run(self, units: Iterable[Unit], total: int | None = None) -> None:
        """Units run side by side, but their results count in order, and none counts after a contestant's failure."""
        pending: deque[tuple[Unit, list[_Visit], Future[None]]] = deque()
        try:
            for index, unit in enumerate(units):
                if not any(self._may_go_on(contestant, unit, index) for contestant in self.contestants):
                    break
                visits: list[_Visit] = []
                pending.append((unit, visits, self.session.threads.submit(self._work, unit, index, visits)))
                if len(pending) >= 3 * self.session.lanes:
                    self._collect(pending, index + 1, total)
            while pending:
                self._collect(pending, index + 1, total)
        except KeyboardInterrupt:
            self.session.stop()
            for unit, visits, _ in pending:
                self._commit(unit, visits)
            raise

    def _collect(self, pending: deque[tuple[Unit, list[_Visit], Future[None]]], sent: int, total: int | None) -> None:
        unit, visits, future = pending[0]
        while True:
            self.session.progress(self.title, self._fraction(sent - len(pending), total), self._cases)
            if wait([future], timeout=0.2).done:
                break
        future.result()
        pending.popleft()
        self._commit(unit, visits)

    @property
    def _cases(self) -> int:
        return sum(contestant.cases for contestant in self.contestants)

    def _fraction(self, done: int, total: int | None) -> float | None:
        if total:
            return done / total
        standing = [each for each in self.contestants if not each.failed and each.budget < math.inf]
        return min((min(each.spent / each.budget, 1) for each in standing), default=None)

    def _may_go_on(self, contestant: Contestant, unit: Unit, index: int) -> bool:
        return not self._overtaken(contestant, unit, index) and (contestant.in_budget or not unit.optional)

    def _overtaken(self, contestant: Contestant, unit: Unit, index: int) -> bool:
        """Whether a failure at or before this unit makes the rest of it pointless."""
        if unit.test and contestant.thorough:
            return False
        return contestant.failed or self._failed_at.get(contestant, math.inf) <= index

    def _wants(self, contestant: Contestant, unit: Unit, index: int) -> bool:
        return not self._is_closed(contestant, unit) and self._may_go_on(contestant, unit, index)

    @staticmethod
    def _is_closed(contestant: Contestant, unit: Unit) -> bool:
        return unit.unspecified and not unit.test and unit.parts[0].source in contestant.closed_points

    def _work(self, unit: Unit, index: int, visits: list[_Visit]) -> None:
        pieces = self._pieces(unit)
        while takers := [each for each in self.contestants if self._wants(each, unit, index)]:
            started = time.monotonic()
            if (piece := next(pieces, None)) is None:
                return
            # A budget is wall time on the contestant's share of the cores.
            rate = min(len(takers) / self.session.lanes, 1)
            making = (time.monotonic() - started) / len(takers)
            for contestant in takers:
                if not self._may_go_on(contestant, unit, index):
                    continue
                visit = self._begin(contestant, unit, index, piece)
                visits.append(visit)
                self._check(visit.checking, unit, rate)
                contestant.charge(making * rate)
                if any(contestant.build or not lead.open_point for lead in visit.checking.leads):
                    self._failed_at[contestant] = min(index, self._failed_at.get(contestant, index))

    def _pieces(self, unit: Unit) -> Iterator[list[Solved]]:
        """The whole unit at once or, where each case costs a run of the reference, case by case."""
        session = self.session
        if session.problem.batchable:
            yield [
                part if isinstance(part, Solved) else Solved(part.source, session.compute(make_block, part))
                for part in unit.parts
            ]
            return
        for part in unit.parts:
            if isinstance(part, Solved):
                yield [part]
            else:
                for case in part.cases(session.problem):
                    yield [Solved(part.source, session.problem.solve([case]))]

    def _begin(self, contestant: Contestant, unit: Unit, index: int, piece: list[Solved]) -> _Visit:
        taken = [contestant.takes(block) for _, block in piece]
        shares = [(part.source, len(own), len(part.block) - len(own)) for part, own in zip(piece, taken, strict=True)]
        abandoned = partial(self._overtaken, contestant, unit, index)
        source = piece[0].source if len(piece) == 1 else ""
        return _Visit(Checking(contestant, Block.chain(taken), source, unit.layout, abandoned), shares)

    @staticmethod
    def _check(checking: Checking, unit: Unit, rate: float) -> None:
        while not checking.finished and (checking.contestant.in_budget or not unit.optional):
            started = time.monotonic()
            checking.advance(unit.batch)
            checking.contestant.charge((time.monotonic() - started) * rate)

    def _commit(self, unit: Unit, visits: list[_Visit]) -> None:
        passed: dict[Contestant, bool] = {}
        for visit in visits:
            checking, contestant = visit.checking, visit.checking.contestant
            if (contestant.failed and not (unit.test and contestant.thorough)) or self._is_closed(contestant, unit):
                continue
            remaining = checking.checked
            for source, taken, skipped in visit.shares:
                checked = min(taken, remaining)
                remaining -= checked
                if checked or skipped:
                    contestant.count(source, checked, skipped, checking.cpu_seconds * checked / (checking.checked or 1))
            for lead in checking.leads:
                lead.source = lead.source or _source_of(lead.trial.block.cases[-1], visit)
                contestant.add(lead)
            if unit.unspecified and checking.stopped:
                contestant.closed_points.add(checking.source)
            if unit.test and len(checking.block) and (checking.passed or checking.stopped):
                contestant.stored_results[unit.test] = not checking.leads
            whole = checking.passed and not any(skipped for _, _, skipped in visit.shares)
            passed[contestant] = passed.get(contestant, True) and whole
        if isinstance(unit.parts[0], Enumerated):
            self._gaps.update(each for each in self.contestants if not passed.get(each))
            for contestant in set(self.contestants) - self._gaps:
                contestant.exhausted = unit.claim or contestant.exhausted


def _source_of(case: str, visit: _Visit) -> str:
    sources = [source for source, taken, _ in visit.shares for _ in range(taken)]
    return sources[visit.checking.block.cases.index(case)]
