"""The cheapest way to take a statement's mentions that reads every sample, by best-first search.

Each move takes a mention or passes it over, or ends a line, or opens or ends a block.

Lines are repeated only as often as the words since the line above say, unless just one value could be their count.
"""

import heapq
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count

from harness.statements.document.sentences import Sentence
from harness.statements.layout.aligned.mentions import Mention, Place, bounded_in, mentions_in
from harness.statements.layout.aligned.progress import UNSAID_COUNT, Progress
from harness.statements.layout.alternatives import choice_in
from harness.statements.layout.contents import in_short
from harness.statements.layout.prose import COUNTS_CASES
from harness.statements.layout.shape import Choice, Layout, Repeat, Row, Unreadable, Variable, walk
from harness.statements.patterns import bare, compiled, sign
from harness.statements.samples.steps import Count, Line, start_of

_MOST_TRIES = 600
_MOST_COST = 12.0

# What it costs to go against the words.
_COUNT_OF_THINGS = 0.3
_CONSTANT_COUNT = 0.8
_UNREAD_NAME = 1.2
_BLOCK = 1.0
_BREAK_WITHIN_LINE = 1.5
_UNUSED_COUNT = 2.0
_PAST_THE_LINE = 3.0
_NO_CASES = 4.0

_NEW_LINE = re.compile(r"\b(?:next|following|second|third|fourth|last) (?:\S+ )?lines?\b|\blines (?:follow|contain)")
_OPENS_BLOCK = re.compile(r"\bfirst (?:line|row|comes|goes)\b|\b(?:starts|begins) (?:with|from) a line|\bblocks?\b")
_SEVERAL_LINES = re.compile(r"\blines\b|\bline\b.*\b(?:line|second|third|next)\b")
_COUNT = r"{n:VALUE}(?= [a-z])(?! (?:and|is|are|or|to)\b)(?P<lines>(?= (?:[a-z]+ )?(?:lines|rows)))?"
_COUNTED_LINES = re.compile(r"⟨[^⟩]*[A-Za-z][^⟩]*⟩ (?:[a-z]+ )?lines")
_TELLS_LINES = re.compile(r"\b(?:lines?|follow(?:s|ed)?)\b")
_MERE_FRAME = re.compile(
    r"\bconsist(?:s|ing)?(?: of)?(?= (?:[a-z-]+ ){0,3} ?(?:¦|integer|line|⟨[^⟩]*⟩ lines))"
    r"|\b(?:only|exactly)\b(?=[^—§]*¦)"
    r"|\bsame (?=format|form\b|way|manner)|^(?:the )?input(?: data)? (?:consists of|contains) (?:exactly )?\S+ lines"
)

_Taken = tuple[tuple[Mention, list[Variable]], ...]


@dataclass(frozen=True)
class _State:
    progress: Progress
    at: int = 0
    """Of the mentions. Past the last, once it has paid for the names that it left unread."""
    since: Place = (0, 0)
    """Where the line above ended."""
    line: _Taken = ()
    taken: _Taken = ()
    """By the lines above."""
    told: tuple[tuple[Sentence, str], ...] = ()
    """By alternatives."""

    @property
    def pending(self) -> list[Variable]:
        return [each for _, variables in self.line for each in variables]

    @property
    def key(self) -> object:
        names = [(each.base, each.subscripts, each.count) for each in (*self.progress.variables, *self.pending)]
        return self.at, self.progress.outline, *names


_Moves = Iterator[tuple[float, _State]]


def aligned(sentences: Sequence[Sentence], story: Sequence[Sentence], samples: Sequence[str]) -> Layout:
    """Raises Unreadable."""
    if not samples or not all(map(str.split, samples)):
        raise Unreadable
    search, order = _Search(sentences, story), count()
    heap, visited = [(0.0, 0, next(order), _State(Progress(tuple(map(start_of, samples)))))], set[object]()
    while heap and len(visited) < _MOST_TRIES:
        cost, _, _, state = heapq.heappop(heap)
        if state.key in visited:
            continue
        visited.add(state.key)
        if state.at <= len(search.mentions):
            for more, following in search.moves(state):
                if cost + more <= _MOST_COST:
                    heapq.heappush(heap, (cost + more, -following.at, next(order), following))
        elif state.progress.is_at_the_end:
            return replace(state.progress.layout(), told=_told(sentences, state.taken) | dict(state.told))
    raise Unreadable


