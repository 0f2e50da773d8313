"""What one sentence says about the input, and whether that is all that it says.

Phrases and formulas take their words out of the sentence. It is *understood* if each of them gave rules, and what is
left is filler, or describes a value without any word that could narrow it.
"""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace

from harness.statements.document.sentences import Sentence
from harness.statements.layout.shape import Layout, Unreadable, Variable
from harness.statements.meaning.graphs import Graph
from harness.statements.meaning.properties import ORDINALS, Properties
from harness.statements.meaning.relations import either_of, is_quantifier, rules_of
from harness.statements.meaning.subjects import TAKEN, lacking_bounds, subject_of, variables_in
from harness.statements.meaning.things import Things
from harness.statements.notation import NAME, Names, name_of
from harness.statements.patterns import FILLER, HARMLESS, PHRASES, REWORDINGS, bare, compiled, sign

_CALL = re.compile(r"(\w+)\((.*)\)")
_PREMISE = r"^(?:if|when) {p:RELATION},? (?:then )?(?=⟦)|(?<=⟧),? (?:if|when|whenever) {q:RELATION}$"
_INDEX_CONDITION = r"\b(?:if|when|whenever) ⟦(?:i!=j|1<=i<j<=\w)⟧|\b(?:integers? )?⟨[ij](?:,j)?⟩ such that(?= ⟦1<=[ij])"
_BUT = (
    r"⟦|(?<!not )guarante|\bbut\b|however|only|exactly(?! the same)|at most|assum|\bno (?!particular)"
    r"|\b(?:is|are) (?:pairwise )?distinct"
)
_NOTATION = (
    r"\(?(?:here,? |where )?(?:⟨[|⌈⌊][^⟩]*⟩(?:, | and )?)+ (?:denotes?|represents?|means?|is|are) the "
    r"(?:length|absolute|size|number|smallest|largest|greatest)[^()⟦]*\)?"
)
_EITHER = r"(?:either )?(?<!or ){a:RELATION},? or {b:RELATION}(?!,? (?:or|and|if)\b)"
_RESTATED = r"(?<=§)[ ,.]*\(?(?:i\. ?e\.|that is|in other words).*"
_GLOSS = r"(?<=§) \((?!and|but|also|where|for)(?:(?!guarante)[^()§])*\)"
_RESTATES = r"§[ ,.]*(?:\(?(?:i\. ?e\.|that is|in other words)|\(⟦Σ)"
_COUNTING = re.compile(r"¦.*(?:—|:|\bis|\bdenoting) +(?:the )?(?:length|size)s? of [^,;:()§]*$")
"""Up to here, a single value is being described, and not what it measures."""
_MERE_FRAME = (
    r"^[a-z ]*consists? of(?= +[¦—])|consisting of ⟨\|\w\|⟩|exactly one query"
    r"|\bwhere ⟨\|\w\|⟩ [a-z ]+length(?: of (?:the |string )*⟨\w⟩)?"
)
_EQUATION = re.compile(r"⟦[^<>=!⟧]*=[^<>=!⟧]{1,4}⟧")
_NUMBERING = (
    r"(?:numbered|indexed|labell?ed|enumerated|for (?:each|all"
    r"|every) ⟨[ij]⟩)(?: [a-z]+){0,3} from ⟨\d⟩(?: to ⟨[^⟩]*⟩)?|⟨1⟩-(?:based|indexed)"
)


@dataclass
class Facts:
    sentence: Sentence
    rules: list[str] = field(default_factory=list)
    is_understood: bool = True
    promises: bool = False
    """It promises something of a graph."""
    suspected: list[str] = field(default_factory=list)
    """Rules that it may or may not mean. If the samples refute them all, it does not."""
    needed: list[str] = field(default_factory=list)
    """It means one of these, so it is understood only if a formula says which."""


