"""Columns lined up with spaces, as MATLAB, Octave, pandas, R and np.savetxt print them."""

import re
from dataclasses import dataclass
from functools import cached_property

from ..errors import InputError
from ..language import tr
from .labels import counts_up
from .number import is_entry, is_number, parse_number, to_ascii
from .parsed import Note, ParsedMatrix, at_cell, no_matrix, several_matrices, too_large
from .rows import SEPARATOR, width
from .table import MARGIN, read_table

_LOOSE_SIGN = re.compile(r"(?<=[\d.]) *+([+−-]) ++(?=[\d.][\d.eE+-]*+(?:im|[ij])\b|[ij]\b|[ij]\d)")
_PADDED_REAL = re.compile(r"(?<=[\d.]) ++(?=[+-][\d.][\d.eE+-]*+j)")
_COLUMNS = re.compile(
    r"Columns? (\d{1,9})(?: (?:through|and|to) (\d{1,9}))?:?|(\d{1,9}) ?(?:至 ?(\d{1,9}) ?)?列"
)
_FACTOR = re.compile(r"(\S++) ++\*|Common scale factor is (\S++)")
_FOOTER = re.compile(r"\[\d+ rows x \d+ columns\]|(?:Name: .*)?dtype: \w+|[-=_ ]{4,}")
_R_VECTOR = re.compile(r"\s*+\[\d++\] ")
_WORD = re.compile(r'"[^"]*+"(?!\S)|\S++')


def words(text: str) -> list[str]:
    """`text` cut at spaces, except those inside a complex number."""
    if ("j" in text or "i" in text) and any(sign + " " in text for sign in "+-−"):
        text = _LOOSE_SIGN.sub(r"\1", text)
    found = _WORD.findall(text) if '"' in text else text.split()
    if "j" in text and not all(word[-1] in "j)" for word in found):
        # NumPy pads real parts, as in “1. -0.5j”, and then every entry has both parts.
        joined = _PADDED_REAL.sub("", text).split()
        if all(word[-1] == "j" and word.count(".") == 2 for word in joined):
            return joined
    return found


class _Line:
    """One line, and the count of words at its start that cannot be values."""

    def __init__(self, text: str) -> None:
        self.text = text.rstrip(" \t\\;")
        self.continues = text.rstrip().endswith("\\")  # pandas: another block follows
        self.indent = len(self.text) - len(self.text.lstrip())
        found = words(self.text)
        self.count = len(found)
        self.row = SEPARATOR.join(found)
        self.start = found[:8]
        self.worded = 0 if not found or is_number(found[0]) else self._last_word(found) + 1
        self.values = self.count - self.worded

    def _last_word(self, found: list[str]) -> int:
        if not is_entry(found[-1]) and not any(map(is_number, self.start[1:])):
            return len(found) - 1
        return max((k for k, word in enumerate(self.start) if not is_entry(word)), default=-1)

    @cached_property
    def ends(self) -> list[int]:
        """How far from the right margin each word ends."""
        return [len(self.text) - match.end() for match in _WORD.finditer(self.text)]

    def stands_over(self, below: "_Line") -> bool:
        """Whether this line leaves room for the labels of the one `below`, as a header does."""
        if not below.start or self.indent < below.indent + len(below.start[0]):
            return False
        return bool(self.worded) or not all(map(is_entry, self.start)) or counts_up(self.start)


@dataclass
class _Block:
    above: list[_Line]
    body: list[_Line]

    def _label_words(self) -> int | None:
        """Words to add to each label, as in “Sensor 1”; None if the rows have no worded labels."""
        if not all(line.worded for line in self.body):
            return None
        labels = {tuple(line.start[: line.worded]) for line in self.body}
        return int(len(labels) < len(self.body) and all(line.values > 1 for line in self.body))

    def _aligned(self, header: _Line) -> tuple[list[str], list[int]] | None:
        """Names cut from a header that is right-aligned with the values, and each row's count of values."""
        shared = set(header.ends)
        for line in self.body[:3] + self.body[-2:]:
            shared &= set(line.ends[max(line.worded, 1) :])
        count = len(shared)
        if not count or any(set(line.ends[-count:]) != shared for line in self.body[:3]):
            return None
        cuts = [len(header.text) - end for end in sorted(shared, reverse=True)]
        names = [header.text[start:end].strip() for start, end in zip([0, *cuts], cuts, strict=False)]
        first = self.body[0]
        if any(is_number(word) and not word.isdecimal() for word in first.start[1 : first.count - count]):
            return None
        names[0] = re.split(r"\s{2,}", names[0])[-1]  # pandas puts the name of the axis in the corner
        return names, [count] * len(self.body)

    def table(self) -> tuple[list[str], list[str], list[str]]:
        """The column names, the row labels, and the rows of values."""
        extra = self._label_words()
        counts = [line.count if extra is None else line.values - extra for line in self.body]
        names: list[str] = []
        for header in reversed(self.above[-2:]):
            indexed = extra is None and (
                header.stands_over(self.body[0])
                or header.count == counts[0] - 1
                or header is not self.above[-1]
            )
            indexed = indexed and len(set(counts)) == 1 and self._has_index()
            if (extra is not None or indexed) and (aligned := self._aligned(header)):
                if len(aligned[0]) > 1 or header.stands_over(self.body[0]):
                    names, counts = aligned
                    break
            columns = max(counts) - indexed
            for split in header.row.split(SEPARATOR), re.split(r"\s{2,}", header.text.strip()):
                if len(split) == columns and self._may_name(header, split):
                    names = names or split
                elif extra is not None and split[1:] == [line.start[0] for line in self.body]:
                    names = names or split[1:]
            if names:
                counts = [count - indexed for count in counts]
                break
        labels, rows = [], []
        for line, count in zip(self.body, counts, strict=True):
            *label, row = line.row.split(SEPARATOR, line.count - count) if count > 0 else (line.row, "")
            labels.append(" ".join(label).strip('"'))
            rows.append(row)
        return [name.strip('"') for name in names], labels if any(labels) else [], rows

    def _has_index(self) -> bool:
        side = [line.start[0] for line in self.body]
        worded = any(line.worded for line in self.body)
        return worded or (all(map(str.isdecimal, side)) and len(set(side)) == len(side))

    def _may_name(self, header: _Line, names: list[str]) -> bool:
        """Whether a line with one word for each column is a header, and not a title."""
        if header.stands_over(self.body[0]):
            return True
        sentence = names[0][:1].isupper() and all(name.islower() for name in names[1:])
        return not sentence and header.text[-1] not in ":=" and len(set(names)) == len(names)