def _told(sentences: Sequence[Sentence], taken: _Taken) -> dict[Sentence, str]:
    told = {}
    for each in sentences:
        if _TELLS_LINES.search(each.text) and not sign("restricting").search(_MERE_FRAME.sub("", each.text)):
            told[each] = each.text
    for mention, variables in reversed(taken):
        text, item = told.get(mention.sentence, mention.sentence.text), mention.item
        told[mention.sentence] = f"{text[: item.start()]}{in_short(item, variables)} — {text[item.end() :]}"
    return {sentence: _MERE_FRAME.sub("", text) for sentence, text in told.items()}


class _Search:
    def __init__(self, sentences: Sequence[Sentence], story: Sequence[Sentence]) -> None:
        self._sentences, self._story, self.mentions = sentences, story, mentions_in(sentences)
        self._has_cases = any(compiled(COUNTS_CASES).search(each.text) for each in sentences[:4])
        self._bounded = bounded_in(sentences)

    def moves(self, state: _State) -> _Moves:
        # To end a line after words that were passed over is the same as to end it before them.
        if (last := state.line or state.taken) and last[-1][0] is self.mentions[state.at - 1]:
            yield from self._line_ends(state) if state.line else self._between_lines(state)
        if state.at < len(self.mentions):
            yield from self._takes(state, self.mentions[state.at])
        elif not state.line and state.progress.block:
            with suppress(Unreadable):
                yield 0, replace(state, progress=state.progress.past_block())
        elif not state.line:
            read = {each.base for each in state.progress.variables}
            read |= {part.name for part in walk(list(state.progress.parts)) if isinstance(part, Choice)}
            yield _UNREAD_NAME * min(len(self._bounded - read), 3), replace(state, at=state.at + 1)

    def _takes(self, state: _State, mention: Mention) -> _Moves:
        rows = [] if state.line else [part for part in walk(list(state.progress.parts)) if isinstance(part, Row)]
        is_past_line = bool(state.line and _NEW_LINE.search(self._words(state.line[-1][0].end, mention.end)))
        if mention.is_likeness and not state.line:
            yield from self._copies(state, mention)
        for cost, variables in mention.readings([*state.progress.variables, *state.pending], rows):
            if not variables:
                yield cost, replace(state, at=state.at + 1)
            elif len(state.pending) + len(variables) <= state.progress.width + 1:  # An array may be empty.
                longer = replace(state, at=state.at + 1, line=(*state.line, (mention, variables)))
                yield cost + _PAST_THE_LINE * is_past_line, longer

    def _copies(self, state: _State, mention: Mention) -> _Moves:
        """As in "the next two lines describe the second set in the same format"."""
        progress, (*_, before, last) = state.progress, (None, None, *state.progress.parts)
        for part in (before, last):
            row = part.body[0] if isinstance(part, Repeat) else part
            if not isinstance(row, Row):
                return
            count = next(
                (each.base for each in state.progress.variables if each.name == getattr(part, "count", "")), ""
            )
            ways = progress.with_line([mention.twin_of(each) for each in row.items], progress.count_said(count))
            if (way := next(ways, None)) is None:
                return
            progress = way[1]
        yield _CONSTANT_COUNT, replace(state, progress=progress, at=state.at + 1, since=mention.end)

    def _line_ends(self, state: _State) -> _Moves:
        first, last = state.line[0][0], state.line[-1][0]
        once = _UNUSED_COUNT * bool(_COUNTED_LINES.search(self._words(state.since, last.end)))
        if state.taken and state.taken[-1][0].sentence is first.sentence:
            once += _BREAK_WITHIN_LINE * (not _SEVERAL_LINES.search(first.sentence.text))
        ended = replace(state, since=last.end, line=(), taken=(*state.taken, *state.line))
        counts = self._counts(state, last.end[0])
        if Count(str(len(state.pending))) in counts:  # As in "the next two lines contain s and t".
            with suppress(Unreadable):
                yield _CONSTANT_COUNT, replace(ended, progress=state.progress.with_a_line_each(state.pending))
        for passes, cost in [(None, once), *counts.items()]:
            for more, progress in state.progress.with_line(state.pending, passes):
                if self._has_cases and progress.steps == (Line(1),) and not progress.block:
                    yield cost + more, replace(ended, progress=progress.in_block(Count("{0}", 0), holds_cases=True))
                    more += _NO_CASES
                yield cost + more, replace(ended, progress=progress)

    def _between_lines(self, state: _State) -> _Moves:
        yield from self._alternatives(state)
        progress = state.progress
        if progress.block and not progress.block.repeat.holds_cases:
            with suppress(Unreadable):
                yield 0, replace(state, progress=progress.past_block())
        elif progress.steps and (opening := self._opening(state)):
            for name in reversed(progress.singles):
                is_said = name == progress.singles[-1] or f"⟨{name}⟩" in opening
                if is_said and (passes := progress.count_said(name)):
                    yield _BLOCK, replace(state, progress=progress.in_block(passes, holds_cases=False))

    def _opening(self, state: _State) -> str:
        """The words from here to where some thing is said to take several lines."""
        words = self._words(state.since, self._end_of(min(state.since[0] + 3, len(self._sentences) - 1)))
        match = _OPENS_BLOCK.search(words)
        return words[: match.end()] if match else ""

    def _alternatives(self, state: _State) -> _Moves:
        """Lines of several kinds, which the sentences from here on tell, or else the story."""
        if (first := state.since[0] + 1) == len(self._sentences):
            return
        for sentences in (self._sentences[first:], self._story):
            repeat, layout = Repeat("1"), Layout(list(state.progress.parts), list(state.progress.variables))
            try:
                choice = choice_in(layout, sentences, repeat)
            except Unreadable:
                continue
            places = [place for place, each in enumerate(self._sentences) if each in layout.told] or [first]
            at = sum(each.end[0] <= places[-1] for each in self.mentions)
            past = replace(state, at=at, since=self._end_of(places[-1]), told=(*state.told, *layout.told.items()))
            unsaid = dict.fromkeys(state.progress.counts_unsaid(), UNSAID_COUNT)
            for passes, cost in (self._counts(state, places[0]) or unsaid).items():
                with suppress(Unreadable):
                    yield cost, replace(past, progress=state.progress.with_choice(choice, layout, repeat, passes))
                    return

    def _counts(self, state: _State, sentence: int) -> dict[Count, float]:
        """How many lines the words up to the end of that sentence may mean, the likeliest first."""
        words, costs = self._words(state.since, self._end_of(sentence)), dict[Count, float]()
        for match in compiled(_COUNT).finditer(words):
            said, is_of_lines = bare(match["n"]), match["lines"] is not None
            if passes := state.progress.count_said(said):
                costs[passes] = 0 if is_of_lines else costs.get(passes, _COUNT_OF_THINGS)
            elif is_of_lines and re.fullmatch(r"[2-9]|[1-9]\d{1,3}", said) and "first line" not in words[match.end() :]:
                costs[Count(said)] = _CONSTANT_COUNT
        if all(costs.values()) and re.search(r"\b(?:lines|each line)\b", words):
            costs = dict.fromkeys(state.progress.counts_unsaid(), UNSAID_COUNT) | costs
        return dict(sorted(costs.items(), key=lambda pair: pair[1]))

    def _end_of(self, sentence: int) -> Place:
        return sentence, len(self._sentences[sentence].text)

    def _words(self, start: Place, end: Place) -> str:
        texts = [each.text for each in self._sentences[start[0] : end[0] + 1]]
        texts[-1] = texts[-1][: end[1]]
        texts[0] = texts[0][start[1] :]
        return " . ".join(texts)
