"""Guarantees that stand in the story or under Output, and not with the input."""

import re
from collections.abc import Sequence
from itertools import takewhile

from harness.statements.document.chinese.translating import CHINESE
from harness.statements.document.sentences import Sentence
from harness.statements.layout.shape import Layout, Variable
from harness.statements.patterns import HINTS, compiled, sign

_GIVEN_GRAPH = r"(?:given|there is|we have|has|have|consider) an? ((?:[a-z-]+,? (?:and )?){0,4})(graph|tree)\b"
_GRAPH_WORDS = ("tree", "simple", "connected", "acyclic")
_OF_EDGES = ("connected", "simple", "acyclic", "!=", "degree")
_DEFINES = (
    r"considered|\bcalled|\bcall\b|if and only|for example|recall|dagger|^(?:a )?permutation"
    r"|^two .* different,? (?:if|when)|spanning|^the [^,]* of an? [^,]* is the|\bshould\b|\bmust\b"
    r"|\bchosen\b|^an? [a-z]+ is an? |^the [a-z ]+ (?:is"
    r"|are) different if"
)
_ASKS = (
    r"\b(?:find|print|output|determine|count|how many|number of|if|whether|called|is a sequence|choose|select|want)\b"
)
_WISHES = (
    r"\b(?:wants?|wanted|would like|so that|such (?:a way )?that|have to|has to|needs?|can|may|make|says|beautiful|good"
    r"|is an?|calculate|after|decided|will get)\b"
)
_UNREAL_IN_CHINESE = r"求|问|使得|如果|若|称|定义|希望|想|需要|能否|是否|多少|满足|选|当|例如|必须"
"""These ask, wish or define."""
_MERE_CAN = (
    r"\bcan(?:'t)? (?:$|be (?:$|no|represented|seen|described|viewed)|contain|have|get|go|travel|reach|drive|walk)"
    r"|\bthere is an?\b"
)
_MERE_SUCH = r"^(?:there (?:is|are)|(?:each|every) [a-z]+ has|you are given) .*(?:so|such (?:a way )?)\s?that"
"""These two describe what is, and are no wish."""
_LONGEST_CLAIM = 12
"""In words. Longer ones mostly bring in names, whose bounds come later."""
_LEAD_IN = (
    r"^(?:(?:also|here|conveniently|it so happens that|luckily"
    r"|fortunately|of course|moreover|besides|note that|assume that"
    r"|it is (?:also )?(?:known|given) that),? )+|(?<=⟧) holds$| always\b"
)
_ACTS = (
    r"operation|\bmoves?\b|\bsteps?\b|\bturns?\b|\blet\b|defin|\bsay\b|suppose|consider|condition|following|:$"
    r"|\bresult|\bsuch\b"
)
_TURNS_TO_THE_TASK = r"operation|\b(?:wants?|task|find|for example|following|conditions?)\b|:$"
_HEDGES = r"\b(?:if|iff|when|or|otherwise|possibl[ey]|not necessar[a-z]+|may|might|denote|define)\b"
_OF_A_SAMPLE = r"ample|test|case|picture|figure|image|first|answer|already"
_OF_THE_WHOLE = (
    r"^(?:(?:all|each|every|no|at least one|exactly one)(?: of)?(?: the)? (?:numbers?|elements?|integers?|⟨\w_[^⟩]*⟩)"
    r"|the number of"
    r"|the (?:given )?(?:array|string|sequence|numbers|elements|sum of all|(?:first|last) element)|its length|⟨\w⟩)"
)
_PROPERTY = (
    r"\b(?:is|are) (?:even|odd|sorted|divisible by|a multiple of|a palindrome|zero)\b"
    r"|in (?:[a-z-]+creasing|[a-z]+scending) order"
    r"|no duplicates|at most once|\b(?:appears|occurs) twice|not repeat|(?:equals|is) ⟨\d⟩$|starts with `"
    r"|\b(?:is|are) [a-z]+er than|more than once|\badd up to|reads the same|\bare (?:distinct|different)$"
)


def plain_claims(story: Sequence[Sentence]) -> list[Sentence]:
    """Those that state a fact before the story turns to what is done or asked, without their opening words."""
    claims = []
    for sentence in story:
        text = re.sub(_LEAD_IN, "", sentence.text)
        if re.search(f"{_ASKS}|{_WISHES}|{_DEFINES}|{_ACTS}", re.sub(_PROPERTY, "", text)):
            break
        if len(text.split()) <= _LONGEST_CLAIM and not re.search("you are given|numbered", text):
            claims.append(Sentence(text, sentence.quote))
    return claims


def opening_notes(notes: Sequence[Sentence]) -> list[Sentence]:
    """Those before the notes turn to the samples."""
    return list(takewhile(lambda each: not re.search(_OF_A_SAMPLE, each.text), notes))


def narrows_the_whole(claim: Sentence) -> bool:
    """As "all the numbers are even" does."""
    return bool(re.match(_OF_THE_WHOLE, claim.text) and re.search(_PROPERTY, claim.text))


def promising(story: Sequence[Sentence], others: Sequence[Sentence]) -> list[Sentence]:
    """In a story, "we know" and "you may assume" more often set the scene."""
    found = []
    for sentence in [*story, *others]:
        text = sentence.text + " guaranteed" * ("is guaranteed to " in sentence.quote)  # Its text has lost that word.
        if sign("promising").search(text) and not sign("proven").search(text):
            is_scene = sentence in story and not sign("about_the_data").search(sentence.text)
            found += [] if is_scene else [_from_its_guarantee(sentence)]
    return found


