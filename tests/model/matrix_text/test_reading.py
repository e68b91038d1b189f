import json
from pathlib import Path

import numpy as np
import pytest

from gausslab.model.errors import InputError
from gausslab.model.matrix_text import parse_matrix

PASTED = Path(__file__).parent / "pasted"
EXPECTED = json.loads((PASTED / "expected.json").read_text())
S = [[4, 0.5], [0.5, 1]]
A = [[1, 2, 3], [4, 5, 6]]
H = [[2, 1 - 0.5j], [1 + 0.5j, 3]]
T = [[1, 0.5, 0.2], [0.5, 2, 0.3], [0.2, 0.3, 3]]


@pytest.mark.parametrize("name", EXPECTED)
def test_pasted_samples(name):
    text, expected = (PASTED / name).read_bytes().decode(), EXPECTED[name]
    if "error" in expected:
        with pytest.raises(
            InputError, match=" ".join(expected["error"].split(":")[0].split()[:2])[:17].rstrip("s")
        ):
            parse_matrix(text)
    else:
        values = np.array(expected["re"]) + 1j * np.array(expected["im"])
        np.testing.assert_allclose(parse_matrix(text).values, values, rtol=1e-15)


UNLABELLED = [
    ("5", [[5]]),
    ("1 + 2j", [[1 + 2j]]),
    ("0,5", [[0.5]]),
    ("x = 5", [[5]]),
    ("1 2 3", [[1, 2, 3]]),
    ("1,2,3", [[1, 2, 3]]),
    ("1, 2", [[1, 2]]),
    ("1\n2\n3\n", [[1], [2], [3]]),
    ("1,0\n0,1", [[1, 0], [0, 1]]),
    ("1,5\n2\n0,25", [[1.5], [2], [0.25]]),
    ("1 2 3; 4 5 6", A),
    ("1,2,3;4,5,6", A),
    ("1 2 3;\n4 5 6;", A),
    ("1,2,3,\r4,5,6,\r", A),
    ("1，2，3\n4，5，6", A),
    ("4 0,5\n0,5 1", S),
    ("4,0 0,5\n0,5 1,0", S),
    ('"4","0,5"\n"0,5","1"', S),
    ("400%\t50%\n50%\t100%", S),
    ("4\t1/2\n1/2\t1", S),
    ("1\tj\n-j\t1", [[1, 1j], [-1j, 1]]),
    ("j 1\n1 j", [[1j, 1], [1, 1j]]),
    ("1,200\t0.5\n0.5\t1", [[1200, 0.5], [0.5, 1]]),
    ("1,200\t0,5\n0,5\t1.000", [[1.2, 0.5], [0.5, 1000]]),
    ("sep=;\n1,200;1\n1;1,500", [[1.2, 1], [1, 1.5]]),
    ("Covariance,,\n,,\n,4,0.5\n,,\n,0.5,1\nSource: survey,,", S),
    ("Covariance matrix\n4 0.5\n0.5 1", S),
    ("Table 1\n1 2 3\n4 5 6", A),
    ("x,y,z\n1,2,3\n4,5,6", A),
    (",x,y,z\n0,1,2,3\n1,4,5,6", A),
    ("   x  y  z\n0  1  2  3\n1  4  5  6", A),
    ("0    1\n0  4.0  0.5\n1  0.5  1.0", S),
    ("1\n0.5 2\n0.2 0.3 3", T),
    ("1 0.5 0.2\n    2 0.3\n        3", T),
    ("1,0.5,0.2\n,2,0.3\n,,3", T),
    ("2\n1+0.5i\t3", H),
    ("A =\n\n Columns 1 and 2:\n\n   1   2\n   4   5\n\n Column 3:\n\n   3\n   6\n", A),
    (">> A\nA =\n  1.0e-01 *\n  Columns 1 through 2\n  10 20\n  40 50\n  Column 3\n  30\n  60\n>> ", A),
    ("A =\n  1 至 2 列\n 1 2\n 4 5\n  3 列\n 3\n 6", A),
    ("ans =\n\nDiagonal Matrix\n\n   1   0\n   0   1\n", np.eye(2)),
    ("H =\n\n   2 + 0i   1 - 0.5i\n   1 + 0.5i   3 - 0i\n", H),
    ("# name: A\n# type: matrix\n# rows: 2\n# columns: 3\n 1 2 3\n 4 5 6\n", A),
    ("2×2 Matrix{ComplexF64}:\n 2.0+0.0im  1.0-0.5im\n 1.0+0.5im  3.0+0.0im", H),
    ("     [,1] [,2]\n[1,]    1    2\n[2,]    4    5\n     [,3]\n[1,]    3\n[2,]    6", A),
    ("[,1] [,2]\n[1,] 2+0.0i 1-0.5i\n[2,] 1+0.5i 3+0.0i", H),
    ("0    1.5\n1    2.0\ndtype: float64", [[1.5], [2]]),
    ("((1, 2, 3), (4, 5, 6))", A),
    ('2 x 2 Matrix of class "dpoMatrix"\n     [,1] [,2]\n[1,]  4.0  0.5\n[2,]  0.5  1.0', S),
    ("[1] 1 2\n[3] 3", [[1, 2, 3]]),
    ("A <- matrix(c(1, 4, 2, 5, 3, 6), nrow = 2)", A),
    ("matrix(c(1, 4, 2, 5, 3, 6), ncol=3)", A),
    ("> matrix(c(1, 2, 3,\n+ 4, 5, 6), 2, 3, byrow = TRUE)", A),
    ("structure(c(1L, 4L, 2L, 5L, 3L, 6L), dim = 2:3)", A),
    ("rbind(c(1, 2, 3), c(4, 5, 6))", A),
    ("cbind(c(1, 4), c(2, 5), c(3, 6))", A),
    ("[1 4; 2 5; 3 6]'", A),
    ("0.5 * [2 4 6\n8 10 12];", A),
    ("[2, 4, 6; 8, 10, 12] / 2", A),
    ("[1 -0.5i; 0.5i 1]", [[1, -0.5j], [0.5j, 1]]),
    ("[1.0 -0.5j; 0.5j 1.0]", [[1, -0.5j], [0.5j, 1]]),
    ("import numpy as np\nC = np.array([[1, 4], [2, 5],  # rows\n [3, 6]]).T", A),
    ("In [1]: A\nOut[1]: \narray([[1, 2, 3],\n       [4, 5, 6]])", A),
    (">>> np.array([[1, 2, 3],\n... [4, 5, 6]])", A),
    ("[array([1, 2, 3]), array([4, 5, 6])]", A),
    ("tensor([[1., 2., 3.],\n        [4., 5., 6.]], device='cuda:0')", A),
    ("{{1, 2, 3}, {4, 5, 6}}", A),
    ("[[(2+0j), (1-0.5j)], [(1+0.5j), (3+0j)]]", H),
    (r"$$C = \frac{1}{2}\begin{pmatrix} 8 & 1 \\[2pt] 1 & 2 \end{pmatrix}.$$", S),
    (r"\left[\begin{array}{cc} 4 & 5\times 10^{-1} \\ \tfrac12 & \mathbf{1} \end{array}\right]", S),
    (r"4 & 0{,}5 \\ 0{,}5 & 1", S),
]
LABELLED = [
    ("a,b\n4,0.5\n0.5,1", "a b"),
    ("a b\n4 0.5\n0.5 1", "a b"),
    ("a\t4\t0.5\nb\t0.5\t1", "a b"),
    (",a,b\n\x1b[32ma\x1b[0m,4,0.5\nb,0.5,1\nTotal,4.5,1.5", "a b"),
    ("(obs=74)\n\n   |   a    b\n---+---------\n a | 4.0\n b | 0.5  1.0", "a b"),
    ("name,a,b\na,4,0.5\nb,0.5,1", "a b"),
    ('"a","b"\n"a",4,0.5\n"b",0.5,1', "a b"),
    ('"a" "b"\n"a" 4 0.5\n"b" 0.5 1', "a b"),
    (",b,a\na,0.5,4\nb,1,0.5", "a b"),
    (",i,j\ni,4,0.5\nj,0.5,1", "i j"),
    (",inf,NA\ninf,4,0.5\nNA,0.5,1", "inf NA"),
    (",2020,2021\n2020,4,0.5\n2021,0.5,1", "2020 2021"),
    ("year;2020;2021\n2020;4;0,5\n2021;0,5;1", "2020 2021"),
    ("      2020  2021\n2020   4.0   0.5\n2021   0.5   1.0", "2020 2021"),
    ("year  2020  2021\nyear            \n2020   4.0   0.5\n2021   0.5   1.0", "2020 2021"),
    ("Correlations, 2024 survey\n\n\ta\tb\na\t4\t0.5\nb\t0.5\t1\nN = 30, two-tailed", "a b"),
    ("Table 1\n    a   b\na 4.0 0.5\nb 0.5 1.0\nSource: our survey", "a b"),
    ("    a\na 4.0\nb 0.5\n    b\na 0.5\nb 1.0", "a b"),
    ("       a   b\n[1,] 4.0 0.5\n[2,] 0.5 1.0", "a b"),
    ("    a   b\na 4.0\nb 0.5 1.0", "a b"),
    ("|    |   a |   b |\n|:---|----:|----:|\n| a  | 4   | 0.5 |\n| b  | 0.5 | 1   |", "a b"),
    (
        "\\begin{tabular}{lrr}\n\\toprule\n & a\\_1 & b \\\\\n\\midrule\n"
        "a\\_1 & 4 & .5 \\\\\nb & .5 & 1 \\\\\n\\bottomrule\n\\end{tabular}",
        "a_1 b",
    ),
    ('structure(c(4, 0.5, 0.5, 1), dim = c(2L, 2L), dimnames = list(c("a", "b"), c("a", "b")))', "a b"),
    (";温度;湿度\n温度;4;\n湿度;0,5;1", "温度 湿度"),
    (",%x,#y\n%x,4,0.5\n#y,0.5,1", "%x #y"),
]
REFUSED = [
    ("", "No matrix"),
    ("hello world", "No matrix"),
    ("[]", "No matrix"),
    ("1 2 3\n4 5\n6 7 8", "Row 2, column 3.*missing"),
    ("1 2\n3 4 5\n6 7 8", "Row 1, column 3.*missing"),
    ("1 2\n3", "Row 2, column 2.*missing"),
    ("[1; 2 3]", "Row 1, column 2.*missing"),
    (",2,3\n4,5,6\n7,8,9", "Row 1, column 1.*missing"),
    ("1,,3\n4,5,6", "Row 1, column 2.*missing"),
    (",0.5,0.2\n0.5,2,0.3\n0.2,0.3,3", "Row 1, column 1.*missing"),
    ("1,oops\n3,4", "Row 1, column 2.*oops"),
    ("oops,2\n3,4", "Row 1, column 1.*oops"),
    ("1 2 oops\n4 5 6", "Row 1, column 3.*oops"),
    ("1 2 3\n4 oops 6\n7 8 9", "Row 2, column 2.*oops"),
    ("1 2 3\n4 5 6\noops 8 9", "Row 3, column 1.*oops"),
    ("a 1 2 3\nb 4 oops 6\nc 7 8 9", "Row 2"),
    ("a 1 2\nb 4 oops", "Row 2"),
    ("1\n2\noops", "Row 3"),
    ("1,1e-999\n3,4.0", "too small"),
    ("1,1e999\n3,4.0", "too large"),
    ("1,5\n2,5\n3,5", "ambiguous"),
    ("1\t(0.5)\n(0.5)\t1", "Row 1, column 2"),
    ("1\t.45**\n.45**\t1", "Row 1, column 2"),
    (",a,b,c\na,1,2,\nb,2,1,\nc,,,", "missing"),
    (",a,b,c\na,,,\nb,0.5,,\nc,0.2,0.3,", "missing"),
    (",a,b\na,1,2\nb,,", "missing"),
    (",b,c\na,1,2\nb,3,4", "labels disagree"),
    (",b,a\na,1\nb,3,4", "labels disagree"),
    ("A =\n 1 2\n 3 4\nB =\n 5 6\n 7 8", "more than one"),
    ("A = [1 2; 3 4]\nB = [5 6; 7 8]", "more than one"),
    ("  a b\na 1 2\nb 3 4\n\n  a b\na 5 6\nb 7 8", "more than one"),
    ("   a  b  \\\na  1  2\nb  3  4", "truncated"),
    (" Columns 3 through 4\n 1 2\n 3 4", "truncated"),
    ("A =\n   (1,1)   4\n   (2,2)   1", "sparse"),
    ("1,200\n3,400", "ambiguous"),
    ("1,2;3,4", "ambiguous"),
    ("[[1, 2], [3, 4]", "brackets"),
    ("[[[1, 2]], [[3, 4]]]", "three deep"),
    ("[1 2; 3 4] + eye(2)", "not part"),
    ("[1 2; 3 4]^2", "not part"),
    ("np.diag([1, 2])", ""),
    ("[1 - 2; 3 4]", "Row 1"),
    ("matrix(c(1, 2, 3), 2, 2)", "does not fill"),
    (r"\sigma^2 \begin{bmatrix} 1 & 0 \\ 0 & 1 \end{bmatrix}", "not part"),
    (r"\begin{bmatrix} 1 & 0 \\ 0 & 1 \end{bmatrix}^{-1}", "not part"),
    (r"\begin{bmatrix} 1 & \rho \\ \rho & 1 \end{bmatrix}", "Row 1, column 2"),
    (r"\begin{bmatrix} a & b \\ 0 & 1 \end{bmatrix}", "Row 1, column 1"),
    (r"\begin{bmatrix} 1 & \cdots & 0 \\ 0 & \cdots & 1 \end{bmatrix}", "truncated"),
]


