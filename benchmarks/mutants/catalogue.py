"""Every mutant of a problem's lean program, and the argument for each one that is right after all."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

from benchmarks.mutants.operators import OPERATORS

PROGRAMS = Path(__file__).parent.parent / "programs"
ARGUMENTS = Path(__file__).with_name("equivalent.toml")


@dataclass(frozen=True)
class Mutant:
    problem: str
    name: str
    """Line and column, then the change: `17:31 >= -> >`."""
    operator: str
    line: str
    """The line as it reads after the change."""
    source: str
    argument: str
    """Why it answers every valid input as the original does; empty when nobody has shown that."""

    def write(self, folder: Path) -> Path:
        path = folder / "mutant.cpp"
        path.write_text(self.source)
        return path


def original_of(problem: str) -> Path:
    return PROGRAMS / f"lean_{problem}.cpp"


def arguments_for(problem: str) -> dict[str, str]:
    groups = tomllib.loads(ARGUMENTS.read_text()).get(problem, [])
    return {name: " ".join(group["because"].split()) for group in groups for name in group["mutants"]}


def mutants_of(problem: str) -> list[Mutant]:
    """Each operator at each place where it applies, in the order of the source. None is left out."""
    lines = original_of(problem).read_text().splitlines()
    arguments = arguments_for(problem)
    mutants = {}
    for index, line in enumerate(lines):
        code = "" if line.startswith("#") else line.partition("//")[0].rstrip()
        for operator in OPERATORS:
            for start, stop, text in operator(code):
                changed = code[:start] + text + code[stop:]
                old, new = code[start:stop].strip(), text.strip()
                name = f"{index + 1}:{start + 1} " + (
                    f"{old} -> {new}" if old and new else f"drop {old}" if old else new
                )
                source = "\n".join([*lines[:index], changed, *lines[index + 1 :], ""])
                kind = operator.__name__.replace("_", " ")
                mutants[source] = Mutant(problem, name, kind, changed.strip(), source, arguments.get(name, ""))
    return list(mutants.values())
