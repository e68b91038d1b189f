"""Lines cut at spaces, and sorted into blocks of a header, labels and values."""

import re
from dataclasses import dataclass
from itertools import pairwise

from ..lazy import lazy
from .labels import are_positions, counts_up
from .number import is_entry, is_number
from .rows import SEPARATOR
from .table import MARGIN

_LOOSE_SIGN = re.compile(r"(?<=[\d.]) *+([+−-]) ++(?=[\d.][\d.eE+-]*+(?:im|[ij])\b|[ij]\b|[ij]\d)")
_PADDED_REAL = re.compile(r"(?<=[\d.]) ++(?=[+-][\d.]++(?:e[+-]\d++)?j)")
_WORD = re.compile(r'"[^"]*+"(?!\S)|\S++')


def words(text: str, *, padded: bool = True) -> list[str]:
    """`text` cut at spaces, except those inside a complex number."""
    if ("j" in text or "i" in text) and any(sign + " " in text for sign in "+-−"):
        text = _LOOSE_SIGN.sub(r"\1", text)
    found = _WORD.findall(text) if '"' in text else text.split()
    if padded and "j" in text and not all(word[-1] in "j)" for word in found):
        # NumPy pads real parts, as in “1. -0.5j”, and then every entry has both parts.
        joined = _PADDED_REAL.sub("", text).split()
        if all(word[-1] == "j" and word.count(".") == 2 for word in joined):
            return joined
    return found


class Line:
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

    @lazy
    def ends(self) -> list[int]:
        """How far from the right margin each word ends."""
        text = _LOOSE_SIGN.sub(lambda match: "_" * len(match[0]), self.text)
        return [len(text) - match.end() for match in _WORD.finditer(text)]

    def stands_over(self, below: "Line") -> bool:
        """Whether this line leaves room for the labels of the one `below`, as a header does."""
        if not below.start or self.indent < below.indent + len(below.start[0]):
            return False
        return bool(self.worded) or not all(map(is_entry, self.start)) or counts_up(self.start)


@dataclass
class Block:
    above: list[Line]
    body: list[Line]

    def _label_words(self) -> int | None:
        """Words to add to each label, as in “Sensor 1”; None if the rows have no worded labels."""
        if not all(line.worded for line in self.body):
            return None
        labels = {tuple(line.start[: line.worded]) for line in self.body}
        return int(len(labels) < len(self.body) and all(line.values > 1 for line in self.body))

    def _header(self) -> Line | None:
        """The last line above the values, or the one before it if the last only names the index."""
        flush = [line for line in self.above[-2:] if len(line.text) == len(self.body[0].text)]
        return next(reversed(flush or self.above), None)

    def _is_indexed(self, header: Line) -> bool:
        """Whether a first column of whole numbers names the rows."""
        side = [line.start[0] for line in self.body]
        if not all(map(str.isdecimal, side)) or len({line.count for line in self.body}) > 1:
            return False
        if header.stands_over(self.body[0]) or header is not self.above[-1]:
            return True
        counted = side == header.row.split(SEPARATOR) or are_positions(side) or are_positions(["0", *side])
        return counted and header.count == self.body[0].count - 1 and header.values in (0, header.count)

    def _aligned_names(self, header: Line) -> list[str]:
        """Names, which may hold spaces, cut from a header that is right-aligned with the values."""
        sample = self.body[:3] + self.body[-2:]
        shared = set(header.ends).intersection(*(line.ends[max(line.worded, 1) :] for line in sample))
        if len(shared) < header.count and header.ends == sample[0].ends[max(sample[0].worded, 1) :]:
            return []  # an upper triangle, whose first row alone has a value under every name
        for line in sample:
            stray = line.start[max(line.worded, 1) : line.count - len(shared)]
            flush = len(line.text) == len(sample[0].text) and set(line.ends[-len(shared) :]) == shared
            if not flush or (stray and not (line.worded and all(map(str.isdecimal, stray)))):
                return []
        cuts = [len(header.text) - end for end in sorted(shared, reverse=True)]
        names = [header.text[start:end].strip() for start, end in pairwise([0, *cuts])]
        names[0] = re.split(r"\s{2,}", names[0])[-1]
        if header is not self.above[-1] and not header.indent:  # pandas names the axis in the corner
            names[0] = names[0].removeprefix(header.start[0] + " ")
        sure = len(names) > 1 or header.stands_over(sample[0]) or header is not self.above[-1]
        return names if sure else []

    def _spaced_names(self, header: Line, columns: int) -> list[str]:
        """The words of a line that has one for each column, unless it reads like a title."""
        for names in header.row.split(SEPARATOR), re.split(r"\s{2,}", header.text.strip()):
            if names[1:] == [line.start[0] for line in self.body]:
                return names[1:]
            sentence = names[0].istitle() and all(name.islower() for name in names[1:])
            title = sentence or header.text[-1] in ":=" or "matrix" in header.text.lower()
            if len(names) == columns and (header.stands_over(self.body[0]) or not title):
                return names
        return []

    def table(self) -> tuple[list[str], list[str], list[str]]:
        """The column names, the row labels, and the rows of values."""
        header, extra = self._header(), self._label_words()
        indexed = extra is None and header is not None and self._is_indexed(header)
        counts = [line.count - indexed if extra is None else line.values - extra for line in self.body]
        names = self._aligned_names(header) if header and (indexed or extra is not None) else []
        if names:
            counts = [len(names)] * len(counts)
        elif header:
            names = self._spaced_names(header, max(counts))
        # Rows that shrink towards a flush right margin are an upper triangle.
        upper = counts == list(range(len(counts), 0, -1)) and len({len(line.text) for line in self.body}) == 1
        labels, rows = [], []
        for index, (line, count) in enumerate(zip(self.body, counts, strict=True)):
            *label, row = line.row.split(SEPARATOR, line.count - count) if count else (line.row, "")
            labels.append(" ".join(label).replace(SEPARATOR, " ").strip('"'))
            rows.append(SEPARATOR * (index * upper) + row)
        return [name.strip('"') for name in names], labels if any(labels) else [], rows


def _is_above(lines: list[Line], index: int) -> bool:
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


def _starts_block(line: Line, following: Line, last: Block) -> bool:
    """Whether `line` is a header under which the rows of the `last` block start again."""
    if line.text.endswith("="):
        return True
    if len(last.above) > 1 and following is not line and following.row == last.above[-1].row:
        return not following.indent  # the name of the index
    return bool(last.above) and line.stands_over(following) and following.start[0] == last.body[0].start[0]


def find_blocks(lines: list[Line]) -> list[Block]:
    blocks = [Block([], [])]
    for index, line in enumerate(lines):
        block = blocks[-1]
        if not block.body:
            headed = line.values and any(top.continues for top in block.above)
            # In a wrapped lower triangle, the later blocks start with labels that have no values.
            headed = headed or (len(blocks) > 1 and line.start == blocks[0].body[0].start[: line.worded])
            above = not headed and len(block.above) < MARGIN and _is_above(lines, index)
            (block.above if above else block.body).append(line)
        elif _starts_block(line, lines[min(index + 1, len(lines) - 1)], block):
            blocks.append(Block([line], []))
        else:
            block.body.append(line)
    return blocks
