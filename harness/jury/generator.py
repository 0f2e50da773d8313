"""A user's generator, which gets a seed as an argument and on stdin, and prints one input or writes it to a file."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from random import Random
from typing import NamedTuple

from harness.execution import EVERY_FILE, INPUT_NAME, Cases, meant
from harness.files import read_text, unix_lines
from harness.inputs.case import Draw, Seeds
from harness.inputs.edits.tape import Tape
from harness.jury.invocation import Invocation, plain_command
from harness.jury.program import JuryProgram
from harness.model import JuryFault, Verdict

LARGEST_SEED = 2**31 - 1
_SMALL_OUTPUT = 1000
_LARGE_OUTPUT = 50_000
_GROWTH = 4
_COMPARED = 5


class Habit(NamedTuple):
    """How a generator's size follows its seed. A shell loop counts 1, 2, 3, so some take their size from it."""

    scale: int
    """A seed that gives a small input, where a large one would swamp the generator; else 0."""
    starts_small: bool
    """As with `n = min(seed, 1000)`: large seeds do no harm, but never give a small input."""


class GeneratorProgram:
    """A generator in any language, run once for each case."""

    def __init__(self, jury: JuryProgram, notes: list[str], arguments: tuple[str, ...] = ()) -> None:
        given = Invocation(jury.program.source, arguments)
        self._text = read_text(jury.program.source)
        self._invocation = given.with_seed_placed(self._text)
        self.name = given.called(jury.name)
        if self._invocation != given:
            notes.append(f"{jury.name} seeds itself from its first argument, so the seed went there; {{seed}} moves it")
        self._jury = replace(jury, name=self.name)
        self._notes = notes

    def seeds(self, seed: int, count: int) -> list[Seeds]:
        rng = Random(seed)
        entropies = [rng.getrandbits(31) % LARGEST_SEED + 1 for _ in range(count)]
        arguments = entropies
        if scale := self._habit.scale:  # Early calls ask for few cases, and so get the smallest.
            top = min(max(count, scale * self._reach(count) // 100), LARGEST_SEED)
            arguments = sorted(rng.randint(1, top) for _ in range(count))
        elif self._habit.starts_small:
            arguments = [rng.choice([entropy, rng.randint(1, 2 ** rng.randint(2, 10))]) for entropy in entropies]
        return list(map(Seeds, arguments, entropies))

    def outputs(self, seeds: Sequence[Seeds]) -> list[str]:
        """Raises JuryFault."""
        return list(map(self.output, seeds))

    def screened(self, seeds: Sequence[Seeds]) -> list[str]:
        """As `outputs`, from resident runs where those give any."""
        arguments = [tuple(self._invocation.words(each.argument)) for each in seeds]
        stdins, entropies = [f"{each.argument}\n" for each in seeds], [each.entropy for each in seeds]
        results = self._jury.screen(Cases(stdins, arguments, entropies))
        outputs = []
        for each, output, exit_code in zip(seeds, results.stdout, results.exit_codes, strict=True):
            outputs.append(self.output(each) if not output or exit_code else unix_lines(output))
        return outputs

    def remade(self, seeds: Seeds, screened: str) -> str:
        if (output := self.output(seeds)) != screened:
            self._jury.runner.residents.distrust(self._jury.program)
        return output

    def output(self, seeds: Seeds) -> str:
        words, environment = self._invocation.words(seeds.argument), {"HARNESS_SEED": str(seeds.entropy)}
        execution = self._jury.run(f"{seeds.argument}\n", words, collect=EVERY_FILE, environment=environment)
        if execution.verdict is not Verdict.AC:
            written = execution.stdout[:_LARGE_OUTPUT] or None
            raise self._jury.fault(execution, written, f" with the seed {seeds.argument}")
        return self._input_among(execution.stdout, execution.collected, seeds)

    def command(self, seeds: Seeds) -> str:
        """See `plain_command`."""
        return plain_command(self._invocation, self._text, seeds)

    def _input_among(self, stdout: str, files: Mapping[str, str], seeds: Seeds) -> str:
        """Of a whole set of tests, the seed picks one."""
        names = meant(stdout, files, INPUT_NAME)
        if not names:
            note = f"{self.name} also writes a file, but its stdout was taken; a name that ends in .in would win"
            if stdout.strip() and meant("", files, INPUT_NAME) and note not in self._notes:
                self._notes.append(note)
            return unix_lines(stdout)
        if len(names) > 1 and not INPUT_NAME.search(names[0]):
            raise JuryFault(self.name, f"writes both {names[0]} and {names[1]}: end the input's name with .in")
        return unix_lines(files[names[seeds.entropy % len(names)]])

    def record(self, seeds: Seeds) -> Tape | None:
        return None

    def replay(self, seeds: Seeds, draws: Sequence[Draw]) -> Tape | None:
        return None

    def close(self) -> None:
        """A program that is run afresh holds nothing."""

    def _reach(self, count: int) -> int:
        """How far small seeds go, in hundredths of their scale. Each gives one input, so they must be many."""
        return count**2

    @cached_property
    def _habit(self) -> Habit:
        outputs = self._up_the_powers(0)
        sizes = list(map(len, outputs))
        if not any(sizes) and not any(self._up_the_powers(1)):
            raise JuryFault(
                self.name, "prints nothing: it must write one input to stdout, or to a file in its working folder"
            )
        if self._up_the_powers(0, len(outputs[:3])) != outputs[:3]:
            self._notes.append(f"{self.name} is not reproducible: the same seed gave two different inputs")
        if _soaring(sizes) and _soaring(list(map(len, self._up_the_powers(1)))):
            self._notes.append(f"{self.name} writes more as its seed grows, so it was given small seeds")
            return Habit(10 ** max(sum(size <= _SMALL_OUTPUT for size in sizes), 1), False)
        least = min(sizes[-_COMPARED:])
        for seed in range(1, _COMPARED + 1):
            if _GROWTH * len(self.output(Seeds(seed, seed))) >= least:
                return Habit(0, False)
        self._notes.append(f"{self.name} writes less for small seeds, so half of its seeds were small")
        return Habit(0, True)

    def _up_the_powers(self, offset: int, powers: int = 9) -> list[str]:
        """Its outputs for seeds near 10, 100 and so on, until one is large."""
        outputs = []
        for power in range(1, powers + 1):
            outputs.append(self.output(Seeds(10**power + offset, 10**power + offset)))
            if len(outputs[-1]) > _LARGE_OUTPUT:
                break
        return outputs


def _soaring(sizes: Sequence[int]) -> bool:
    steps = list(pairwise(sizes[-3:]))
    factor = _GROWTH if len(steps) > 1 else _GROWTH**3
    return bool(steps) and sizes[-1] > _LARGE_OUTPUT and all(later >= factor * earlier for earlier, later in steps)
