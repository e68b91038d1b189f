import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
import scipy.io
import scipy.sparse

from gausslab.app import matrix_limits
from gausslab.app.matrix_files import (
    SAVE_FORMATS,
    SeveralMatrices,
    matrix_names,
    read_matrix,
    read_stack,
    write_matrix,
)
from gausslab.model.errors import Cancelled, InputError
from gausslab.model.matrix import Matrix

S = np.array([[4, 0.5], [0.5, 1]])
LABELS = "<b>x</b>", "=1+1", "温度_%", "1.5"


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


@pytest.mark.parametrize("suffix", SAVE_FORMATS)
@pytest.mark.parametrize("columns", [1, 4, 12])
@pytest.mark.parametrize("unit", [0, 1j])
def test_files_read_back_exactly(tmp_path, suffix, columns, unit):
    real, imaginary = np.random.default_rng(0).normal(size=(2, 4, columns))
    values, path = real + unit * imaginary, tmp_path / f"C{suffix}"
    write_matrix(path, Matrix(values, LABELS))
    parsed = read_matrix(path)
    assert parsed.values.tobytes() == values.tobytes()
    assert parsed.labels == (() if suffix in (".npy", ".py", ".m") else LABELS)
    write_matrix(path, Matrix(values), decimals=2)
    np.testing.assert_allclose(read_matrix(path).values, values.round(2), rtol=1e-15)


