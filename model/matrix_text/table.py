"""The rules that every table follows, whatever it came from: titles, a header, row labels and notes."""

from ..language import tr
from ..progress import Progress
from .labels import are_positions, column_order, counts_up, disagreement, unguarded
from .number import DecimalMark, is_entry, is_number
from .parsed import Note, ParsedMatrix, at_cell, check_shape, from_array, no_matrix, too_large
from .rows import SEPARATOR, cells, first_cell, other_cells, to_numbers, width

MARGIN = 64  # rows or columns allowed around a matrix, for titles, labels and notes
_SUMMARIES = {"total", "sum", "mean", "average", "sd", "std", "n"}


def _holds_data(row: str) -> bool:
    filled = [cell for cell in cells(row.lstrip(SEPARATOR), MARGIN) if cell]
    return any(map(is_number, filled)) or all(map(is_entry, filled))


def _is_text(row: str) -> bool:
    """Whether `row` is one cell of words, as a title or a note is."""
    row = row.lstrip(SEPARATOR)
    return width(row) == 1 and not is_entry(row) and any(map(str.isalpha, row))


def _is_summary(row: str, header: list[str], first: str) -> bool:
    """Whether `row` holds totals or the like, below a table whose rows and columns share their names."""
    label = first_cell(row)
    return label.lower() in _SUMMARIES and label not in header and first_cell(first) in header[:2]


def _is_numeric_header(top: str, body: list[str], square: bool) -> bool:
    """Whether `top` names the columns, although some of its cells look like numbers."""
    corner, *names = heading = cells(top)
    side = [first_cell(row) for row in body]
    if names and all(side) and not (corner and is_entry(corner)):
        if not corner and not any(map(is_number, names)) and names[:2] == side[:2]:
            return True  # names such as inf and NA
        if not all(map(is_entry, names)):
            return not corner or names == side
        if not counts_up(names):
            return False
        if not any(map(is_number, side)):
            numbered = [label.partition(". ")[0] for label in side] == names  # as in “1. Age”
            return (
                not corner
                or numbered
                or (square and len(side) == len(names) > 1 and not 0 < int(names[0]) < 1000)
            )
        # Numbers on both sides must agree, or the corner is just a missing or mistyped value.
        agree = sorted(names) == sorted(side) or all(a == b for a, b in zip(names, side, strict=False))
        return agree or (not corner and (are_positions(names) or are_positions(side)))
    if names and all(width(row) == len(heading) + 1 for row in body):  # no corner cell
        unnamed = are_positions(heading) and are_positions(side)
        return heading == side or unnamed or (counts_up(heading) and not any(map(is_entry, side)))
    return square and counts_up(heading) and 1 < len(heading) == len(body) == max(map(width, body))


def _has_row_labels(header: list[str], body: list[str], square: bool) -> bool:
    side = [first_cell(row) for row in body]
    if all(width(row) == 1 for row in body):
        return False
    if header and (not header[0] or side in (header, header[1:])):
        return True
    if header and counts_up(side):
        columns = max(map(width, body))
        return len(header) == columns - 1 or counts_up(header[1:]) or (square and len(body) == columns - 1)
    return not any(map(is_number, side)) and not all(map(is_entry, side))


def _without_indent(rows: list[str]) -> list[str]:
    indent = min(len(row) - len(row.lstrip(SEPARATOR)) for row in rows)
    return [row[indent:] for row in rows] if indent else rows


def _split_off_header(rows: list[str], square: bool) -> tuple[list[str], list[str], list[str]]:
    """The titles, the cells of the header, and the rows below."""
    start = next((index for index, row in enumerate(rows[:MARGIN]) if _holds_data(row)), None)
    if start is None:
        raise no_matrix()
    titles, body = rows[:start], _without_indent(rows[start:])
    if len(body) > 1:
        below = body[2:] if len(body) > 2 and _is_text(body[1]) and not first_cell(body[0]) else body[1:]
        if _is_numeric_header(body[0], below, square):
            return titles, cells(body[0]), below
    for index in reversed(range(start)):
        if width(titles[index].lstrip(SEPARATOR)) > 1 or (
            index == start - 1 and not first_cell(titles[index])
        ):
            top, *body = _without_indent([titles[index], *rows[start:]])
            if width(top) == 1:
                break
            header = cells(top)
            for name in map(first_cell, titles[index + 1 :]):
                if name in header[1:]:  # a row of the table with no values, not the name of the index
                    raise at_cell(0, 0, tr("The value is missing."), name)
            return titles[:index], header, body
    return titles, [], body


def _column_names(header: list[str], columns: int, labelled: bool) -> list[str]:
    names = header[1:] if labelled and header and (len(header) > columns or not header[0]) else header
    if len(names) > columns:
        raise at_cell(0, columns, tr("The header names this column, but its values are missing."))
    if names and len(names) < columns:
        raise at_cell(0, len(names), tr("The header has no name for this column."))
    return names


def read_table(
    rows: list[str], limit: int, square: bool, progress: Progress, mark: DecimalMark = None
) -> ParsedMatrix:
    """The matrix in `rows`, whose cells are joined by SEPARATOR."""
    rows = [row for row in (row.rstrip(SEPARATOR + " \t\xa0") for row in rows) if row]
    if len(rows) > limit + MARGIN or any(width(row) > limit + MARGIN for row in rows[:MARGIN]):
        raise too_large(limit)
    footnotes = []
    while len(rows) > 1 and _is_text(rows[-1]):
        footnotes.append(rows.pop())
    titles, header, body = _split_off_header(rows, square)
    while len(body) > 1 and _is_summary(body[-1], header, body[0]):
        footnotes.append(body.pop())
    labelled = _has_row_labels(header, body, square)
    side = [first_cell(row) for row in body] if labelled else []
    body = [other_cells(row) for row in body] if labelled else body
    columns = max(map(width, body))
    if footnotes and len(body) != columns and (labelled or columns == 1):
        # Here a lone word may as well be a mistyped value, or a row whose values are missing.
        cause = tr("The value is missing, or is not a number.")
        raise at_cell(len(body), 0, cause, footnotes[-1].strip(SEPARATOR))
    check_shape(len(body), columns, limit)
    values, notes = to_numbers(body, side, mark, progress)
    if titles and header and not labelled and len(header) < columns:  # a title with a comma in it
        header = []
    elif header and not labelled and len(header) != columns == len(body) and " " in "".join(header):
        titles, header = header, []
    names = _column_names(header, columns, labelled)
    if titles or footnotes:
        notes.add(Note.SKIPPED)
    if len(body) != columns or (are_positions(names) and counts_up(side)):
        names = []
    elif side and names and (order := column_order(side, names)):
        if notes & {Note.LOWER, Note.UPPER}:
            row = next(row for row, column in enumerate(order) if row != column)
            raise disagreement(side[row], row, order[row])
        values = values[:, order]
        notes.add(Note.REORDERED)
    if counts_up(side) and names and not counts_up(names):
        side = []  # mere row numbers
    labels = next((labels for labels in (side, names) if not are_positions(labels)), [])
    return ParsedMatrix(from_array(values, unguarded(labels)).matrix, frozenset(notes))
