"""What statements say, as tables. `patterns.py` explains the shorthand.

A *phrase* is a pattern and what it means: formulas, or calls of the functions in `properties.py`, parted by `&`. In
those, `{a}` is what the pattern captured, and `{it}` is what the sentence is about. Earlier phrases take their words first.
"""

_SUM = r"(?:the )?(?:total )?sums? of (?:all )?(?:the )?(?:values? (?:of )?)?"
_LENGTHS = r"(?:the )?(?:sum of (?:the |all )?lengths|total length|sum of (?:the )?string lengths) ?"
_STRINGS = r"(?:of )?(?:all )?(?:the )?(?:given |input )?(?:strings?|words)? ?(?:{v:NAMES} )?"
_LENGTH = r"(?:(?:of|with|has|have|having) (?:an? |the same |equal )?)?(?:length|size)(?: of)?"
_LENGTH_IS = r"(?:the |its |whose |their )?lengths?(?: of (?:the |each |this |all )?(?:given |input )?(?:strings?|words?|lines?)? ?(?:{v:NAMES})?)? ?"
_MADE_OF = (
    r"(?:consist(?:s|ing)?(?: only| solely| entirely)? of|(?:composed|made|comprised)(?: up| only)? of"
    r"|contain(?:s|ing)? only|only contains?|(?<=string )of|(?<=strings )of)(?: only)?"
)
_CHARACTERS = r"(?:characters?|letters?|symbols?)"
_SPAN = r"(?:between {a:VALUE} and {b:VALUE}|(?:in the range )?from {c:VALUE} (?:to|through) {d:VALUE})"
_INCLUSIVE = r"(?:,? \(?(?:both )?inclusive(?:ly)?\)?)?"
_EXCLUDED = r"(?:self[- ]?loops?|loops?|(?:multiple|parallel|duplicate|double|repeated|multi)[- ]?(?:edges?|roads))"
_NONE = r"(?:no|(?:does|do)(?: not|n't) (?:contain|have)(?: any)?|without|neither)"
_THINGS = r"(?:points|pairs|cells|coordinates|positions|segments|locations|numbers|integers|values|elements|strings|words)"

