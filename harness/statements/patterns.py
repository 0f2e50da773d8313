"""The shorthand in which the phrase tables are written: regular expressions with named pieces."""

import re
from functools import cache

from harness.statements.notation import NUMBER_WORDS

_TERM = r"⟨[^⟩]*⟩"
_WORD_NUMBER = rf"\b(?:{'|'.join(NUMBER_WORDS)})\b"
_JOIN = r"(?:, and |, or |, ?| and | or | )"
_PIECES = {
    "VALUE": rf"(?:{_TERM}|{_WORD_NUMBER})",
    "NAMES": rf"⟨[A-Za-z(|][^⟩]*⟩(?:(?:, and |, ?| and | ?)(?:⟨[A-Za-z(|.,][^⟩]*⟩|\.\.\.)){{0,20}}",
    "LITERALS": rf"(?:`[^`]+`|⟨-?\d+⟩)(?:{_JOIN}(?:`[^`]+`|⟨-?\d+⟩)){{0,30}}",
    "RELATION": r"⟦[^⟧]*⟧",
    "AT_MOST": r"(?:(?:does|do|will|should|must|can)(?: ?not|n't) exceeds?|won't exceed|never exceeds?|not exceeding"
    r"|(?:is |are |will be )?(?:at most|(?:no|not) (?:more|greater|larger|bigger|longer) than|less than or equal to"
    r"|up to))",
    "AT_LEAST": r"(?:is |are |will be )?(?:at least|(?:no|not) (?:less|smaller|fewer) than|greater than or equal to)",
    "CASE": r"(?:test ?cases?|test sets?|tests?|cases?|sets? of (?:input|test) data|input data sets?|data ?sets?"
    r"|scenarios?|input sets?)",
    "ALL_CASES": r"(?:(?:over|for|across|in|among|on|of|from) (?:all |the |all the |all of the )(?:⟨\w⟩ )?{CASE}"
    r"(?: (?:in|of|within) (?:a|the|one|each)(?: single)? (?:input|test)(?: file)?)?|over {CASE}|(?:over|for|in|across) all (?:the )?queries|in total"
    r"|(?:in|for|within) (?:a|the|one|each)(?: single)? (?:input|test)(?: file)?(?! ?case))",
    "DISTINCT": r"(?:pairwise |mutually )?(?:distinct|different|unique)(?! from (?!each|one an))"
    r"(?: from (?:each other|one another))?",
    "LETTERS": r"(?:(?:(?:lower|upper)[- ]?case|small|capital|big|large|english|latin|and|or) ){1,5}"
    r"(?:letters?|characters?|alphabets?)(?: (?:of|from) the (?:english|latin) alphabet)?",
    "ALPHABET": r"(?:(?:the |an? )?(?:(?:two |three |four )?(?:kinds of )?(?:{LETTERS}|characters?|letters?|symbols?|digits?)[:,]? )?"
    r"(?:{RANGE}|{LITERALS})|(?:an? )?(?:{LETTERS}|(?:decimal )?digits?\b)(?: \((?:{RANGE}|`\w(?:-|\.\.)\w`)\))?|zero(?:e?s)? and ones?)",
    "RANGE": r"(?:from |between )?(?:`\w`|⟨\d⟩)(?: to | through | ?- ?| — )(?:`\w`|⟨\d⟩)|between `\w` and `\w`",
    "EDGES": r"(?:(?:directed|undirected|bidirectional|direct|given|existing|two-way|one-way) )?"
    r"(?:edges?|roads?|railroads?|railways?|bridges?|streets?|corridors?|tunnels?|passages?|highways?|links?|flights?)",
    "ANY": r"(?:any|every|each|all)",
    "TRAVEL": r"(?:,? (?:by|using|along|via|moving|through|with|traversing|traveling|travelling|following|only|the|some|these|number|of|one|or|more)\b| {EDGES}){0,9}",
}
_PIECE = re.compile(r"\{(?:([a-z]):)?([A-Z_]+)\}")


def _expanded(pattern: str) -> str:
    def piece(match: re.Match[str]) -> str:
        inside = _expanded(_PIECES[match[2]])
        return f"(?P<{match[1]}>{inside})" if match[1] else f"(?:{inside})"

    return _PIECE.sub(piece, pattern)


@cache
def compiled(pattern: str) -> re.Pattern[str]:
    """`{VALUE}` stands for a piece, and `{a:VALUE}` captures it as `a`."""
    return re.compile(_expanded(pattern))


def bare(marked: str) -> str:
    """The terms in some words as one formula, with commas between them."""
    if marked in NUMBER_WORDS:
        return str(NUMBER_WORDS.index(marked))
    pieces = re.findall(r"⟨([^⟩]*)⟩|(`[^`]*`|\.\.\.)", marked)
    joined = ",".join(term.strip(", ") or other for term, other in pieces)
    return re.sub(r",? ?\.\.\.[ ,]*", ",...,", re.sub(r"(?<=\}) (?=[A-Za-z])", ",", joined))
