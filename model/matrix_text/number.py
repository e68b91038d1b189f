"""One number, as people type it and programs print it."""

import math
import re
from collections.abc import Iterable
from typing import Literal, TypeAlias

from ..errors import InputError
from ..language import tr

DecimalMark: TypeAlias = Literal[".", ","] | None

_LONGEST = 2000  # a double written out in full has about 1,100 characters
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_ASCII = _FULL_WIDTH | str.maketrans(
    dict.fromkeys("−–‐‑‒﹣", "-")
    | dict.fromkeys("\u200b\u200e\u200f\ufeff", "")
    | dict.fromkeys("\u2009\u202f", "\xa0")
    | {"。": ".", "\u3000": " ", "×": "*", "·": "*", "⁄": "/", "…": "...", "∞": "inf"}
)
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺", "0123456789-+")
_POWER = re.compile(r"(\s?[*x]\s?)?(?<![\d.])10(?:\^\(?([+-]?\d++)\)?|([⁻⁺]?[⁰¹²³⁴⁵⁶⁷⁸⁹]++))")
_MARK = "[.,'’\xa0]"
_DIGITS = (
    rf"\d{{1,3}}(?: \d{{3}})++,\d++|[.,]\d++|\d++(?:{_MARK}\d{{2,3}}(?={_MARK}\d))*+(?:{_MARK}\d++|\.)?+"
)
_DECIMAL = rf"(?:{_DIGITS})(?:[ed][+-]?\d++)?"
_SIZE = rf"{_DECIMAL}(?:\s*+/\s*+{_DECIMAL})?(?:\s*+%)?"
_UNIT = rf"(?:im|[ij])(?:/{_DECIMAL})?"
_TERM = re.compile(rf"([+-]?)\s*+(?:({_SIZE})(\s*+\*?\s*+{_UNIT})?|({_UNIT})(?:\s*+\*?\s*+({_SIZE}))?)\s*+")
_MISSING = re.compile(r"[+-]?(?:nan|n/?a|<na>|none|null|missing|-+|—|\.|)|.*nan[ij]|nan[+-].*")
_INFINITE = re.compile(r"[+-]?inf(?:inity)?|.*[+-] ?inf[ij]|-?inf ?[+-].*")
_SPREADSHEET_ERROR = re.compile(r"#(?:n/a|nv|[\w/¡¿]+[!?]|#+)|err:\d+")
_ELIDED = re.compile(r"\.{2,}|[⋮⋯⋱]")
_GROUPED = {
    ".": re.compile(r"[1-9]\d{0,2}(?:,\d{3})+(?:\.\d*)?|[1-9]\d?(?:,\d\d)+,\d{3}(?:\.\d*)?"),
    ",": re.compile(r"[1-9]\d{0,2}(?:\.\d{3})+(?:,\d*)?"),
}
_SPACED = re.compile(r"\d{1,3}(?:['’\xa0 ]\d{3})+(?:[.,]\d*)?")
_EITHER = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_DIGITS_AND_MARKS = re.compile(r"[\d.,]++(?:[eE])?")


def to_ascii(text: str) -> str:
    """`text` with typographic and full-width signs and digits in their ASCII form."""
    return text if text.isascii() else text.translate(_ASCII)


def excerpt(text: str) -> str:
    """`text`, short enough to quote in a message."""
    text = " ".join(text[:200].split())
    return text if len(text) <= 40 else text[:39] + "…"


def _exponent(match: re.Match[str]) -> str:
    return ("e" if match[1] else "1e") + (match[2] or match[3].translate(_SUPERSCRIPTS))


def _tidy(text: str) -> str:
    text = to_ascii(text[: _LONGEST + 1]).strip().lower()
    # Parentheses are Python's around a complex number; around a real one they may be an accountant's minus.
    if text[:1] == "(" and text[-2:] in ("j)", "i)"):
        text = text[1:-1].strip()
    return _POWER.sub(_exponent, text) if "^" in text or not text.isascii() else text


def _terms(text: str) -> list[re.Match[str]]:
    """The one or two signed terms that make up all of `text`, or none."""
    first = _TERM.match(text) if len(text) <= _LONGEST else None
    if first is None:
        return []
    if first.end() == len(text):
        return [first]
    second = _TERM.fullmatch(text, first.end())
    if second and second[1] and bool(first[3] or first[4]) != bool(second[3] or second[4]):
        return [first, second]
    return []


