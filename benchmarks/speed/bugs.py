"""Two mistakes, each made in the lean solution of HDU 1072 by changing a few words."""

from dataclasses import dataclass

from benchmarks.speed.workshop import lean


@dataclass(frozen=True)
class Bug:
    name: str
    mistake: str
    edits: dict[str, str]

    @property
    def source(self) -> str:
        text = lean("1072").read_text()
        for right, wrong in self.edits.items():
            if text.count(right) != 1:
                raise ValueError(f"the lean solution should hold {right!r} once")
            text = text.replace(right, wrong)
        return text


COMMON = Bug(
    "common",
    "it may reach the exit with the timer at 0",
    {"if (timer == 0) continue;": "if (timer == 0 && grid[r][c] != 3) continue;"},
)
RARE = Bug(
    "rare",
    "it gives up after 17 minutes",
    {"State at = queue[head++];": "State at = queue[head++]; if (at.minutes == 17) break;"},
)