class SentenceReader:
    def __init__(
        self, layout: Layout, graph: Graph, things: Things, order: list[Sentence], constraints: list[Sentence]
    ) -> None:
        self._layout, self._graph, self._things = layout, graph, things
        self._constraints = set(constraints)
        """These are there to restrict, so none is taken for a mere explanation."""
        self._places = {sentence: place for place, sentence in enumerate(order)}

    def read(self, sentence: Sentence) -> Facts:
        facts, text = Facts(sentence), self._layout.told.get(sentence, sentence.text)
        is_told = sentence in self._layout.told
        is_plain = not is_told and not re.search(
            r"guarante|at (?:least|most)(?!.*-bit)|distinct(?! integers from)", text
        )
        if is_plain and any(compiled(pattern).fullmatch(text) for pattern in HARMLESS):
            return facts
        nearest = self._nearest_first(sentence)
        branch = ""
        if qualifier := sign("branch").search(text):
            word = qualifier["x"] or qualifier["y"]
            branch, text = ORDINALS.get(word) or word.strip("⟨⟩"), text.replace(qualifier[0], "")
            facts.is_understood = bool(self._layout.choices)
        elif kind := self._kind_in(text):
            branch, text = kind[1], text[kind.end() :]
        elif nearest and nearest[0].source:
            branch = nearest[0].branch if nearest[0].source.paragraph == sentence.paragraph else ""
        names = Names([*nearest, *self._layout.selectors], branch)
        names.note_indices(" ".join(re.findall("[⟨⟦]([^⟩⟧]*)", text)))
        text = compiled(_INDEX_CONDITION).sub("", text)
        for aside in re.findall(r" ?\(⟦[^⟧]*⟧\)", text):
            text = text.replace(aside, "") if is_quantifier(aside, names) and "_" not in aside else text
        text = re.sub(_NOTATION, "", text)
        text = re.sub(r"^(?:note,? )?(?:that )?it is possible that ⟦[^⟧]*⟧", "it is possible that", text)
        if not is_told and sign("permissive").search(text) and not re.search(_BUT, text):
            return facts
        if len(sign("gloss").findall(text)) > 1 and re.search(r"\b(?:either|or|and)\b", text):
            text = sign("gloss").sub(r"\1", text)
        is_legend = sentence not in self._constraints and _is_legend(text)
        text = self._take_phrases(_EQUATION.sub(_unless_a_rule, text) if is_legend else text, names, facts)
        if TAKEN in text:  # A phrase may have stood between another and its subject.
            text = self._take_phrases(text, names, facts)
        if is_legend:
            text = _as_legend(text, names)
        text = self._take_formulas(self._reworded(text), names, facts)
        if is_told and not any(each.size or each.is_text for each in nearest if each.source is sentence):
            text = sign("merely_of_one_value").sub("", text)
        if not is_told:
            text = re.sub(_GLOSS, "", text)
        if TAKEN in text:
            text = re.sub(r"(?<![⟨\w])[a-z]+\b(?![⟩_])", lambda word: word[0] * (word[0] not in self._things), text)
        explains = sentence not in self._constraints and sign("explaining").search(sentence.text)
        if not _is_harmless(text, bool(is_told or is_legend or explains)):
            facts.is_understood = False
        return facts

    def _kind_in(self, text: str) -> re.Match[str] | None:
        """As "if t = 1" is, where t begins alternatives."""
        for each in self._layout.selectors:
            if match := re.match(rf"(?:if|when) ⟦{re.escape(each.base)}(?:_\{{[ij]\}})?=(\d)⟧", text):
                return match
        return None

    def _reworded(self, text: str) -> str:
        """With words such as "the length of s is even" as formulas."""
        strings = [each.base for each in self._layout.variables if each.is_text]
        for pattern, formula in REWORDINGS:
            formula = formula.replace("STRING", strings[0] if len(strings) == 1 else "?")
            text = compiled(pattern).sub(lambda match: _filled(formula, match), text)  # noqa: B023
        return text

    def _nearest_first(self, sentence: Sentence) -> list[Variable]:
        here = self._places.get(sentence, len(self._places))
        if not any(each.source for each in self._layout.variables):
            return list(self._layout.variables)

        def distance(variable: Variable) -> tuple[bool, int]:
            there = self._places.get(variable.source, here) if variable.source else 0
            return there > here, abs(here - there)

        return sorted(self._layout.variables, key=distance)

    def _take_phrases(self, text: str, names: Names, facts: Facts) -> str:
        for pattern, meaning in PHRASES:
            position = 0
            while match := compiled(pattern).search(text, position):
                position, promised = match.end(), len(self._graph.promises)
                is_hedged = sign("conditional").search(_words(text[: match.start()].rpartition(TAKEN)[2]))
                try:
                    if is_hedged or (_COUNTING.search(text[: match.start() + 10]) and "{it}" in meaning):
                        raise Unreadable
                    about, nouns = list[Variable](), ""
                    if "{it}" in meaning:
                        about, nouns = self._subject(match, meaning, names)
                    rules = self._phrase(match, re.sub("^(perhaps|one of) ", "", meaning), about, names)
                except Unreadable:
                    continue
                {"perhaps": facts.suspected, "one": facts.needed}.get(meaning.partition(" ")[0], facts.rules).extend(
                    rules
                )
                facts.promises |= meaning.startswith(("tree", "graph")) or len(self._graph.promises) > promised
                kept = match.groupdict().get("v") or ""
                head = f"{text[: match.start()].removesuffix(nouns)}{kept} {TAKEN}"
                text, position = head + text[match.end() :], len(head)
        return text

    def _subject(self, match: re.Match[str], meaning: str, names: Names) -> tuple[list[Variable], str]:
        try:
            return subject_of(match, self._layout, names, self._things)
        except Unreadable:
            if not re.match(r"\S*<=|among|magnitude|positive|length|spelt|letters", meaning):
                raise
            of_strings = meaning.startswith(("length", "spelt", "letters"))
            return lacking_bounds(match, names, list(self._places), of_strings=of_strings)

    def _phrase(self, match: re.Match[str], meaning: str, about: list[Variable], names: Names) -> list[str]:
        captured = {key: bare(value or "") for key, value in match.groupdict().items()}
        captured |= {key: value or "" for key, value in match.groupdict().items() if key in "xzw"}
        rules = []
        for part in filter(None, meaning.split(" & ")):
            if (call := _CALL.fullmatch(part)) and "<" not in part.replace(";<", ""):
                arguments = [each.format(**captured, it="") for each in call[2].split(";")]
                subject = about
                if re.match(r"\{[abz]\}", call[2]):
                    subject = variables_in(arguments[0], names)
                if call[2].startswith(("{it}", "{a}", "{b}", "{z}")) or not call[2]:
                    del arguments[0]
                rules += Properties(self._layout, names, self._graph, self._things).rules(call[1], subject, arguments)
            elif "{it}" in part:
                if not about or any(each.is_text for each in about):
                    raise Unreadable
                numbers = {
                    key: names.expression(value) if value else "" for key, value in captured.items() if key != "v"
                }
                rules.append(part.replace("<=", " <= ").format(**numbers, it=", ".join(each.name for each in about)))
            else:
                rules += rules_of(part.format(**captured), names, self._layout.has_cases)
        return rules

    def _take_formulas(self, text: str, names: Names, facts: Facts) -> str:
        unless = ""
        if either := compiled(_EITHER).search(text):
            with suppress(Unreadable):
                facts.rules += either_of(either["a"][1:-1], either["b"][1:-1], names)
                text = text.replace(either[0], TAKEN)
        if premise := compiled(_PREMISE).search(text):
            condition = (premise["p"] or premise["q"])[1:-1]
            try:
                if not is_quantifier(condition, names):
                    unless = f"not ({' and '.join(rules_of(condition, names, False))}) or "
                text = text.replace(premise[0], " ")
            except Unreadable:
                facts.is_understood = False
        is_hedged = sign("conditional").search(_words(text))
        for match in re.finditer("⟦([^⟧]*)⟧", text):
            outside = _words(text[: match.start()])
            is_aside = outside.count("(") > outside.count(")") and not sign("conditional").search(
                outside + _words(text[match.end() :]).partition(")")[0]
            )
            try:
                if is_hedged and not is_aside:
                    raise Unreadable
                rules = self._in_each_branch(match[1], names)
                if unless and any(re.match("for |distinct|sorted", rule) for rule in rules):
                    raise Unreadable
                facts.rules += [unless + rule for rule in rules]
            except Unreadable:
                facts.is_understood &= bool(re.search(_RESTATES, text[: match.start() + 2]))
        return re.sub("⟦[^⟧]*⟧", TAKEN, text)

    def _in_each_branch(self, formula: str, names: Names) -> list[str]:
        """A bound on `x` holds for the x of every kind of query, unless the sentence is about one kind."""
        branches = [names.branch] if names.branch else list(dict.fromkeys(each.branch for each in names.variables))
        rules, is_read = [], False
        for branch in branches:
            try:
                rules += rules_of(formula, replace(names, branch=branch), self._layout.has_cases)
                is_read = True
            except Unreadable:
                continue
        if not is_read:
            raise Unreadable
        return rules