PHRASES = [
    # Sums
    (rf"{_SUM}{{a:VALUE}},? and {_SUM}{{b:VALUE}} (?:{{ALL_CASES}} )?(?:each |both )?{{AT_MOST}} {{c:VALUE}}", "total({a})<={c} & total({b})<={c}"),
    (rf"{_SUM}{{a:VALUE}} {{ALL_CASES}},? and {_SUM}{{b:VALUE}} {{ALL_CASES}},? (?:each |both )?{{AT_MOST}} {{c:VALUE}}", "total({a})<={c} & total({b})<={c}"),
    (rf"{_SUM}{{a:VALUE}} and {{b:VALUE}} (?:{{ALL_CASES}} )?(?:each |both )?{{AT_MOST}} {{c:VALUE}}", "total({a})<={c} & total({b})<={c}"),
    (rf"{_LENGTHS}{_STRINGS}(?:{{ALL_CASES}},? )?{{AT_MOST}} {{b:VALUE}}(?: {{ALL_CASES}})?", "total_length({it};{b})"),
    (rf"{_SUM}{{a:VALUE}},? (?:{{ALL_CASES}},? )?{{AT_MOST}} {{b:VALUE}}(?: {{ALL_CASES}})?", "total({a})<={b}"),
    (rf"{_SUM}{{a:VALUE}} (?:{{ALL_CASES}} )?is less than {{b:VALUE}}", "total({a})<{b}"),
    (r"{ALL_CASES}(?=,? (?:it is guaranteed that )?§)", ""),
    # Strings
    (rf"{_MADE_OF} (?:exactly )?{{n:VALUE}} (?={{LETTERS}}|{_CHARACTERS}|digits){{x:ALPHABET}}", "length({it};={n}) & spelt({it};{x})"),
    (rf"(?:{_MADE_OF}|of|with|contains?|has) (?:exactly )?{{n:VALUE}} {_CHARACTERS}", "length({it};={n})"),
    (rf"(?:{_MADE_OF}|contains?|with) {{AT_MOST}} {{n:VALUE}} (?:{{x:LETTERS}}|{_CHARACTERS})", "length({it};<={n}) & spelt({it};{x})"),
    (rf"(?:{_LENGTH}|{_LENGTH_IS}(?:is|are|will be)) {_SPAN}(?: {_CHARACTERS})?{_INCLUSIVE}", "length({it};>={a}{c}) & length({it};<={b}{d})"),
    (rf"(?:{_LENGTH} |{_LENGTH_IS}){{AT_LEAST}} {{a:VALUE}}(?: {_CHARACTERS})? and {{AT_MOST}} {{b:VALUE}}", "length({it};>={a}) & length({it};<={b})"),
    (rf"(?:{_LENGTH} |{_LENGTH_IS}){{AT_MOST}} {{b:VALUE}}(?: {_CHARACTERS})?", "length({it};<={b})"),
    (rf"(?:{_LENGTH} |{_LENGTH_IS}){{AT_LEAST}} {{a:VALUE}}(?: {_CHARACTERS})?", "length({it};>={a})"),
    (rf"(?:{_LENGTH}|{_LENGTH_IS}(?:is|are|equals))(?: exactly| equal to)? {{n:VALUE}}", "length({it};={n})"),
    (rf"(?:{_MADE_OF}|(?:where |and )?(?:each|every|all) (?:{_CHARACTERS}|of which|of them)(?: (?:of|in) (?:the string|{{v:NAMES}}|which))? (?:is|are|being)(?: either)?(?: an?)?) (?P<x>{{ALPHABET}}(?:(?:, and |, or |, | and | or ){{ALPHABET}}){{0,4}})(?: only)?", "spelt({it};{x})"),
    (r"(?:is an? |are )?{x:LETTERS}", "letters({it};{x})"),
    (r"(?<=characters) +(?:— )?{x:LITERALS}", "spelt({it};{x})"),
    (r"\bbinary(?= strings?)", "spelt({it};`0` `1`)"),
    (r"\bnon-?empty\b|\bnot empty\b", "length({it};>=1)"),
    # Numbers
    (rf"(?:is|are|will be)(?: an| all)?(?: integers?)? {_SPAN}{_INCLUSIVE}", "{a}{c}<={it}<={b}{d}"),
    (rf"(?:(?<=integers)|(?<=integer)|(?<=numbers)) +(?:— )?{_SPAN}{_INCLUSIVE}", "{a}{c}<={it}<={b}{d}"),
    (r"{v:NAMES} {AT_MOST} {b:VALUE}(?! [a-z])", "{it}<={b}"),
    (r"{v:NAMES} {AT_LEAST} {a:VALUE}(?! [a-z])", "{a}<={it}"),
    (r"(?:is|are)(?: either| each| one of)?:? (?P<x>{LITERALS})(?=$|[,;)])", "among({it};{x})"),
    (r"(?:is|are) (?:an? )?(?:multiples? of|divisible by) {a:VALUE}", "multiple({it};{a})"),
    (r"{a:VALUE} (?:is a divisor of|divides) {b:VALUE}", "multiple({b};{a})"),
    (r"(?:(?:is|are)(?: an| always)? |(?<=⟩) +)even\b", "multiple({it};2)"),
    (r"(?:(?:is|are)(?: an| always)? |(?<=⟩) +)odd\b", "odd({it})"),
    (r"(?:(?:is|are)(?: an?)? |(?<=⟩) +)primes?\b", "prime({it})"),
    (r"(?:(?:is|are)(?: an?)? |(?<=⟩) +)(?:positive|natural)\b", "positive({it};1)"),
    (r"(?:(?:is|are)(?: an?)? |(?<=⟩) +)non-? ?negative\b", "positive({it};0)"),
    (r"(?:given )?(?:with|has|have|to) (?:at most|no more than|up to) {n:VALUE} (?:digits after the decimal point|decimal places?)", "real({it};<= {n})"),
    (r"(?:given )?(?:with|has|have|to) (?:exactly )?{n:VALUE} (?:digits? after the decimal point|decimal places?)", "real({it};= {n})"),
    # Graphs
    (r"(?:forms?|is|are|make|describes?|represents?|constitutes?|defines?) an? (?:valid |correct |undirected |rooted |connected )*tree\b", "tree()"),
    (r"\b(?:edges?|description) (?:of|in) the tree\b|\btree edges?\b", "tree()"),
    (rf"{_NONE} {_EXCLUDED}(?: \([^()]*\))?,? (?:and|or|nor)(?: no)? {_EXCLUDED}", "graph(simple)"),
    (rf"{_NONE} (?:self[- ]?)?loops?", "graph(loopless)"),
    (rf"{_NONE} {_EXCLUDED}", "graph(simple)"),
    (r"(?:there is |there exists )?(?:at most|no more than) one (?:edge|road) (?:between|connecting) (?:any|each|every|a) (?:pair of|two) [a-z]+", "graph(simple)"),
    (r"(?<=graph )(?:is )?(?:an? )?(?:simple,? (?:and )?connected|connected,? (?:and )?simple)", "graph(simple) & graph(connected)"),
    (r"(?:(?<=graph )|(?<=⟨G⟩ ))is (?:an? )?simple", "graph(simple)"),
    (r"(?:(?<=graph )|(?<=⟨G⟩ )|(?<=§ and ))is (?:an? )?connected", "graph(connected)"),
    (r"(?:(?<=graph )|(?<=⟨G⟩ ))(?:is acyclic|(?:has no|does not contain(?: any)?) directed cycles?)", "graph(acyclic)"),
    (r"(?:it is possible to|one can|you can) (?:get|travel|reach|go|move) (?:from (?:any|each|every) [a-z]+ to (?:any|every) other(?: [a-z]+)?|between (?:any|every) (?:two|pair of) [a-z]+)(?: (?:by |using |along |via )+(?:the |some |these )?(?:roads|edges))?", "graph(connected)"),
    # Sequences
    (r"(?:is|are|forms?) a permutation of (?:the )?(?:integers |numbers )?(?:from )?(?P<x>⟨[^⟩]*⟩(?:(?: to | through |, ?|, \.\.\., )⟨[^⟩]*⟩){0,5})", "permutation({it};{x})"),
    (r"(?:(?:is|are|forms?) a |(?<=⟩) +(?:a |the )?|(?<=— )(?:the )?(?:elements of )?(?:the |a )?(?:given )?)permutation\b(?! of ⟨)", "permutation({it};)"),
    (r"(?:in )?strictly (?:increasing|ascending)(?: order)?|in (?:increasing|ascending) order", "order({it};<)"),
    (r"in non-?(?:decreasing|descending) order|(?:is|are) non-?decreasing", "order({it};<=)"),
    (r"in non-?(?:increasing|ascending) order|(?:is|are) non-?increasing", "order({it};>=)"),
    (r"(?:points|pairs|cells|⟨\([^⟩]*\)⟩)(?: {NAMES})?(?: in the input)? are (?:all )?{DISTINCT}", "distinct({it};tuples)"),
    (r"(?:is|are)(?: all)? {DISTINCT}", "distinct({it})"),
    (r"(?<=[⟩§]) +(?:(?:space.separated|positive|integer) )*{DISTINCT}", "distinct({it};line)"),
    (rf"no two (?:of the )?(?:given )?{_THINGS} (?:coincide|are (?:the same|equal))", "distinct({it};tuples)"),
    (r"(?:there is|there exists|contains?|has) at least one (?:query|operation|event) of (?:the )?(?:type )?(?P<x>{LITERALS}|first|second|third)(?: type| kind)?", "some({x})"),
    (r"there is at least one type[- ](?P<x>⟨\d⟩) query", "some({x})"),
    (r"(?:contains?|has|there is) at least one (?:character |letter )?(?P<x>`.`)", "occurs({it};{x};>=)"),
    (r"(?:contains?|has|there is) exactly one (?:character |letter )?(?P<x>`.`)", "occurs({it};{x};=)"),
    (r"(?P<x>{LITERALS}) (?:each )?(?:occurs?|appears?) exactly once(?: each)?", "occurs({it};{x};=)"),
]  # fmt: skip