def is_number(text: str) -> bool:
    """Whether `text` is spelled as a number. Names such as j and i2 do not count."""
    text = _tidy(text)
    return text[:1] not in "ij" and bool(_terms(text))


def is_entry(text: str) -> bool:
    """Whether `text` is a number, or what programs print in the place of one."""
    text = _tidy(text)
    stand_ins = _MISSING, _INFINITE, _SPREADSHEET_ERROR, _ELIDED
    return bool(_terms(text)) or any(pattern.fullmatch(text) for pattern in stand_ins)


def decimal_marks(texts: Iterable[str]) -> set[str]:
    """The decimal marks that the first telling text uses: 0,5 and 1,234.5 tell, and 1,200 does not."""
    marks = set()
    for text in texts:
        for digits in set(_DIGITS_AND_MARKS.findall(to_ascii(text))):
            if not _EITHER.fullmatch(digits):
                grouped = {mark for mark, pattern in _GROUPED.items() if pattern.fullmatch(digits)}
                marks |= grouped or {mark for mark in ".," if mark in digits}
        if marks:
            break
    return marks


class _Refusal(Exception):
    """Carries the template of a message that still lacks the cell's text."""


def _decimal(text: str, mark: DecimalMark, shift: int = 0) -> float:
    """One unsigned decimal times 10^shift, rounded once."""
    digits, _, exponent = text.strip().replace("d", "e").partition("e")
    if _SPACED.fullmatch(digits):
        digits = re.sub(r"['’\xa0 ]", "", digits)
    elif _EITHER.fullmatch(digits) and not exponent:
        if mark is None and "," in digits:
            raise _Refusal(
                tr("“{text}” is ambiguous: the comma may be a decimal mark or a thousands separator.")
            )
        digits = digits.replace("." if mark == "," else ",", "")
    elif not exponent and (found := [m for m, pattern in _GROUPED.items() if pattern.fullmatch(digits)]):
        digits = digits.replace("." if found == [","] else ",", "")
    value = float(f"{digits.replace(',', '.')}e{int(exponent or 0) + shift}")
    return _in_range(value, nonzero=bool(digits.strip("0.,")))


def _in_range(value: float, *, nonzero: bool) -> float:
    if math.isinf(value):
        raise _Refusal(tr("“{text}” is too large: numbers end near 1.8e308."))
    if value == 0 and nonzero:
        raise _Refusal(tr("“{text}” is too small: it would become zero."))
    return value


def _size(text: str, mark: DecimalMark) -> float:
    """An unsigned decimal, fraction or percentage."""
    above, *below = text.replace("%", "").split("/")
    value = _decimal(above, mark, -2 if "%" in text else 0)
    for divisor in (_decimal(part, mark) for part in below):
        if divisor == 0:
            raise _Refusal(tr("“{text}” divides by zero."))
        value = _in_range(value / divisor, nonzero=value != 0)
    return value


def _why_not(text: str) -> str:
    if not text:
        return tr("The value is missing.")
    if _ELIDED.fullmatch(text):
        return tr("The printout is truncated: “{text}” hides rows or columns. Print the matrix in full.")
    if _SPREADSHEET_ERROR.fullmatch(text):
        return tr("“{text}” is a spreadsheet error, not a number.")
    if _MISSING.fullmatch(text):
        return tr("“{text}” marks a missing value, not a number.")
    if _INFINITE.fullmatch(text):
        return tr("“{text}” is infinite, not a finite number.")
    return tr("“{text}” is not a number.")


def parse_number(text: str, decimal_mark: DecimalMark = None) -> float | complex:
    """The finite number that `text` spells, such as 0.5, 0,5, 1/2, 1e-3, 50% or 1 − 2j.

    It is a float unless it has an imaginary part. `decimal_mark` settles 1,200, which is otherwise refused.
    """
    tidy = _tidy(text)
    parts = [0.0, 0.0]
    try:
        terms = _terms(tidy)
        if not terms:
            raise _Refusal(_why_not(tidy))
        for sign, before, unit, leading_unit, after in (term.groups("") for term in terms):
            unit = unit or leading_unit
            size = _size((before or after or "1") + "".join(unit.partition("/")[1:]), decimal_mark)
            parts[bool(unit)] = -size if sign == "-" else size
    except _Refusal as refusal:
        raise InputError(str(refusal).format(text=excerpt(text))) from None
    except ValueError:  # marks in impossible places, as in 1.2.3
        raise InputError(tr("“{text}” is not a number.", text=excerpt(text))) from None
    return complex(*parts) if parts[1] else parts[0]