@pytest.mark.parametrize(("text", "values"), UNLABELLED)
def test_unlabelled(text, values):
    parsed = parse_matrix(text)
    assert parsed.values.shape == np.shape(values)
    np.testing.assert_allclose(parsed.values, values, rtol=1e-15)
    assert parsed.labels == ()


@pytest.mark.parametrize("square", [False, True])
@pytest.mark.parametrize(("text", "labels"), LABELLED)
def test_labelled(text, labels, square):
    parsed = parse_matrix(text, square=square)
    assert (parsed.values.tolist(), parsed.labels) == (S, tuple(labels.split()))


@pytest.mark.parametrize(("text", "cause"), REFUSED)
def test_refusals(text, cause):
    with pytest.raises(InputError, match=cause or "."):
        parse_matrix(text)


@pytest.mark.parametrize("text", ["2020,2021\n4,0.5\n0.5,1", "id,a,b\n1,4,0.5\n2,0.5,1", "0,1\n4,0.5\n0.5,1"])
def test_a_square_is_preferred_where_one_is_expected(text):
    assert parse_matrix(text, square=True).values.tolist() == S


def test_other_shapes_are_refused_where_a_square_is_expected():
    with pytest.raises(InputError, match="2×3"):
        parse_matrix("1 2 3\n4 5 6", square=True)