def test_excel_gets_text_and_its_byte_order_mark(tmp_path):
    matrix = Matrix(np.eye(4), LABELS)
    write_matrix(tmp_path / "C.xlsx", matrix)
    cell = openpyxl.load_workbook(tmp_path / "C.xlsx").active["C1"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")
    write_matrix(tmp_path / "C.csv", matrix)
    assert (tmp_path / "C.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    assert np.array_equal(pd.read_csv(tmp_path / "C.csv", index_col=0), np.eye(4))


@pytest.mark.parametrize(
    ("encoding", "labels"),
    [
        *[(name, ("σ₁", "温度")) for name in ("utf-8", "utf-8-sig", "utf-16")],
        ("utf-8", ("µ", "±")),
        ("gbk", ("股票", "债券")),
        ("gbk", ("甲", "乙")),
        ("cp1252", ("Größe", "Länge")),
        ("cp1252", ("año", "niño")),
        ("cp1251", ("рост", "вес")),
    ],
)
def test_encodings(tmp_path, encoding, labels):
    path = tmp_path / "C.csv"
    path.write_bytes(",{0},{1}\r\n{0},4,0.5\r\n{1},0.5,1\r\n".format(*labels).encode(encoding))
    assert read_matrix(path).labels == labels
    assert ("guessed" in read_matrix(path).understood) != encoding.startswith("utf")


def test_sheets_follow_the_rules_of_text(tmp_path):
    triangle = [
        [],
        [None, "Covariance"],
        [None, None, 2020, 2021],
        [None, 2020, 4],
        [None, 2021, "0,5", 1.125],
    ]
    path = workbook(tmp_path / "C.xlsx", notes=[["Read me"]], first=triangle, second=[["1+2i"]])
    assert matrix_names(path) == ["first", "second"]
    with pytest.raises(SeveralMatrices) as choice:
        read_matrix(path)
    assert choice.value.names == ["first", "second"]
    parsed = read_matrix(path, "first")
    assert (parsed.values.tolist(), parsed.labels) == ([[4, 0.5], [0.5, 1.125]], ("2020", "2021"))
    with pytest.raises(InputError, match="no matrix named “third”"):
        read_matrix(path, "third")


@pytest.mark.parametrize(
    ("cell", "cause"), [("#DIV/0!", "B1.*#DIV/0!"), ("=A2", "B1 holds a formula"), (True, "column 2.*True")]
)
def test_a_bad_cell_never_passes_for_an_empty_triangle(tmp_path, cell, cause):
    with pytest.raises(InputError, match=cause):
        read_matrix(workbook(tmp_path / "C.xlsx", C=[[4, cell], [0.5, 1]]))


def test_a_far_cell_is_refused_before_the_sheet_is_allocated(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD99999"] = 1
    book.save(tmp_path / "C.xlsx")
    with pytest.raises(InputError, match="too large"):
        read_matrix(tmp_path / "C.xlsx")


def test_numpy_files(tmp_path):
    path = tmp_path / "C.npz"
    stack = np.arange(24.0).reshape(4, 2, 3)
    np.savez(path, C=S.astype(np.float32), mean=[1, 2], count=3, X=stack, names=["a"], bad=[[1, np.nan]])
    assert matrix_names(path) == ["C", "mean", "bad"]
    assert read_matrix(path, "C").values.dtype == np.float32
    assert read_matrix(path, "mean").values.tolist() == [[1], [2]]
    assert np.array_equal(read_stack(path), stack)
    with pytest.raises(InputError, match=r"Row 1, column 2.*missing"):
        read_matrix(path, "bad")
    np.save(tmp_path / "objects.npy", S.astype(object))
    with pytest.raises(InputError, match="Python objects"):
        read_matrix(tmp_path / "objects.npy")


@pytest.mark.parametrize("compressed", [False, True])
def test_matlab_files(tmp_path, compressed):
    path = tmp_path / "C.mat"
    stack = np.arange(24.0).reshape(2, 3, 4)
    variables = {"sparse": scipy.sparse.csc_array(S), "run": {"note": "x", "fit": {"C": S}}, "X": stack}
    scipy.io.savemat(path, variables, do_compression=compressed)
    assert matrix_names(path) == ["sparse", "run.fit.C"]
    assert all(np.array_equal(read_matrix(path, name).values, S) for name in matrix_names(path))
    assert np.array_equal(read_stack(path)[3], stack[:, :, 3])


def test_matlab_7_3_is_refused_with_a_way_out(tmp_path):
    (tmp_path / "C.mat").write_bytes(b"MATLAB 7.3 MAT-file".ljust(124) + b"\0\2IM")
    with pytest.raises(InputError, match="-v7"):
        read_matrix(tmp_path / "C.mat")


def test_published_matlab_file(shared_data):
    parsed = read_matrix(shared_data / "higham" / "usgs13_original.mat")
    assert np.array_equal(
        parsed.values, scipy.io.loadmat(shared_data / "higham" / "usgs13_original.mat")["A"]
    )


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".npy", ".mat"])
def test_damaged_files_give_a_matrix_or_our_own_error(tmp_path, suffix):
    path = tmp_path / f"C{suffix}"
    write_matrix(path, Matrix(S + 1j, ("a", "b")))
    whole, rng, refusals = path.read_bytes(), np.random.default_rng(0), []
    for trial in range(200):
        data = bytearray(whole)
        data[rng.integers(len(data))] = rng.integers(256)
        path.write_bytes(data if trial % 4 else whole[: rng.integers(len(data))])
        try:
            read_matrix(path)
        except InputError as error:
            refusals.append(str(error))
    assert refusals
    assert all(path.name in refusal for refusal in refusals)


def test_limits_hold_before_anything_is_loaded(tmp_path, monkeypatch):
    with (tmp_path / "C.npy").open("wb") as file:
        header = {"descr": "<f8", "fortran_order": False, "shape": (10**6, 10**6)}
        np.lib.format.write_array_header_1_0(file, header)
    with pytest.raises(InputError, match="limit is 4096"):
        read_matrix(tmp_path / "C.npy")
    zeros = np.zeros((500, 500))
    np.savez_compressed(tmp_path / "C.npz", zeros)
    scipy.io.savemat(tmp_path / "C.mat", {"C": zeros}, do_compression=True)
    with zipfile.ZipFile(tmp_path / "C.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", zeros.tobytes())
    (tmp_path / "C.csv").write_bytes(zeros.tobytes())
    monkeypatch.setattr(matrix_limits, "MAX_BYTES", 2**20)
    for suffix in ".npz", ".mat", ".xlsx", ".csv":
        with pytest.raises(InputError, match="limit is 1 MB"):
            read_matrix(tmp_path / f"C{suffix}")


def test_missing_files_and_unknown_suffixes(tmp_path):
    with pytest.raises(InputError, match=r"gone\.csv could not be read"):
        read_matrix(tmp_path / "gone.csv")
    with pytest.raises(InputError, match="must end in"):
        write_matrix(tmp_path / "C.doc", Matrix(S))


@pytest.mark.parametrize("suffix", SAVE_FORMATS)
def test_a_cancelled_save_leaves_the_old_file(tmp_path, suffix):
    def cancel(fraction):
        raise Cancelled

    (path := tmp_path / f"C{suffix}").write_text("old")
    with pytest.raises(Cancelled):
        write_matrix(path, Matrix(np.eye(3)), progress=cancel)
    assert path.read_text() == "old"
