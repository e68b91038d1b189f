"""The one door for text: it finds the kind of text, and hands it to that kind's reader.

The readers of LaTeX, literals and printouts load on first use: their patterns would slow every start-up.
"""

import re
from collections.abc import Iterable
from itertools import dropwhile, takewhile

from ..arrays import MAX_VARIABLES
from ..errors import InputError
from ..language import tr
from ..progress import Progress, between, no_progress, reporting
from .delimited import find_delimiter, records, split_cells
from .number import excerpt, is_entry, is_number
from .parsed import ParsedMatrix, check_shape, no_matrix, several_matrices, sparse_listing
from .rows import SEPARATOR
from .table import read_table

_PROMPT = re.compile(r"\s*+(?:>>> ?|>> ?|> |julia> |octave:\d++> |In \[\d++\]: ?)")
_COLOUR = re.compile(r"\x1b\[[\d;]*+m")
_TUPLE = re.compile(r"\s*+\(++[-\d.e ]++,(?!\d++\)\s++[-\d])")
_OUTPUT = re.compile(r"^\s*+Out\[\d++\]: ?")
_BOILERPLATE = re.compile(r"(?:import|from) (?:numpy|scipy|torch)\b|sep=.$|```|[A-Za-z]\w*+\(:,:\) =$")
_ASSIGNED = re.compile(r"^[^\W\d]\w*+ ++= ++(?=[-\d.])")
_RENDERED = re.compile(r"#[#>](?: |$)")  # R Markdown and reprex put it before every line of output
_OCTAVE_TYPE = re.compile(r"^# type: (.*\S)", re.MULTILINE)
_OCTAVE_PLAIN = re.compile(r"(?:global )?(?:float )?(?:complex )?(?:matrix|scalar)")
_OCTAVE_COMPLEX = re.compile(r"\(([^,()]++),(-?)([^,()]++)\)")
_BETWEEN_CELLS = f" \t\r,;{SEPARATOR}"
_STRETCH = 2**22  # characters that are searched at a time


def _holds(text: str, character: str) -> bool:
    """`character in text`, in steps between which other threads can run."""
    return any(text.find(character, start, start + _STRETCH) >= 0 for start in range(0, len(text), _STRETCH))


def _from_octave_save(text: str) -> str:
    """The numbers that Octave's `save` wrote. Other types list indices, which would pass for entries."""
    types = _OCTAVE_TYPE.findall(text)
    if len(types) > 1 or "\n# ndims:" in text or not all(map(_OCTAVE_PLAIN.fullmatch, types)):
        raise InputError(tr("Octave's own format is not supported. Save it again with the option -v7."))
    return _OCTAVE_COMPLEX.sub(lambda parts: f"{parts[1]}{parts[2] or '+'}{parts[3]}j", text)


def _one_table(parsed: ParsedMatrix, lines: list[str]) -> ParsedMatrix:
    """Refuse an oblong with an empty line among its rows, and two or more of them on either side."""
    rows, columns = parsed.matrix.shape
    if rows != columns:
        filled = (line.strip(_BETWEEN_CELLS) for line in reversed(lines))
        last = takewhile(bool, dropwhile(lambda line: not _ends_in_number(line), filled))
        if 2 <= sum(map(_ends_in_number, last)) <= rows - 2:
            raise several_matrices()
    return parsed


def _ends_in_number(line: str) -> bool:
    return is_number(re.split(f'[{_BETWEEN_CELLS}|"]', line[-400:].rstrip('|" '))[-1])


def _is_comment(line: str) -> bool:
    """Whether `line` is a remark, and not a row that starts with #N/A or with a label such as % change."""
    if line.lstrip()[:1] not in ("#", "%"):
        return False
    first, *others = re.split(r"[\t,;]", line)
    if is_entry(first) or is_entry(line.split()[0]) or (others and is_number(others[-1])):
        return False
    return not all(map(is_number, line.rsplit(maxsplit=2)[-2:]))


def _content(lines: list[str]) -> list[str]:
    """`lines` without blanks, comments, and the commands of a console session."""
    lines = [line for line in lines if line and not line.isspace()]
    if all(map(_RENDERED.match, lines)):
        lines = [line[3:] for line in lines if line[3:].strip()]
    lines = [line for line in lines if not _is_comment(line) and not _BOILERPLATE.match(line)]
    if lines and _PROMPT.match(lines[0]) and "\t" not in lines[0]:
        output = [line for line in lines if not _PROMPT.match(line)]
        unfinished = sum(map(lines[0].count, "([")) > sum(map(lines[0].count, ")]"))
        if output and not unfinished:
            lines = output
        else:
            lines = [_PROMPT.sub("", lines[0], count=1), *(line.removeprefix("... ") for line in lines[1:])]
    if lines and lines[-1].strip() in (">", ">>", ">>>"):
        lines.pop()
    if lines:
        lines[0] = (
            _OUTPUT.sub("", lines[0]) if len(lines) > 1 else _ASSIGNED.sub("", _OUTPUT.sub("", lines[0]))
        )
    return [line for line in lines if line and not line.isspace()]


