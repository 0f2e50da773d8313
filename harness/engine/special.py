"""Special builds of a C or C++ solution: under sanitizers, and unoptimized."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from harness.engine.contestant import Contestant
from harness.engine.judge import Judge
from harness.engine.session import Session
from harness.engine.sweep import Sweep, Unit
from harness.execution import CompileError

_SECONDS = 1.0
_SECONDS_A_RUN = 0.25
"""These builds are slow, so the costliest cases are cut short; a read past a border shows early."""


def special_judge(session: Session, contestant: Contestant, build: str) -> Judge | None:
    """None when this machine cannot make that build, as when the sanitizers' libraries are missing."""
    judge, extra_sources = contestant.judge, contestant.declared.extra_sources if contestant.declared else ()
    try:
        with session.runner.busy():
            program = session.builder.build(judge.program.source, build, extra_sources=extra_sources)
    except CompileError:
        return None
    return replace(judge, program=program).limited(megabytes=4 * judge.limits.megabytes + 1024)


def special_pass(session: Session, contestants: Sequence[Contestant], make_units: Callable[[], list[Unit]]) -> None:
    """Run a stand-in for each special build. What only they show is an unspecified finding."""
    wanted = [(each, build) for each in contestants for build in session.builder.variants(each.judge.program.source)]
    if not wanted:
        return
    session.progress("building with sanitizers", None, sum(each.cases for each in contestants))
    judges = session.each(lambda pair: special_judge(session, *pair), wanted)
    stand_ins: dict[Contestant, Contestant] = {}
    for (contestant, build), judge in zip(wanted, judges, strict=True):
        if judge is None:
            contestant.notes.append(f"The {build} build does not compile here, so that pass was left out.")
        else:
            brief = judge.limited(seconds=_SECONDS_A_RUN)
            stand_ins[Contestant(contestant.name, brief, contestant.declared, build, _SECONDS)] = contestant
    try:
        units = make_units()
        Sweep(session, list(stand_ins), "running the special builds").run(units, len(units))
    finally:
        for stand_in, contestant in stand_ins.items():
            contestant.leads += stand_in.leads[:1]
