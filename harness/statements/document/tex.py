"""Blocks from a TeX document, and one plain notation for its formulas."""

import re
import unicodedata
from functools import lru_cache
from typing import Any

from pylatexenc import latexwalker, macrospec  # type: ignore[import-untyped]

from harness.statements.document.blocks import Block

LONGEST_FORMULA = 400
_SIGNS = {
    "<=": "le leq leqq leqslant ≤ ≦ ⩽",
    ">=": "ge geq geqq geqslant ≥ ≧ ⩾",
    "!=": "ne neq ≠",
    "<": "lt",
    ">": "gt",
    "*": "cdot times ast · ⋅ \N{MULTIPLICATION SIGN} •",
    "...": "dots ldots cdots vdots ddots dotsc dotsb … ⋯ ⋮",
    "|": "lvert rvert vert mid |",
    "-": "\N{MINUS SIGN} \N{EN DASH}",
    " ∈ ": "in",
    " ≡ ": "equiv",
    " ⇒ ": "Rightarrow implies Longrightarrow rightarrow to",
    " ~ ": "sim",
    "Σ": "sum ∑ Sigma",
    "⌊": "lfloor",
    "⌈": "lceil",
    "⌉": "rceil",
    "⌋": "rfloor",
    "⦃": "{ lbrace",
    "⦄": "} rbrace",
    " mod ": "mod bmod pmod",
    "min": "min",
    "max": "max",
    "gcd": "gcd",
    "l": "ell",
    "a": "\N{CYRILLIC SMALL LETTER A}",
    "c": "\N{CYRILLIC SMALL LETTER ES}",
    "x": "\N{CYRILLIC SMALL LETTER HA}",
    "%": "%",
    "e": "ε epsilon varepsilon",
    "alpha": "alpha \N{GREEK SMALL LETTER ALPHA}",
    "beta": "beta β",
    "theta": "theta θ",
    "lambda": "lambda λ",
    "#": "#",
    " ": ", ; : ! quad qquad space enspace thinspace hspace \\",
    "": "\N{ZERO WIDTH SPACE} color left right big Big bigl bigr displaystyle limits rm it bf tt textstyle",
}
_MACROS = {name: sign for sign, names in _SIGNS.items() for name in names.split()} | {" ": " ", "_": "_"}
_CHARACTERS = str.maketrans({name: sign for name, sign in _MACROS.items() if not name.isascii()})
_STYLES = {
    "text",
    "mathrm",
    "textrm",
    "mathit",
    "textit",
    "mathbf",
    "textbf",
    "operatorname",
    "emph",
    "boldsymbol",
    "bm",
}
_LITERALS = {"texttt", "mathtt", "t"}
_FRACTIONS = {"frac", "dfrac", "tfrac"}
_SECTIONS = {
    "InputFile": "Input",
    "OutputFile": "Output",
    "Note": "Note",
    "Examples": "Examples",
    "Example": "Examples",
}
_SECTIONS |= {"Interaction": "Interaction", "Scoring": "Scoring"}
_CONSTANT = re.compile(r"\\(?:(?:re)?newcommand|def) ?\{?\\([A-Za-z]+)\}? ?\{((?:[^{}]|\{[^{}]{0,6}\}){1,20})\}")
"""A macro without arguments, as setters define their bounds."""


@lru_cache(1)
def _context() -> Any:
    arities = dict.fromkeys([*_STYLES, *_LITERALS, "problemname", "hspace", "color"], "{")
    arities |= dict.fromkeys([*_FRACTIONS, "exmp"], "{{") | {"illustration": "{{{"}
    context = latexwalker.get_default_latex_context_db()
    macros = [macrospec.MacroSpec(name, arguments) for name, arguments in arities.items()]
    context.add_context_category("statements", macros=macros, prepend=True)
    return context


def _nodes(tex: str) -> list[Any]:
    walker = latexwalker.LatexWalker(tex, latex_context=_context(), tolerant_parsing=True)
    return list(walker.get_latex_nodes()[0])


def _arguments(node: Any) -> list[list[Any]]:
    given = node.nodeargd.argnlist if node.nodeargd else []
    return [getattr(each, "nodelist", [each]) for each in given if each is not None]


