"""What statements say, as tables. `patterns.py` explains the shorthand.

A *phrase* is a pattern and what it means: formulas, or calls of the functions in `properties.py`, parted by `&`. In
those, `{a}` is what the pattern captured, and `{it}` is what the sentence is about. Earlier phrases take their words first.
"""

_SUM = r"(?:the )?(?:total )?sums? of (?:all )?(?:the )?(?:values? (?:of )?)?"
_LENGTHS = r"(?:the )?(?:(?:total )?sum of (?:the |all )?lengths?|total length|sum of (?:the )?string lengths) ?"
_STRINGS = r"(?:of )?(?:all )?(?:the )?(?:given |input )?(?:strings?|words)? ?(?:{v:NAMES} )?"
_LENGTH = r"(?:(?:of|with|has|have|having) (?:an? |the same |equal )?)?(?:lengths?|size)(?: of)?"
_LENGTH_IS = r"(?:the |its |whose |their )?lengths?(?: of (?:the |each |this |all )?(?:given |input )?(?:strings?|words?|lines?)? ?(?:{v:NAMES})?)? ?"
_MADE_OF = (
    r"(?:consist(?:s|ing)?(?: only| solely| entirely)? of|(?:composed|made|comprised)(?: up| only)? of"
    r"|contain(?:s|ing)? only|only contains?|(?<=string )of|(?<=strings )of)(?: only)?"
)
_CHARACTERS = r"(?:characters?|letters?|symbols?)"
_SPAN = r"(?:between {a:VALUE} (?:and|to) {b:VALUE}|(?:in (?:the )?range )?from {c:VALUE} (?:to|through) {d:VALUE})"
_INCLUSIVE = r"(?:,? \(?(?:both )?inclusive(?:ly)?\)?)?"
_EXCLUDED = r"(?:self[- ]?loops?|loops?|(?:multiple|parallel|duplicated?|double|repeated|multi)[- ]?(?:edges?|roads))(?: in (?:the|this) graph)?"
_NONE = r"(?:no|(?:does|do)(?: not|n't) (?:contain|have)(?: any)?|without|neither|are not any)"
_THINGS = r"(?:points|pairs|cells|coordinates|positions|segments|locations|numbers|integers|values|elements|strings|words)"

