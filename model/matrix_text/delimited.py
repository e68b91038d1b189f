"""Text with tabs, semicolons, bars or commas between its cells."""

import re
from collections.abc import Iterator

from ..errors import InputError
from ..language import tr
from .number import excerpt, is_entry, is_number
from .rows import SEPARATOR

_DELIMITERS = "\t;|,，；"
_QUOTED = re.compile(r'"((?:[^"]++|"")*+)"')
_OPEN_CELL = re.compile(r'(?:^|[\t;|,]) *+"(?:[^"]++|"")*+$')
_COMMA_PAIR = re.compile(r"[-−]?\d++(,\d++(?:[eE][+-]?\d++|\s?%)?)?")
_MARGIN_RULE = re.compile(r"\s*+-++\+-++\s*+")  # one bar sets off the labels, as in Stata
_MARKDOWN_RULE = re.compile(r"[-:|+= ]*+")


def _lines(text: str) -> Iterator[str]:
    """`text.split("\\n")`, which on hundreds of megabytes would hold up every other thread."""
    start = 0
    while (end := text.find("\n", start)) >= 0:
        yield text[start:end]
        start = end + 1
    yield text[start:]


def records(text: str) -> list[str]:
    """The lines of `text`, except that a quoted cell may span several."""
    lines = list(_lines(text))
    if any(line.find("\r", 0, -1) >= 0 for line in lines):
        lines = [part for line in lines for part in line.removesuffix("\r").split("\r")]
    found: list[str] = []
    unfinished: list[str] = []
    for line in lines:
        odd = '"' in line and line.count('"') % 2
        if unfinished and odd:
            found.append("\n".join([*unfinished, line.removesuffix("\r")]))
            unfinished = []
        elif unfinished or (odd and _OPEN_CELL.search(line)):
            unfinished.append(line)
        else:
            found.append(line.removesuffix("\r"))
    return found + unfinished


def split_cells(line: str, delimiter: str) -> str:
    """`line` as a row, with its quoted cells unquoted."""
    if delimiter == "|":
        line = "" if _MARKDOWN_RULE.fullmatch(line) else line.strip().removeprefix("|").lstrip(" ")
    end = line.rfind('"') + 1
    if not end:
        return line.replace(delimiter, SEPARATOR)
    pieces = _QUOTED.split(line[:end])
    pieces[-1] += line[end:]
    pieces[::2] = [piece.replace(delimiter, SEPARATOR) for piece in pieces[::2]]
    for index in range(1, len(pieces), 2):
        whole_cell = pieces[index - 1].rstrip(" ")[-1:] in SEPARATOR
        whole_cell &= pieces[index + 1].lstrip(" ")[:1] in SEPARATOR
        quoted = pieces[index]
        pieces[index] = (
            quoted.replace('""', '"') if whole_cell else f'"{quoted}"'.replace(delimiter, SEPARATOR)
        )
    return "".join(pieces)


def _are_decimals(words: list[str]) -> bool:
    return all(map(_COMMA_PAIR.fullmatch, words[1:])) and (is_number(words[0]) or len(words) > 2)


def _fits(line: str, delimiter: str) -> bool:
    """Whether `delimiter` cuts `line` into numbers, after a first cell that may be a label."""
    if delimiter not in line:
        return False
    first, *others = split_cells(line[:3000], delimiter).split(SEPARATOR, 40)[:40]
    filled = [cell for cell in others if cell.strip()]
    if not filled:
        return is_entry(first) and bool(first)
    if delimiter == "," and len(spaced := line[:3000].split()[:3]) > 1 and _are_decimals(spaced):
        return False  # decimal commas between spaces
    return 2 * sum(map(is_entry, filled)) >= len(filled)


def _is_one_column(lines: list[str], square: bool) -> bool:
    """Whether lines such as 1,5 are each one number with a decimal comma, and not two whole numbers."""
    pairs = [_COMMA_PAIR.fullmatch(line.strip()) for line in lines]
    if not all(pairs) or (square and len(lines) > 1):
        return False
    if len(lines) == 1 or any("," not in line or re.search(r",0\d|[-−]0,|%", line) for line in lines):
        return True
    if len(lines) == 2 and not all(re.search(r",\d{3}", line) for line in lines):
        return False
    raise InputError(
        tr(
            "Row 1: “{text}” is ambiguous: the comma may be a decimal mark or may separate two columns. "
            "Use decimal points, or put a space after each comma.",
            text=excerpt(lines[0]),
        )
    )


def find_delimiter(lines: list[str], square: bool) -> str | None:
    """The character between the cells of non-empty `lines`, or None where spaces do that."""
    sample = lines[:: len(lines) // 12 + 1] + lines[-2:]
    delimiters = _DELIMITERS.replace("|", "") if any(map(_MARGIN_RULE.fullmatch, lines[:5])) else _DELIMITERS
    votes = {delimiter: sum(_fits(line, delimiter) for line in sample) for delimiter in delimiters}
    for delimiter, count in votes.items():
        if count and 2 * count >= max(votes.values()) and 5 * count >= len(sample):
            return "\t" if delimiter == "," and _is_one_column(lines, square) else delimiter
    return None