BRANCH = (
    r"(?:for|in) (?:an? |each |every |all |the )?(?:(?:query|queries|operations?|events?) of (?:the )?(?:type[- ]?)?"
    r"(?P<x>⟨\d⟩|first|second|third)(?: type| kind)?|type[- ]?(?P<y>⟨\d⟩|\d) (?:query|queries|operations?))"
)
"""What follows holds only on one kind of line."""

FILLER = set(
    """a all also an and any are as be both case cases character characters each element elements every following for
    given graph guarantee guaranteed has have here holds hold in input inputs integer integers is it it's its line lines
    number numbers of satisfies satisfy satisfying sequence array string strings such test tests testcase that the them
    there these they this then value values where which with will additional additionally constraint constraints on note
    edges roads points pairs undirected word words you assume can may next finally after follow follows ensure
    moreover besides furthermore always data respectively sorted listed coordinates positions conditions condition""".split()  # noqa: SIM905
)
"""Words that add nothing to the phrases and formulas among which they stand."""

HARMLESS = [
    r"(?:the )?input(?: [a-z]+){0,3} (?:from|via|through|in) (?:the )?standard input(?: in the following (?:format|form))?:?",
    r"(?:[a-z, ]|⟨[^⟩]*⟩){0,90}(?:in|has) (?:the |one of the )(?:following |[a-z]+ )*(?:formats?|forms?|types|kinds)(?: below)?:?",
    r"[a-z, ]{0,60} as follows:?",
    r"(?:here,? |where )?⟨[A-Za-z ]{4,}_[^⟩]*⟩ (?:is|denotes|represents|means|describes|stands for) the ⟨\w⟩-th [a-z ,:]{0,90}",
    r"(?:each|every|the|one) (?:test|input|input file)(?: data)? (?:contains|consists of|has|includes) (?:multiple|several|one or more|many|⟨\w⟩)(?: independent)? (?:{CASE}|queries)",
    r"(?:there are (?:multiple|several) {CASE}|for each {CASE}[,:]?)",
    r"(?:then,? |next,? |after that,? )?(?:what follows is |it is followed by |this is followed by |follows? )?(?:the |a |their )?(?:descriptions?(?: of)? ?)?(?:the |each |these )?(?:⟨\w⟩ )?(?:{CASE})?(?: descriptions?)?(?: follows?| (?:is|are) given(?: below)?)?(?:, one per line)?:?",
    r"(?:the )?(?:next|following) lines (?:contain|describe) (?:the )?(?:descriptions? of )?(?:the )?(?:⟨\w⟩ )?{CASE}",
    r"(?:the description of )?(?:each|every|a) (?:{CASE}|query) (?:consists of|contains|takes|is (?:described|given|represented) (?:by|in|on)) (?:exactly )?(?:a single|several|multiple|{VALUE}) lines?:?",
    r".{0,80}(?:%lld|%i64d|⟨?64⟩?-bit|cin, cout|fast input|`cin`).{0,200}",
    r"(?:note,? (?:that )?)?there (?:is|are) no (?:additional )?(?:limits?|constraints?|bounds?|restrictions?) (?:on|to|for) .{0,80}",
    r"(?:all |the )*(?:numbers|integers|values)(?: (?:in|on) (?:the|a|each) lines?)? are separated by (?:a |single )*spaces?",
    r"对于 ?⟨(?!100)\d+ ?%?⟩ ?%? ?的.*",
    r"[^⟦]{0,12}(?:数据范围|数据规模)[^⟦]{0,12}",
]
"""Whole sentences that rule nothing out."""