def _is_harmless(text: str, describes: bool) -> bool:
    if re.search("[⟦⟧]", text):  # A phrase took only a part of a formula.
        return False
    text = compiled(rf"{_NUMBERING}|{_RESTATED}|{_MERE_FRAME}").sub("", text)
    words = re.findall(r"[^\W\d]+(?:'[a-z]+)?|`", _words(text))
    if all(word in FILLER for word in words) and not _has_loose_terms(text):
        return "sorted" not in words or TAKEN in text
    if re.search(r"§\W{0,4}`", text):  # These literals may narrow the alphabet that a phrase gave.
        return False
    text = sign("merely_counting").sub("", re.sub(r"⟨[^⟩\d][^⟩]*⟩", "⟨⟩", text))
    return describes and not sign("restricting").search(text)


def _filled(formula: str, match: re.Match[str]) -> str:
    return formula.format(**{key: bare(value or "") or value or "" for key, value in match.groupdict().items()})


def _unless_a_rule(equation: re.Match[str]) -> str:
    """A legend explains one value of one name. Any other equation, and one among the bounds in brackets, is a rule."""
    before, after = _words(equation.string[: equation.start()]), _words(equation.string[equation.end() :])
    aside = before.rpartition("(")[2] + after.partition(")")[0]
    is_among_bounds = before.count("(") > before.count(")") and not sign("legend").search(aside)
    is_one_value = name_of(equation[0][1:].partition("=")[0]) is not None
    return "⟨⟩" if is_one_value and not is_among_bounds else equation[0]


