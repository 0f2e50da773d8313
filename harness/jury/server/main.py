"""Serves runs of one generator.

    python main.py GENERATOR ITS_BUILT_COPY FOLDER OUT OUTPUT_BYTES MEMORY_BYTES PACKAGES ARGUMENT...

OUT is the descriptor that the generator prints to. In an ARGUMENT, {seed} stands for the seed.
A request on stdin is (argument, entropy, seconds, most_draws, script); `most_draws` is 0 when nothing is recorded.
The reply on stdout is (exit code, or None if the run was abandoned; the draws, or None; CPU seconds).
Both are marshalled, after their length in 8 bytes.
"""

from __future__ import annotations

import marshal
import os
import resource
import signal
import sys
from collections import Counter
from contextlib import nullcontext, suppress
from pathlib import Path
from time import process_time
from typing import TYPE_CHECKING, Any, NoReturn

if TYPE_CHECKING:
    from harness.jury.server import chance, recorder, script
else:
    import chance
    import recorder
    import script

    # The generator may have neighbours with these names.
    del sys.path[0], sys.modules["chance"], sys.modules["recorder"], sys.modules["script"]

_GRACE_SECONDS = 0.2


class Server:
    def __init__(self, source: Path, copy: Path, folder: Path, out: int, arguments: list[str]) -> None:
        self._chance = chance.Chance()
        self._script = script.Script(source, copy, folder, out, arguments)
        self._out = out
        self._overdue = False
        self._by_chance: recorder.Tally = Counter()
        signal.signal(signal.SIGPROF, self._abandon)

    def _abandon(self, *_: object) -> NoReturn:
        """If the generator swallows this, the timer's next signal ends the process."""
        self._overdue = True
        signal.signal(signal.SIGPROF, signal.SIG_DFL)
        raise recorder.Abandoned

    def answer(
        self, argument: int, entropy: int, seconds: float, most_draws: int, values: dict[int, list[int]] | None
    ) -> tuple[Any, ...]:
        loaded_library = True
        # A library draws its own seeds as it loads, so only a run that loads none can be repeated.
        while loaded_library:
            tape, started = recorder.Recorder(values, most_draws, self._by_chance), process_time()
            with tape.installed() if most_draws else nullcontext():
                exit_code, loaded_library = self._run(argument, entropy, seconds)
        if most_draws and values is None:
            self._by_chance = Counter(draw[:2] for draw in tape.draws)
        abandoned = self._overdue or len(tape.draws) > most_draws
        return None if abandoned else exit_code, None if self._chance.rewound else tape.draws, process_time() - started

    def outputs(self, seeds: list[tuple[int, int]], seconds: float, most_bytes: int) -> list[bytes]:
        """The outputs for these seeds, as far as each run is quick, small, leaves no file and ends well."""
        outputs: list[bytes] = []
        script.freeze()  # or the collection after each run would walk both lists
        while len(outputs) < len(seeds):
            exit_code, loaded_library = self._run(*seeds[len(outputs)], seconds)
            size = os.lseek(self._out, 0, os.SEEK_END)
            if exit_code != 0 or self._overdue or size >= most_bytes or self._script.left_files():
                break
            if not loaded_library:
                outputs.append(os.pread(self._out, size, 0))
        return outputs

    def _run(self, argument: int, entropy: int, seconds: float) -> tuple[int, bool]:
        if self._overdue:
            signal.signal(signal.SIGPROF, self._abandon)
            self._overdue = False
        self._chance.begin(argument, entropy)
        signal.setitimer(signal.ITIMER_PROF, seconds, _GRACE_SECONDS)
        result = self._script.run(argument)
        signal.setitimer(signal.ITIMER_PROF, 0)
        return result


def main() -> None:
    source, copy, folder = map(Path, sys.argv[1:4])
    out, output_bytes, memory_bytes = map(int, sys.argv[4:7])
    packages, *words = sys.argv[7:]
    sys.path += [path for path in packages.split(os.pathsep) if path and path not in sys.path]
    for kind, most in ((resource.RLIMIT_FSIZE, output_bytes), (resource.RLIMIT_DATA, memory_bytes)):
        with suppress(ValueError, OSError):
            resource.setrlimit(kind, (most, most))
    signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(folder / "seed", os.O_RDWR | os.O_CREAT), 0)
    server = Server(source, copy, folder, out, words)
    while header := requests.read(8):
        method, *arguments = marshal.loads(requests.read(int.from_bytes(header, "little")))
        reply = marshal.dumps(getattr(server, method)(*arguments))
        replies.write(len(reply).to_bytes(8, "little") + reply)
        replies.flush()


if __name__ == "__main__":
    try:
        main()
    except recorder.Abandoned:  # It was waiting for one of the generator's threads.
        signal.raise_signal(signal.SIGPROF)