PERMISSIVE = r"\b(?:(?:may|can|might|could)(?! ?not|'t| assume| be assumed| only)|not necessarily|(?:not|n't) (?:guaranteed|have to))\b"
"""A sentence that only allows more than a reader might expect."""

EXPLAINING = (
    r"\b(?:denot(?:es?|ing)|mean(?:s|ing)?|represent(?:s|ing)?|describ(?:es?|ing)|indicat(?:es?|ing)|stands? for"
    r"|correspond(?:s|ing)? to|(?:is|are) (?:numbered|indexed))\b|⟩ (?:is|are) the\b"
)
"""A sentence that says what a value stands for."""

RESTRICTING = (
    r"guarante|\bassum|\bdistinct|\bdifferent|\bunique|\bsorted|\b(?:in|de)creasing|\b(?:a|de)scending|permutation"
    r"|\bat (?:most|least)|\bexactly|exceed|\bno\b|\bnot\b|n't\b|\bnever|\bonly\b|\bmust\b|\balways|\beither\b|\bwithout"
    r"|\b(?:more|less|greater|smaller|larger|fewer) than|\bvalid\b|\bcorrect\b|\bconvex|clockwise|chronological|\bprime"
    r"|\beven\b|\bodd\b|divisible|multiple of|power of|\breal\b|decimal|leading zero|positive|negative|non-?zero|\bsimple"
    r"|\bforest|acyclic|\bif\b|otherwise|\bsuch that|\bsatisf|random|\bbetween ⟨\d|\bfrom ⟨\d|\bonce\b|palindrom|\bconsist"
    r"|\bregular\b|\bbalanced|\bsame (?!line)|\bup to\b|\bformat\b|\border(?:ed)? (?:of|by)|\[(?:formula|unclear)\]|`"
    r"|保证|不|互|排列|递[增减]|[升降]序|至[多少]|恰|唯一|实数|小数|连通|树|仅|只"
)
"""Among words that only describe a value, these may yet narrow it."""