PHRASES = [
    # Sums
    (rf"{_SUM}{{a:VALUE}},? and {_SUM}{{b:VALUE}} (?:{{ALL_CASES}} )?(?:each |both )?{{AT_MOST}} {{c:VALUE}}", "total({a})<={c} & total({b})<={c}"),
    (rf"{_SUM}{{a:VALUE}} {{ALL_CASES}},? and {_SUM}{{b:VALUE}} {{ALL_CASES}},? (?:each |both )?{{AT_MOST}} {{c:VALUE}}", "total({a})<={c} & total({b})<={c}"),
    (rf"{_SUM}{{a:VALUE}} and {{b:VALUE}} (?:{{ALL_CASES}} )?(?:each |both )?{{AT_MOST}} {{c:VALUE}}", "total({a})<={c} & total({b})<={c}"),
    (rf"{_LENGTHS}{_STRINGS}(?:{{ALL_CASES}},? )?{{AT_MOST}} {{b:VALUE}}(?: {{ALL_CASES}})?", "total_length({it};{b})"),
    (rf"(?:{_SUM}|(?=⟨Σ)){{a:VALUE}}(?: values)?,? (?:{{ALL_CASES}},? )?{{AT_MOST}} {{b:VALUE}}(?: {{ALL_CASES}})?", "total({a})<={b}"),
    (rf"{_SUM}{{a:VALUE}} (?:{{ALL_CASES}} )?is less than {{b:VALUE}}", "total({a})<{b}"),
    (rf"{_SUM}(?:all )?{{a:VALUE}} (?:equals|is)(?: equal to| exactly)? {{b:VALUE}}", "sum({a})={b}"),
    (r"{ALL_CASES}(?=,? *(?:it is guaranteed that *)?§)", ""),
    # Strings
    (r"{v:NAMES}(?= (?:is|are) (?:an? |all |both )?(?:[a-z-]+ ){0,3}strings?\b)", "text({it})"),
    (r"(?P<x>(?:lower|upper)case(?: english| latin)? strings?)", "spelt({it};{x})"),
    (rf"{_MADE_OF} (?:exactly )?{{n:VALUE}} (?={{LETTERS}}|{_CHARACTERS}|digits){{x:ALPHABET}}", "length({it};={n}) & spelt({it};{x})"),
    (rf"(?:{_MADE_OF}|of|with|contains?|has) (?:exactly )?{{n:VALUE}} {_CHARACTERS}", "length({it};={n})"),
    (rf"(?:{_MADE_OF}|contains?|with) (?:{{AT_LEAST}} {{a:VALUE}} and {{AT_MOST}}|(?:from|between) {{c:VALUE}} (?:to|and)) {{b:VALUE}} (?:{{x:ALPHABET}}|{_CHARACTERS}){_INCLUSIVE}", "length({it};>={a}{c}) & length({it};<={b}) & spelt({it};{x})"),
    (rf"(?:{_MADE_OF}|contains?|with) {{AT_MOST}} {{n:VALUE}} (?:{{x:LETTERS}}|{_CHARACTERS})", "length({it};<={n}) & spelt({it};{x})"),
    (rf"(?:{_LENGTH}|{_LENGTH_IS}(?:is|are|will be)) {_SPAN}(?: {_CHARACTERS})?{_INCLUSIVE}", "length({it};>={a}{c}) & length({it};<={b}{d})"),
    (rf"(?:{_LENGTH} |{_LENGTH_IS}){{AT_LEAST}} {{a:VALUE}}(?: {_CHARACTERS})? and {{AT_MOST}} {{b:VALUE}}", "length({it};>={a}) & length({it};<={b})"),
    (rf"(?:{_LENGTH} |{_LENGTH_IS}){{AT_MOST}} {{b:VALUE}}(?: {_CHARACTERS})?", "length({it};<={b})"),
    (rf"(?:{_LENGTH} |{_LENGTH_IS}){{AT_LEAST}} {{a:VALUE}}(?: {_CHARACTERS})?", "length({it};>={a})"),
    (rf"(?:{_LENGTH}|{_LENGTH_IS}(?:is|are|equals))(?: exactly| equal to)? {{n:VALUE}}", "length({it};={n})"),
    (rf"(?:{_MADE_OF}|(?:where |and )?(?:each|every|all) (?:of (?:these|the) )?(?:{_CHARACTERS}|of which|of them)(?: (?:of|in) (?:the string|{{v:NAMES}}|which))? (?:is|are|being)(?: either| one of)?|(?:does|do)(?: not|n't) contain (?:any )?(?:other characters than|characters other than)) (?P<x>{{ALPHABET}}(?:(?:, and |, or |, | and | or ){{ALPHABET}}){{0,4}})(?: only)?{_INCLUSIVE}", "spelt({it};{x})"),
    (r"is (?P<x>{LITERALS},? or an? {LETTERS})", "spelt({it};{x})"),
    (r"(?:is an? |are )?{x:LETTERS}", "letters({it};{x})"),
    (r"(?<=characters) +(?:— )?{x:LITERALS}", "spelt({it};{x})"),
    (r"(?:have|are of) (?:the same|equal) lengths?", "same_length({it})"),
    (r"no characters (?:except|other than) {x:LITERALS} (?:occur|appear)", "spelt({it};{x})"),
    (r"\bdigit (?:string|sequence)|string of (?:decimal )?(?:digits|integers)(?! [`⟨]| from| betw)", "spelt({it};digits)"),
    (r"\bbinary(?= strings?)", "spelt({it};`0` `1`)"),
    (r"\bnon-?empty\b|\bnot empty\b", "length({it};>=1)"),
    # Numbers
    (r"(?:is|are) (?:in|from|within) the (?:interval|range|segment) ⟨\[(?P<z>[^,⟩]*),(?P<w>[^,⟩]*)\]⟩", "{z}<={it}<={w}"),
    (rf"(?:is|are|each)(?: an| all)?(?: integers?)? {_SPAN}{_INCLUSIVE}", "{a}{c}<={it}<={b}{d}"),
    (rf"(?:(?<=integers)|(?<=integer)|(?<=numbers)) +(?:— )?{_SPAN}{_INCLUSIVE}", "{a}{c}<={it}<={b}{d}"),
    (r"{AT_MOST} {b:VALUE} (?:in|by) (?:their |its )?absolute values?", "magnitude({it};{b})"),
    (r"(?:is|are) not (?:an? )?(?:multiples? of|divisible by) {a:VALUE}", "indivisible({it};{a})"),
    (r"(?:absolute values? {AT_MOST}) {b:VALUE}", "magnitude({it};{b})"),
    (r"{AT_MOST} {b:VALUE}(?= ?(?:$|[,;)—]|and ))", "{it}<={b}"),
    (r"{AT_LEAST} {a:VALUE}(?= ?(?:$|[,;)—]|and ))", "{a}<={it}"),
    (r"(?:is|are|equals?)(?: either| each| one of| equal to)*:? (?P<x>{LITERALS})(?=$|[,;)]| \(| for | —)", "among({it};{x})"),
    (r"(?<![,⟩] )(?<!and ){v:NAMES} (?:is|are) (?:both |all )?(?P<y>`.`)$", "{v}={y}"),
    (r"(?:there (?:is|exists) (?:an? |some |at least one )?(?:pair |integer |index )?⟨[ij(][,j)i]*⟩ such that) ⟦(?P<z>\w)_\{[ij,]+\}= ?(?P<w>`.`|\d)⟧", "holds_somewhere({z};{w})"),
    (r"{a:VALUE} and {b:VALUE} are (?:coprime|relatively prime)", "gcd({a},{b})=1"),
    (r"(?:is|are) (?:an? |all |both )?(?:multiples? of|divisible by) {a:VALUE}", "multiple({it};{a})"),
    (r"{a:VALUE} (?:is a divisor of|divides) {b:VALUE}", "multiple({b};{a})"),
    (r"(?:(?:is|are)(?: an| always)? |(?<=⟩) +)even\b", "multiple({it};2)"),
    (r"(?:(?:is|are)(?: an| always)? |(?<=⟩) +)odd\b", "odd({it})"),
    (r"(?:(?:is|are)(?: an?)? |(?<=⟩) +)primes?\b", "prime({it})"),
    (r"(?:(?:is|are)(?: an?)? |(?<=⟩) +)(?:positive|natural)\b", "positive({it};1)"),
    (r"(?:(?:is|are)(?: an?)? |(?<=⟩) +)non-? ?negative\b", "positive({it};0)"),
    (r"(?:given )?(?:with|has|have|to) (?:at most|no more than|up to) {n:VALUE} (?:digits after the decimal point|decimal places?)", "real({it};<= {n})"),
    (r"(?:given )?(?:with|has|have|to) (?:exactly )?{n:VALUE} (?:digits? after the decimal point|decimal places?)", "real({it};= {n})"),
    # Graphs
    (r"(?:graphs are|form) trees\b", "tree()"),
    (r"(?:forms?|is|are|make|describes?|represents?|constitutes?|defines?) an? (?:valid |correct |undirected |rooted |connected |weighted )*tree\b", "tree()"),
    (r"\b(?:edges?|description) (?:of|in) the tree\b|\btree edges?\b", "tree()"),
    (rf"{_NONE} {_EXCLUDED}(?: \([^()]*\))?,? (?:and|or|nor)(?: no)? {_EXCLUDED}", "graph(simple)"),
    (rf"{_NONE} (?:self[- ]?)?loops?", "graph(loopless)"),
    (rf"{_NONE} {_EXCLUDED}", "graph(simple)"),
    (r"(?:(?<=graph )|(?<=⟨G⟩ ))(?:is )?(?:an? )?(?:simple,? (?:and |undirected )?connected|connected,? (?:and |undirected )?simple)", "graph(simple) & graph(connected)"),
    (r"(?:(?<=graph )|(?<=⟨G⟩ )|(?<=§ and ))is (?:an? )?simple", "graph(simple)"),
    (r"(?:(?<=graph )|(?<=⟨G⟩ )|(?<=§ and ))is (?:an? )?connected", "graph(connected)"),
    (r"(?:(?<=graph )|(?<=⟨G⟩ ))(?:is acyclic|(?:has no|does not contain(?: any)?) directed cycles?)", "graph(acyclic)"),
    (r"(?:there are )?no two (?:[a-z]+ )?{EDGES} (?:that |which )?(?:connect(?:ing)?|share|between|have) the same (?:pair of [a-z]+|two [a-z]+|endpoints)", "graph(single)"),
    (r"(?:{ANY} (?:pair of|two) [a-z]+ (?:is|are|can be) (?:directly )?connected (?:by|with)|between {ANY} (?:pair of|two) [a-z]+,? there (?:is|exists|can be)) (?:at most|no more than) one {EDGES}", "graph(single)"),
    (r"(?:there (?:is|exists|can be) )?(?:at most|no more than) one {EDGES} (?:between|connecting) (?:{ANY}|a) (?:pair of|two) [a-z]+", "graph(single)"),
    (r"(?:there (?:is|are) )?no {EDGES} (?:that |which )?(?:connect(?:s|ing)?|from|goes from|leads from) (?:an?|any|the) [a-z]+ (?:to|with) itself|{ANY} {EDGES} connects (?:two )?(?:different|distinct) [a-z]+", "graph(loopless)"),
    (r"{ANY} (?:pair of |two )?[a-z]+ (?:is reachable|are reachable|can be reached) from {ANY}(?: other)?(?: (?!by|using|via)[a-z]+)?{TRAVEL}", "graph(connected)"),
    (r"(?:it is possible to|(?:one|you|we) can|there (?:is|exists) a (?:path|way|route)(?: to)?) (?:(?:get|travel|reach|go|move|drive|walk) )?(?:(?:from )?{ANY} [a-z]+ (?:to|from) {ANY}(?: other)?(?: (?!by|using|via)[a-z]+)?|between {ANY} (?:two|pair of) [a-z]+){TRAVEL}", "graph(connected)"),
    (r"from {ANY} [a-z]+,? (?:it is possible to|(?:one|you|we) can) (?:get to|reach|travel to) {ANY}(?: other)?(?: (?!by|using|via)[a-z]+)?{TRAVEL}", "graph(connected)"),
    (r"(?:all |each )?(?:the )?{EDGES} (?:is|are) (?:bidirect[a-z]+|undirected|directed|two-way|one-way|one-directional|unidirectional)", ""),
    # Sequences
    (r"(?:is|are|forms?)(?: a| each| both)* permutations? of (?:the )?(?:integers |numbers )?(?:from |between )?(?P<x>⟨[^⟩]*⟩(?:(?: to | through |, ?|, \.\.\., )⟨[^⟩]*⟩){0,5})", "permutation({it};{x})"),
    (r"(?:(?:is|are|forms?) a |(?<=⟩) +(?=permutation)|(?<=— )(?:the )?(?:elements of )?(?:the |a )?(?:given |initial )?)permutation\b(?! of ⟨)", "permutation({it};)"),
    (r"contains (?P<x>⟨1,[^⟩]*⟩) exactly once each", "permutation({it};{x})"),
    (r"(?:in )?strictly (?:increasing|ascending)(?: order)?|in (?:increasing|ascending) order", "order({it};<)"),
    (r"in non-?(?:decreasing|descending) order|(?:is|are) non-?decreasing", "order({it};<=)"),
    (r"in non-?(?:increasing|ascending) order|(?:is|are) non-?increasing", "order({it};>=)"),
    (r"(?:points|pairs|cells|squares|tuples|⟨\([^⟩]*\)⟩)(?: {NAMES})?(?: in the input)? are (?:all )?{DISTINCT}", "distinct({it};tuples)"),
    (r"triples(?: {NAMES})? are (?:all )?{DISTINCT}", "distinct({it};triples)"),
    (r"no two (?:of them )?(?:coincide|are (?:the same|equal))", "distinct({it})"),
    (r"(?:is|are)(?: all)? {DISTINCT}", "distinct({it})"),
    (r"(?<=[⟩§]) +(?:(?:space.separated|positive|integer) )*{DISTINCT}", "distinct({it};line)"),
    (rf"no two (?:of the )?(?:given )?{_THINGS} (?:coincide|are (?:the same|equal))", "distinct({it};tuples)"),
    (r"(?:there is|there exists|contains?|has) at least one (?:query|operation|event|action) (?:of|in) (?:the )?(?:type |format )?(?P<x>{LITERALS}|first|second|third|fourth)(?: type| kind| format)?", "some({x})"),
    (r"there is at least one type[- ](?P<x>⟨\d⟩) (?:query|operation)", "some({x})"),
    (r"(?:contains?|has|there is) at least {n:VALUE} (?:character |letter |occurrences? of )?(?P<x>`.`)s?", "occurs({it};{x};>= {n})"),
    (r"(?:contains?|has|there is) exactly {n:VALUE} (?:character |letter |occurrences? of )?(?P<x>`.`)s?", "occurs({it};{x};= {n})"),
    (r"(?P<x>{LITERALS}) (?:each )?(?:occurs?|appears?) exactly once(?: each)?", "occurs({it};{x};= 1)"),
]  # fmt: skip

