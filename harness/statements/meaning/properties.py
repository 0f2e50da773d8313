"""The rules behind the words that phrases use, such as `distinct` and `tree`."""

import re
import string
from collections.abc import Callable
from dataclasses import dataclass

from harness.statements.evidence import Seen
from harness.statements.layout.shape import IN_EACH_ROW, Layout, Unreadable, Variable, quoted
from harness.statements.meaning.graphs import Graph
from harness.statements.meaning.relations import character_class, names_length, one_of, ordered
from harness.statements.meaning.things import Things
from harness.statements.notation import Name, Names, plus, split
from harness.statements.patterns import CHARACTER_NAMES, bare, compiled

ORDINALS = {"first": "1", "fourth": "4", "second": "2", "third": "3"}


@dataclass
class Properties:
    """Each method takes what the sentence is about and the phrase's other arguments. All raise Unreadable."""

    layout: Layout
    names: Names
    graph: Graph
    things: Things
    seen: Seen

    def rules(self, function: str, about: list[Variable], arguments: list[str]) -> list[str]:
        method: Callable[..., list[str]] = getattr(self, f"_{function}")
        return method(about, *arguments)

    def _strings(self, about: list[Variable]) -> list[Variable]:
        strings = [each for each in about if each.is_text] or [each for each in self.names.variables if each.is_text]
        if not strings or (about and not any(each.is_text for each in about) and len(strings) > 1):
            raise Unreadable
        return strings

    def _text(self, about: list[Variable]) -> list[str]:
        for each in about:
            each.is_text = True
        return []

    def _magnitude(self, about: list[Variable], bound: str) -> list[str]:
        bound = self.names.expression(bound)
        return [f"-({bound}) <= {each.name} <= {bound}" for each in _some(about)]

    def _indivisible(self, about: list[Variable], divisor: str) -> list[str]:
        return [rule.replace(" = 0", " != 0") for rule in self._multiple(about, divisor)]

    def _length(self, about: list[Variable], bound: str) -> list[str]:
        value = bound.lstrip("<>=")
        sign = bound.removesuffix(value)
        if (
            sign == "="
            and len(about) == 1
            and about[0].is_text
            and names_length(Name(about[0].base, ()), value, self.names)
        ):
            return []
        value = self.names.expression(value)
        if about and all(each.count == value and not each.is_text for each in about):
            return []
        return [
            f"len({each.name}) {sign} {value}"
            for each in self._strings(about)
            if value not in (each.length, f"len({each.name})")
        ]

    def _same_length(self, about: list[Variable]) -> list[str]:
        first, *others = self._strings(about)
        if not first.size and not others:  # As the string before it.
            others = [each for each in self.layout.variables if each.is_text and each is not first and not each.size][
                :1
            ]
        if first.size and not others:
            return [f"min(len({first.name})) = max(len({first.name}))"]
        if not others or len({each.size for each in (first, *others)}) > 1:
            raise Unreadable
        return [f"len({each.name}) = len({first.name})" for each in others]

    def _palindrome(self, about: list[Variable]) -> list[str]:
        if any(each.size for each in self._strings(about)):
            raise Unreadable
        names = [each.name for each in self._strings(about)]
        return [f"for i_ in 1..len({name}): {name}[i_] = {name}[len({name})+1-i_]" for name in names]

    def _total_length(self, about: list[Variable], bound: str) -> list[str]:
        lengths = " + ".join(f"total(len({each.name}))" for each in self._strings(about))
        return [f"{lengths} <= {self.names.expression(bound)}"]

    def _spelt(self, about: list[Variable], words: str) -> list[str]:
        if not words:
            return []
        if about and not any(each.is_text for each in about):
            if all(each.count for each in about):
                return self._among(about, words if "zero" not in words else "⟨0⟩, ⟨1⟩")
            if any(each.source and "integer" in each.source.text and "⟦" in each.source.text for each in about):
                raise Unreadable
            if len(about) == 1 or not any(each.is_text for each in self.names.variables):
                self._text(about)
        rules = []
        for each in self._strings(about):
            rules.append(f"{each.name} in {character_class(_alphabet(words))}")
            if each.count and each.is_character:
                rules.append(f"len({each.name}) = 1")
        return rules

    def _letters(self, about: list[Variable], words: str) -> list[str]:
        rules = self._spelt(about, words)
        if not re.search("(letter|character|alphabet)s|string", words):
            rules += [f"len({each.name}) = 1" for each in self._strings(about) if not each.length]
        return rules

    def _among(self, about: list[Variable], words: str) -> list[str]:
        return [one_of(each, split(bare(words)), self.names) for each in _some(about)]

    def _multiple(self, about: list[Variable], divisor: str) -> list[str]:
        divisor = self.names.expression(divisor)
        return [f"{each.name} % {divisor if divisor.isalnum() else f'({divisor})'} = 0" for each in _some(about)]

    def _power_of_two(self, about: list[Variable]) -> list[str]:
        return [f"2^64 % {each.name} = 0" for each in _some(about)]

    def _odd(self, about: list[Variable]) -> list[str]:
        return [f"{each.name} % 2 = 1" for each in _some(about)]

    def _prime(self, about: list[Variable]) -> list[str]:
        return [f"prime({each.name})" for each in _some(about)]

    def _positive(self, about: list[Variable], least: str) -> list[str]:
        return [f"{each.name} >= {least}" for each in _some(about) if not each.is_text]

    def _real(self, about: list[Variable], bound: str) -> list[str]:
        return [f"decimals({each.name}) {bound}" for each in _some(about)]

    def _reals(self, _: list[Variable], bound: str) -> list[str]:
        """Of whichever numbers have a point in the samples."""
        reals = [each for each, words in self.seen.items() if not each.is_text and "." in "".join(words)]
        return self._real(reals, bound)

    def _fractional(self, about: list[Variable]) -> list[str]:
        if not all("." in "".join(self.seen[each]) for each in _some(about)):
            raise Unreadable
        return []

    def _tree(self, about: list[Variable]) -> list[str]:
        return self.graph.promise("tree")

    def _graph(self, about: list[Variable], word: str) -> list[str]:
        return self.graph.promise(word)

    def _permutation(self, about: list[Variable], of: str) -> list[str]:
        rules = []
        for each in _some(about):
            values = split(bare(of).strip("()⦃⦄"))
            if not each.size or each.is_text or (of and values[0] not in ("0", "1")):
                raise Unreadable
            last = self.names.expression(values[-1]) if of else each.size
            if of and plus(last, 1 - int(values[0])) != each.size:
                raise Unreadable
            is_from_zero = of and values[0] == "0"
            rules += (
                [f"0 <= {each.name} <= {last}", f"distinct({each.name})"]
                if is_from_zero
                else [each.over_row("permutation")]
            )
        return rules

    def _order(self, about: list[Variable], sign: str) -> list[str]:
        if len(about) != 1:
            raise Unreadable
        return ordered(about[0], sign)

    def _distinct(self, about: list[Variable], words: str = "") -> list[str]:
        if not about and len({each.size for each in self.layout.variables} - {""}) == 1:
            about = [each for each in self.layout.variables if each.size]
            if len(about) > 2:
                raise Unreadable  # Not all of them are coordinates.
        if len(_some(about)) == 1 and (about[0].size or about[0].is_text):
            is_rowwise = words == "line" and about[0].is_table
            return [about[0].over_row("distinct") if is_rowwise else f"distinct({about[0].name})"]
        if words == "tuples" and len({each.size for each in about}) == 1 and about[0].size:
            return [f"distinct({', '.join(each.name for each in about)})"]
        if len(about) == 1 or any(each.count for each in about) or (about[0].size and words != "line"):
            raise Unreadable
        rules = []
        for index, one in enumerate(about):
            rules += [f"{one.name} != {other.name}" for other in about[index + 1 :]]
        return rules

    def _unrepeated(self, _: list[Variable], noun: str) -> list[str]:
        """No such thing is given twice. Where a line holds more than the thing, only its start must differ."""
        lists = [each for each in self.names.variables if each.size]
        if noun in self.things:
            lists = [each for each in lists if each.size == self.things[noun].name] or lists
        elif len({each.size for each in lists}) > 1 and not lists[0].source:
            raise Unreadable
        row = [each for each in self.layout.variables if each in lists and each.source is lists[0].source]
        row = [each for each in row if each.size == row[0].size]
        if compiled("pairs?|{EDGES}").fullmatch(noun):
            if self.graph.edge_lists()[:1] != [tuple(row[:2])]:
                raise Unreadable
            return (
                [f"distinct({row[0].name}, {row[1].name})"] if self.graph.is_directed else self.graph.promise("single")
            )
        if not row or row[0].is_table or (len(row) > 1 and any(each.count for each in row)):
            raise Unreadable
        if len(row) > 1:
            place = re.search("xyz?|rc|ij", "".join(each.base[0].lower() for each in row))
            if not place or not compiled("{PLACES}").fullmatch(noun):
                raise Unreadable
            row = row[place.start() : place.end()]
        return [f"distinct({', '.join(each.name for each in row)})"]

    def _one_way(self, _: list[Variable]) -> list[str]:
        if not (lists := self.graph.edge_lists()):
            raise Unreadable
        return [f"distinct({lists[0][0].name}, {lists[0][1].name})"]

    def _monotone(self, _: list[Variable]) -> list[str]:
        lists = [each for each in self.names.variables if each.size and not each.is_text and not each.is_table]
        latest = [each for each in lists if each.source is lists[0].source and not each.branch]
        return [rule for each in latest for sign in ("<=", ">=") for rule in ordered(each, sign)]

    def _unpadded(self, _: list[Variable]) -> list[str]:
        """Integers are always written so."""
        strings = [each for each in self.layout.variables if each.is_text]
        if len(strings) > 1 or any(each.size for each in strings):
            raise Unreadable
        return [f'{each.name}[1] != "0"' for each in strings]

    def _covers(self, _: list[Variable], last: str, times: str) -> list[str]:
        lists = [each for each in self.names.variables if each.size]
        lists = [each for each in lists if each.source is lists[0].source]
        if len(lists) != 1:
            raise Unreadable
        return [f"for i_ in 1..{self.names.expression(last)}: count({lists[0].name}, i_) {times}"]

    def _not_all_zero(self, _: list[Variable], name: str) -> list[str]:
        lists = [each for each in self.names.variables if each.size and each.base == (name.split("_")[0] or each.base)]
        if len([each for each in _some(lists) if each.source is lists[0].source]) > 1 or lists[0].is_text:
            raise Unreadable
        return [f"max({lists[0].name}) >= 1"]

    def _occurs(self, about: list[Variable], literals: str, bound: str) -> list[str]:
        rules = []
        for each in self._strings(about):
            rules += [counted(each, word.strip("`"), bound, in_each_row=True) for word in split(bare(literals))]
        return rules


