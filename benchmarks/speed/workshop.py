"""A scratch folder in which commands are built, run and timed as whole processes."""

import json
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

PROGRAMS = Path(__file__).parent / "programs"
RISING = PROGRAMS / "rising"
HARNESS = Path(sys.executable).with_name("harness")
Command = Sequence[object]


def lean(problem: str) -> Path:
    return Path(__file__).parents[1] / "programs" / f"lean_{problem}.cpp"


@dataclass(frozen=True)
class Outcome:
    seconds: float
    exit_code: int | None
    """None when it was stopped at its bound."""
    output: Path

    def text(self) -> str:
        return self.output.read_text(errors="replace")

    def checked(self) -> int:
        """The cases that the harness checked, by its record. Repeats count, as they do for the other tools."""
        result = json.loads(self.text())["solutions"][0]
        cases: int = result["cases"] + result["repeats"]
        return cases


@dataclass(frozen=True)
class Workshop:
    folder: Path
    oj_python: str

    def run(
        self,
        command: Command,
        *,
        stdin: Path = Path(os.devnull),
        exit_codes: Sequence[int] = (0,),
        bound: float = 600,
        meanwhile: Callable[[int], None] | None = None,
    ) -> Outcome:
        """Run in an empty folder, so that no saved finding helps it. `meanwhile` is given its process id."""
        cwd = Path(tempfile.mkdtemp(dir=self.folder))
        words, environment = list(map(str, command)), os.environ | {"HARNESS_CACHE": str(self.folder / "cache")}
        with stdin.open() as source, (cwd / "stdout").open("w") as out, (cwd / "stderr").open("w") as errors:
            began = time.perf_counter()
            process = subprocess.Popen(
                words, stdin=source, stdout=out, stderr=errors, cwd=cwd, env=environment, start_new_session=True
            )
            # A wait with a time-out polls, which would round the time up.
            timer = threading.Timer(bound, os.killpg, (process.pid, signal.SIGKILL))
            timer.start()
            try:
                while meanwhile and process.poll() is None:
                    meanwhile(process.pid)
                code = process.wait()
            finally:
                timer.cancel()
                if process.poll() is None:
                    os.killpg(process.pid, signal.SIGKILL)
            seconds = time.perf_counter() - began
        if code not in exit_codes and seconds < bound:
            said = (cwd / "stdout").read_text()[-1000:] + (cwd / "stderr").read_text()[-1000:]
            raise RuntimeError(f"{' '.join(words)} exited with {code}:\n{said}")
        return Outcome(seconds, code if seconds < bound else None, cwd / "stdout")

    def write(self, name: str, text: str) -> Path:
        (self.folder / name).write_text(text)
        return self.folder / name

    def compile(self, source: Path) -> Path:
        binary = self.folder / source.stem
        if not binary.exists():
            self.run(["g++", "-O2", "-w", "-o", binary, source])
        return binary

    def command(self, source: Path) -> str:
        """What a shell runs for this source, once it is built."""
        if source.suffix == ".java":
            self.run(["javac", "-d", self.folder, source])
            return f"java -cp {self.folder} {source.stem}"
        return f"{sys.executable} {source}" if source.suffix == ".py" else str(self.compile(source))

    def warm(self, *options: object) -> None:
        """Have the harness build the files that these options name, so that no compiler is timed."""
        self.run([HARNESS, "run", *options, "--cases", 64, "--no-timing"], exit_codes=(0, 1))
