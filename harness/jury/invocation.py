"""A generator's file, with the arguments that its user gives it."""

import os
import re
import shlex
from dataclasses import dataclass
from pathlib import Path

from harness.files import read_text
from harness.inputs.case import Seeds
from harness.model import HarnessError

SEED = "{seed}"
_READS_ARGUMENTS = re.compile(r"\b(?:argv|args|av|v)\s*\[\s*[\w-]|sys\.argv|argparse|registerGen|parseArgs|env::args")
_READS_STDIN = re.compile(r"\binput\s*\(|\bstdin\b|\bcin\s*>>|\bscanf\s*\(|System\.in\b")
_SEEDS = re.compile(r"(?i)(?:seed|srand|registerGen|mt19937\w*(?:\s+\w+)?|Random|default_rng)\s*[({]\s*[^)\s]")
_OTHER_CHANCE = re.compile(r"(?i)\btime(?:_ns)?\s*\(|\bnow\s*\(|clock|random_device|urandom|getpid|nanoTime|TimeMillis")
_SEEDED_BY_FIRST = (
    r"(?:\bsrand|\bseed|\bmt19937\w*\s+\w+|\b(?-i:Random))\s*[({][\w.:( ]*FIRST\]\s*\)*\s*[)}]\s*(?:[;#]|$)"
    r"|(?:^|[;{])[\w \t]*\bseed\s*=[\w.:( ]*FIRST\]"
    r"|^\s*seed\s*,[\w, ]+=[^\[\n]*\[?[^\[\n]*FIRST[\]:]"
)


@dataclass(frozen=True)
class Invocation:
    path: Path
    arguments: tuple[str, ...] = ()

    @staticmethod
    def parse(given: Path | str, folder: Path = Path()) -> "Invocation":
        """A file's name or, failing that, words as a shell splits them. Nothing is expanded. Raises HarnessError."""
        if isinstance(given, Path) or (given and os.path.exists(folder / given)):  # noqa: PTH110 - any word
            return Invocation(folder / given)
        try:
            file, *arguments = shlex.split(given) or [""]
        except ValueError as error:
            raise HarnessError(f"cannot split the generator {given} into words: {str(error).lower()}") from error
        if "\0" in given or not os.path.isfile(folder / file):  # noqa: PTH113 - any word
            advice = ": name its source first, and then any arguments" if arguments else ""
            raise HarnessError(f"the generator {folder / file if file else repr(given)} is not a file{advice}")
        return Invocation(folder / file, tuple(arguments))

    def __str__(self) -> str:
        """What `parse` reads back."""
        return shlex.join([str(self.path), *self.arguments]) if self.arguments else str(self.path)

    def called(self, name: str) -> str:
        return " ".join([name, *map(shlex.quote, self.arguments)])

    def identity(self) -> str:
        """With no arguments it is the file's text alone, on which stored ids depend."""
        return "\0".join([read_text(self.path), *self.arguments])

    def with_seed_placed(self, text: str) -> "Invocation":
        """A source that plainly seeds itself from its first argument would take a seed that came last for a size."""
        if not self.arguments or any(SEED in word for word in self.arguments):
            return self
        first = r"args\[0" if self.path.suffix.lower() == ".java" else r"\b(?:argv|args|av|v)\[1"
        if re.search(_SEEDED_BY_FIRST.replace("FIRST", first), text, re.MULTILINE | re.IGNORECASE):
            return Invocation(self.path, (SEED, *self.arguments))
        return self

    def words(self, seed: int | str) -> list[str]:
        """Its arguments. testlib's generators want the seed last."""
        if any(SEED in word for word in self.arguments):
            return [word.replace(SEED, str(seed)) for word in self.arguments]
        return [*self.arguments, str(seed)]


def plain_command(invocation: Invocation, text: str, seeds: Seeds) -> str:
    """The shell command for one of its inputs. Empty where that also hangs on the clock or chance that we pinned."""
    reads_stdin = _READS_STDIN.search(text)
    takes_seed = (reads_stdin or _READS_ARGUMENTS.search(text)) and _SEEDS.search(text)
    if not takes_seed or _OTHER_CHANCE.search(text) or seeds.argument != seeds.entropy:
        return ""
    path = invocation.path
    if interpreter := {".py": "python3", ".py3": "python3", ".java": "java"}.get(path.suffix.lower()):
        start = [interpreter, str(path)]
    else:
        start = [os.path.join(os.curdir, path.with_suffix(""))]  # noqa: PTH118 - pathlib drops the dot
    command = shlex.join([*start, *invocation.words(seeds.argument)])
    return f"echo {seeds.argument} | {command}" if reads_stdin else command