CONDITIONAL = r"\b(?:if|when|unless|or|otherwise|exists?|some|at least|either|not|except|iff)\b|若|如果|或|存在"
"""Beside these, a formula may not hold as it stands."""

PROMISING = (
    r"guarante|\b(?:you (?:can|may)|we|please) assume|\bit is (?:known|assured|ensured)|\b(?:tests|inputs?) (?:are|is) (?:such|generated)"
    r"|under the constraints|保证|保証"
)
"""In the story or under Output, these mark a promise about the input."""

PROVEN = r"can (?:be )?(?:easily )?(?:shown?|proved?n?)|^under the constraints|under the (?:given )?constraints"

STORY_HINTS = {
    "distinct": r"\b(?:all|are|pairwise|⟩) (?:[a-z]+ ){0,3}?(?:distinct|unique|different)\b|\bno two\b|互不|两两不",
    "permutation": r"\b(?:given|has|have|got|is|there is) (?:an?|two|the) (?:[a-z]+ )?permutations?|排列",
    "sorted": r"\b(?:given|has|have) an? (?:sorted|(?:strictly |non-)?(?:in|de)creasing)",
    "tree": r"\btree\b|树",
    "connected": r"\bconnected(?:,? [a-z]+){0,3} graph|graph is connected|(?:from|between) (?:any|each|every) .{0,40}(?:any other|each other|every other|another)|连通",
    "simple": r"\bsimple(?:,? [a-z]+){0,3} graph|(?:no|without|not [a-z]+) (?:self-?)?(?:loops|multiple edges)|(?:at most|more than) one [a-z]+ (?:between|connect)|重边",
    "acyclic": r"\bacyclic|\bforest\b|\bdag\b|\bcactus|\bbipartite|no (?:directed )?cycles",
}  # fmt: skip
"""Stories state some guarantees in passing. Each is a doubt, unless the spec has a rule with that word."""
