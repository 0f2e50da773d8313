"""What one sentence says about the input, and whether that is all that it says.

Phrases and formulas take their words out of the sentence. It is *understood* if each of them gave rules, and what is
left is filler, or describes a value without any word that could narrow it.
"""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

from harness.statements.document.sentences import Sentence
from harness.statements.document.statement import Statement
from harness.statements.evidence import Seen
from harness.statements.layout.shape import Layout, Unreadable, Variable
from harness.statements.meaning.elsewhere import is_directed
from harness.statements.meaning.existence import counting_rule
from harness.statements.meaning.glossary import Glossary
from harness.statements.meaning.graphs import Graph
from harness.statements.meaning.leftovers import is_harmless, words_of
from harness.statements.meaning.properties import ORDINALS, Properties
from harness.statements.meaning.relations import either_of, is_quantifier, off_diagonal, rules_of
from harness.statements.meaning.subjects import TAKEN, lacking_bounds, subject_of, variables_in
from harness.statements.meaning.things import counted_things
from harness.statements.meaning.topics.clause import Clause
from harness.statements.meaning.topics.reading import take_topics
from harness.statements.notation import NAME, Names, name_of
from harness.statements.patterns import HARMLESS, PHRASES, REWORDINGS, bare, compiled, cue, sign

_CALL = re.compile(r"(\w+)\((.*)\)")
_PREMISE = r"^(?:if|when) {p:RELATION},? (?:then )?(?=⟦)|(?<=⟧),? (?:if|when|whenever) {q:RELATION}$"
_INDEX_CONDITION = r"\b(?:if|when|whenever) ⟦(?:i!=j|1<=i<j<=\w)⟧|\b(?:integers? )?⟨[ij](?:,j)?⟩ such that(?= ⟦1<=[ij])"
_BUT = (
    r"⟦|(?<!not )guarante|\bbut\b|however|\bnone\b|\bnever\b|\bneither\b|only|exactly(?! the same)|at most|assum"
    r"|(?<!might be )(?<!may be )(?<!can be )(?<!may contain )\bno (?!particular)"
    r"|\bfirst ⟨\w⟩ (?:[a-z]+ )*letters"
    r"|forbidden|prohibited|\b(?:and|while) (?:they|their|its|has|is|are|forms?)\b(?! (?:not nec|may|might|can))"
    r"|\b(?:is|are) (?:pairwise )?distinct|\band (?:the [a-z]+|it|all [a-z ]+) (?:is|are) (?!not nec)"
)
_NOTATION = (
    r"\(?(?:here,? |where )?(?:⟨[|⌈⌊][^⟩]*⟩(?:, | and )?)+ (?:denotes?|represents?|means?|is|are) the "
    r"(?:length|absolute|size|number|smallest|largest|greatest)[^()⟦]*\)?"
)
_EITHER = r"(?:either )?(?<!or ){a:RELATION},? or {b:RELATION}(?!,? (?:or|and|if)\b)"
_GLOSS = r"(?<=§) +\((?!and|but|also|where|for)(?:(?!guarante)[^()§])*\)"
_RESTATES = r"§[ ,.]*(?:\(?(?:i\. ?e\.|that is|in other words)|\(⟦Σ)"
_IN_WORDS = (
    r"(?:^| and |;)(?P<words>(?:(?! and )[^;¦⟦])+?[ ,(]+(?:i\. ?e\.|that is|in other words|formally),? "
    r"|(?:it is guaranteed that )?(?:the )?(?:total )?sum [^;¦⟦]+?(?= \(⟦Σ)) ?\(?{a:RELATION}"
)
_QUANTIFIER = r"\bfor {ANY}(?: (?!there|is\b|are\b|has|have|exist|if\b|or\b)[a-z]+| ⟨[^⟩]*⟩,?){1,7}"
_COUNTING = re.compile(r"¦.*(?:—|:|\bis|\bdenoting) +(?:the )?(?:length|size)s? of [^,;:()§]*$")
"""Up to here, a single value is being described, and not what it measures."""
_EQUATION = re.compile(r"⟦[^<>=!⟧]*=[^<>=!⟧]{1,4}⟧")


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
    def __init__(self, layout: Layout, seen: Seen, order: list[Sentence], statement: Statement) -> None:
        story = statement.sections["story"]
        self.graph = Graph(layout, is_directed([*story, *order]))
        self.things = counted_things(layout, order, story)
        self.glossary = Glossary(layout, self.things, order, story)
        self._layout, self._seen = layout, seen
        self._constraints = {*statement.sections["constraints"], *_listed_guarantees(order, layout)}
        """These are there to restrict, so none is taken for a mere explanation."""
        self._people = set(re.findall(r"(?<=[a-z,] )[A-Z][a-z]{2,}", " ".join(each.quote for each in story)))
        self._places = {sentence: place for place, sentence in enumerate(order)}

    def read(self, sentence: Sentence) -> Facts:
        facts, is_told = Facts(sentence), sentence in self._layout.told
        text = self._layout.told.get(sentence, sentence.text)
        if not is_told and _rules_nothing_out(text):
            return facts
        text, names = self._names_in(text, facts)
        with suppress(Unreadable):
            return Facts(sentence, [counting_rule(text, names)])
        facts.is_understood &= not re.search("if ⟦i!=j⟧.*otherwise", text)  # The diagonal has values of its own.
        text = self._without_what_formulas_restate(_without_notation(text, names), names)
        text = _without_glosses(text if is_told else _without_concessions(text))
        is_legend = sentence not in self._constraints and _is_legend(text)
        may_explain = sentence not in self._constraints and not re.search("(?<!not )guarante", text)

        text = _EQUATION.sub(_unless_a_rule, text) if is_legend else text
        text = self._take_phrases(self._take_topics(text, names, facts), names, facts)
        if TAKEN in text:  # A phrase may have stood between another and its subject.
            text = self._take_phrases(text, names, facts)
        text = _as_legend(text, names) if is_legend else text
        if may_explain:
            text = re.sub("⟦[^⟧]*⟧", lambda match: "⟨⟩" if _only_explains(match, names) else match[0], text)
        text = self._take_formulas(self._reworded(self._take_primes(text, facts)), names, facts)
        if re.search(r"⟦i(?:!=|<)j⟧|<=i<j<=|_\{i,?i\}=0", sentence.text):
            facts.rules = [each for rule in facts.rules for each in off_diagonal(rule, names)]

        describes = is_told or is_legend or (may_explain and self._explains(sentence))
        is_conditional = may_explain and bool(re.match(r"(?:but )?(?:if|otherwise)\b", sentence.text))
        facts.is_understood &= is_harmless(self._trimmed(text, sentence), describes, is_conditional=is_conditional)
        return facts

    def _names_in(self, text: str, facts: Facts) -> tuple[str, Names]:
        """Where it speaks of one kind of query, the names are that kind's, and the words that say so are taken out."""
        nearest, branch = self._nearest_first(facts.sentence), ""
        if qualifier := sign("branch").search(text):
            word = qualifier["x"] or qualifier["y"]
            branch, text = ORDINALS.get(word) or word.strip("⟨⟩"), text.replace(qualifier[0], "")
            facts.is_understood = bool(self._layout.choices)
        elif kind := self._kind_in(text):
            branch, text = kind[1], text[kind.end() :]
        elif nearest and nearest[0].source:
            branch = nearest[0].branch if nearest[0].source.paragraph == facts.sentence.paragraph else ""
        return text, Names([*nearest, *self._layout.selectors], branch)

    def _explains(self, sentence: Sentence) -> bool:
        is_about_someone = sentence.quote.partition(" ")[0] in self._people
        return bool(
            is_about_someone or sign("explaining").search(sentence.text) or not sign("claiming").search(sentence.text)
        )

    def _trimmed(self, text: str, sentence: Sentence) -> str:
        """Without the words that only say what the rules were about."""
        own = [each for each in self._layout.variables if each.source is sentence]
        if sentence not in self._layout.told:
            text = re.sub(_GLOSS, "", text)
        elif not any(each.size or (each.is_text and each.is_long) for each in own):
            text = sign("merely_of_one_value").sub("", text)
        if TAKEN in text:
            text = re.sub(r"(?<![⟨\w])[a-z]+\b(?![⟩_])", lambda word: word[0] * (word[0] not in self.things), text)
        return text

    def _take_primes(self, text: str, facts: Facts) -> str:
        """As in "n and p, the size and a prime"."""
        for each in self._layout.variables:
            if each.source is facts.sentence and not each.is_text and self.glossary.names(each, ["prime"]):
                facts.rules.append(f"prime({each.name})")
                text = text.replace("prime", "", 1)
        return text

    def _without_what_formulas_restate(self, text: str, names: Names) -> str:
        for match in compiled(_IN_WORDS).finditer(text):
            with suppress(Unreadable):
                if self._in_each_branch(match["a"][1:-1], names):
                    text = text.replace(match["words"], " ")
        return text

    def _take_topics(self, text: str, names: Names, facts: Facts) -> str:
        if people := "|".join(sorted(self._people)).lower():
            text = re.sub(rf" (?:in|of) (?:the )?(?!english|latin)(?:{people})(?: (?:{people}))?\b(?!')", "", text)
        text, rules = take_topics(text, partial(Clause, self._properties(names), self.glossary))
        facts.rules += rules
        facts.promises |= (
            TAKEN in text
            and bool(self.graph.promises)
            and (not rules or bool(cue("graph").search(facts.sentence.text)))
        )
        return text

    def _properties(self, names: Names) -> Properties:
        return Properties(self._layout, names, self.graph, self.things, self._seen)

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
                position, promised = match.end(), len(self.graph.promises)
                is_hedged = sign("conditional").search(words_of(text[: match.start()].rpartition(TAKEN)[2]))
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
                is_of_edges = meaning.startswith(("tree", "graph")) or (meaning.startswith("unrepeated") and not rules)
                facts.promises |= is_of_edges or len(self.graph.promises) > promised
                kept = match.groupdict().get("v") or ""
                head = f"{text[: match.start()].removesuffix(nouns)}{kept} {TAKEN}"
                text, position = head + text[match.end() :], len(head)
        return text

    def _subject(self, match: re.Match[str], meaning: str, names: Names) -> tuple[list[Variable], str]:
        try:
            return subject_of(match, self._layout, names, self.things)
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
                if call[2].startswith(("{it}", "{a}", "{b}", "{z}", ";")) or not call[2]:
                    del arguments[0]
                rules += self._properties(names).rules(call[1], subject, arguments)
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
        if "⟦" in text and TAKEN not in text:  # A rule holds for every value, and so for whichever are meant.
            text = compiled(_QUANTIFIER).sub("", text)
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
        is_hedged = sign("conditional").search(words_of(text))
        for match in re.finditer("⟦([^⟧]*)⟧", text):
            outside = words_of(text[: match.start()])
            # The bounds beside a name hold whatever else its description says.
            near = outside.rpartition("(")[2] if facts.sentence in self._layout.told else outside
            near += words_of(text[match.end() :]).partition(")")[0]
            is_aside = outside.count("(") > outside.count(")") and not sign("conditional").search(near)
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


