"""Matrices in brackets, as Python, NumPy, MATLAB, Julia and R spell them. Nothing is ever evaluated."""

import re

import numpy as np

from ..errors import InputError
from ..language import tr
from ..progress import Progress, between, reporting
from .blocks import words
from .number import is_number, parse_number, to_ascii
from .parsed import Note, ParsedMatrix, check_shape, from_array, several_matrices, too_large, unexpected
from .rows import SEPARATOR, read_rows, width
from .table import read_table

_ASSIGNMENT = r"(?:[^\W\d][\w.]*+\s*+(?:=|<-|:=)\s*+)?"
_FACTOR = r"(?:(?P<factor>[-+\d.eE/^]++)\s*+\.?\*\s*+)?"
_CALLS = r"(?P<calls>(?:(?:\w++\.)*+(?:(?:as)?[aA]rray|[mM]atrix|mat|tensor|single|double)\(\s*+)*+)"
_BRACKETS = re.compile(rf"\s*+{_ASSIGNMENT}{_FACTOR}{_CALLS}(?=[\[{{](?!,\d+\]|\d+,\]|\d+\] +[-\dN]))")
_R_CALL = re.compile(
    rf"\s*+{_ASSIGNMENT}(?:(?P<call>matrix|structure|rbind|cbind)\(\s*+(?:\w++\s*+=\s*+)?)?(?=c\()"
)
_COMMENT = re.compile(r"[#%].*")
_CONTINUATION = re.compile(r"\.\.\.[ \t]*+\n")
_SCALAR = re.compile(r"\b(?:np|numpy)\.(?:float|complex|u?int)\d++\(([^()]*+)\)")
_OPTION = re.compile(
    r",\s*+(?:dtype|shape|device|grad_fn|requires_grad|order)\s*+=\s*+(?:\([\d, ]*+\)|[^,()]++)"
)
_BETWEEN_ROWS = re.compile(r"(?:[\s,;()]|(?:np\.)?array|dtype=\w++)*+")
_SINGLE = re.compile(r"float32|complex64|single")
_TAIL = re.compile(r"(?P<turn>\.?'|\.T)?(?:(?P<operator>[*/])(?P<number>[-+\d.eE^]++))?")
_R_VECTOR = re.compile(r'\bc\(((?:"[^"]*+"|[^()"])*+)\)')


def _row(text: str, *, commas_only: bool = False, padded: bool = True) -> str:
    text = text.strip().removesuffix(",")
    if "," not in text:
        return SEPARATOR.join(words(text, padded=padded))
    if commas_only:
        return text.replace("\n", " ").replace(",", SEPARATOR)
    return SEPARATOR.join(SEPARATOR.join(words(part, padded=padded)) for part in text.split(","))


def _nested_rows(inside: str, progress: Progress) -> list[str]:
    """The rows of “[1, 2], [3, 4]”."""
    rows = []
    *parts, last = inside.split("]")
    for part in reporting(parts, progress):
        before, bracket, row = part.partition("[")
        if "[" in row:
            raise InputError(tr("The brackets are nested three deep, but a matrix has two dimensions."))
        if not bracket or "=" in before.replace("dtype=", ""):
            raise several_matrices()
        if "..." in before:
            rows.append("...")
        elif not _BETWEEN_ROWS.fullmatch(before) or ";" in row:
            raise unexpected(before if ";" not in row else row)
        rows.append(_row(row.replace("\n", " "), commas_only=True))
    if not _BETWEEN_ROWS.fullmatch(last):
        raise unexpected(last)
    return rows


def _flat_rows(inside: str, progress: Progress, *, python: bool, square: bool) -> list[str]:
    """The rows of “1 2; 3 4”. A line break ends a row, unless it only wraps a Python vector."""
    inside = _CONTINUATION.sub(" ", inside)
    lines = inside.rstrip().split("\n")
    padded = ";" not in inside
    parts = [part for line in lines for part in line.split(";")]
    rows = [row for part in reporting(parts, progress) if (row := _row(part, padded=padded))]
    if ";" in inside or len(rows) < 2:
        return rows
    if python or all(line.rstrip().endswith(",") for line in lines[:-1] if line):
        return [SEPARATOR.join(rows)]
    # NumPy fills 75 columns, and indents the next line by one.
    full = 66 - len(lines[0]) / width(rows[0]) <= len(lines[0]) < 75
    if square or not full or lines[1][:1] != " " or "," in inside:
        return rows
    if any(line.find(".") != lines[0].find(".") + ("." in inside) for line in lines[1:]):
        return rows
    if "j" in inside or not len(rows) == width(rows[0]) == width(rows[-1]):
        return [SEPARATOR.join(rows)]
    raise InputError(
        tr(
            "The line breaks are ambiguous: this may be a MATLAB matrix or a wrapped NumPy vector. "
            "End the rows with semicolons, or print the vector with repr()."
        )
    )