@pytest.mark.parametrize("text", ["1 " * 5, "1\n" * 5, "1," * 500, "[" + "1;" * 500 + "]", "1 2\n" * 500])
def test_limit(text):
    with pytest.raises(InputError, match="limit is 4"):
        parse_matrix(text, limit=4)


def test_numbered_labels_under_a_header_of_their_numbers():
    parsed = parse_matrix("Variable\t1\t2\n1. Age\t4\t\n2. Income\t.5\t1")
    assert (parsed.values.tolist(), parsed.labels) == (S, ("1. Age", "2. Income"))


def test_result():
    parsed = parse_matrix("a\t1\nb\t0,5\t1")
    assert parsed.understood == "2×2, labels found, lower triangle mirrored, decimal commas"
    assert not parsed.values.flags.writeable
    assert parse_matrix("1+0j 2+0j").values.dtype == float
    assert parse_matrix(repr(np.eye(2, dtype=np.float32) / 3)).values.dtype == np.float32


OCTAVE = "# Created by Octave 7.3.0\n# name: C\n# type: "


@pytest.mark.parametrize(
    ("text", "values", "labels"),
    [
        ("##     a   b\n## a 4.0 0.5\n## b 0.5 1.0", S, "ab"),
        ("#>     a\n#> a 4.0\n#> b 0.5\n#>     b\n#> a 0.5\n#> b 1.0", S, "ab"),
        ("    a   b\na 1.0    \nb 0.5 2.0\nc 0.2 0.3\n  c\na  \nb  \nc 3", T, "abc"),
        ("     [,1] [,2] [,3]\n[1,]    1    0    0\n[2,]         1    0\n[3,]              1", np.eye(3), ""),
        (OCTAVE + "complex matrix\n# rows: 2\n# columns: 2\n (2,0) (1,-0.5)\n (1,0.5) (3,-0)\n\n", H, ""),
        (OCTAVE + "complex scalar\n(1,-2)\n", [[1 - 2j]], ""),
        ("1 2 3\n\n4 5 6\n\n1 2 3\n\n4 5 6", A + A, ""),
        ("1,0,0,0\n0,1,0,0\n,,,\n0,0,1,0\n0,0,0,1", np.eye(4), ""),
    ],
)
def test_output_of_r_and_octave_and_spaced_rows(text, values, labels):
    parsed = parse_matrix(text)
    np.testing.assert_array_equal(parsed.values, values)
    assert parsed.labels == tuple(labels)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1 2\n3 4\n\n5 6\n7 8\n", "more than one"),
        ("a,1,2\r\nb,3,4\r\n,,\r\na,5,6\r\nb,7,8\r\n", "more than one"),
        (OCTAVE + "sparse matrix\n# nnz: 3\n# rows: 3\n# columns: 3\n1 1 2\n2 2 1\n3 3 5", "-v7"),
        (OCTAVE + "diagonal matrix\n# rows: 2\n# columns: 2\n1\n2", "-v7"),
        (OCTAVE + "matrix\n 1 2\n\n\n# name: D\n# type: matrix\n 3 4", "-v7"),
    ],
)
def test_what_only_looks_like_one_table_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_matrix(text)
