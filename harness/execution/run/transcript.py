"""What was said in a dialogue, marked as in an ICPC package's `.interaction` files."""

import math

from harness.files import decode, encode

_MARKS = (b"> ", b"< ")
"""For the solution's lines, and the interactor's."""
_KEPT_BYTES = 1 << 15
"""Of the start, and of the end."""


class Transcript:
    def __init__(self, most_turns: float = math.inf) -> None:
        self.is_given_up = False
        self._turns_left = most_turns
        self._text = bytearray()
        self._speaker = -1
        self._lines_cut: int | None = None

    @staticmethod
    def of(given: str, printed: str) -> str:
        """Of a plain run."""
        transcript = Transcript()
        for side, text in ((1, given), (0, printed)):
            if text:
                transcript.add(side, encode(text))
        return str(transcript)

    def add(self, side: int, data: bytes) -> None:
        text, mark = self._text, _MARKS[side]
        if side != self._speaker:
            self._speaker, self._turns_left = side, self._turns_left - 1
            self.is_given_up = self._turns_left < 0
            if text and not text.endswith(b"\n"):
                text += b"\n"
        if not text or text.endswith(b"\n"):
            text += mark
        text += data[:-1].replace(b"\n", b"\n" + mark) + data[-1:]
        if len(text) > 4 * _KEPT_BYTES:
            self._lines_cut = (self._lines_cut or 0) + text.count(b"\n", _KEPT_BYTES, -_KEPT_BYTES)
            del text[_KEPT_BYTES:-_KEPT_BYTES]

    def __str__(self) -> str:
        text = bytes(self._text)
        if self._lines_cut is not None:
            start, end = text[:_KEPT_BYTES], text[_KEPT_BYTES:]
            text = start + f"...\n({self._lines_cut:,} lines left out)\n...".encode() + end
        return decode(text).removesuffix("\n") + "\n" if text else ""


def solutions_part(dialogue: str) -> str:
    mark = _MARKS[0].decode()
    return "".join(line.removeprefix(mark) + "\n" for line in dialogue.split("\n") if line.startswith(mark))
