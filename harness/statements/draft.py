"""A spec in the making. It takes only rules that every sample obeys, and keeps a doubt for whatever it cannot take."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from harness.inputs.spec.language.bounds import ANYTHING, Impossible, comparisons, narrowed
from harness.inputs.spec.language.meaning import understand
from harness.inputs.spec.language.syntax import SpecError
from harness.inputs.spec.loading import simplest_input
from harness.inputs.spec.making.maker import Maker
from harness.statements.evidence import Seen, holds, kind_seen
from harness.statements.layout.shape import Layout, Unreadable, Variable, spec_lines
from harness.statements.patterns import sign

_LONGEST_QUOTE = 300
_MOST_COMMENTS = 30
"""With the longest quote, this keeps a spec within its own limit on size."""


@dataclass
class Draft:
    layout: Layout
    seen: Seen
    samples: Sequence[str]
    rules: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)

    def doubt(self, reason: str, quote: str = "") -> None:
        shown = "".join(each if each.isprintable() else " " for each in quote[:_LONGEST_QUOTE])
        sentence = f'{reason}: "{shown}{"..." * (len(quote) > _LONGEST_QUOTE)}"' if quote else reason
        if sentence not in self.doubts:
            self.doubts.append(sentence)

    def declare(self, offered: Sequence[str]) -> None:
        """Says which names are strings or reals, by the statement's rules where the samples allow."""
        guessed = {each: kind_seen(each, words) for each, words in self.seen.items()}
        kinds = dict(guessed)
        for each in self.layout.variables:
            for rule in offered:
                is_kind = re.match(rf'{each.name} in (\[|\{{")|decimals\({each.name}\)', rule)
                if is_kind and self._holds(list(filter(None, (kinds | {each: rule}).values()))):
                    kinds[each], guessed[each] = rule, None
                    break
            # Where a real number is given no precision, that of the samples is as valid as any.
            if guessed[each] and not (each.source and not each.is_text and sign("real").search(each.source.text)):
                self.doubt(f"`{guessed[each]}` is taken from the samples.")
        self.rules += filter(None, kinds.values())

    def take(self, rules: Sequence[str]) -> bool:
        """Whether it could take all of them."""
        new = [rule for rule in dict.fromkeys(rules) if rule not in self.rules]
        if not new or self._holds([*self.rules, *new]):
            self.rules += new
            return True
        if len(new) > 1:
            for rule in new:
                self.take([rule])
        return False

    def allows(self, rules: Sequence[str]) -> bool:
        return self._holds([*self.rules, *rules])

    def _holds(self, rules: list[str]) -> bool:
        return holds(spec_lines(self.layout, rules), self.samples)

    def add_implied_bounds(self) -> None:
        """Those that a spec does not work out: of a product's factors, a total's parts and a sorted list."""
        for rule in list(self.rules):
            if product := re.fullmatch(r"(?:[12] <= )?(?:total\()?([A-Za-z]\w*)\*([A-Za-z]\w*)\)? <= ([^<]+)", rule):
                wanted = [(name, f"1 <= {name} <= {product[3]}") for name in product.groups()[:2]]
            elif (end := re.fullmatch(r"(\w+)\[([^]]+)\] <?= ([^<]+)", rule)) and f"sorted({end[1]})" in self.rules:
                wanted = [(end[1], f"{end[3]} <= {end[1]}" if end[2] == "1" else f"{end[1]} <= {end[3]}")]
            elif total := re.fullmatch(r"total\((len\((\w+)\))\) <= ([^<]+)", rule):
                wanted = [(total[2], f"{total[1]} <= {total[3]}")]
            else:
                continue
            for name, bound in wanted:
                if any(each.name == name and self._missing_bound(each) for each in self.layout.variables):
                    self.take([bound])

    def close_bounds(self) -> list[str]:
        """Gives whatever still lacks a bound that of the samples, and returns those rules. Raises Unreadable."""
        added = []
        for each in self.layout.variables:
            if rule := self._missing_bound(each):
                self.rules.append(rule)
                added.append(rule)
        return added

    def _missing_bound(self, variable: Variable) -> str | None:
        try:
            spec = understand(self.text())
            ranges = {}
            for each in spec.fields.values():
                ranges[each] = (each.members[0], each.members[-1]) if each.members and not each.is_text else ANYTHING
            ranges = narrowed(ranges, comparisons(spec))
        except (SpecError, Impossible):
            raise Unreadable from None
        own, words = spec.fields[variable.name], self.seen[variable]
        if own.is_text and not own.length:
            return None
        low, high = ranges[own.length or own]
        if low != -math.inf and high != math.inf:
            return None
        if not words:
            raise Unreadable
        if own.length:
            return f"len({variable.name}) <= {max(map(len, words))}"
        ordered = sorted(words, key=float if own.decimals else int)
        lower = f"{ordered[0]} <= " if low == -math.inf else ""
        return f"{lower}{variable.name}{f' <= {ordered[-1]}' if high == math.inf else ''}"

    def check(self) -> None:
        """Raises Unreadable unless inputs can be made by it."""
        try:
            simplest_input(Maker(understand(self.text())))
        except SpecError:
            raise Unreadable from None
        if not self._holds(self.rules):
            raise Unreadable

    def text(self) -> str:
        comments = [f"# {doubt}" for doubt in self.doubts[:_MOST_COMMENTS]]
        if len(self.doubts) > _MOST_COMMENTS:
            comments.append(f"# ... and {len(self.doubts) - _MOST_COMMENTS} more.")
        return "\n".join([*spec_lines(self.layout, _without_repeats(self.rules)), *comments]) + "\n"


def _without_repeats(rules: Sequence[str]) -> list[str]:
    """ "A positive integer n (1 <= n <= 9)" gives its lower bound twice."""
    kept = []
    for rule in rules:
        value, _, least = rule.partition(" >= ")
        bounded = [
            re.split(", | <=? ", other)[1:]
            for other in rules
            if re.fullmatch(rf"{re.escape(least)} <= [^<]* <=? [^<]*", other)
        ]
        if " or " in " ".join(rules) or not any(value in names[:-1] for names in bounded):
            kept.append(rule)
    return kept
