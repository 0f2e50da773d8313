"""The search for the recipes with which a file builds."""

import re
from collections.abc import Callable, Iterator

from msgspec import Struct

from harness.execution.access import refusal_advice
from harness.execution.build.languages import Catalogue, Recipe
from harness.execution.build.source_text import renamed, without_comments
from harness.execution.program import CompileError
from harness.files import encode

MOST_ATTEMPTS = 10
SHOWN_LINES = 30
SHOWN_COLUMNS = 300


class Step(Struct, frozen=True):
    """A recipe, with the names that it took from the compiler's messages."""

    recipe: str
    names: tuple[str, ...] = ()


class Plan(Struct, frozen=True):
    language: str
    steps: tuple[Step, ...] = ()


class Search:
    """Tries the plain build, then each recipe that the messages call for, in order.

    A recipe is built upon only if it cured an error, so a plain mistake is given up on after a few tries.
    """

    def __init__(self, catalogue: Catalogue, text: str, attempt: Callable[[Plan], tuple[bool, str]]) -> None:
        self._catalogue = catalogue
        self._text = text
        self._attempt = attempt
        self._attempts_left = MOST_ATTEMPTS

    def find(self, language: str) -> Plan:
        """A plan for which `attempt` succeeded. The error has the messages of the plain build."""
        code = without_comments(self._text)
        seen = [
            Step(name)
            for name, recipe in self._recipes(language)
            if recipe.seen is not None and re.search(recipe.seen, code)
        ]
        plain = Plan(language, tuple(seen))
        built, messages = self._attempt(plain)
        plan = self._improve(plain, built, messages)
        if plan is None:
            raise CompileError(first_messages(messages))
        return plan

    def _improve(self, plan: Plan, built: bool, messages: str) -> Plan | None:
        for candidate in self._candidates(plan, built, messages):
            if self._attempts_left == 0:
                break
            self._attempts_left -= 1
            now_built, now_messages = self._attempt(candidate)
            cured = now_built or (not built and _errors(messages) - _errors(now_messages))
            if cured and (better := self._improve(candidate, now_built, now_messages)):
                return better
        return plan if built else None

    def _candidates(self, plan: Plan, built: bool, messages: str) -> Iterator[Plan]:
        changed_language = any(self._catalogue.recipes[step.recipe].language for step in plan.steps)
        for name, recipe in self._recipes(plan.language):
            pattern = recipe.warned if built else recipe.when
            if pattern is None and not built and recipe.seen is None and recipe.warned is None:
                pattern = r"\A"
            if pattern is None or (recipe.language and changed_language):
                continue
            matches = list(re.finditer(pattern, messages))
            if recipe.action == "include":
                names = _missing_headers(recipe, messages, pattern, plan.language)
            else:
                names = {group for match in matches for group in match.groups() if group}
            earlier = [step for step in plan.steps if step.recipe == name]
            names -= {used for step in earlier for used in step.names}
            if matches and (names if recipe.action else not earlier):
                yield Plan(recipe.language or plan.language, (*plan.steps, Step(name, tuple(sorted(names)))))

    def _recipes(self, language: str) -> list[tuple[str, Recipe]]:
        return [(name, self._catalogue.recipes[name]) for name in self._catalogue.languages[language].recipes]


def edited(text: str, recipe: Recipe, step: Step) -> str:
    """The source as the recipe has it. Lines keep their numbers."""
    if recipe.encoding:
        text = encode(text).decode(recipe.encoding, "replace")
    for pattern, replacement in recipe.replace:
        text = re.sub(pattern, replacement, text)
    return renamed(text, step.names) if recipe.action == "rename" else text


def notes(catalogue: Catalogue, plan: Plan) -> tuple[str, ...]:
    names: dict[str, list[str]] = {}
    for step in plan.steps:
        names.setdefault(step.recipe, []).extend(step.names)
    return tuple(
        "needed an old-judge recipe: " + note.replace("{names}", ", ".join(used))
        for recipe, used in names.items()
        if (note := catalogue.recipes[recipe].note)
    )


def first_messages(messages: str) -> str:
    """Warnings that come first must not push the first error out of sight."""
    lines = messages.strip("\n").splitlines() or ["the compiler failed and printed nothing"]
    first_error = next((index for index, line in enumerate(lines) if re.search(r"\berror\b[:\[]", line)), 0)
    start = first_error - 2 if first_error > SHOWN_LINES // 2 else 0
    shown = [line[:SHOWN_COLUMNS].removeprefix("./") for line in lines[start : start + SHOWN_LINES]]
    if advice := refusal_advice(messages):
        shown.append(f"note: {advice}")
    return "\n".join(shown)


def _errors(messages: str) -> set[str]:
    """Less the compiler's guesses at what was meant, which change with the flags."""
    return {re.split(r"; did you mean|\[-", line)[0] for line in re.findall(r"(?im)^(?! ).*error\b.*", messages)}


def _missing_headers(recipe: Recipe, messages: str, pattern: str, language: str) -> set[str]:
    """Only the headers that are needed, since any other could clash with the program's own names."""
    needed = set()
    for line in messages.splitlines():
        if not re.search(pattern, line) or re.match(r"\s|\S+ note:", line):
            continue
        complaint = line.partition("; did you mean")[0]
        unknown = re.findall(r"['\u2018](?:const )?(?:\w+::)*(\w+)[ <('\u2019]", complaint)
        is_in_std = re.search(r"['\u2018]std\b", complaint)
        for header, names in recipe.headers.items():
            is_of_c = header.endswith(".h")
            if (is_of_c or language != "c") and any(re.fullmatch(names, name) for name in unknown):
                needed.add(f"c{header[:-2]}" if is_of_c and is_in_std else header)
    return needed or set(re.findall(r"#include <([\w.]+)>.\?", messages))