def _is_above(lines: list[_Line], index: int) -> bool:
    """Whether a line that comes before any values is a title or a header."""
    line, following = lines[index], lines[index + 1 : index + 4]
    if line.worded and not line.values:
        return True
    if not following:
        return False
    if len(following) > 1 and following[0].worded and not following[0].values:
        return bool(line.worded or (line.indent and counts_up(line.start)))
    if line.stands_over(following[0]):
        return True
    if not line.worded:
        # A header of numbers that has lost its indent.
        side = [below.start[0] for below in following]
        same = len(following) > 1 and all(below.count == line.count + 1 for below in following)
        return same and counts_up(line.start) and line.start[: len(side)] == side
    if following[0].stands_over(following[-1]):
        return line.values == 1
    triangle = all(below.values == line.values + step for step, below in enumerate(following, 1))
    titled = line.values == 1 < lines[-1].values and (following[0].worded or line.count != following[0].count)
    return bool(titled) and not (triangle and following[0].worded)


def _blocks(lines: list[_Line]) -> list[_Block]:
    blocks = [_Block([], [])]
    for index, line in enumerate(lines):
        block = blocks[-1]
        if not block.body:
            above = len(block.above) < MARGIN and _is_above(lines, index)
            (block.above if above else block.body).append(line)
            continue
        following = lines[index + 1 : index + 3]
        restarts = block.above and any(below.start[0] == block.body[0].start[0] for below in following)
        restarts = restarts and not following[0].stands_over(following[-1])
        if line.text.endswith("=") or (
            restarts and line.start[0] != block.body[0].start[0] and _is_above(lines, index)
        ):
            blocks.append(_Block([line], []))
        else:
            block.body.append(line)
    return blocks


def _matlab_blocks(lines: list[str]) -> list[_Block]:
    """The blocks under lines such as “Columns 1 through 4”, checked to be all there."""
    blocks: list[_Block] = []
    spans = []
    for text in lines:
        if match := _COLUMNS.fullmatch(text.strip()):
            numbers = [int(group) for group in match.groups() if group]
            spans.append((numbers[0], numbers[-1]))
            blocks.append(_Block([], []))
        elif blocks:
            blocks[-1].body.append(_Line(text))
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


def _joined(blocks: list[_Block]) -> list[str]:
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


def read_printout(lines: list[str], limit: int, square: bool) -> ParsedMatrix:
    """The matrix in non-empty `lines`, whose columns may be wrapped into blocks."""
    lines = [line for line in lines if not _FOOTER.fullmatch(line.strip())]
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
    if not wrapped and len(lines) > limit + MARGIN and all(is_number(line.split()[0]) for line in lines[:2]):
        if len(lines[0].split()) == len(lines[1].split()):
            raise too_large(limit)
    blocks = _matlab_blocks(lines) if wrapped else _blocks([line for line in map(_Line, lines) if line.count])
    body = blocks[-1].body
    while len(body) > 1 and body[-1].worded > 1 and not body[-1].values and body[0].values > 1:
        body.pop()  # a note below the table
    rows = _joined(blocks)
    if any(line.continues for line in blocks[-1].above):
        raise _cut_short(width(rows[-1]) - 1)
    parsed = read_table(rows, limit, square)
    if len(blocks) > 1:
        parsed = ParsedMatrix(parsed.matrix, parsed.notes | {Note.BLOCKS})
    return parsed.scaled(factor)