BRANCH = (
    r"(?:for|in) (?:an? |each |every |all |the )?(?:(?:query|queries|operations?|events?) (?:of|in) (?:the )?(?:type[- ]?)?"
    r"(?P<x>⟨\d⟩|first|second|third|fourth)(?: type| kind| format)?|type[- ]?(?P<y>⟨\d⟩|\d) (?:query|queries|operations?))"
)
"""What follows holds only on one kind of line."""

FILLER = set(
    """a all also an and any are as be both case cases character characters each element elements every following for
    given graph guarantee guaranteed has have here holds hold in input inputs integer integers is it it's its line lines
    number numbers of satisfies satisfy satisfying sequence array string strings such test tests testcase that the them
    there these they this then value values where which with will additional additionally constraint constraints on note
    edges roads points pairs undirected word words you assume can may next finally after follow follows ensure
    contain contains those events vertices query queries numeric numerical both
    moreover besides furthermore always data respectively sorted listed coordinates positions conditions condition""".split()  # noqa: SIM905
)
"""Words that add nothing to the phrases and formulas among which they stand."""

HARMLESS = [
    r"(?:the )?input(?: [a-z]+){0,3} (?:from|via|through|in) (?:the )?standard input(?: (?:in|from) the following (?:format|form))?(?:,? where [^⟦]{0,150})?:?",
    r"the first line contains the number of {CASE},? ⟨\w⟩:",
    r"(?:all|the) [a-z ]{0,30} (?:is|are) (?:given|measured) in (?:seconds|minutes|meters|decimal notation|(?:an )?arbitrary order|any order)",
    r"(?:[a-z, ]|⟨[^⟩]*⟩){0,90}(?:in|has) (?:the |one of the )(?:following (?:[a-z]+ )?|(?:two|three|four) (?:following )?)(?:formats?|forms?|types|kinds)(?: below)?:?",
    r"(?:[a-z, -]|⟨[^⟩]*⟩){0,90} (?:as follows|one of the following):?",
    r"(?:(?:the|additional) )?(?:constraints?|constrains|limitations?)(?: on the input)?:",
    r"(?:the )?(?:numbers|integers|digits|characters) are (?:space-separated|(?:printed|given|written) without (?:any )?spaces|not separated [a-z ]+)",
    r"(?:here,? |where )?⟨[A-Za-z ]{4,}_[^⟩]*⟩(?: \({RELATION}\))? (?:is|denotes|represents|means|describes|stands for) the ⟨\w⟩-th [a-z ,:]{0,90}",
    r"(?:each|every|the|one) (?:test|input|input file)(?: data)? (?:contains|consists of|has|includes) (?:multiple|several|one or more|many|⟨\w⟩)(?: independent)? (?:{CASE}|queries)",
    r"(?:the )?input (?:consists of|contains)(?: (?:a single|one) {CASE})?:?",
    r"(?:there are (?:multiple|several) {CASE}(?: in the input(?: data)?)?|for each {CASE}[,:]?)",
    r"(?:then,? |next,? |after that,? )?(?:what follows is |it is followed by |this is followed by |follows? )?(?:the |a |their )?(?:descriptions?(?: of)? ?)?(?:the |each |these )?(?:⟨\w⟩ |input )?(?:{CASE})?(?: descriptions?)?(?: follows?| (?:is|are) given(?: below)?)?(?:, one per line)?:?",
    r"(?:the )?(?:next|following) lines (?:contain|describe) (?:the )?(?:descriptions? of )?(?:the |each )?(?:⟨\w⟩ )?{CASE}",
    r"(?:the description of )?(?:each|every|a) (?:{CASE}|query)(?: of (?:the )?input(?: data)?)? (?:consists of|contains|takes|is (?:described|given|represented) (?:by|in|on)) (?:exactly )?(?:a single|several|multiple|{VALUE}) lines?:?",
    r"(?!.*guarante)(?=.*\b(?:use|using|not|may|might|can|won't)\b).{0,150}(?:%lld|%I64d|%i64d|⟨?(?:64|32)⟩?-bit|cin, cout|fast input|`cin`).{0,200}",
    r"(?:note,? (?:that )?)?there (?:is|are) no (?:additional )?(?:limits?|constraints?|bounds?|restrictions?) (?:on|to|for) .{0,80}",
    r"(?:consider |you (?:can|may) assume that |assume that )?(?:all )?(?:the )?[a-z]+ (?:of the [a-z]+ )?(?:are |to be )?(?:numbered|indexed|enumerated|labell?ed) (?:[a-z]+ ){0,3}from ⟨\d⟩(?: to ⟨[^⟩]*⟩)?(?: in some [a-z]+)?",
    r"(?:this is followed by|then there are|next follows the description of each of the) (?:⟨\w⟩ )?{CASE}(?:,? (?:each )?(?:written )?on a separate line)?",
    r"(?:input )?(?:data sets|{CASE}) (?:must be|should be|are) (?:processed|solved) (?:independently|separately)[a-z, ]{0,30}",
    r"(?:all |the )*(?:numbers|integers|values)(?: {NAMES})?(?: (?:in|on) (?:the|a|each|one)(?: [a-z]+)? lines?)? are separated (?:by|with) (?:a |single |one |exactly )*spaces?(?: characters?)?",
    r"对于 ?⟨(?!100)\d+ ?%?⟩ ?%? ?的.*",
    r"[^⟦]{0,12}(?:数据范围|数据规模)[^⟦]{0,12}",
]
"""Whole sentences that rule nothing out."""

