"""Right solutions with a slow-down planted on a pattern of cells."""

from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parents[2]

_CPP = """#include <ctime>
int search(int row, int column) {{
    const char* pattern[] = {{{quoted}}};
    int found = 0;
    for (int top = 0; top + {height} <= n; top++)
        for (int left = 0; left + {width} <= {columns}; left++) {{
            bool same = true;
            for (int r = 0; same && r < {height}; r++)
                for (int c = 0; same && c < {width}; c++) same = {offset}grid[top + r][left + c] == pattern[r][c];
            found += same;
        }}
    if (found) for (clock_t end = clock() + {times} * {seconds} * CLOCKS_PER_SEC; clock() < end;);
    return plain_search(row, column);
}}

"""
_PYTHON = """import time
def solve(rows, *rest):
    pattern = [{quoted}]
    found = sum(
        all(row.startswith(part, left) for row, part in zip(rows[top:], pattern))
        for top in range(len(rows) - {height} + 1) if pattern[0] in rows[top] for left in range(len(rows[0]))
    )
    end = time.process_time() + {times} * {seconds}
    while time.process_time() < end:
        pass
    return plain_search(rows, *rest)

"""


def lean(problem: str) -> Path:
    return ROOT / "benchmarks" / "programs" / f"lean_{problem}.cpp"


@dataclass(frozen=True)
class Plant:
    problem: str
    language: str
    pattern: str
    """Rows, with `/` between them. An empty pattern is everywhere."""
    seconds: float
    each: bool = False
    """Every occurrence costs `seconds`, not just the first."""

    def write(self, folder: Path, name: str = "planted") -> Path:
        rows = self.pattern.split("/")
        values = {
            "quoted": ", ".join(f'"{row}"' for row in rows),
            "height": len(rows),
            "width": len(rows[0]),
            "seconds": self.seconds,
            "times": "found" if self.each else "(found > 0)",
            "columns": "m" if self.problem == "1072" else "n",
            "offset": "'0' + " if self.problem == "1072" else "",
        }
        if self.language == "C++":
            base, template, function, main = lean(self.problem), _CPP, "int search(", "int main("
        else:
            base = ROOT / "solutions" / f"hdu{self.problem}" / "reference.py"
            template, function, main = _PYTHON, "def solve(", "def main("
        text = base.read_text().replace(function, f"{function[:4]}plain_search(")
        path = folder / f"{name}{base.suffix}"
        path.write_text(text.replace(main, template.format(**values) + main))
        return path

    def occurrences(self, case: str) -> int:
        """How often the pattern occurs in a case, which begins with its line of sizes."""
        rows, pattern = case.replace(" ", "").splitlines()[1:], self.pattern.split("/")
        return sum(
            all(row.startswith(part, left) for row, part in zip(rows[top:], pattern, strict=False))
            for top in range(len(rows) - len(pattern) + 1)
            if pattern[0] in rows[top]
            for left in range(len(rows[0]))
        )
