"""The shared memory through which cases go to a shim, and results come back.

It begins with 32-bit words in the machine's order:

    header    cases done, cases in all, texts of a case, most bytes of output, most kilobytes of memory, has started
    results   for each case: its exit code or -1, the end of its stdout, the end of its stderr
    bounds    where each text starts, and then where the last ends

The texts follow, and their bounds count from there. Those of a case are its stdin, its arguments (each ends in a zero
byte), its HARNESS_SEED, and then the name and the content of each file. Outputs lie one after another from the middle
of the memory, and their ends count from there.

A round begins with a byte on one pipe. The shim goes on from "cases done" until all are done or the room for outputs
is half full, and answers on another pipe: "." or, if it cannot go on, the reason. It writes a result before it counts
the case as done, so whatever kills it, the results so far are whole.
"""

import mmap
import os
from array import array
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise

from harness.files import decode, encode

SIZE = 16 << 20
"""The shims take this from the file's size. What they touch of it counts as the program's memory, so it is small."""
MIDDLE = SIZE // 2
MOST_OUTPUT_BYTES = SIZE // 8
"""Of stdout, and of stderr: both then fit in room that is less than half full."""
HEADER_WORDS = 6
WORD = 4
NO_RESULT = -1


@dataclass(frozen=True)
class Cases:
    """By columns, which makes a case cheap. Each column but the first may be left empty."""

    stdin: Sequence[str]
    arguments: Sequence[Sequence[str]] = ()
    seeds: Sequence[int] = ()
    """The values of HARNESS_SEED."""
    files: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """The contents of each file in the scratch folder."""
    folders: Sequence[str] = ()
    """Made empty for the batch, not for each case: they are for messages that nobody reads back."""

    def __len__(self) -> int:
        return len(self.stdin)

    def part(self, start: int, stop: int) -> "Cases":
        files = {name: contents[start:stop] for name, contents in self.files.items()}
        return Cases(self.stdin[start:stop], self.arguments[start:stop], self.seeds[start:stop], files, self.folders)


@dataclass
class Results:
    """By columns, with one entry for each case."""

    stdout: list[str | None] = field(default_factory=list)
    """None where there is no result, so the case has not been checked and must be run afresh."""
    exit_codes: list[int] = field(default_factory=list)
    """-1 where there is no result. A case with any other code but 0 has its stdout too, so look at both."""
    stderr: list[str] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.stdout)

    def skip(self, count: int) -> None:
        self.stdout += [None] * count
        self.exit_codes += [NO_RESULT] * count
        self.stderr += [""] * count


class Exchange:
    def __init__(self, descriptor: int) -> None:
        os.ftruncate(descriptor, SIZE)
        self._memory = mmap.mmap(descriptor, SIZE)
        self._header = array("i")

    def close(self) -> None:
        self._memory.close()

    def load(self, cases: Cases, output_bytes: int, memory_bytes: int) -> bool:
        """False if they do not fit."""
        texts, width = _texts(cases)
        joined = "".join(texts)
        if joined.isascii():
            data, lengths = joined.encode(), map(len, texts)
        else:
            encoded = list(map(encode, texts))
            data, lengths = b"".join(encoded), map(len, encoded)
        bounds_at = WORD * (HEADER_WORDS + 3 * len(cases))
        end = bounds_at + WORD * (len(texts) + 1) + len(data)
        if end > MIDDLE:
            return False
        self._memory[bounds_at:end] = array("i", accumulate(lengths, initial=0)).tobytes() + data
        self._header = array("i", [0, len(cases), width, output_bytes, min(memory_bytes >> 10, 2**31 - 1), 0])
        return True

    def go_on_from(self, case: int) -> None:
        self._header[0] = case
        self._memory[: WORD * HEADER_WORDS] = self._header.tobytes()

    @property
    def has_started(self) -> bool:
        """Whether the shim came as far as the cases of this round."""
        return any(self._memory[WORD * (HEADER_WORDS - 1) : WORD * HEADER_WORDS])

    @property
    def cases_done(self) -> int:
        return array("i", self._memory[:WORD])[0]

    def read(self, start: int, stop: int, results: Results) -> bool:
        """Add the results of one round. False, with none added, if a stray write of the program's has spoilt them."""
        if not start <= stop <= self._header[1] or self._memory[WORD : 5 * WORD] != self._header[1:5].tobytes():
            return False
        words = array("i", self._memory[WORD * (HEADER_WORDS + 3 * start) : WORD * (HEADER_WORDS + 3 * stop)]).tolist()
        codes = words[::3]
        del words[::3]
        bounds = [0, *words]
        if bounds != sorted(bounds) or bounds[-1] > MIDDLE:
            return False
        data = self._memory[MIDDLE : MIDDLE + bounds[-1]]
        if data.isascii():
            text = data.decode()
            outputs = [text[begin:end] for begin, end in pairwise(bounds)]
        else:
            outputs = [decode(data[begin:end]) for begin, end in pairwise(bounds)]
        before = len(results)
        results.stdout += outputs[::2]
        results.stderr += outputs[1::2]
        results.exit_codes += codes
        if NO_RESULT in codes:
            for index, code in enumerate(codes, before):
                if code == NO_RESULT:
                    results.stdout[index] = None
        return True


def _texts(cases: Cases) -> tuple[list[str], int]:
    """Case after case, and how many each has. A column of the wrong length raises ValueError."""
    width = 3 + 2 * len(cases.files)
    texts = [""] * (width * len(cases))
    texts[::width] = cases.stdin
    if cases.arguments:
        texts[1::width] = ["\0".join([*words, ""]) for words in cases.arguments]
    if cases.seeds:
        texts[2::width] = map(str, cases.seeds)
    for number, (name, contents) in enumerate(cases.files.items()):
        texts[3 + 2 * number :: width] = [name] * len(cases)
        texts[4 + 2 * number :: width] = contents
    return texts, width