def counted(variable: Variable, value: str, bound: str, *, in_each_row: bool) -> str:
    literal = quoted(value) if variable.is_text else value
    if in_each_row and (variable.is_table or (variable.is_text and variable.size and not variable.count)):
        return f"count({variable.name}, {literal}) {bound}{IN_EACH_ROW}"
    return f"count({variable.name}, {literal}) {bound}"


def _some(about: list[Variable]) -> list[Variable]:
    if not about:
        raise Unreadable
    return about


def _alphabet(words: str) -> set[str]:
    """A kind of character stands for all of its kind, unless some are listed, as in "the letters `a` and `b`"."""
    listed: set[str] = set()
    for span in compiled(r"{RANGE}|`\w(?:-|\.\.)\w`").findall(words):
        first, *_, last = re.findall(r"[^\W_]", re.sub(r"\b(?:from|between|to|through|and) ", "", span))
        listed |= set(map(chr, range(ord(first), ord(last) + 1)))
        words = words.replace(span, "")
    for literal, digit in re.findall(r"`([^`]+)`|⟨(-?\d+)⟩", words):
        if len(literal or digit) != 1:
            raise Unreadable
        listed.add(literal or digit)
    words = re.sub(r"`[^`]+`|⟨[^⟩]*⟩", "", words)
    listed.update(*(characters for name, characters in CHARACTER_NAMES.items() if name in words))
    listed.update("01" * ("zero" in words))
    is_lower, is_upper = re.search("lower|small", words), re.search("upper|capital|big|large", words)
    is_either = not is_lower and not is_upper and re.search("english|latin|alphanumeric", words)
    if is_either and any(map(str.isalpha, listed)):
        is_either = None
    for is_named, kind in (
        (is_lower or is_either, string.ascii_lowercase),
        (is_upper or is_either, string.ascii_uppercase),
        (re.search("digit|alphanumeric", words), string.digits),
    ):
        if is_named and listed.isdisjoint(kind):
            listed.update(kind)
    if len(listed) < 2 - ("only" in words):  # One character alone is only being explained.
        raise Unreadable
    return listed
