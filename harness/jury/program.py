"""Building and running one of the programs that a problem is made of."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass, replace
from pathlib import Path

from msgspec import structs

from harness.execution import Builder, Cases, CompileError, Program, Results, Runner
from harness.files import decode, read_bytes
from harness.model import Execution, HarnessError, JuryFault, Limits, Verdict

JURY_LIMITS = Limits(seconds=10, megabytes=2048, output_megabytes=64)
"""Generous, since a brute force is slow."""

_MESSAGE_LENGTH = 300
_SCREENING_SECONDS = 0.5
_CACHED_SECONDS = 0.15


@dataclass(frozen=True)
class Sources:
    role: str
    """ "generator", "reference", "validator" or "checker"."""
    main: Path
    extra: tuple[Path, ...] = ()
    build: str = "judge"
    data: tuple[tuple[str, Path], ...] = ()
    """Files that it finds in its working folder, by name."""


@dataclass(frozen=True)
class JuryProgram:
    name: str
    """As a fault names it: "the reference brute.cpp"."""
    program: Program
    runner: Runner
    limits: Limits = JURY_LIMITS
    extra_sources: tuple[Path, ...] = ()
    data: tuple[tuple[str, str], ...] = ()

    def special_build(self, builder: Builder, build: str) -> "JuryProgram | None":
        """None where its language has no such build, or this machine cannot make it."""
        program = special_build(builder, self.runner, self.program, build, self.extra_sources)
        return replace(self, program=program) if program else None

    def run(
        self,
        stdin: str,
        arguments: Sequence[str] = (),
        files: Mapping[str, str] = {},
        collect: Sequence[str] = (),
        environment: Mapping[str, str] = {},
    ) -> Execution:
        files = {**dict(self.data), **files}
        return self.runner.run(
            self.program, stdin, self.limits, arguments=arguments, files=files, collect=collect, environment=environment
        )

    def screen(self, cases: Cases, seconds: float = _SCREENING_SECONDS) -> Results:
        """Resident runs, of which those that are not quick get no result."""
        if self.data:
            (results := Results()).skip(len(cases))
            return results
        return self.runner.residents.run(self.program, structs.replace(self.limits, seconds=seconds), cases)

    def fault(self, execution: Execution, text: str | None, when: str = "") -> JuryFault:
        """The fault of having ended in this way on the input `text`."""
        ending = execution.ending
        if execution.verdict is Verdict.TLE:
            ending = f"did not finish within {self.limits.seconds:g} s"
        said = last_words(execution.stderr) or self.program.hazard
        return JuryFault(self.name, f"{ending}{when}{f': {said}' if said else ''}", text)


def last_words(message: str) -> str:
    """The last line of what a program said, which is where a traceback or an assertion gives its reason."""
    return message.strip().rpartition("\n")[2].strip()[:_MESSAGE_LENGTH]


def build_jury(
    parts: Sequence[Sources], builder: Builder, runner: Runner, limits: Limits = JURY_LIMITS, beside: Path | None = None
) -> list[JuryProgram]:
    """Build them side by side. Raises HarnessError, naming the first that cannot be built.

    If they are not in the cache, `beside` is put into it meanwhile.
    """

    def build(part: Sources) -> JuryProgram:
        name = f"the {part.role} {part.main.name}"
        if not part.main.is_file():
            raise HarnessError(f"the {part.role} {part.main} is not a file")
        try:
            program = builder.build(part.main, part.build, extra_sources=part.extra)
        except CompileError as error:
            raise JuryFault(name, f"does not compile:\n{error.output}") from error
        program = program.understudy or program  # CPython starts sooner than PyPy.
        program = replace(program, access=program.access.reading(*(path for _, path in part.data)))
        data = tuple((file, decode(read_bytes(path))) for file, path in part.data)
        return JuryProgram(name, program, runner, limits, part.extra, data)

    with ThreadPoolExecutor() as pool:
        building = [pool.submit(build, part) for part in parts]
        if beside and wait(building, timeout=_CACHED_SECONDS).not_done:
            pool.submit(builder.build, beside)  # Its errors come again, in their turn.
        return [each.result() for each in building]


def special_build(
    builder: Builder, runner: Runner, program: Program, build: str, extra_sources: Sequence[Path]
) -> Program | None:
    if build not in builder.variants(program.source):
        return None
    try:
        with runner.busy():
            special = builder.build(program.source, build, extra_sources=extra_sources)
    except CompileError:
        return None
    return replace(special, named_files=program.named_files, hazard=program.hazard) if program.named_files else special
