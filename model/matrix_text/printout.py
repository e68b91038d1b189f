"""Columns lined up with spaces, as MATLAB, Octave, pandas, R and np.savetxt print them."""

import re
from collections.abc import Iterable

from ..errors import InputError
from ..language import tr
from ..progress import Progress, between, reporting
from .blocks import Block, Line, find_blocks, words
from .number import is_number, parse_number, to_ascii
from .parsed import Note, ParsedMatrix, at_cell, no_matrix, several_matrices, sparse_listing, too_large
from .rows import SEPARATOR, width
from .table import MARGIN, read_table

_COLUMNS = re.compile(
    r"Columns? (\d{1,9})(?: (?:through|and|to) (\d{1,9}))?:?|(\d{1,9}) ?(?:至 ?(\d{1,9}) ?)?列"
)
_FACTOR = re.compile(r"(\S++) ++\*|Common scale factor is (\S++)")
_DECORATION = re.compile(r"\[\d+ rows x \d+ columns\]|[-=_+ ]{4,}|\d+ x \d+ Matrix of class .*")
_SERIES_END = re.compile(r"(?:Name: .*)?dtype: \w+")
_SPARSE_ENTRY = re.compile(r"\s*+\(\d++, ?\d++\)\s")
_R_VECTOR = re.compile(r"\s*+\[\d++\] ")


def _matlab_blocks(lines: Iterable[str]) -> list[Block]:
    """The blocks under lines such as “Columns 1 through 4”, checked to be all there."""
    blocks: list[Block] = []
    spans = []
    for text in lines:
        if match := _COLUMNS.fullmatch(text.strip()):
            numbers = [int(group) for group in match.groups() if group]
            spans.append((numbers[0], numbers[-1]))
            blocks.append(Block([], []))
        elif blocks:
            blocks[-1].body.append(Line(text))
    done = 0
    for block, (first, last) in zip(blocks, spans, strict=True):
        if first <= done:
            raise several_matrices()
        if first > done + 1 or not block.body:
            raise _cut_short(done)
        for index, line in enumerate(block.body):
            if line.count != last - done:
                cause = tr("This row does not have the columns that its block announces.")
                raise at_cell(index, done + min(line.count, last - done), cause)
        done = last
    # One block is never announced; and equal blocks that stop short of a square have lost their last.
    if len(blocks) == 1 or (done < len(blocks[0].body) and done == len(blocks) * spans[0][1]):
        raise _cut_short(done)
    return blocks


def _cut_short(columns: int) -> InputError:
    return InputError(
        tr(
            "The printout is truncated: the block that starts at column {column} is missing.",
            column=columns + 1,
        )
    )


def _joined(blocks: list[Block]) -> list[str]:
    """The rows of one table, from blocks that stand side by side."""
    if not all(block.body for block in blocks):
        raise no_matrix() if len(blocks) == 1 else several_matrices()
    tables = [block.table() for block in blocks]
    names = [name for table in tables for name in table[0]]
    labels = tables[0][1]
    if len(blocks) > 1 and blocks[-1].above and (not labels or len(set(names)) < max(len(names), 2)):
        raise several_matrices()
    if any(table[1] != labels or len(table[2]) != len(tables[0][2]) for table in tables):
        raise InputError(tr("The printout is truncated: its column blocks do not have the same rows."))
    rows = [SEPARATOR.join(parts) for parts in zip(*(table[2] for table in tables), strict=True)]
    if labels:
        rows = [label + SEPARATOR * bool(row) + row for label, row in zip(labels, rows, strict=True)]
    return [SEPARATOR * bool(labels) + SEPARATOR.join(names), *rows] if names else rows


def _is_note(line: Line, first: Line) -> bool:
    """Whether a last line is words below the table, and not a row of it."""
    wordy = line.worded > 1 and not any(map(is_number, line.start))
    return wordy and (line.count != first.count or ":" in line.text)


def _is_tall(lines: list[str], limit: int) -> bool:
    """Whether there are more rows than `limit` allows, with no header that could start another block."""
    if len(lines) <= limit + 2 * MARGIN:
        return False
    sample = lines[MARGIN : limit + 2 * MARGIN]
    cut = [line.split(maxsplit=MARGIN) for line in sample]
    even = len(set(map(len, cut))) == 1
    return even and (all(is_number(row[0]) for row in cut) or not any(line[0] == " " for line in sample))


def read_printout(lines: list[str], limit: int, square: bool, progress: Progress) -> ParsedMatrix:
    """The matrix in non-empty `lines`, whose columns may be wrapped into blocks."""
    lines = [line.replace(" |", "  ") for line in lines if not _DECORATION.fullmatch(line.strip())]
    lines = [line for line in lines if not line.isspace()]
    if lines and _SPARSE_ENTRY.match(lines[-1]):
        raise sparse_listing()
    if lines and _SERIES_END.fullmatch(lines[-1].strip()):
        pairs = [words(line) for line in lines[:-1]]
        series = [" ".join(pair[:-1]) + SEPARATOR + pair[-1] for pair in pairs if len(pair) > 1]
        return read_table([SEPARATOR + "values", *series], limit, square, progress)
    if lines and all(map(_R_VECTOR.match, lines)):
        lines = [" ".join(_R_VECTOR.sub("", line) for line in lines)]
    if any(len(line) > 400 * (limit + MARGIN) for line in lines):
        raise too_large(limit)
    factor: complex = 1
    for index, line in enumerate(lines[:MARGIN]):
        if match := _FACTOR.fullmatch(to_ascii(line[:80]).strip()):
            if any(is_number(above.split()[0]) for above in lines[:index]):
                raise several_matrices()
            factor, lines = parse_number(match[1] or match[2]), lines[index + 1 :]
            break
    wrapped = any(_COLUMNS.fullmatch(line.strip()) for line in lines[:MARGIN])
    if len(lines) > (limit + MARGIN) ** 2 // 2 or (not wrapped and _is_tall(lines, limit)):
        raise too_large(limit)
    texts = reporting(lines, between(progress, 0, 0.4))
    blocks = (
        _matlab_blocks(texts) if wrapped else find_blocks([line for line in map(Line, texts) if line.count])
    )
    body = blocks[-1].body
    while len(body) > 1 and body[0].values > 1 and _is_note(body[-1], body[0]):
        body.pop()
    rows = _joined(blocks)
    if any(line.continues for line in blocks[-1].above):
        raise _cut_short(width(rows[-1]) - 1)
    parsed = read_table(rows, limit, square, between(progress, 0.4, 1))
    if len(blocks) > 1:
        parsed = ParsedMatrix(parsed.matrix, parsed.notes | {Note.BLOCKS})
    return parsed.scaled(factor)
