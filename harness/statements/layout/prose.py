"""The layout from sentences such as "the next line contains n integers", as Codeforces and Kattis tell it."""

import re
from collections.abc import Sequence

from harness.statements.document.sentences import Sentence
from harness.statements.layout.alternatives import choice_in
from harness.statements.layout.contents import contents_of
from harness.statements.layout.runs import count_of, enter
from harness.statements.layout.shape import RUNNING, Layout, Part, Repeat, Row, Unreadable, Variable, walk
from harness.statements.patterns import bare, compiled

_ORDINAL = r"(?:first|second|third|fourth|fifth|sixth|next|last|final|following|only|single|⟨[^⟩]*⟩-?(?:th|st|nd|rd))"
_NTH = r"(?:the )?\(?⟨\(?[a-z](?: ?\+ ?1)?\)?⟩\)? ?-? ?th"
_OWNER = (
    r"(?: (?:of|in|for) (?P<owner>(?:[a-z'-]+ |⟨i⟩-th ){0,5}?(?:input(?: file| data)?|{CASE}|query"
    r"|description|block|set)))?"
)
_HOLDS = (
    r",? (?:(?:will |should |also |each |then |first )?(?:contains?|containing|consists?(?: of)?"
    r"|consisting of|has|have|holds?"
    r"|describes [a-z ]{0,12}(?:⟨i⟩-th )?[a-z ]{1,20}(?:with|by|,? and contains)|includes?|gives?|lists?"
    r"|with|is|follows? with|(?:begins?|starts?) with)|(?:there (?:is|are)"
    r"|you are given|you're given)(?: given| written)?)"
    r"(?: only| exactly| just)?:?(?= )"
)
_DESCRIBED = (
    r" (?:is|are) (?:described|given|characteri[sz]ed|denoted|determined|represented|specified|defined) (?:as|by|with"
    r"|in the (?:format|form):?)(?= )"
)
_NEXT = r"(?:(?:the |these )?(?:next|following|subsequent|last|remaining|first) |the |these )"
_LINES = r"(?:input |more |further )?(?:lines?|rows)"
_MANY = [
    rf"(?:in )?(?:each|every|{_NTH})(?: line| one)? (?:of|in|among"
    rf"|from) {_NEXT}?{{n:VALUE}} (?:following |next )?{_LINES}{_OWNER}",
    rf"(?:in |on )?{_NEXT}{{n:VALUE}} {_LINES}{_OWNER}",
    rf"(?:(?:this (?:line )?|it )(?:is )?(?=followed))?"
    rf"(?:there (?:are|follow|will be) |follows? |followed by |come |go )?{{n:VALUE}} (?:following )?{_LINES}",
]
_EACH = (
    rf"(?:in |on )?(?:(?:each|every|{_NTH})(?: (?:such |following |next )?(?:line|row|one))?"
    rf"(?: (?:of|among) (?:them|these|those|which|the following|the next|the)(?: lines| rows)?)?|line ⟨[a-z]⟩)"
)
_ONE = [
    rf"(?:in |on )?(?:the |a )?{_ORDINAL}(?: \(?and (?:the )?(?:only|last|single)\)?)?(?: input| test)? line{_OWNER}",
    rf"(?:(?:the description of )?(?:each|every|a|the) (?P<owner>{{CASE}}|query)"
    rf"|(?:the )?input(?: data| file)?|(?:the|this|that|a|one|a single) line"
    rf"|the (?:{_ORDINAL} )(?:one|of them)|the (?:first|second|third|next))"
    rf"(?: (?:consists of|contains|(?:begins|starts) with|is (?:given|described|represented) (?:by|in"
    rf"|on|as)) (?:a single|one|a|only one) line(?:,? (?:which|that))?)?",
]
_FRAMES = (
    r"(?:\b(?:each|every|a|the) (?:{CASE}|query|description)(?: of (?:the )?input(?: data)?)?"
    r"|^(?:the )?input) (?:consists of"
    r"|contains|is (?:described|given|represented) (?:by|in|on))"
    r" (?:exactly )?(?:a single|one|two|three|four|several|multiple|⟨[^⟩]*⟩) lines?(?=$|[:,] (?:the|in) )"
    r"|\b{CASE}(?: descriptions?)? follows?|descriptions? of (?:the )?(?:⟨\w⟩ )?{CASE}|(?:multiple|several) {CASE}"
)
_GOES_ON = r"then,?(?: follows?| go| there (?:is|are))?(?= {VALUE} (?:[a-z-]+ ){0,2}(?:integers|numbers)\b)"
COUNTS_CASES = (
    r"(?:number|amount|count) of (?:[a-z]+ )?{CASE}|⟨\w⟩ {CASE}|⟨\w⟩ (?:independent )?queries follow|^for each [a-z]+:$"
    r"|^each query (?:consists of|contains) (?:two|three|four) lines"
)