def _read_brackets(head: re.Match[str], limit: int, square: bool, progress: Progress) -> ParsedMatrix:
    text = to_ascii(head.string[head.end() :]).replace("{", "[").replace("}", "]")
    if "#" in text or "%" in text:
        text = _COMMENT.sub("", text)
    if text.count("[") != text.count("]"):
        raise InputError(tr("The brackets do not match: part of the matrix is missing."))
    if text.count("[") > limit + 1 or text.count(";") > 2 * limit + 2:
        raise too_large(limit)
    inside, _, tail = text[1:].rpartition("]")
    scalar = _SCALAR.search(inside) if "(" in inside else None
    single = _SINGLE.search(head["calls"] + tail) or (
        scalar and "float64" not in inside and _SINGLE.search(scalar[0])
    )
    inside = _SCALAR.sub(r"\1", inside) if scalar else inside
    cutting = between(progress, 0, 0.4)
    if "[" in inside:
        rows = _nested_rows(inside, cutting)
    else:
        python = "rray" in head["calls"] or "tensor" in head["calls"]
        rows = _flat_rows(inside, cutting, python=python, square=square)
    parsed = read_rows(rows, limit, between(progress, 0.4, 1))
    if single:
        with np.errstate(over="ignore"):
            rounded = parsed.values.astype(np.complex64 if np.iscomplexobj(parsed.values) else np.float32)
        parsed = ParsedMatrix(from_array(rounded).matrix, parsed.notes)
    ending = _TAIL.fullmatch(re.sub(r"[\s);,]", "", _OPTION.sub("", tail)))
    if not ending:
        raise unexpected(tail)
    if ending["turn"]:
        turned = parsed.values.conj().T if ending["turn"] == "'" else parsed.values.T
        parsed = parsed.changed(turned, Note.TRANSPOSED)
    if ending["number"]:
        parsed = parsed.scaled(parse_number("1/" * (ending["operator"] == "/") + ending["number"]))
    return parsed.scaled(parse_number(head["factor"] or "1"))


def _r_shape(options: str, count: int) -> tuple[int, int, bool]:
    """Rows, columns and whether rows are filled first, from the arguments after the data."""
    named = dict(re.findall(r"\b(\w++)\s*+=\s*+(\w++)", options))
    unnamed = iter(re.findall(r",\s*+(\d++|TRUE|FALSE|T|F)L?\s*+(?=[,)])", options))
    rows, columns, by_row = (named.pop(name, None) or next(unnamed, "") for name in ("nrow", "ncol", "byrow"))
    if dimensions := re.search(r"[dD]im\s*+=\s*+(?:c\((\d++)L?,\s*+(\d++)L?\)|(\d):(\d))", options):
        rows, columns = filter(None, dimensions.groups())
    sizes = [size.removesuffix("L") or "0" for size in (rows, columns)]
    known = set(named) <= {"dim", "Dim", "dimnames", "Dimnames"} and by_row in ("", "T", "F", "TRUE", "FALSE")
    if not known or not all(size.isdecimal() and len(size) < 9 for size in sizes):
        raise unexpected(options)
    height, length = map(int, sizes)
    height = height or (count // length if length else count)
    length = length or count // max(height, 1)
    if height * length != count:
        raise InputError(tr("The count of values, {count}, does not fill the stated shape.", count=count))
    return height, length, by_row.startswith("T")


def _read_r(head: re.Match[str], limit: int, progress: Progress) -> ParsedMatrix:
    text = head.string[head.end() :].strip().removesuffix(";")
    vectors = list(_R_VECTOR.finditer(text))
    if not vectors or vectors[0].start() or (head["call"] and text[-1] != ")"):
        raise unexpected(text)
    data = [
        _row(re.sub(r"(?<=\d)L\b", "", _COMMENT.sub("", vector[1])), commas_only=True) for vector in vectors
    ]
    options = text[vectors[0].end() :]
    if head["call"] in (None, "rbind", "cbind"):
        rest = re.sub(r"\b\w++\s*+=|[\s,]", "", _R_VECTOR.sub("", text))
        if rest != (")" if head["call"] else ""):
            raise unexpected(rest)
        parsed = read_rows(data, limit, progress)
        return parsed.changed(parsed.values.T, Note.BY_COLUMN) if head["call"] == "cbind" else parsed
    shape, _, names = options.partition("list(")
    if not re.fullmatch(r"[\w\s.,=:()]*+", shape) or re.search(r"[*/+^]\s*+[\d.]++\)?$", names):
        raise unexpected(options)
    height, length, by_row = _r_shape(options if "byrow" in names else shape, width(data[0]))
    check_shape(height, length, limit)
    entries = data[0].split(SEPARATOR)
    rows = [
        SEPARATOR.join(entries[k * length : (k + 1) * length] if by_row else entries[k::height])
        for k in range(height)
    ]
    parsed = read_rows(rows, limit, between(progress, 0, 0.5))
    lists = [re.findall(r"""["']([^"']*+)["']""", vector) for vector in _R_VECTOR.findall(names)]
    if lists and len(lists[0]) == height and (height == length or not names.startswith("NULL")):
        header = [SEPARATOR + SEPARATOR.join(lists[-1])] if len(lists[-1]) == length else []
        if header or not any(map(is_number, lists[0])):
            named = [label + SEPARATOR + row for label, row in zip(lists[0], rows, strict=True)]
            parsed = read_table(header + named, limit, False, between(progress, 0.5, 1), ".")
    return parsed if by_row else ParsedMatrix(parsed.matrix, parsed.notes | {Note.BY_COLUMN})


def read_literal(lines: list[str], limit: int, square: bool, progress: Progress) -> ParsedMatrix | None:
    """The matrix that `lines` spell in brackets, or None if they do not start that way."""
    start = to_ascii("\n".join(line[:300] for line in lines[:3]))
    if _R_CALL.match(start) and (head := _R_CALL.match(re.sub(r"\n\+ ", "\n", "\n".join(lines)))):
        return _read_r(head, limit, progress)
    if _BRACKETS.match(start) and (head := _BRACKETS.match(to_ascii("\n".join(lines)))):
        return _read_brackets(head, limit, square, progress)
    return None
