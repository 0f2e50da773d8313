"""Cutting paragraphs into sentences, in the form that the phrase tables match."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass

from harness.statements.document.chinese.translating import in_english, with_formulas
from harness.statements.document.tex import plain_formula

LONGEST_SENTENCE = 800
_MARKED = re.compile(r"`([^`]{1,200})`|\$([^$]{1,2000})\$|\\[(\[](.{1,500}?)\\[)\]]")
_QUOTED = re.compile(r"""(?<!\w)["'«“”\u2018]{1,2}(?:`([^`]{1,60})`|([^\s`"'$]{1,12}))["'»”\u2019]{1,2}(?!\w)""")
_BARE_LETTERS = re.compile(
    r"(?:(?<=either )|(?<=being )|(?<=letters )|(?<=characters ))[A-Z](?:(?:,|,? or|,? and) [A-Z]\b)+"
)
"""As in "each is either A, C, G or T"."""
_NUMBER = re.compile(
    r"(?:(?<![\w\ue000.-])|(?<=type-)|(?<=length-))-?\d+(?:,\d{3})*(?:\.\d+)?(?:\^\{?-?\d+\}?)?(?![\w\ue001])"
)
_END = re.compile(
    r"(?<!\be\.g\.)(?<!\bi\.e\.)(?<!\bi\. e\.)(?<!\.\.)(?<!Mr\.)(?<=[.!?])\s+(?=[A-Z\ue000])|(?<=。)"
    r"|(?<=[\N{FULLWIDTH SEMICOLON};])\s*(?=对于)|(?<=\s)(?=第[一二三四]行|接下来)"
)
_HELD = re.compile("\ue000([0-9]+)\ue001")
_SIGN = r"[<>=≤≦≥≧≠]|\\(?:le|ge|ne)q?\b"
_SEAM = re.compile(
    rf"(?<=\d) ?\$ ?\$(?=\d{{3}}\b)|(?:(?<=[<>=≤≦≥≧≠])|(?<=\\[lgn]eq)|(?<=\\[lgn]e)) ?\$ ?\$|\$ ?\$ ?(?={_SIGN})"
    rf"|(?<=[\w}}|)] )\$ ({_SIGN}) \$(?=[\w\\|(])"
)
"""Where one formula is written as several."""
_SEQUENCE = re.compile(r"([A-Za-z]) ?=\((\1_[^()<>=]*)\)")
_NAMES_THEN_BOUNDS = r"((?!min|max|gcd)[A-Za-z][^<>=()∈]*+)\((?=[^()]*[<>])((?:[^()]|\([^()]*+\))*+)\)"
_NAME_THEN_CHAIN = re.compile(r"([A-Za-z]),(-?\d+<.*[^.,;])[.,;]?")
_VARIANTS = [
    (r"\b(?:is|are) guaranteed to be\b", "is"),
    (r"\b(?:is|are) guaranteed to (?=[a-z])|\bwill (?=only|consist|contain|have)", ""),
    (r"\bwill be\b", "is"),
    (r"\bit's\b", "it is"),
    (r"\b(is|are)n't\b", r"\1 not"),
    (r"\bspace[- ]sep[a-z]+", "space-separated"),
    (r"\bcont(?:an|ians?|anis?)\b", "contains"),
    (r"\blength-(\S+) ((?:[a-z]+ )?(?:string|sequence))", r"\2 of length \1"),
    (r"\bin the (?=(?:strictly |non-)?[a-z]+ing order)", "in "),
    (r"\bpairwise-", "pairwise "),
    (r" ?\(?,? ?without (?:the )?quot[a-z]+(?: marks)?\)?| \(quotes (?:for|are) [a-z ]+\)", ""),
    (r"\. \(", " ("),
    (r"(?<=\ue001)['-]?s\b|\u200b| \(added [^()]*\)", ""),
    (r"\bgu[a-z]?ra?[a-z]{1,2}n?t[a-z]{1,4}d\b,?|^guaranteed(?=,? that)", "guaranteed"),
    (r"\blenght\b", "length"),
    (r"\b(?:the )?only one line\b(?= of| cont| cons)", "the only line"),
    (r"\bequal either to (\S+) or to\b", r"is either \1 or"),
    (r"\bwill not (?=contain|have)", "does not "),
    (r"\bonly (consists?|consisting) of\b", r"\1 only of"),
    (r"\bco-prime", "coprime"),
    (r"(?<=[\ue001)]):?th\b", "-th"),
    (r"(?<=exactly )two times", "twice"),
    (r" ?\((?:[a-z ]+, )?ascii(?:[- ]code)?:? \S+\)", ""),
    (r"\b(?:thereafter|after (?:that|this)),?(?= follows?| comes?)", "then"),
    (r"\b(consist(?:s|ing)? of|contains?|containing) (?=\S+\ue001 to \S+ [a-z ]*(?:letters|characters))", r"\1 from "),
    (r"\ban? (\S+case) (?:\(\S+\) )?or an? (\S+case) (?:\(\S+\) )?(?=[a-z ]*letter)", r"a \1 or \2 "),
    (r"^guaranteed that|^we guarantee that|\byou are guaranteed that", "it is guaranteed that"),
    (r"\bsum of (?:the )?(string|word) lengths", r"sum of lengths of \1s"),
    (r" \(as well as (the sum of \S+)\)", r" and \1"),
    (r"\bconsis[a-z]?ts\b", "consists"),
    (r"\b(less|more) that\b", r"\1 than"),
    (r"\bassume,", "assume"),
    (r"^we(?:'ll| will)? (?=assume that the|consider the)(?=.*(?:numbered|indexed))", ""),
    (r"\bin (?:the )?order of strict (in|de)creasing", r"in strictly \1creasing order"),
    (r"\bstrings' lengths", "lengths of the strings"),
    (r"(?<=\ue001) и (?=\ue000)", " and "),
    (r"^(?:then,? )?follow (\S+) [a-z ]{1,30} (?:in|of) the form(?:at)?:?", r"the next \1 lines contain"),
    (r"^there are (\S+ [a-z -]{1,40}) (?:in|on) each line$", r"each line contains \1"),
    (r"(?<=\ue001) ans (?=\ue000)", " and "),
    (r"\bover ?all\b|\bby all\b|\bacross all\b", "over all"),
    (r"\b(?:little|low-?case)(?= latin| english| letters)", "lowercase"),
    (r"\blower(?= (?:and|or) upper)", "lowercase"),
    (r"\b(?:a couple|a group) of (?=two|three|four|five|integers)", ""),
    (r"^(?:in|on) (the [a-z]+ line(?: of [a-z ]{0,20})?) (?=contains)", r"\1 "),
    (r"^(?:then|next|finally),? (?:a |one )(?:single )?line follows,?", "the next line"),
    (r"^the first and (?:the )?second lines?(?= contain)", "the next two lines"),
    (r"^the second and (?:the )?third lines?(?= contain)", "the next two lines"),
    (r"(?<=, and the )(second|third|next) line +— ", r"\1 line contains "),
    (r"\b(is|are) also guaranteed to be\b", r"\1"),
    (r"\band/or\b", "or"),
    (r"\bconsist(s|ing)? only from\b", r"consist\1 only of"),
    (r"\bconsisting (?=lower|upper)", "consisting of "),
    (r"(?<=case )alphabet (?=letters)", ""),
    (
        r"\b(only|single|first|second|next) (?:string(?= contains [^\ue000]{0,30}(?:integer|number|string))"
        r"|input data line)",
        r"\1 line",
    ),
    (r"^there (?:is|are) (?:only )?([a-z -]+) (?:in|on) (the (?:[a-z]+ line|input(?=:)))", r"\2 contains \1"),
    (
        r"^(?:then|next|finally),? (?:follows|comes|goes|is) (?:a |one |the )?(?:single )?line(?: that)?",
        "the next line",
    ),
    (r"(?<=[,)]) followed by (?:a|one) line", ", the next line"),
]
_NAMED_BY_BOUNDS = re.compile(
    r"\b((?:an?|one|single|two|three|four) (?:[a-z-]+ ){0,2}(?:integers?|numbers?)):? "
    r"(⟦(?:[^<>=⟧A-Za-z]+<=?)?((?![ij]<)[A-Za-z][\w{},]*)<[^⟧]*⟧)"
)
"""As in "an integer 1 <= n <= 9"."""
_RELATION = re.compile("[<>=∈≡]")


@dataclass(frozen=True, eq=False)
class Sentence:
    text: str
    """Its words are in lower case. A term stands as ⟨n⟩, a relation as ⟦n<=5⟧ and a literal as `YES`."""
    quote: str
    """As the user will recognise it."""
    paragraph: int = 0


def sentences_of(paragraph: str, number: int = 0) -> list[Sentence]:
    held: list[str] = []

    def hold(marked: str) -> str:
        held.append(marked)
        return f"\ue000{len(held) - 1}\ue001"

    def restored(text: str) -> str:
        return _HELD.sub(lambda match: held[int(match[1])], text)

    text = re.sub("[\ue000-\uf8ff]", "[unclear]", re.sub("[⟨⟩⟦⟧]", "?", paragraph))
    text = re.sub(r"(?:对于 ?)?\$?100 ?\$? ?\\?% ?\$? ?(?=的|数据)", "对于全部", text)
    text = with_formulas(text)
    text = _SEAM.sub(r" \1 ", re.sub(r"(\${2,3})([^$]{1,2000})\1(?!\$)", _undoubled, text))
    text = re.sub(r"(?<![\w$\\{])([ij])-?th\b|\$([ij]) ?\^ ?\{? ?(?:\\\w+\{th\}|th) ?\}? ?\$", r"$\1\2$-th", text)
    text = re.sub(r"`(?:(['\"])([^`'\"]+)\1|([^`]*))`", lambda match: f"`{match[2] or match[3]}`", text)
    text = _QUOTED.sub(lambda match: f"`{match[1] or match[2]}`", text)
    text = _MARKED.sub(lambda match: _held_piece(match, hold), text)
    text = _BARE_LETTERS.sub(lambda run: re.sub("[A-Z]", lambda letter: hold(f"`{letter[0]}`"), run[0]), text)
    text = _NUMBER.sub(lambda match: hold(f"⟨{plain_formula(match[0])}⟩"), text)
    sentences = []
    for piece in _END.split(text):
        quote = re.sub("[⟨⟩⟦⟧]", "", restored(piece)).strip()
        words = in_english(unicodedata.normalize("NFKC", piece), restored, hold).lower().replace("\u2019", "'")
        words = re.sub(r"(?<!\w)-{1,3} |-{2,3}|[\u2013—]", " — ", words)
        for variant, usual in _VARIANTS:
            words = re.sub(variant, usual, words)
        words = re.sub(r" (?=[,;:)])|(?<=\() ", "", " ".join(words.split())).strip(" .。—")
        if words:
            is_readable = len(quote) <= LONGEST_SENTENCE
            sentences.append(
                Sentence(_joined(restored(words)) if is_readable else "[unclear] guaranteed", quote, number)
            )
    return sentences


def _joined(text: str) -> str:
    """With each piece of a formula where the phrases expect it."""
    text = re.sub(r"(?<=[⟩⟧]) ?⟨([+*])⟩ ?(?=[⟨⟦])", r" \1 ", text)
    text = re.sub(r"\{⟨([^⟩]*)⟩\}", r"⟨⦃\1⦄⟩", text)
    text = re.sub(r"⟧ ?([+*]) ?⟨([^⟩]*)⟩", r"\1\2⟧", re.sub(r"⟨([^⟩]*)⟩ ?([+*]) ?⟦", r"⟦\1\2", text))
    text = re.sub(r"=⟧ ?(`[^`]+`)", r"=\1⟧", text)
    text = re.sub(r"\((⟨[^⟩]*⟩(?:, ⟨[^⟩]*⟩){2,9})\)", lambda run: f"⟨({re.sub('[⟨⟩]|(?<=,) ', '', run[1])})⟩", text)
    return _NAMED_BY_BOUNDS.sub(r"\1 ⟨\3⟩ (\2)", text)


def _undoubled(match: re.Match[str]) -> str:
    """Codeforces has three dollars on each side. Two may also be the end of one formula and the start of the next."""
    is_between = match.string[: match.start()].count("$") % 2
    return match[0] if is_between else f"${match[2]}$"


def _held_piece(match: re.Match[str], hold: Callable[[str], str]) -> str:
    if match[1]:
        inside = _MARKED.sub(lambda inner: plain_formula(inner[2] or inner[3] or ""), match[1])
        return hold(f"`{inside.strip() or inside}`")
    formula = plain_formula((match[2] or match[3]).strip())
    if re.fullmatch(r"-?\d(?:,-?\d)+", formula):
        return ", ".join(hold(f"⟨{digit}⟩") for digit in formula.split(","))
    if sequence := _SEQUENCE.fullmatch(formula):
        formula = sequence[2]
    if re.fullmatch(f"(?:{_NAMES_THEN_BOUNDS}[, ]*)+", formula):
        pairs = re.findall(_NAMES_THEN_BOUNDS, formula)
        return ", ".join(f"{hold(f'⟨{names.strip()}⟩')} ({hold(f'⟦{bounds}⟧')})" for names, bounds in pairs)
    if (both := _NAME_THEN_CHAIN.fullmatch(formula)) and both[1] in both[2]:
        return f"{hold(f'⟨{both[1]}⟩')} ({hold(f'⟦{both[2]}⟧')})"
    # Authors often leave the sentence's own brackets and stops inside a formula.
    core = formula.rstrip(",;") if formula.endswith("...") else formula.rstrip(".,;")
    before, after = "", formula[len(core) :]
    is_relation = bool(_RELATION.search(re.sub(r"_\{[^{}]*\}", "", core)))
    if is_relation:
        surplus = core.count("(") - core.count(")")
        is_wrapped = not surplus and re.fullmatch(r"\((?:[^()]|\([^()]*\))*\)", core)
        if core.startswith("(") and (surplus > 0 or is_wrapped):
            before, core = "(", core[1:].strip()
        if surplus > 0 and not before and not re.search(r"[<>=][^(]*$", core[core.rindex("(") :]):
            core += ")" * surplus  # The sentence's bracket was taken to close the formula's too.
        if core.endswith(")") and (surplus < 0 or is_wrapped):
            core, after = core[:-1].strip(), ")" + after
    if re.fullmatch("`[^`]*`", core):
        return hold(core) + after
    return before + hold(f"⟦{core}⟧" if is_relation else f"⟨{core}⟩") + after if core else after
