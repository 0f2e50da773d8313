"""A problem folder's Python module, which knows the format of its inputs. Its mistakes are faults of the jury."""

import sys
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from random import Random
from types import ModuleType
from typing import Any, TypeVar

from harness.files import encode, read_text
from harness.inputs.validation import InputRules
from harness.model import InvalidInput, JuryFault, Picture

_UNREADABLE = (ValueError, IndexError, StopIteration, AssertionError)
"""What ordinary parsing code raises on a malformed input."""

Result = TypeVar("Result")


class Hooks(InputRules):
    """A value is one test case in whatever form `parse` gives it. Hooks may change the values that they are given."""

    def __init__(self, path: Path) -> None:
        self.name = f"the hooks file {path.name}"
        self._path = path.absolute()
        # Dataclasses look their module up by name. Stdout belongs to the report.
        module = sys.modules[f"harness_hooks_{id(self)}"] = ModuleType(f"harness_hooks_{id(self)}")
        self._hooks = vars(module)
        self._hooks.update(__file__=str(self._path), print=partial(print, file=sys.stderr))
        source = encode(read_text(path))
        sys.path.append(str(self._path.parent))
        try:
            with self._blamed("cannot be loaded", None):
                exec(compile(source, self._path, "exec", dont_inherit=True), self._hooks)
        finally:
            sys.path.remove(str(self._path.parent))
        if missing := [name for name in ("parse", "render") if not self.has(name)]:
            raise JuryFault(self.name, f"must define {' and '.join(missing)}")

    @property
    def knows_every_rule(self) -> bool:
        """That an input parses does not make it valid."""
        return self.has("validate")

    def has(self, name: str) -> bool:
        return callable(self._hooks.get(name))

    def parse(self, text: str) -> list[Any]:
        """Raises InvalidInput."""
        with self._blamed("failed in parse", text):
            try:
                values = self._hooks["parse"](text)
            except _UNREADABLE as error:
                raise InvalidInput(f"parse raised {self._described(error)}") from error
        return self._checked("parse", values, list, text)

    def render(self, values: Sequence[Any], text: str) -> str:
        """`text` is the input that the values came from, to be saved if the hook fails."""
        return self._call("render", str, text, list(values))

    def objection(self, text: str) -> str | None:
        """None for a valid input; else the rule that it breaks."""
        try:
            values = self.parse(text)
        except InvalidInput as error:
            return error.rule
        if not values:
            return "it holds no case"
        for value in values if self.has("validate") else ():
            with self._blamed("failed in validate", text):
                rule = self._hooks["validate"](value)
            if rule is not None:
                return self._checked("validate", rule, str, text)
        return None

    def smaller(self, value: Any, text: str) -> Iterator[Any]:
        with self._blamed("failed in smaller", text):
            yield from self._hooks["smaller"](value)

    def mutate(self, value: Any, rng: Random, text: str) -> Any:
        with self._blamed("failed in mutate", text):
            mutant = self._hooks["mutate"](value, rng)
        return value if mutant is None else mutant

    def size(self, value: Any, text: str) -> int:
        return self._call("size", int, text, value)

    def draw(self, value: Any, text: str) -> Picture | None:
        with self._blamed("failed in draw", text):
            picture = self._hooks["draw"](value)
        if isinstance(picture, str):
            return Picture(picture.splitlines())
        return None if picture is None else self._checked("draw", picture, Picture, text)

    def _call(self, name: str, kind: type[Result], text: str, *arguments: Any) -> Result:
        with self._blamed(f"failed in {name}", text):
            result = self._hooks[name](*arguments)
        return self._checked(name, result, kind, text)

    def _checked(self, name: str, result: object, kind: type[Result], text: str) -> Result:
        if not isinstance(result, kind):
            reason = f"returned {type(result).__name__} from {name}, where {kind.__name__} is needed"
            raise JuryFault(self.name, reason, text)
        return result

    @contextmanager
    def _blamed(self, what: str, text: str | None) -> Iterator[None]:
        try:
            yield
        except InvalidInput:
            raise
        except (Exception, SystemExit) as error:
            raise JuryFault(self.name, f"{what}: {self._described(error)}", text) from error

    def _described(self, error: BaseException) -> str:
        lines = [line for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_globals is self._hooks]
        line = error.lineno if isinstance(error, SyntaxError) else lines[-1] if lines else None
        return traceback.format_exception_only(error)[-1].strip() + (f" (line {line})" if line else "")
