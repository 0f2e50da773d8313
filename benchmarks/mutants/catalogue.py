"""Every mutant of a problem's lean program, and the argument for each one that is right after all."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

from harness.explain.edits import SLIPS, Source, edits_of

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
    """Each slip at each place where it applies, in the order of the source. None is left out."""
    source = Source(original_of(problem).read_text(), "cpp")
    arguments = arguments_for(problem)
    mutants = {}
    for edit in edits_of(source, SLIPS):
        ((start, stop, text),) = edit.changes
        column = start - source.data.rfind(b"\n", 0, start)
        old, new = source.between(start, stop).strip(" ;"), text.strip(" ;")
        name = f"{edit.line}:{column} " + (f"{old} -> {new}" if old and new else f"drop {old}" if old else new)
        edited = source.edited(edit)
        line = edited.split("\n")[edit.line - 1].strip()
        mutants[edited] = Mutant(problem, name, edit.kind, line, edited, arguments.get(name, ""))
    return list(mutants.values())