def _is_bare_literal(line: str, square: bool) -> bool:
    """Whether one line is MATLAB's “1 2; 3 4” without its brackets."""
    parts = line.strip().rstrip(";").split(";")
    if len(parts) == 1 or "\t" in line or not is_number(re.split(r"[\s,;]", parts[0] + " ")[0]):
        return False
    if not all(map(is_number, parts)):
        return all(re.search(r"[\s,]", part.strip()) for part in parts)
    if all("," in part for part in parts) and len(parts) == 2 and not square:
        message = tr(
            "“{text}” is ambiguous: the commas may be decimal marks or may separate columns.",
            text=excerpt(line),
        )
        raise InputError(message)
    return square and "," in line


def _read(text: str, limit: int, square: bool, progress: Progress) -> ParsedMatrix:
    if _holds(text, SEPARATOR) or _holds(text, "\0"):
        raise InputError(tr("This is not text: it holds control characters."))
    text = _COLOUR.sub("", text) if _holds(text, "\x1b") else text
    text = text.lstrip("\ufeff")
    if text.startswith("%%MatrixMarket"):
        raise sparse_listing()
    if text.startswith(("# Created by Octave", "# name: ")):
        text = _from_octave_save(text)
    if _holds(text, "\\"):
        from .latex import read_latex

        if parsed := read_latex(text, limit, square, progress):
            return parsed
    all_lines = records(text)
    lines = _content(all_lines)
    if not lines:
        raise no_matrix()
    if len(lines) == 1 and "," not in lines[0] and "\t" not in lines[0] and is_number(lines[0]):
        return read_table(lines, limit, square, progress)
    if len(lines) == 1 and _is_bare_literal(lines[0], square):
        lines = [f"[{lines[0]}]"]
    if _TUPLE.match(lines[0]):
        lines = [line.replace("(", "[").replace(")", "]") for line in lines]
    if any(bracket in line for line in lines[:3] for bracket in "[{(［｛（"):
        from .literal import read_literal

        if parsed := read_literal(lines, limit, square, progress):
            return parsed
    delimiter = find_delimiter(lines, square)
    if delimiter is None:
        from .printout import read_printout

        return _one_table(read_printout(lines, limit, square, progress), all_lines)
    rows = [split_cells(line, delimiter) for line in reporting(lines, between(progress, 0, 0.1))]
    # Spreadsheets separate with semicolons exactly where the comma is the decimal mark.
    parsed = read_table(rows, limit, square, between(progress, 0.1, 1), "," if delimiter == ";" else None)
    return _one_table(parsed, all_lines)


def parse_matrix(
    text: str, *, limit: int = MAX_VARIABLES, square: bool = False, progress: Progress = no_progress
) -> ParsedMatrix:
    """The matrix in `text`: spreadsheet cells, CSV, LaTeX, or a program's printout or literal.

    Neither side may exceed `limit`. With `square`, any other shape is refused, and a doubt is settled
    in favour of the square reading. Whatever cannot be read with certainty raises InputError.
    """
    if not isinstance(text, str):
        raise InputError(tr("text must be a string, not {kind}.", kind=type(text).__name__), "text")
    progress(0.0)
    parsed = _read(text, limit, square, progress)
    check_shape(*parsed.matrix.shape, limit, square=square)
    return parsed


def _cell_text(cell: object) -> str:
    if isinstance(cell, float):
        text = repr(cell).removesuffix(".0")
        # An exponent keeps 1.234 from being taken for thousands beside text cells with decimal commas.
        return text + "e0" if text[-4:-3] == "." else text
    return str(cell).replace(SEPARATOR, " ")


def parse_cells(
    table: Iterable[Iterable[object]],
    *,
    limit: int = MAX_VARIABLES,
    square: bool = False,
    progress: Progress = no_progress,
) -> ParsedMatrix:
    """The matrix in a sheet's rows of numbers and strings, by the same rules as `parse_matrix`."""
    rows = [SEPARATOR.join(map(_cell_text, row)) for row in reporting(list(table), between(progress, 0, 0.6))]
    parsed = _one_table(read_table(rows, limit, square, between(progress, 0.6, 1)), rows)
    check_shape(*parsed.matrix.shape, limit, square=square)
    return parsed
