"""LaTeX matrices and tables, and the escaping of text for them."""

import re

from ..errors import InputError
from ..language import tr
from ..progress import Progress, between, reporting
from .number import is_entry, parse_number
from .parsed import ParsedMatrix, several_matrices, unexpected
from .rows import SEPARATOR, read_rows
from .table import read_table

_ESCAPES = {character: "\\" + character for character in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "\n": r"\newline{}",
    "[": "{[}",  # after \\ it would start an optional argument
    "*": "{*}",
}
_PLAIN = {escaped: character for character, escaped in _ESCAPES.items()}
_FONT = r"\\(?:text(?:bf|it|rm|tt)?|math(?:rm|bf|it)|bm|boldsymbol|emph|num|mbox)\s*+(?=\{)"
_MARKUP = re.compile("|".join(map(re.escape, _PLAIN)) + rf"|{_FONT}|[${{}}]")
_GROUP = r"\{(?:[^{}]|\{[^{}]*+\})*+\}"
_BEGIN = re.compile(
    r"\\begin\{(?:[pbBvV]?(?:small)?matrix\*?\}(?:\[[lcr]\])?"
    rf"|(?:array|tabular|longtable)\}}(?:\[\w\])?\s*+{_GROUP})"
)
_COMMENT = re.compile(r"(?<![\\\d])%.*")
_RULE = re.compile(r"\\(?:hline|(?:top|mid|bottom)rule|(?:cline|cmidrule)(?:\(\w*+\))?\{[\d-]*+\})")
_ROW_END = re.compile(r"\\\\(?:\[[\d.]++\w\w\])?|\\cr\b")
_SPACING = re.compile(r"\\[,;:! ]|~|\\[hv]?phantom\{[^{}]*+\}|\\q?quad|\\displaystyle")
_FRACTION = re.compile(r"\\[dt]?frac\s*+(?:\{([\w.]++)\}|(\d))\s*+(?:\{([\d.]++)\}|(\d))")
_FENCE = re.compile(r"\\(?:left|right)\s*+(?:\\?[^\w\s])|\\[\[\]()]|\\(?:begin|end|label|tag)\{[^{}]*+\}|\$")
_SYMBOLS = {r"\times": "*", r"\cdots": "...", r"\cdot": "*", r"\imath": "i", r"\jmath": "j"}


def escape(text: str) -> str:
    """`text` as LaTeX that typesets it literally."""
    return text.translate(str.maketrans(_ESCAPES))


def _cell(source: str) -> str:
    """A cell as plain text: a number in the usual spelling, or a label."""
    source = source.strip()
    if not any(character in source for character in "\\${~"):
        return source
    number = _FRACTION.sub(lambda match: "/".join(filter(None, match.groups())), _SPACING.sub("", source))
    for command, symbol in _SYMBOLS.items():
        number = number.replace(command, symbol)
    number = _unescape(re.sub(r"\\[lvd]?dots", "...", number))
    # 1\frac{1}{2} must not become 11/2.
    mixed = re.search(r"\d\s*+\\[dt]?frac|frac\{[^{}]*+\}\{[^{}]*+\}\s*+\d", source)
    return number if number and is_entry(number) and not mixed else _unescape(source)


def _unescape(source: str) -> str:
    return _MARKUP.sub(lambda match: _PLAIN.get(match[0], ""), source)


def _factor(source: str) -> complex:
    """The number that multiplies a matrix, from the mathematics just before or after it."""
    text = _SPACING.sub("", _FENCE.sub("", source)).strip().rstrip(".,;")
    text = re.sub(r"^\\(?:times|cdot)|\\(?:times|cdot)$", "", text).strip()
    if not text:
        return 1
    try:
        return parse_number("-1" if text == "-" else _cell(text))
    except InputError:
        raise unexpected(text) from None


def read_latex(text: str, limit: int, square: bool, progress: Progress) -> ParsedMatrix | None:
    """The matrix in a LaTeX environment, or in bare rows of & and \\\\. None if `text` is neither."""
    begin = _BEGIN.search(text)
    if begin and '"' not in text[: begin.start()]:
        body, end, after = text[begin.end() :].partition(r"\end{")
        if not end:
            raise InputError(tr("The LaTeX environment is not closed: part of the matrix is missing."))
        if _BEGIN.search(text, begin.end()):
            raise several_matrices()
        before = re.split(r"=|\\approx|\$|\\\[", _COMMENT.sub("", text[: begin.start()]))[-1]
        after = re.split(r"\$|\\\]|\\end", _COMMENT.sub("", after.partition("}")[2]))[0]
        factor = 1 if "tab" in begin[0] else _factor(before) * _factor(after)
    elif re.match(r"[^\t\n&]*+&", text[:300]) and "\\\\" in text and '"' not in text:
        body, factor = text, 1
    else:
        return None
    rows = _ROW_END.split(_RULE.sub("", _COMMENT.sub("", body)))
    cutting, converting = between(progress, 0, 0.8), between(progress, 0.8, 1)
    table = [SEPARATOR.join(map(_cell, re.split(r"(?<!\\)&", row))) for row in reporting(rows, cutting)]
    if begin and "matrix" in begin[0]:  # here letters are symbols, and blanks may mean zeros
        return read_rows([row for row in table if row], limit, converting, None).scaled(factor)
    return read_table(table, limit, square, converting).scaled(factor)
