"""From the text of an input to its columns, with the line of whatever is wrong."""

import re
from collections.abc import Sequence
from contextlib import suppress

from harness.inputs.spec.language.syntax import MOST_DIGITS, MOST_VALUES
from harness.inputs.spec.model import Axis, Block, Field, Item, Line, Rule, Spec, Term
from harness.inputs.spec.values.arithmetic import FUNCTIONS
from harness.inputs.spec.values.evaluation import Frame, first_broken, subscripted_rows
from harness.inputs.spec.values.table import Table
from harness.inputs.spec.values.writing import spell
from harness.model import InvalidInput

_NOT_PLAIN_INTEGERS = re.compile(r"[^-0-9 ]| 0[0-9]|-0")
_REAL = re.compile(r"(-?(?:0|[1-9][0-9]*))(?:\.([0-9]+))?")
_SHOWN = 30


def read_input(spec: Spec, text: str, *, check: bool = True) -> Table:
    """Raises InvalidInput. Without `check`, only the layout is held against it."""
    lines = text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n").split("\n")
    # A blank line or a trailing space is taken for part of a string only where the input is valid that way.
    if spec.may_be_empty or any(" " in each.members for each in spec.fields.values()):
        for exact in (lines, [line.rstrip() for line in lines]):
            with suppress(InvalidInput):
                return _Reader(spec, exact, range(1, len(lines) + 1)).read(check=True)
    numbers = [number for number, line in enumerate(lines, 1) if line and not line.isspace()]
    return _Reader(spec, [lines[number - 1].rstrip() for number in numbers], numbers).read(check)


def _clip(word: str) -> str:
    return word if len(word) <= _SHOWN else word[:_SHOWN] + "..."


def _codes(each: Field, words: Sequence[str]) -> list[int]:
    """Raises KeyError or ValueError."""
    if each.members:
        places = {str(member): code for code, member in enumerate(each.members)}
        return list(map(places.__getitem__, "".join(words) if each.length else words))
    if max(map(len, words), default=0) > MOST_DIGITS:
        raise ValueError
    if each.decimals:
        (fewest, most), codes = each.decimals, []
        for word in words:
            if not (match := _REAL.fullmatch(word)) or not fewest <= len(match[2] or "") <= most:
                raise ValueError
            codes.append(int(match[1] + (match[2] or "").ljust(most, "0")))
        return codes
    if _NOT_PLAIN_INTEGERS.search(" " + " ".join(words)):
        raise ValueError
    return list(map(int, words))


def _expectation(each: Field) -> str:
    if each.length:
        return f"{each.name} in [{''.join(each.members)}]"
    if each.members:
        return f"{each.name} in {{{', '.join(map(str, each.members))}}}"
    if each.decimals:
        return f"decimals({each.name}) {'=' if each.decimals[0] == each.decimals[1] else '<='} {each.decimals[1]}"
    return f"{each.name} is an integer, with no plus sign or leading zero"