def _from_its_guarantee(sentence: Sentence) -> Sentence:
    """Of a sentence that tells the story and gives a guarantee in brackets, only that."""
    aside = re.search(r"\((it is guaranteed that [^()]*)\)$", sentence.text)
    return Sentence(aside[1], sentence.quote, sentence.paragraph) if aside else sentence


def graph_promises(story: Sequence[Sentence]) -> dict[str, Sentence]:
    """From words such as "you are given a simple connected graph"."""
    promises = {}
    for sentence in story:
        if match := re.search(_GIVEN_GRAPH, sentence.text):
            for word in () if re.search(r"\bif\b|called", sentence.text[: match.start()]) else _GRAPH_WORDS:
                if re.search(rf"\b{word}\b", match[0]):
                    promises[word] = sentence
            break
    return promises


def asides(story: Sequence[Sentence]) -> list[Sentence]:
    """The brackets in "you are given l and r (l < r)", each as a sentence of its own."""
    found = []
    for sentence in story:
        for aside in re.finditer(r"⟩ ?\((⟦[^⟧]*⟧)\)", sentence.text):
            before = sentence.text[: aside.start()]
            if "given" in before and not re.search(_ASKS, before):
                found.append(Sentence(aside[1], sentence.quote))
    return found


def stated_relations(story: Sequence[Sentence]) -> list[Sentence]:
    """The formulas that a story states, without the words around them, each as a sentence of its own."""
    found = []
    for sentence in story:
        if CHINESE.search(sentence.text) and not re.search(r"如果|若|当|使得|例如|否", sentence.quote):
            found += [Sentence(each, sentence.quote) for each in re.findall("⟦[^⟧]*_[^⟧]*⟧", sentence.text)]
    for sentence in takewhile(lambda each: not re.search(_TURNS_TO_THE_TASK, each.text), story):
        for formula in () if CHINESE.search(sentence.text) else re.finditer("⟦[^⟧]*⟧", sentence.text):
            before = sentence.text[: formula.start()]
            if not re.search(f"{_ASKS}|{_WISHES}", before) and not re.search(f"{_DEFINES}|{_HEDGES}", sentence.text):
                found.append(Sentence(formula[0], sentence.quote))
    return found


def givens(story: Sequence[Sentence]) -> list[Sentence]:
    return [each for each in story if re.match("(?:you are|you're) given ", each.text)]


def speaks_of_tree(sentences: Sequence[Sentence], end: Variable) -> bool:
    if end.source and compiled("{EDGES}|connect").search(end.source.text):
        return True
    hints = (HINTS["tree"], HINTS["connected"])
    return any(compiled(hint).search(each.text) for hint in hints for each in sentences)


def is_directed(sentences: Sequence[Sentence]) -> bool:
    """By the first word on the matter, since a story may go on to direct the edges."""
    for sentence in sentences:
        if word := re.search(r"(undirected|bidirection|two-way|无向)|directed|one-way|oriented|有向", sentence.text):
            return not word[1]
    return False


def hinting(
    story: Sequence[Sentence], rules: Sequence[str], layout: Layout, has_edges: bool
) -> list[tuple[str, Sentence]]:
    """The first sentence for each hint of a guarantee that no rule bears out."""
    spec, found = " ".join(rules), []
    if "tree(" in spec or "index(" in spec:
        spec += " tree connected simple acyclic"
    if "permutation(" in spec or "distinct(" in spec:
        spec += " distinct permutation"
    if "simple" in spec or re.search(r"\b[a-z]\w* < [a-z]", spec):
        spec += " !="
    if "!=" in " ".join(rules) and not any("两两不" in each.quote for each in story):
        spec += " distinct"
    spec += " apart" * ("for i_" in spec) + " count" * ("permutation" in spec)
    has_lists = any(each.size for each in layout.variables)
    for word in HINTS:
        could_apply = has_edges if word in _OF_EDGES else has_lists or word in ("%", "prime", "gcd", "shape")
        if word == "degree":  # A tree may be given by its parents.
            could_apply |= "tree" in spec
        if word == "apart":
            could_apply = sum(bool(each.size) and not each.is_text for each in layout.variables) > 1
        if word == "tree":
            has_parents = any(re.search("parent|ancestor|father", each.text) for each in story)
            could_apply = (has_parents and has_lists) or any(re.search(r"-\d$", each.size) for each in layout.variables)
        if word == "acyclic" and not any(re.search("edge|graph|road|path|图", each.text) for each in story):
            continue
        if word in spec or not could_apply:
            continue
        if sentence := next((each for each in story if _states(each, word)), None):
            found.append((word, sentence))
    return found


def _states(sentence: Sentence, word: str) -> bool:
    """Whether it has that hint as a fact, and not as a task, a wish or a definition."""
    text = sentence.text
    if CHINESE.search(text):  # Its words were only partly translated.
        hint = compiled(HINTS[word]).search(sentence.quote)
        clause = sentence.quote[: hint.start()].rpartition("\N{FULLWIDTH LEFT PARENTHESIS}")[2] if hint else ""
        return bool(hint and (hint[0] == "生成树" or not re.search(_UNREAL_IN_CHINESE, clause)))
    if not (hint := compiled(HINTS[word]).search(text)):
        return False
    before = re.sub(_MERE_SUCH, "", text[: hint.start()])
    if word in _OF_EDGES:
        before = re.sub(_MERE_CAN, "", before)
    return not (re.search(_ASKS, text[: hint.start() + 3]) or re.search(_WISHES, before) or re.search(_DEFINES, text))