def _as_legend(text: str, names: Names) -> str:
    """Without the values that it explains. If it names nothing else of the input, it may also say what is not so."""
    text = sign("explained_value").sub(lambda value: value[0] if value["z"] else " ", text)
    conclusion = text.partition(",")[2] if text.startswith(("if", "otherwise")) else text.partition("⟩")[2]
    if not any(names.matches(name) for name in map(name_of, re.findall("⟨([^⟩]*)⟩", conclusion)) if name):
        text = re.sub(r"\b(?:(?:has|is) no|desires no|(?:does|do|is|was|will|can) ?not|[a-z]+n't)\b", "", text)
    return text


def _is_legend(text: str) -> bool:
    """As "if x = 0, the lamp is off" is, but not "if x = 0, then y = 1"."""
    has_value = "`" in text or _EQUATION.search(text) or sign("explained_value").search(text)
    goes_on = text.startswith(("otherwise", "in the other case"))
    concludes = re.search("if ⟦[^⟧]*⟧,? (?:then )?⟦|⟧,? (?:if|when) ⟦|guarante", text)
    return bool((has_value or goes_on) and not concludes and sign("legend").search(_words(text)))


def _words(text: str) -> str:
    return re.sub("⟨[^⟩]*⟩|⟦[^⟧]*⟧", " ", text)


def _has_loose_terms(text: str) -> bool:
    """A number or an expression that no phrase took, as in "n is 5" or "n/k is an integer"."""
    for term in re.findall("⟨([^⟩]*)⟩", text):
        if NAME.sub("", term).strip(" ,.()"):
            return True
    return bool(re.search(r"⟩ (?:is|are|has) (?:an? |the |in )?⟨", text))