def _listed_guarantees(sentences: list[Sentence], layout: Layout) -> list[Sentence]:
    """The items after "it is guaranteed that:"."""
    listed, is_open = [], False
    for sentence in sentences:
        is_open &= sentence not in layout.told
        listed += [sentence] * is_open
        is_open |= bool(re.search("(?:guarante|constraint|condition|propert)[^⟦]*:$", sentence.text))
    return listed


def _rules_nothing_out(text: str) -> bool:
    if sign("theorem").search(text):
        return True
    claim = re.sub("^it is guaranteed that (?=.* integers?$)", "", text)
    if re.search(r"guarante|at (?:least|most)(?!.*-bit)|distinct(?! integers from)", claim):
        return False
    return any(compiled(pattern).fullmatch(claim) for pattern in HARMLESS)


def _without_notation(text: str, names: Names) -> str:
    """Without what only says how subscripts run, or what a sign means."""
    names.note_indices(" ".join(re.findall("[⟨⟦]([^⟩⟧]*)", text)))
    text = re.sub(r"(?<=exceed )`(\d+)`", r"⟨\1⟩", compiled(_INDEX_CONDITION).sub("", text))
    for aside in re.findall(r" ?\(⟦[^⟧]*⟧\)", text):
        text = text.replace(aside, "") if is_quantifier(aside, names) and "_" not in aside else text
    text = compiled("{ALL_CASES}").sub("", text) if re.search("⟦Σ[^_]", text) else text
    return re.sub(_NOTATION, "", text)