class _Reader:
    def __init__(self, spec: Spec, lines: list[str], numbers: Sequence[int]) -> None:
        self._spec, self._lines, self._numbers, self._at = spec, lines, numbers, 0
        self._columns: dict[Field, list[int]] = {each: [] for each in spec.fields.values()}
        self._places: dict[Field, list[int]] = {each: [] for each in spec.fields.values()}
        """The index of the line of each value."""
        self._counts: dict[Axis, list[int]] = {axis: [] for axis in spec.axes}
        self._starts: dict[Axis, list[int]] = {axis: [0] for axis in spec.axes}
        self._rows = {spec.root: 0}
        """The pass that each open block is in."""

    def read(self, check: bool) -> Table:
        try:
            self._body(self._spec.layout, self._spec.root)
            self._skip_blanks()
            if self._at < len(self._lines):
                raise self._invalid("the input should have ended before this line")
        except InvalidInput as error:
            raise self._size_out_of_bounds() or error from None
        table = self._table()
        if check and (broken := first_broken(self._spec, table)):
            raise self._breach(*broken)
        return table

    def _table(self) -> Table:
        table = Table()
        table.columns, table.counts = dict(self._columns), dict(self._counts)
        return table

    def _invalid(self, rule: str, at: int | None = None) -> InvalidInput:
        at = self._at if at is None else at
        last = self._numbers[-1] if self._numbers else 0
        return InvalidInput(rule, self._numbers[at] if at < len(self._numbers) else last + 1)

    def _size_out_of_bounds(self) -> InvalidInput | None:
        """A count that breaks its own rule is a better reason than the lines that are then missing."""
        for rule in self._spec.rules:
            parts = rule.condition.parts
            if rule.condition.operation in ("<", "<=") and len(rule.fields) == 1 and not rule.loops:
                (size,) = rule.fields
                if size in self._spec.sizes and all(part.operation in ("name", "constant") for part in parts):
                    for value, at in zip(size.decode(self._columns[size]), self._places[size], strict=True):
                        pair = [value if part.field else part.value for part in parts]
                        if not size.when and not FUNCTIONS[rule.condition.operation](*pair):
                            return self._invalid(f"{size.name} = {_clip(str(value))} breaks `{rule.text}`", at)
        return None

    def _breach(self, rule: Rule, frame: Frame) -> InvalidInput:
        shown, places = {}, [0]
        for term in rule.condition.walk():
            each = term.value.length if term.operation == "text" else term.field
            if each in self._places and each is not None:
                if each.axis in frame.axis.path:
                    (row,) = frame.owners(each.axis)
                    shown[term.value.name] = spell(term.value, frame.table)[row]
                    places.append(self._places[each][row])
                else:
                    places += self._last_place(each, frame)
        for term in rule.condition.parts:
            if term.operation == "subscript" and (each := term.parts[0].field):
                places = [self._places[each][row] for row in subscripted_rows(term, frame) if row is not None] or places
            elif term.over and term.kind == "number" and term.operation != "index":
                shown[f"the {term.operation.removesuffix(' of')}"] = str(frame.each(term)[0])
        values = ", ".join(f"{name} = {_clip(value)}" for name, value in shown.items())
        return self._invalid(f"{values or 'it'} breaks `{rule.text}`", max(places))

    def _last_place(self, each: Field, frame: Frame) -> list[int]:
        outer = [axis for axis in each.axis.path if axis in frame.axis.path][-1]
        span = frame.table.spans(each.axis, outer)[frame.owners(outer)[0]]
        return [self._places[each][row] for row in span[-1:]]

    def _skip_blanks(self) -> None:
        while self._at < len(self._lines) and not self._lines[self._at].strip():
            self._at += 1

    def _body(self, body: list[Line | Block], axis: Axis) -> None:
        for node in body:
            if isinstance(node, Line):
                self._line(node, axis)
            elif node.count:
                self._until(node, node.count)
            else:
                rows = self._open(node.axis)
                if not self._flat(node, len(rows)):
                    for self._rows[node.axis] in rows:
                        self._body(node.body, node.axis)

    def _until(self, block: Block, count: Field) -> None:
        passes = 0
        while True:
            self._skip_blanks()
            if self._at == len(self._lines):
                if block.closer:
                    raise self._invalid(f"the input ends without the closing line `{' '.join(block.closer)}`")
                break
            if tuple(self._lines[self._at].split()) == block.closer:
                break
            before, self._rows[block.axis] = self._at, self._starts[block.axis][-1] + passes
            self._body(block.body, block.axis)
            if self._at == before:
                raise self._invalid("this line belongs to no case")
            passes += 1
        self._store(count, [passes], [self._at])
        self._add_rows(block.axis, passes)
        self._at += bool(block.closer)

    def _add_rows(self, axis: Axis, count: int) -> None:
        self._counts[axis].append(count)
        self._starts[axis].append(self._starts[axis][-1] + count)

    def _open(self, axis: Axis, *, absent: bool = False) -> range:
        """Its rows in the current pass of its parent. A second array of the same length finds them known."""
        assert axis.parent is not None and axis.length is not None
        outer = self._rows[axis.parent]
        if outer == len(self._counts[axis]):
            length = 0 if absent else self._value(axis.length)
            if not isinstance(length, int) or not 0 <= length <= MOST_VALUES:
                raise self._invalid(f"a length of {_clip(str(length))} is not possible")
            self._add_rows(axis, length)
        return range(*self._starts[axis][outer : outer + 2])

    def _value(self, term: Term) -> object:
        if term.operation == "constant":
            return term.value
        if each := term.field:
            return each.decode([self._columns[each][self._rows[each.axis]]])[0]
        if term.operation == "index" and not term.parts and term.axis.parent:
            return self._rows[term.axis] - self._starts[term.axis][self._rows[term.axis.parent]] + 1
        if function := FUNCTIONS.get(term.operation):
            return function(*map(self._value, term.parts))
        return Frame(self._table(), term.axis, [self._rows[term.axis]]).each(term)[0]

    def _store(self, each: Field, codes: list[int], places: Sequence[int]) -> None:
        self._columns[each] += codes
        self._places[each] += places

    def _take(self, each: Field, words: Sequence[str], places: Sequence[int]) -> None:
        try:
            codes = _codes(each, words)
        except (KeyError, ValueError):
            for word, at in zip(words, places, strict=True):
                try:
                    _codes(each, [word])
                except (KeyError, ValueError):
                    raise self._invalid(f"`{_clip(word)}` breaks `{_expectation(each)}`", at) from None
            raise
        if each.length:
            self._store(each.length, list(map(len, words)), places)
            for word, at in zip(words, places, strict=True):
                self._add_rows(each.axis, len(word))
                self._places[each] += [at] * len(word)
            places = ()
        self._store(each, codes, places)

    def _flat(self, block: Block, count: int) -> bool:
        """A short cut for many lines of single values. Where anything is amiss, the long way says what."""
        line = block.body[0]
        if len(block.body) > 1 or not isinstance(line, Line) or count < _SHOWN:
            return False
        if any(not item.field or item.array or " " in item.field.members for items in line.branches for item in items):
            return False
        rows = list(map(str.split, self._lines[self._at : self._at + count]))
        kinds, skipped = [0] * count, int(line.selector is not None)
        try:
            if line.selector:
                kinds = _codes(line.selector, [row[0] for row in rows])
        except (KeyError, IndexError):
            return False
        widths = [skipped + len(items) for items in line.branches]
        if len(rows) < count or list(map(len, rows)) != list(map(widths.__getitem__, kinds)):
            return False
        places = range(self._at, self._at + count)
        if line.selector:
            self._store(line.selector, kinds, places)
        for item in dict.fromkeys(item for items in line.branches for item in items):
            assert item.field is not None
            offsets = [skipped + items.index(item) if item in items else -1 for items in line.branches]
            filler = _filler(item.field)
            words = [
                row[offsets[kind]] if offsets[kind] >= 0 else filler for row, kind in zip(rows, kinds, strict=True)
            ]
            self._take(item.field, words, places)
        self._at += count
        return True

    def _line(self, line: Line, axis: Axis) -> None:
        items, first = line.branches[0], line.branches[0][0] if line.branches[0] else Item()
        is_all_arrays = not line.selector and all(item.array for item in items)
        if is_all_arrays and not any(self._open(item.array) for item in items if item.array):
            self._at += self._at < len(self._lines) and not self._lines[self._at].strip()
            return
        is_bare_string = first.field and (first.field in self._spec.may_be_empty or " " in first.field.members)
        if line.selector or not is_bare_string:
            self._skip_blanks()
        if self._at >= len(self._lines) and first.field not in self._spec.may_be_empty:
            raise self._invalid(f"the input ends where `{line.text}` is expected")
        text = self._lines[self._at] if self._at < len(self._lines) else ""
        words, used = text.split(), 0
        if line.selector:
            if words[0] not in map(str, line.selector.members):
                raise self._invalid(f"`{_clip(words[0])}` begins none of `{line.text}`")
            self._take(line.selector, words[:1], [self._at])
            items, used = line.branches[self._columns[line.selector][-1]], 1
            self._fill_in(line, items)
        for literal, each, array in items:
            wanted = len(self._open(array)) if array else 1
            if each and " " in each.members:
                words[used:] = [re.sub(rf"^\s*(?:\S+\s+){{{used - 1}}}\S+\s?", "", text) if used else text]
            elif each in self._spec.may_be_empty and used == len(words):
                words.append("")
            if used + wanted > len(words):
                raise self._invalid(f"there are too few values for `{line.text}`: {len(words)}")
            if each:
                self._take(each, words[used : used + wanted], [self._at] * wanted)
            elif words[used] != literal:
                raise self._invalid(f"`{_clip(words[used])}` stands where `{line.text}` has `{literal}`")
            used += wanted
        if used < len(words):
            raise self._invalid(f"there are too many values for `{line.text}`: {len(words)}, not {used}")
        self._at += 1

    def _fill_in(self, line: Line, items: list[Item]) -> None:
        for item in dict.fromkeys(item for others in line.branches for item in others if item not in items):
            if item.array:
                self._open(item.array, absent=True)
            elif item.field:
                self._take(item.field, [_filler(item.field)], [self._at])


def _filler(each: Field) -> str:
    if each.members:
        return "" if each.length else str(each.members[0])
    return f"0.{'0' * each.decimals[0]}".removesuffix(".") if each.decimals else "0"