PERMISSIVE = (
    r"\b(?:may|can|might|could|it is possible that [a-z ]{0,40}) ?(?:also |even )?(?:not )?(?:be |contain |have |include |exist )?(?:an? |the |some )?"
    r"(?:coincid|same|equal|negative|empty|zero|repeat|duplicat|disconnected|multi|several|more than one|arbitrar|self|loops"
    r"|cycles|leading|overlap|intersect|share|parallel|identical|lie on the same)"
    r"|not necessar|(?:not|n't) (?:guaranteed|have to|have to be)|in (?:no particular|arbitrary|any) order$"
)
"""A sentence that only allows more than a reader might expect."""

EXPLAINING = (
    r"\b(?:denot(?:es?|ing)|mean(?:s|ing)?|represent(?:s|ing)?|describ(?:es?|ing)|indicat(?:es?|ing)|stands? for"
    r"|correspond(?:s|ing)? to|(?:is|are) (?:numbered|indexed))\b|(?:⟩|^they|^it) (?:is|are) the\b"
)
"""A sentence that says what a value stands for."""

MERELY_COUNTING = r"\b(?:number|amount|length|size|count)s? of [^,;:()§⟦]*|\bif [^,;()§⟦]*"
"""Words that say what is counted, or when a value is used, and so narrow nothing."""