def from_prose(sentences: Sequence[Sentence], story: Sequence[Sentence], *, greedy: bool) -> Layout:
    """With `greedy`, a line holds every new name in its sentence, and not only those that come first."""
    reader = _Reader(sentences, story, greedy)
    for sentence in sentences:
        reader.read(sentence)
    reader.finish()
    if not reader.layout.variables:
        raise Unreadable
    return reader.layout


class _Reader:
    def __init__(self, sentences: Sequence[Sentence], story: Sequence[Sentence], greedy: bool) -> None:
        self.layout = Layout()
        self._sentences, self._story, self._greedy = sentences, story, greedy
        self._block: Repeat | None = None
        self._announced: tuple[str, Sentence] | None = None
        """How many lines are to follow, where a later sentence will say what is on them."""
        self._has_cases = any(compiled(COUNTS_CASES).search(each.text) for each in sentences[:4])

    @property
    def _body(self) -> list[Part]:
        return self._block.body if self._block else self.layout.parts

    def read(self, sentence: Sentence) -> None:
        text, left = sentence.text, ""
        announcement, clause = self._announcement(text), self._next_clause(text)
        if announcement and clause and announcement.end() < clause[0].start() and "each" in clause[0].groupdict():
            self._announced = bare(announcement["n"]), sentence
        while clause := self._next_clause(text):
            match, count = clause
            following = self._next_clause(text[match.end() :], inside=True)
            end = match.end() + following[0].start() if following else len(text)
            left += f"{text[: match.start()]} ¦ {self._line(sentence, match, count, text[match.end() : end])}"
            text = text[end:]
        if not left and (more := compiled(_GOES_ON).match(text)) and self._last_row(sentence):
            left, text = self._more(sentence, text[more.end() :]), ""
        if announcement := self._announcement(text):
            self._announced = bare(announcement["n"]), sentence
            text = f"{text[: announcement.start()]} — {text[announcement.end() :]}"
        if left or announcement:
            self.layout.told[sentence] = left + text

    def _last_row(self, sentence: Sentence) -> Row | None:
        """The line that was told last, if this sentence could go on with it."""
        rows = [part for part in walk(self.layout.parts) if isinstance(part, Row)]
        source = rows[-1].items[-1].source if rows and not self.layout.choices and not self._announced else None
        return rows[-1] if source and source.paragraph == sentence.paragraph else None

    def _more(self, sentence: Sentence, rest: str) -> str:
        row = self._last_row(sentence)
        if not row or (contents := contents_of(rest, self.layout, greedy=False)) is None:
            raise Unreadable
        for each in contents[0]:
            each.source = sentence
            each.subscripts = tuple(RUNNING if own == "i" else own for own in each.subscripts)
        row.items += enter(self.layout, contents[0], row.items[0].block)
        return f" ¦ {contents[1]}"

    def _announcement(self, text: str) -> re.Match[str] | None:
        if compiled(_FRAMES).search(text) and not re.search("next|following", text):
            return None
        for pattern in _MANY:
            if match := compiled(rf"(?<![\w⟩]){pattern}(?: follows?)?").search(text):
                return match
        return None

    def _next_clause(self, text: str, *, inside: bool = False) -> tuple[re.Match[str], str] | None:
        """The first words that say where a line stands, and how many such lines there are."""
        start = r"(?:(?<=[,;:] )|(?<=and )|(?<=then ))" if inside else r"(?<![\w⟩])"
        tail = rf"(?: follows?| goes)?(?:(?:[,:;]| —)?(?: where| and)? {_EACH})?"
        found = [compiled(f"{start}{pattern}{tail}{_HOLDS}").search(text) for pattern in _MANY]
        if not inside:
            found.append(compiled(f"{start}(?P<each>{_EACH}){_HOLDS}").search(text))
        found += [compiled(f"{start}{pattern}{_HOLDS}").search(text) for pattern in _ONE]
        if not inside and not any(found):
            found += [compiled(rf"^(?:then,? )?{pattern},?(?= )").search(text) for pattern in (*_MANY, _ONE[0])]
            if self._announced:
                found.append(
                    compiled(f"(?P<each>^.{{0,60}}?)(?:{_DESCRIBED}|{_HOLDS})(?= (?:{{VALUE}}|an? |int))").search(text)
                )
        for match in sorted(filter(None, found), key=lambda each: each.start()):
            rest = text[match.end() :]
            if compiled(r" (?:{VALUE}|a single|several|multiple|a) (?:{CASE}|lines?\b)").match(rest):
                continue
            if re.search(r"⟩ ?-? ?th [a-z]+ (?:\([^()]*\) )?(?:in |of )?$", text[: match.start()]):
                continue  # It tells of one value in the line.
            if not contents_of(rest, self.layout, self._greedy, probing=True):
                continue
            count = match.groupdict().get("n")
            if "each" in match.groupdict():
                return match, self._announced[0] if self._announced else self._last_count()
            return match, bare(count) if count else ""
        return None

    def _last_count(self) -> str:
        """For "each line contains", where no sentence said how many there are."""
        lines = compiled(r"(?:consists? of|contains) {n:VALUE} lines")
        for sentence in self._sentences:
            if match := lines.search(sentence.text):
                return bare(match["n"])
        return next((each.base for each in reversed(self.layout.variables) if not each.size), "1")

    def _line(self, sentence: Sentence, match: re.Match[str], count: str, rest: str) -> str:
        owner = match.groupdict().get("owner") or ""
        is_of_each = bool(re.match("each|every", owner) or (owner and re.match("each|every", match[0])))
        if self._restates(match):
            return self._renamed(sentence, rest)
        if self._opens_cases(owner, is_of_each, count):
            self._block = Repeat(self.layout.variables[0].name, holds_cases=True)
            self.layout.parts.append(self._block)
            count = "" if count == self.layout.variables[0].base else count
            self._announced = None
        elif self._announced and not count:
            if re.search("first line|each query", match[0]) and is_of_each:
                count = self._announced[0]
            else:
                self.finish()
        self._announced = None
        if (contents := contents_of(rest, self.layout, self._greedy)) is None:
            raise Unreadable
        variables, left = contents
        for each in variables:
            each.source = sentence
        if len(variables) == 1 and count in ("", "1"):
            self._count_unless_told(variables[0], rest)
        if count in ("", "1"):
            self._body.append(Row(enter(self.layout, variables, self._block)))
        elif (
            count.isdigit()
            and ("each" not in match[0] or variables[0].is_text)
            and len(variables) == int(count) > 1
            and not any(each.subscripts == ("i",) for each in variables)
        ):
            self._body.extend(Row(enter(self.layout, [each], self._block)) for each in variables)
        else:
            repeat = Repeat(count_of(self.layout, count))
            self._fill(repeat, variables, sentence)
            self._body.append(repeat)
        return left

    def _count_unless_told(self, variable: Variable, words: str) -> None:
        """Plural words with no count mean as many as the one number so far, if the samples bear that out."""
        singles = [each for each in self.layout.variables if each.block is self._block and not each.size]
        is_plural = re.match(
            r" (?!an? [a-z ]*integer\b|one )(?:[a-z-]+ ){0,4}(?:integers|numbers|elements|sequence|array)\b", words
        )
        if is_plural and len(singles) == 1 and not variable.count and not variable.is_text and not singles[0].is_text:
            variable.count, variable.subscripts = singles[0].base, (RUNNING,)

    def _restates(self, match: re.Match[str]) -> bool:
        """As "the i-th line contains x and y" does after "the next n lines contain two integers each"."""
        last = self._body[-1] if self._body else None
        return "each" in match.groupdict() and not self._announced and isinstance(last, Repeat) and not last.holds_cases

    def _renamed(self, sentence: Sentence, rest: str) -> str:
        repeat = self._body[-1]
        assert isinstance(repeat, Repeat)
        earlier = [each for each in self.layout.variables if each.block is repeat]
        if any(each.is_text or (each.source and "⟦" in each.source.text) for each in earlier):
            return f" — {rest}"
        self.layout.variables = [each for each in self.layout.variables if each.block is not repeat]
        if (contents := contents_of(rest, self.layout, self._greedy)) is None:
            raise Unreadable
        if len(earlier) == len(contents[0]) == 1:
            earlier[0].base, earlier[0].subscripts = contents[0][0].base, contents[0][0].subscripts
            earlier[0].source = sentence
            repeat.body = [Row([self.layout.add(earlier[0], repeat)])]
        else:
            self._fill(repeat, contents[0], sentence)
        return contents[1]

    def _opens_cases(self, owner: str, is_of_each: bool, count: str) -> bool:
        if self._block or len(self.layout.variables) != 1 or self.layout.variables[0].is_text:
            return False
        return (
            self._has_cases
            or (bool(owner) and not count and not re.search("input|file|data|test", owner))
            or (is_of_each and not count)
        )

    def _fill(self, repeat: Repeat, variables: list[Variable], sentence: Sentence) -> None:
        for each in variables:
            each.source = sentence
            each.subscripts = tuple(RUNNING if own in ("i", "j", "k") else own for own in each.subscripts)
        repeat.body = [Row(enter(self.layout, variables, repeat))]

    def finish(self) -> None:
        """Lines that were announced, and never described, may be queries of several kinds."""
        if self._announced is None:
            return
        (count, sentence), self._announced = self._announced, None
        if self._block and count == self._block.count:
            return
        repeat = Repeat(count_of(self.layout, count))
        later = self._sentences[self._sentences.index(sentence) :]
        try:
            repeat.body.append(choice_in(self.layout, later, repeat))
        except Unreadable:
            if self._greedy:  # Then they may be bare words, which is for the samples to bear out.
                self._fill(repeat, [Variable("word", is_text=True)], sentence)
            else:
                repeat.body.append(choice_in(self.layout, self._story, repeat))
        self._body.append(repeat)
