"""Reading a matrix file, beside np.loadtxt on the same numbers."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from gausslab.app.matrix_files import read_matrix

from .timing import Row, side_by_side


def _csv(size: int, style: str) -> str:
    """Rows drawn from a small pool: writing them all afresh would take longer than the benchmark."""
    pool = np.random.default_rng(0).normal(size=(20, size, 2)).tolist()
    lines = [",".join(style.format(*pair) for pair in row) for row in pool]
    return "".join(lines[index % len(lines)] + "\n" for index in range(size))


def _labelled(text: str) -> str:
    lines = text.splitlines()
    names = [f'"sensor {index}"' for index in range(len(lines))]
    return "\n".join([",".join(['""', *names]), *map(",".join, zip(names, lines, strict=True))])


def measure() -> Iterator[Row]:
    short, medium = _csv(2000, "{:.4f}"), _csv(1000, "{:.6f}")
    cases = [  # name, our file, the plain CSV that np.loadtxt gets
        ("2,000×2,000 CSV, 17 digits", *[_csv(2000, "{!r}")] * 2),
        ("2,000×2,000 CSV, 4 decimals", short, short),
        ("1,000×1,000 CSV with quoted labels", _labelled(medium), medium),
        ("1,000×1,000, semicolons and decimal commas", medium.replace(",", ";").replace(".", ","), medium),
        ("1,000×1,000, tabs and CRLF", medium.replace(",", "\t").replace("\n", "\r\n"), medium),
        ("1,000×1,000, spaces", medium.replace(",", " "), medium),
        ("1,000×1,000 CSV, complex", *[_csv(1000, "{:.6f}{:+.6f}j")] * 2),
        ("8×8 CSV", *[_csv(8, "{!r}")] * 2),
    ]
    with tempfile.TemporaryDirectory() as folder:
        ours, plain = Path(folder, "ours.csv"), Path(folder, "plain.csv")
        for case, text, plain_text in cases:
            ours.write_bytes(text.encode())
            plain.write_bytes(plain_text.encode())
            loadtxt = partial(np.loadtxt, plain, complex if "j" in plain_text else float, delimiter=",")
            times = side_by_side(partial(read_matrix, ours), loadtxt, seconds=0.3, rounds=3)
            yield Row(case, times[0], "np.loadtxt", times[1], within=2 if case.startswith("2,000") else None)