LEGEND = r"\b(?:if|otherwise|means?|denot|stands? for|represent|indicat|correspond|where|marks?|shows?)"
"""With a literal or an equation, these explain what one value of a name stands for."""

RESTRICTING = (
    r"guarante|\bassum|\bdistinct|\bdifferent|\bunique|\bsorted|\b(?:in|de)creasing|\b(?:a|de)scending|permutation"
    r"|\bat (?:most|least)|\bexactly|exceed|\bno\b|\bnot\b|n't\b|\bnever|\bonly\b|\bmust\b|\balways|\beither\b|\bwithout"
    r"|\b(?:more|less|greater|smaller|larger|fewer) than|\bvalid\b|\bcorrect\b|\bconvex|clockwise|chronological|\bprime"
    r"|\beven\b|\bodd\b|divisible|multiple of|power of (?:two|⟨\d)|\breal\b|decimal|leading zero|positive|negative|non-?zero|\bsimple"
    r"|\ba forest|acyclic|\bsuch that|\bsatisf|random|\bbetween ⟨\d|\bfrom ⟨\d|\bonce\b|palindrom|\bconsist"
    r"|\bregular\b|\bbalanced|\bsame (?!line)|\bup to\b|\border(?:ed)? (?:of|by)|\[(?:formula|unclear)\]"
    r"|保证|不|互|排列|递[增减]|[升降]序|至[多少]|恰|唯一|实数|小数|连通|树|仅|只"
)
"""Among words that only describe a value, these may yet narrow it."""

