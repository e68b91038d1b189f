import contextlib
import csv
import io
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from gausslab.model.errors import Cancelled, InputError
from gausslab.model.matrix import Matrix
from gausslab.model.matrix_text import STYLES, format_matrix, matrix_pieces, parse_matrix

AWKWARD = [
    "<b>x</b>", "=1+1", "a_b%", "@SUM(A1)", "-x", "+1", 'say "hi"', "a,b", "a;b", "a\tb", "two\nlines",
    "温度", "1.5", "7", "0", "NaN", "i", "'quoted", "'=x", "#1", "% change", "[m]", "a & b",
    r"\end{x}", "$x^2$", "", "C = [1]", "a|b", "import tax", "> 5", "x 1", "2020", "{", "~",
]  # fmt: skip


def matrices(count, largest=6):
    rng = np.random.default_rng(1)
    for _ in range(count):
        shape = rng.integers(1, largest, 2) if rng.random() < 0.5 else [rng.integers(1, largest)] * 2
        values = rng.normal(size=shape) + (1j * rng.normal(size=shape) if rng.random() < 0.4 else 0)
        kind = rng.integers(4)
        if kind == 0:
            values = np.round(values * 3, rng.integers(4))
        elif kind == 1:
            values = values * 10.0 ** rng.integers(-300, 300, shape)
        yield rng, values


@pytest.mark.parametrize("style", STYLES)
def test_what_we_write_reads_back_exactly(style):
    for rng, values in matrices(400):
        labels = (
            tuple(map(str, rng.choice(AWKWARD, len(values), replace=False))) if rng.random() < 0.6 else ()
        )
        text = format_matrix(Matrix(values, labels), style)
        parsed = parse_matrix(text)
        assert np.array_equal(parsed.values, values), text
        assert parsed.labels == (() if style in ("numpy", "matlab") else labels), text


def rises_in_small_steps(fractions):
    steps = np.diff([0, *fractions, 1])
    return steps.min() > -1e-15 and steps.max() < 0.05


def cancel_half_way(fraction):
    if fraction > 0.5:
        raise Cancelled


LARGE = Matrix(np.random.default_rng(3).normal(size=(40, 30)))


@pytest.mark.parametrize("style", STYLES)
def test_writing_goes_row_by_row_and_can_be_cancelled(style):
    fractions = []
    pieces = list(matrix_pieces(LARGE, style, progress=fractions.append))
    assert np.array_equal(parse_matrix("".join(pieces)).values, LARGE.values)
    assert max(map(len, pieces)) < 30 * 30
    assert rises_in_small_steps(fractions)
    with pytest.raises(Cancelled):
        format_matrix(LARGE, style, progress=cancel_half_way)


@pytest.mark.parametrize("style", [*STYLES, "printout"])
def test_reading_reports_its_progress_and_can_be_cancelled(style):
    text = pd.DataFrame(LARGE.values).to_string() if style == "printout" else format_matrix(LARGE, style)
    fractions = []
    parse_matrix(text, progress=fractions.append)
    assert rises_in_small_steps(fractions)
    with pytest.raises(Cancelled):
        parse_matrix(text, progress=cancel_half_way)


def test_what_numpy_prints_reads_back():
    for _, values in matrices(150, largest=12):
        saved = io.StringIO()
        np.savetxt(saved, values, delimiter=",")
        with np.printoptions(threshold=sys.maxsize):
            texts = (
                repr(values),
                str(values),
                str(values.tolist()),
                saved.getvalue(),
                repr(np.asarray(list(values))),
            )
        for text in texts:
            assert parse_matrix(text).values.shape == values.shape, text
            np.testing.assert_allclose(parse_matrix(text).values, values, rtol=1e-7, atol=1e-8, err_msg=text)
        for text in repr(values[0]), str(values[0]):
            np.testing.assert_allclose(
                parse_matrix(text).values, values[:1], rtol=1e-7, atol=1e-8, err_msg=text
            )


@pytest.mark.parametrize("pattern", [None, "x{}", "Sensor {}", "wind speed {} m", "20{:02}", "温度{}"])
@pytest.mark.parametrize("axis_name", [None, "name"])
def test_what_pandas_prints_reads_back(pattern, axis_name):
    for _, values in matrices(25, largest=9):
        frame = pd.DataFrame(values)
        if pattern:
            frame = frame.rename(index=pattern.format, columns=pattern.format)
        frame = frame.rename_axis(index=axis_name, columns=axis_name)
        if axis_name and len(values) == 1 and pattern in (None, "20{:02}"):
            continue  # a lone row of numbers under a name and numbers may as well be two rows
        for text in frame.to_string(), frame.to_string(line_width=60), frame.to_csv(), frame.to_csv(sep="\t"):
            parsed = parse_matrix(text)
            assert parsed.values.shape == values.shape, text
            np.testing.assert_allclose(parsed.values, values, rtol=1e-5, atol=1e-6, err_msg=text)
            assert parsed.labels == (tuple(frame.index) if pattern else ()), text


def test_damaged_text_gives_a_matrix_or_our_own_error():
    rng = np.random.default_rng(2)
    samples = [path.read_bytes().decode() for path in sorted((Path(__file__).parent / "pasted").glob("*_*"))]
    pieces = [
        *"\n\t ,;\"'[](){}\\&%#|=.-+ej01٣²\xa0",
        "...",
        "c(",
        "matrix(c(",
        "Column 1\n",
        "\\\\",
        "> ",
        "1e999",
    ]
    outcomes = []
    for _ in range(4000):
        text = samples[rng.integers(len(samples))] if rng.random() < 0.6 else ""
        for _ in range(rng.integers(1, 12)):
            at = rng.integers(len(text) + 1)
            text = (
                text[:at] + pieces[rng.integers(len(pieces))] + text[at + rng.integers(3) * bool(text[9:]) :]
            )
        with contextlib.suppress(InputError):
            outcomes.append(np.isfinite(parse_matrix(text).values).all())
    assert outcomes
    assert all(outcomes)


def test_labels_stay_plain_text():
    matrix = Matrix(np.eye(3), ("<b>x</b>", "=1+1", "a_b%"))
    for style, delimiter in ("csv", ","), ("excel", "\t"):
        header, *rows = csv.reader(io.StringIO(format_matrix(matrix, style)), delimiter=delimiter)
        assert header[1:] == [row[0] for row in rows] == ["<b>x</b>", "'=1+1", "a_b%"]
    assert r"\textless{}b\textgreater{}x\textless{}/b\textgreater{} & =1+1 & a\_b\%" in format_matrix(
        matrix, "latex"
    )


def test_each_program_gets_its_own_spelling():
    matrix = Matrix([[1, 0.5 - 2e-7j]])
    assert format_matrix(matrix, "excel") == "1\t0.5-2e-07i\n"
    assert format_matrix(np.eye(2), "excel") == "1\t0\n0\t1\n"
    assert format_matrix(matrix, "csv", decimals=2) == "1.00,0.50\n"
    assert format_matrix(matrix, "matlab", name="Σ₁") == "C1 = [\n    1, 0.5-2e-07i\n];\n"
    assert r"1 & 0.5-2\times10^{-7}j" in format_matrix(matrix, "latex")
    variables = {"np": np}
    exec(format_matrix(matrix, "numpy", name="U"), variables)
    assert np.array_equal(variables["U"], matrix.values)