def _without_glosses(text: str) -> str:
    """As "`.` or `#`" is of "`.` for a road or `#` for a wall"."""
    is_list = len(sign("gloss").findall(text)) > 1 and re.search(r"\b(?:either|or|and)\b", text)
    return sign("gloss").sub(r"\1", text) if is_list else text


def _without_concessions(text: str) -> str:
    """Of "there are no loops, but edges may repeat", only the first half restricts."""
    text = re.sub(r"(?<=it is possible that )(?:⟦[^⟧]*⟧|[^,;⟦]*)|(?<=not guaranteed that )[^;⟦]*", "", text)
    if sign("permissive").search(text) and not re.search(_BUT, text):
        return ""
    halves = re.split(r",? \(?(?:but|however,?|though|although) |(?<= order) and ", text)
    kept = [half for half in halves if not sign("permissive").search(half) or re.search(_BUT, half)]
    return text if len(kept) == len(halves) else ", ".join(kept)


def _only_explains(formula: re.Match[str], names: Names) -> bool:
    """It defines something that the input does not hold, or is the condition in an explanation."""
    before, after = formula.string[: formula.start()], formula.string[formula.end() :]
    mentioned = [name for name in map(name_of, (each[0] for each in NAME.finditer(formula[0]))) if name]
    foreign = [name for name in mentioned if not names.matches(name) and name.base not in ("min", "max")]
    if (defined := re.match(r"⟦([^<>=!]*)=[^<>=]*$", formula[0])) and name_of(defined[1]) in foreign:
        return not any(each.length_name == defined[1] for each in names.variables) and "|" not in formula[0]
    if foreign and re.search(r"(?:for which|such that|with|where) $", before) and "(" not in words_of(before)[-12:]:
        return bool(re.fullmatch(r"⟦[^<]+<=?[ijk]<=?[^<]+⟧", formula[0]))
    is_condition = re.search(r"\b(?:if|when) $", before) or re.match(r",? (?:means|denotes|indicates)", after)
    return bool(
        is_condition and not re.search(r"(?<!if )(?<!when )⟦", after) and not re.search("⟧,? (?:if|when) $", before)
    )


def _filled(formula: str, match: re.Match[str]) -> str:
    return formula.format(**{key: bare(value or "") or value or "" for key, value in match.groupdict().items()})


def _unless_a_rule(equation: re.Match[str]) -> str:
    """A legend explains one value of one name. Any other equation, and one among the bounds in brackets, is a rule."""
    before, after = words_of(equation.string[: equation.start()]), words_of(equation.string[equation.end() :])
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
    return bool((has_value or goes_on) and not concludes and sign("legend").search(words_of(text)))