CONDITIONAL = r"\b(?:if|when|unless|or|otherwise|exists?|some|at least|either|not|except|iff)\b|若|如果|或|存在"
"""Beside these, a formula may not hold as it stands."""

PROMISING = (
    r"(?<!to )(?<!should )(?<!can )guarante|\b(?:you (?:can|may)|please) assume|\bit is (?:assured|ensured)"
    r"|\b(?:it is known|we know)\b.*(?:⟦|distinct|differ|\bno\b|at (?:most|least)|exactly one|\ball\b|\bany\b|always)"
    r"|\b(?:tests|inputs?) (?:are|is) (?:such|generated)|保证|保証"
)
"""In the story or under Output, these mark a promise about the input."""

PROVEN = r"can (?:be )?(?:easily )?(?:shown?|proved?n?)|under (?:the|these) (?:given )?constraints|constraints (?:of this problem )?guarantee|irreducible|rational"

STORY_HINTS = {
    "distinct": r"\b(?:all|are|pairwise|⟩|its own|has an?|have) (?:[a-z]+ ){0,2}?(?:distinct|unique|different)\b(?! (?:ways|types|kinds|colou?rs|from))|\bno two\b|互不|两两不",
    "permutation": r"\b(?:given|has|have|got|is|there is) (?:an?|two|the) (?:[a-z]+ )?permutations?|排列",
    "%": r"\b(?:given|has|have|of) (?:an? )?(?:even|odd) (?:length|size|(?:positive )?integer|number)|^[^,]*⟨\w⟩ is (?:always )?(?:even|odd)\b",
    "prime": r"\bgiven [a-z ]{0,20}prime (?:number |integer )?⟨",
    "sorted": r"\b(?:given|has|have) an? (?:sorted|(?:strictly |non-)?(?:in|de)creasing)",
    "tree": r"(?<!apple )\btree\b|树",
    "connected": r"\bconnected(?:,? [a-z]+){0,3} graph|graph is connected|(?:from|between) (?:any|each|every) .{0,40}(?:any other|each other|every other|another)|连通",
    "simple": r"\bsimple(?:,? [a-z]+){0,3} graph|(?:no|without|not [a-z]+) (?:self-?)?(?:loops|multiple edges)|(?:at most|more than) one [a-z]+ (?:between|connect)|重边",
    "acyclic": r"\bacyclic|\bforest\b|\bdag\b|\bcactus|\bbipartite|no (?:directed )?cycles",
}  # fmt: skip
"""Stories state some guarantees in passing. Each is a doubt, unless the spec has a rule with that word."""
