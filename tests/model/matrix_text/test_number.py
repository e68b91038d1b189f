import numpy as np
import pytest

from gausslab.model.errors import InputError
from gausslab.model.matrix_text import parse_number
from gausslab.model.notation import exact_number, format_number

SPELLINGS = {
    "0.5": 0.5, " +.5 ": 0.5, "5.": 5.0, "1/2": 0.5, "-3 / 4": -0.75, "1e-3": 1e-3, "1.5D+02": 150.0,
    "50%": 0.5, "0.7 %": 0.007, "0,5": 0.5, "0,125": 0.125, "1,25e3": 1250.0, "1.200": 1.2, "−2": -2.0,
    "1,234.5": 1234.5, "1.234,5": 1234.5, "1,234,567": 1234567.0, "1 234,5": 1234.5, "1'234.5": 1234.5,
    "1+2j": 1 + 2j, "1+2i": 1 + 2j, "j": 1j, "-j": -1j, "1 − 2j": 1 - 2j, "2j+1": 1 + 2j, "1+j2": 1 + 2j,
    "(1-2j)": 1 - 2j, "1 + 2*i": 1 + 2j, "1.0 + 2.0im": 1 + 2j, "1+0j": 1.0, "1e-3-1e+2j": 1e-3 - 100j,
    "j/2": 0.5j, "1/2+1/4j": 0.5 + 0.25j, "１．５": 1.5, "－０。５＋２ｊ": -0.5 + 2j, "2×10⁻³": 2e-3,
    "10^3": 1e3, "5e-324": 5e-324, "0e-999": 0.0,
}  # fmt: skip
CAUSES = {
    "": "missing", "NaN": "missing", "inf": "infinite", "−∞": "infinite", "1e999": "too large",
    "1e-999": "too small", "1e-200/1e200": "too small", "1/0": "divides by zero", "1,200": "ambiguous",
    "#N/A": "spreadsheet error", "1+2": "not a number", "1 2": "not a number", "1.2.3": "not a number",
    "1_000": "not a number", "(0.5)": "not a number", "2²": "not a number", "½1": "not a number",
    "1,2,3": "not a number", "{text}": "not a number", "--1": "not a number", "1j+2j": "not a number",
}  # fmt: skip


@pytest.mark.parametrize(("text", "value"), SPELLINGS.items())
def test_spellings(text, value):
    found = parse_number(text)
    assert (found, type(found)) == (value, type(value))


@pytest.mark.parametrize(("text", "cause"), CAUSES.items())
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_number(text)


def test_what_the_program_shows_reads_back():
    rng = np.random.default_rng(0)
    for real, imaginary in rng.normal(size=(500, 2)) * 10.0 ** rng.integers(-300, 300, (500, 1)):
        for value in real, complex(real, imaginary), imaginary * 1j:
            assert parse_number(exact_number(value)) == value
            assert parse_number(format_number(value)) == pytest.approx(value, rel=1e-3, abs=0)
