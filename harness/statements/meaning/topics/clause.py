"""A clause, from which a topic takes the words that it can account for."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from harness.statements.layout.shape import Unreadable, Variable
from harness.statements.meaning.glossary import Glossary, stems
from harness.statements.meaning.properties import Properties
from harness.statements.meaning.subjects import variables_in
from harness.statements.patterns import bare, compiled, sign, vocabulary

_COUNTED = (
    r"(?:all |of |the |these |those )+⟨[^⟩_]*⟩(?= (?!is|are|does|and|has|contains|consists|occurs"
    r"|appears)[a-z]+(?: [a-z]+)?s\b)"
)
_SEVERAL_STRINGS = r"\b(?:both|strings|words|lines|each (?:string|word))\b"
_MOST_NOUNS = 4
_LIMITS = [
    (r"{SPAN}{INCLUSIVE}", ">={a}{c} <={b}{d}"),
    (r"(?:in|from|within) the (?:interval|range|segment) ⟨\[(?P<a>[^,⟩]*),(?P<b>[^,⟩]*)\]⟩", ">={a} <={b}"),
    (r"{AT_MOST} {b:VALUE}{INCLUSIVE}", "<={b}"),
    (r"⟦<=(?P<b>[^<>=⟧]+)⟧", "<={b}"),
    (r"{AT_LEAST} {a:VALUE}", ">={a}"),
    (r"(?<!no )(?<!not )(?:strictly )?(?:less|smaller|fewer) than {b:VALUE}", "<{b}"),
    (r"(?<!no )(?<!not )(?:strictly )?(?:greater|larger|more) than {a:VALUE}", ">{a}"),
    (r"non-? ?negative", ">=0"),
    (r"\bpositive|\bnatural|non-?empty|(?:not|n't) empty|one or more", ">=1"),
]


def _forms(word: str) -> set[str]:
    """With the verbs that it may come from, as "join" for "joined"."""
    root = re.sub("(?<=[a-z]{3})(?:ed|ing)$", "", word)
    return {word, root, f"{root}e"} if root != word else {word}


@dataclass
class Clause:
    properties: Properties
    glossary: Glossary
    text: str
    topic: str
    before: str
    """The sentence up to here."""
    subject: list[Variable] = field(default_factory=list)

    def has(self, pattern: str) -> bool:
        return bool(compiled(pattern).search(self.text))

    def take(self, pattern: str) -> re.Match[str] | None:
        if match := compiled(pattern).search(self.text):
            self.text = f"{self.text[: match.start()]} {self.text[match.end() :]}"
        return match

    def take_limits(self) -> list[tuple[str, str]]:
        """Each as a sign and an expression."""
        limits = []
        self.take(r"(?<=⟩) (?:burles|rubles|dollars|coins|meters|kilometers|seconds|minutes|units)\b")
        for pattern, meaning in _LIMITS:
            if match := self.take(pattern):
                values = {key: bare(value or "") or value or "" for key, value in match.groupdict().items()}
                for limit in meaning.split():
                    comparison = limit[: 1 + ("=" in limit)]
                    value = limit.removeprefix(comparison).format(**values)
                    limits.append((comparison, self.properties.names.expression(value)))
        return limits

    def nouns(self, allowed: frozenset[str] | set[str] = frozenset()) -> list[str]:
        """Its words but the common ones. Raises Unreadable if one is foreign both to the topic and to the input."""
        words, own = stems(self.text), vocabulary(self.topic) | vocabulary("common")
        for word in words:
            is_safe = word not in vocabulary("unsafe") and not sign("restricting").search(word)
            if own.isdisjoint(_forms(word)) and not (is_safe and (word in self.glossary.known or word in allowed)):
                raise Unreadable
        if re.search("[`⟦]", self.text) or len(set(words) - own) > _MOST_NOUNS:
            raise Unreadable
        return [word for word in words if word not in vocabulary("common")]

    def named(self) -> list[Variable]:
        """Raises Unreadable for any term that is not a variable or a count of things."""
        text = self.text if self.topic == "sum" else re.sub(_COUNTED, "", self.text)
        terms = re.findall("⟨[^⟩]*⟩|\\.\\.\\.", re.sub(r"⟨[ij]⟩(?:-th)?", "", text))
        if not terms:
            return []
        formula = bare(" ".join(terms))
        if not (found := variables_in(formula, self.properties.names)) or re.search(r"(?:^|,)-?\d+(?:,|$)", formula):
            raise Unreadable
        return found

    def about(self, fits: Callable[[Variable], object]) -> list[Variable]:
        """By its names, or else by its nouns, or else what was spoken of last. Raises Unreadable."""
        nouns = self.nouns()
        candidates = [each for each in self.properties.names.variables if fits(each)]
        if "¦" in self.before:  # The description of a line is about that line.
            candidates = [each for each in candidates if each.source is self.properties.names.variables[0].source]
        is_pronoun = self.has(r"\b(?:they|them|it|its|their|which)\b(?! is (?:also )?guarante)") and re.search(
            "⟩ §[ ,]*(?:and )?$", self.before
        )
        self.subject = (
            self.named()
            or (self._spoken_of(candidates) if is_pronoun else [])
            or self._by_nouns(candidates, nouns)
            or self._spoken_of(candidates)
        )
        if not self.subject or (
            "¦" in self.before and not self.has(r"^ *⟨") and not set(self.subject) <= set(candidates)
        ):
            raise Unreadable
        return self.subject

    def _by_nouns(self, candidates: list[Variable], nouns: list[str]) -> list[Variable]:
        if not set(nouns) - {"number", "length", "letter", "character"} and not self.has(r"\bsizes\b|\blengths are"):
            return []  # Almost anything is described with these.
        found = self.glossary.best(candidates, nouns)
        if not self.has(rf"{_SEVERAL_STRINGS}|\ball\b"):
            found = [each for each in found if each.source is candidates[0].source] or found
        if not found and set(nouns) - vocabulary(self.topic) and len({each.source for each in candidates}) > 1:
            raise Unreadable
        return found

    def _spoken_of(self, candidates: list[Variable]) -> list[Variable]:
        if self.has(_SEVERAL_STRINGS) and "¦" not in self.before and candidates and candidates[0].is_text:
            latest = [each for each in candidates if each.source is candidates[0].source]
            is_local = (len(latest) > 1 or latest[0].size) and not self.has(r"\binput\b|\ball (?:the )?strings")
            return latest if is_local else candidates
        if re.search(r"(?<!⟩ )§[ ,]*(?:and )?$", self.before) and not re.search(r"\b(?:all|each|they)\b", self.text):
            raise Unreadable  # It goes on about something that is no value, such as a sum.
        listed = re.findall("¦(⟨[^⟩]*⟩)", self.before) or compiled("{NAMES}").findall(self.before)
        if listed:
            return variables_in(bare(listed[-1]), self.properties.names)
        if len({(each.source, each.block, each.size) for each in candidates}) == 1:
            return candidates
        source = self.properties.names.variables[0].source
        return [each for each in candidates if source and each.source is source]

    def rules(self, function: str, about: list[Variable], *arguments: str) -> list[str]:
        return self.properties.rules(function, about, list(arguments))