@lru_cache(4096)
def plain_formula(tex: str) -> str:
    """As in `1<=a_{i}<=2*10^{5}`. An unknown macro keeps its backslash, so that nothing takes it for read."""
    if len(tex) > LONGEST_FORMULA:
        return "\\long"
    tex = re.sub(r"\\not\s*=", "!=", re.sub(r"(?<!\\)%", r"\\%", tex))
    tex = re.sub(r"(?<![\\\w])([A-Za-z])\[([^\[\],]+)\]\[([^\[\],]+)\]", r"\1_{\2,\3}", tex)
    tex = re.sub(r"^ *\\forall *[ij] *[,:]", "", tex)
    tex = re.sub(r"\\textcolor ?\{\w+\}", "", re.sub(r"(?<![\\\w])([A-Za-z])\[([^\[\],]+)\]", r"\1_{\2}", tex))
    text = _formula(_nodes(tex)) if "\\" in tex else tex.replace("~", " ")
    text = re.sub("[⁰¹²³⁴-⁹]+", lambda match: f"^{{{match[0]}}}", text)
    text = " ".join(unicodedata.normalize("NFKC", text.translate(_CHARACTERS)).replace("{,}", ",").split())
    text = re.sub(r"(?<![\w.^])\d{1,3}(?:[ ,]\d{3})+(?!\d)", _without_separators, text)
    text = re.sub(r" ?([_^]) ?(\d+|[^\W\d_])", r"\1{\2}", text)
    text = re.sub(r"(?<![_^}])\{(\w+(?:[_^]\{\w+\})?)\}", r"\1", re.sub(r" ?([_^]) ?\{", r"\1{", text))
    text = re.sub(r"^ ?\{([^{}]*(?:\{[^{}]*\}[^{}]*)*)\} ?$", r"\1", text.replace("{}", ""))
    text = re.sub(r"\| ?([A-Za-z]\w*(?:_\{\w+\})?) ?\|", r"|\1|", text)
    text = re.sub(r"\. ?\.(?: ?\.)*|\*{3}", "...", text)
    return re.sub(r" ?(<=|>=|!=|[<>=,*/+]) ?", r"\1", text) if re.search("[<>=,]", text) else text


def _without_separators(match: re.Match[str]) -> str:
    """`1,100` could be a list, but `100,000` could not."""
    is_one_number = " " in match[0] or re.search(",0", match[0]) or match.string[: match.start()].endswith(("<", "="))
    return re.sub("[ ,]", "", match[0]) if is_one_number else match[0]


def _formula(nodes: list[Any]) -> str:
    text = ""
    for node in nodes:
        if isinstance(node, latexwalker.LatexGroupNode):
            text += "{" + _formula(node.nodelist) + "}"
        elif isinstance(node, latexwalker.LatexMacroNode):
            piece = _macro(node.macroname, [_formula(each) for each in _arguments(node)])
            text += "{" + piece + "}" if text.endswith(("_", "^")) else piece
        elif node is not None:
            text += node.latex_verbatim().replace("~", " ")
    return text


def _macro(name: str, arguments: list[str]) -> str:
    if name in _MACROS:
        return _MACROS[name]
    if name in _FRACTIONS and len(arguments) == 2:
        return f"(({arguments[0]})/({arguments[1]}))"
    if name in _LITERALS:
        return f"`{''.join(arguments)}`"
    return "".join(arguments) if name in _STYLES else f"\\{name} {' '.join(arguments)}"


def from_tex(tex: str) -> list[Block]:
    blocks: list[Block] = []
    constants = dict(_CONSTANT.findall(tex))
    tex = re.sub(r"\\([A-Za-z]+)(?:\{\})?", lambda use: constants.get(use[1], use[0]), _CONSTANT.sub("", tex))
    # Three marks that no text holds part the headings and the samples from the rest.
    for piece in _prose(_nodes(re.sub("[\x01-\x03]", "", tex))).split("\x01"):
        if piece.startswith("\x02"):
            blocks.append(Block("heading", piece[1:].strip()))
        elif piece.startswith("\x03"):
            blocks.append(Block("lines", piece[1:].strip("\n") + "\n"))
        else:
            blocks += [Block("paragraph", " ".join(each.split())) for each in piece.split("\n\n") if each.strip()]
    return blocks


def _prose(nodes: list[Any]) -> str:
    text = ""
    for node in nodes:
        if isinstance(node, latexwalker.LatexMacroNode):
            text += _prose_macro(node.macroname, _arguments(node)) + (" " if node.macro_post_space else "")
        elif getattr(node, "environmentname", "") == "verbatim":
            text += f"\x01\x03{node.nodeargd.verbatim_text}\x01"
        elif getattr(node, "environmentname", "") in ("Input", "Output", "Interaction"):  # As BAPCtools has them.
            text += f"\x01\x02{node.environmentname}\x01{_prose(node.nodelist)}\n\n"
        elif isinstance(node, latexwalker.LatexEnvironmentNode):
            text += f"\n\n{_prose(node.nodelist)}\n\n"
        elif isinstance(node, latexwalker.LatexGroupNode):
            text += _prose(node.nodelist) + (" " if text.endswith((" ", "\n")) and len(node.nodelist) == 1 else "")
        elif isinstance(node, latexwalker.LatexMathNode):
            text += node.latex_verbatim()
        elif node is not None and not isinstance(node, latexwalker.LatexCommentNode):
            text += re.sub("``|''", '"', node.latex_verbatim()).replace("`", "'").replace("~", " ")
    return text


def _prose_macro(name: str, arguments: list[list[Any]]) -> str:
    if name == "exmp" and len(arguments) == 2:
        given, wanted = ("".join(node.latex_verbatim() for node in each) for each in arguments)
        return f"\x01\x02Sample input\x01\x03{given}\x01\x02Sample output\x01\x03{wanted}\x01"
    last = _prose(arguments[-1]) if arguments else ""
    if name in _SECTIONS or name in ("section", "subsection", "problemname"):
        return f"\x01\x02{_SECTIONS.get(name, last)}\x01"
    if name in _LITERALS:
        return f"`{last}`"
    if name in ("item", "par", "\\"):
        return "\n\n"
    if name in ("illustration", "includegraphics"):
        return ""
    return last or {"ldots": "...", "dots": "...", ",": " "}.get(name, "" if name.isalpha() else name)
