"""The tests and answers that a package leaves out. They are made once, in the cache, and never in its folder."""

import hashlib
import os
import shlex
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

from msgspec import structs

from harness.execution import Runner
from harness.execution.build.caching.cache import BuildCache, digest
from harness.execution.build.caching.cache import Manifest as CacheEntry
from harness.files import MOST_MEGABYTES, read_bytes, read_text, unix_lines, write_atomically
from harness.jury.program import JURY_LIMITS, JuryProgram
from harness.jury.validator import Validator
from harness.model import HarnessError, JuryFault, Verdict
from harness.problems.polygon.manifest import Manifest, Source, Test

_MOST_MEGABYTES_IN_ALL = 1024
_GENERATOR_LIMITS = structs.replace(JURY_LIMITS, seconds=60, output_megabytes=MOST_MEGABYTES)

Build = Callable[[str, Sequence[Source]], list[JuryProgram]]
"""Builds sources, which all have the given role."""
Answer = Callable[[str], str]


def complete_tests(manifest: Manifest, build: Build, answerer: Callable[[], Answer], runner: Runner) -> list[Test]:
    """With both files of each. `answerer` is called only if some answer has to be made. Raises HarnessError."""
    lacking = [test for test in manifest.tests if not (test.input.is_file() and test.answer.is_file())]
    if not lacking:
        return list(manifest.tests)
    generators = {test.command: _generator_of(test, manifest) for test in lacking if not test.input.is_file()}
    cache, key = BuildCache(), f"polygon-{_identity(manifest, lacking)}"
    if cache.find(key) is None:
        sources = list(dict.fromkeys(generators.values()))
        built = dict(zip(sources, build("generator", sources), strict=True))
        validators = build("validator", manifest.validators)
        with cache.draft() as draft:
            programs = {command: built[source] for command, source in generators.items()}
            _Maker(draft / "tests", programs, validators, answerer()).make(lacking, runner)
            cache.publish(key, draft / "tests", CacheEntry(b"", {}))
    made = {test: _placed(test, cache.folder(key)) for test in lacking}
    return [made.get(test, test) for test in manifest.tests]


def _placed(test: Test, folder: Path) -> Test:
    """A generator may give another input here than on Polygon, so its old answer is not used."""
    path = folder / digest(test.testset)[:8] / f"{test.number:02}"
    return replace(test, input=test.input if test.input.is_file() else path, answer=path.with_suffix(".a"))


def _words(command: str) -> list[str]:
    try:
        return shlex.split(command)
    except ValueError:  # A lone quotation mark is part of its word.
        return command.split()


def _generator_of(test: Test, manifest: Manifest) -> Source:
    if not test.command:
        raise HarnessError(f"the package lacks {test.input}, and no command generates that test")
    name = _words(test.command)[0]
    for source in manifest.executables:
        if name.removesuffix(".exe") in (source.path.stem, source.path.name):
            return source
    raise HarnessError(f"the package lacks {test.input}, and has no source for its generator {name!r}")


def _identity(manifest: Manifest, lacking: Sequence[Test]) -> str:
    """Of all that goes into them. A source may include any file that lies beside it."""
    sources = [*manifest.executables, *manifest.validators, *filter(None, [manifest.interactor, manifest.checker])]
    sources += [solution.source for solution in manifest.solutions]
    folders = {source.path.parent for source in sources}
    beside = [path for folder in folders for path in folder.glob("*") if path.suffix in (".h", ".hpp", ".py")]
    paths = [*sorted({*beside, *(source.path for source in sources)}), *(test.input for test in lacking)]
    contents = [path.is_file() and hashlib.sha256(read_bytes(path)).digest() for path in paths]
    recipes = [(test.testset, test.number, test.command, test.from_file, test.group) for test in lacking]
    tags = [(solution.source.path.name, solution.tag) for solution in manifest.solutions]
    return digest([contents, recipes, tags, manifest.input_file, manifest.output_file])


@dataclass
class _Maker:
    folder: Path
    generators: Mapping[str, JuryProgram]
    """By command."""
    validators: Sequence[JuryProgram]
    answer: Answer
    _characters: int = 0

    def make(self, tests: Sequence[Test], runner: Runner) -> None:
        together: dict[str, list[Test]] = {}
        for test in tests:
            together.setdefault(test.name if test.input.is_file() else f" {test.command}", []).append(test)
        with ThreadPoolExecutor(min(os.cpu_count() or 1, 4)) as pool:
            try:
                list(pool.map(self._make_together, together.values()))
            except BaseException:
                runner.cancel()
                raise
        runner.release()  # Workers are forked afterwards.

    def _make_together(self, tests: Sequence[Test]) -> None:
        """They are one stored test, or those of one command."""
        texts = [read_text(tests[0].input)] if tests[0].input.is_file() else self._generate(tests)
        for test, text in zip(tests, texts, strict=True):
            flags = ["--testset", test.testset, *(["--group", test.group] if test.group else [])]
            for validator in map(Validator, self.validators):  # Its memory is not for threads to share.
                if (rule := validator.objection(text, flags)) is not None:
                    raise JuryFault(validator.name, f"rejects the test {test.name}: {rule}", text)
            try:
                answer = self.answer(text)
            except JuryFault as fault:
                raise JuryFault(fault.culprit, f"{fault.reason} (on the test {test.name})", text) from fault
            self._characters += len(text) + len(answer)
            if self._characters > _MOST_MEGABYTES_IN_ALL << 20:
                raise HarnessError(f"the package's tests pass the limit of {_MOST_MEGABYTES_IN_ALL} MB")
            placed = _placed(test, self.folder)
            if placed.input != test.input:
                write_atomically(placed.input, text)
            write_atomically(placed.answer, answer)

    def _generate(self, tests: Sequence[Test]) -> list[str]:
        """One that makes several tests writes each to a file that is named by its number."""
        command = tests[0].command
        generator = replace(self.generators[command], limits=_GENERATOR_LIMITS)
        names = {test: [test.from_file or "0" * zeros + str(test.number) for zeros in range(3)] for test in tests}
        execution = generator.run("", _words(command)[1:], collect=list(chain.from_iterable(names.values())))
        if execution.verdict is not Verdict.AC:
            raise generator.fault(execution, None, f" on `{command}`")
        texts = []
        for test in tests:
            files = [execution.collected[name] for name in names[test] if name in execution.collected]
            if not files and (test.from_file or not execution.stdout):
                raise JuryFault(generator.name, f"writes nothing for the test {test.name} on `{command}`")
            texts.append(unix_lines(files[0] if files else execution.stdout))
        return texts
