import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from gausslab.app import translation
from gausslab.app.cli import main
from gausslab.app.matrix_files import read_matrix
from tests.model.definiteness.matrices import high_correlation_product

ROOT = Path(__file__).resolve().parents[2]
BROKEN = (
    ",gold,oil,tin,zinc\ngold,1,0.8,0.7,0.6\noil,0.8,1,-0.75,0.6\ntin,0.7,-0.75,1,0.65\nzinc,0.6,0.6,0.65,1\n"
)


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Run a command line in a folder that holds broken.csv; returns the status, stdout and stderr."""
    monkeypatch.chdir(tmp_path)
    Path("broken.csv").write_text(BROKEN)

    def run(line):
        return main(["--language", "en", *line.split()]), *capsys.readouterr()

    yield run
    translation.choose("en")


def strict_json(text):
    return json.loads(text, parse_constant=pytest.fail)


def test_check_names_the_culprit(run):
    status, out, err = run("check broken.csv")
    assert (status, err) == (1, "")
    assert "Indefinite. Variables gold, oil and tin contradict" in out
    assert "first:\n  (oil, tin) is −0.75 and must be between" in out


@pytest.mark.parametrize(
    ("C", "status", "verdict", "rank"),
    [
        (np.diag([1e-300, 1e300]), 0, "definite", 2),
        (np.full((2, 2), 1.5e308), 1, "semidefinite", 1),
        (np.array([[1, 2j], [-2j, 1]]), 1, "indefinite", 2),
        (np.array([[-1]]), 1, "indefinite", 1),
        (np.array([[1, 0.5], [0.4, 1]]), 1, "not_hermitian", 2),
    ],
)
def test_each_verdict_in_words_and_in_strict_json(run, C, status, verdict, rank):
    np.save("C.npy", C)
    assert run("check C.npy")[0] == status
    found, out, _ = run("check C.npy --json")
    facts = strict_json(out)
    assert (found, facts["verdict"], facts["rank"], facts["labels"]) == (status, verdict, rank, [])
    assert len(facts["eigenvalues"]) == (0 if verdict == "not_hermitian" else len(C))


def test_check_points_to_the_rounding(run):
    np.savetxt("table.csv", high_correlation_product(), fmt="%.4f", delimiter=",")
    assert "Rounding to 4 decimals could explain this." in run("check table.csv")[1]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("check missing.csv", "missing.csv"),
        ("check wide.npy", "square"),
        ("check two.npz", "--name"),
        ("repair broken.csv -o out.doc", ".csv"),
        ("repair broken.csv -o nowhere/out.csv", "out.csv"),
        ("repair broken.csv -o out.csv --keep all.npy", "gold, oil and tin"),
        ("repair broken.csv -o out.csv --keep reordered.csv", "labels"),
        ("repair broken.csv -o out.csv --decimals 99", "decimals"),
        ("repair two.npz --name skew -o out.csv", "--mirror"),
    ],
)
def test_bad_input_is_one_line_and_status_2(run, line, words):
    np.save("wide.npy", np.ones((2, 3)))
    np.save("all.npy", np.ones((4, 4), bool))
    np.savez("two.npz", good=np.eye(2), skew=[[1, 0.5], [0.4, 1]])
    Path("reordered.csv").write_text(",oil,gold\noil,1,0\ngold,0,1\n")
    status, out, err = run(line)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert words in err
    assert not Path("out.csv").exists()


def test_repair_keeps_labels_and_locks_and_stays_definite_when_rounded(run):
    Path("mask.csv").write_text("0,1,0,0\n1,0,0,0\n0,0,0,0\n0,0,0,0\n")
    status, out, _ = run("repair broken.csv -o out.csv --keep mask.csv --decimals 2 --json")
    written, original = read_matrix("out.csv"), read_matrix("broken.csv")
    assert (status, written.labels, written.values[0, 1]) == (0, original.labels, 0.8)
    assert (written.values == written.values.round(2)).all()
    assert strict_json(out)["distance"] == pytest.approx(np.linalg.norm(written.values - original.values))
    assert run("check out.csv")[0] == 0
    assert "nothing changed" in run("repair out.csv -o again.csv")[1]


@pytest.mark.parametrize("name", ["mask.csv", "german.csv", "print.txt", "r.txt", "mask.xlsx", "both.npz"])
def test_masks_of_true_and_false(run, name):
    keep = pd.read_csv("broken.csv", index_col=0) == 0.8
    keep.to_csv("mask.csv")
    keep.to_excel("mask.xlsx", header=False, index=False)
    np.savez("both.npz", C=np.eye(4), keep=keep)
    Path("german.csv").write_text(keep.to_csv(sep=";").replace("True", "WAHR").replace("False", "FALSCH"))
    Path("print.txt").write_text(str(keep))
    Path("r.txt").write_text(f"matrix(c(FALSE, TRUE{', FALSE' * 14}), 4, byrow = TRUE)")
    assert run(f"repair broken.csv -o out.csv --keep {name}")[0] == 0
    first = read_matrix("out.csv").values[0]
    assert (first[1], first[2] < 0.7) == (0.8, True)


def test_writing_does_not_round_a_variance(run):
    np.save("C.npy", [[1.23456, 3], [3, 2]])
    assert "written in full" in run("repair C.npy -o out.csv --decimals 1")[1]
    assert read_matrix("out.csv").values.tolist() == [[1.23456, 1.5], [1.5, 2]]


def test_one_entry_and_mirror(run):
    assert "(oil, tin) from −0.75 to 0.75" in run("repair broken.csv -o out.csv --one-entry")[1]
    np.savez("two.npz", good=np.eye(2), skew=[[1, 0.5], [0.4, 1]])
    assert "(2, 1) from 0.4 to 0.5" in run("repair two.npz --name skew --mirror upper -o out.npy")[1]
    assert np.load("out.npy").tolist() == [[1, 0.5], [0.5, 1]]


@pytest.mark.parametrize("victim", ["broken.csv", "mask.csv"])
@pytest.mark.parametrize("link", [None, os.link, os.symlink])
def test_inputs_are_overwritten_only_with_force(run, victim, link):
    np.savetxt("mask.csv", np.eye(4), delimiter=",")
    before, output = Path(victim).read_bytes(), "link.csv" if link else f"./{victim}"
    if link:
        link(victim, output)
    line = f"repair broken.csv --keep mask.csv -o {output}"
    assert run(line)[0] == 2
    assert Path(victim).read_bytes() == before
    assert run(f"{line} --force")[0] == run(f"check {output}")[0] == 0


def test_help_version_and_the_language_in_any_place(run, monkeypatch):
    assert all(command in run("--help")[1] for command in ("check", "repair", "export", "examples"))
    assert run("--version")[1].startswith("gausslab")
    assert run("check")[0] == run("export a -o a.png --size big")[0] == run("chekc broken.csv")[0] == 2
    chosen = []
    monkeypatch.setattr(translation, "choose", chosen.append)
    for line in (
        "--language zh check broken.csv",
        "check --language=zh broken.csv",
        "check broken.csv --language zh",
    ):
        assert main(line.split()) == 1
    assert chosen == ["zh"] * 3


def test_an_ascii_console_and_no_qt(tmp_path):
    source = tmp_path / "C.csv"
    source.write_text(BROKEN.replace("gold", "黄金"), encoding="utf-8")
    script = (
        "import sys; from gausslab.app.cli import main; file = sys.argv[1];"
        "print(main(['check', file]), main(['repair', file, '-o', file + '.csv']), 'PySide6' in sys.modules)"
    )
    environment = {**os.environ, "PYTHONIOENCODING": "ascii", "LANGUAGE": "en"}
    done = subprocess.run(
        [sys.executable, "-c", script, source], cwd=ROOT, env=environment, capture_output=True
    )
    assert done.stderr == b""
    assert b"(oil, tin) is -0.75" in done.stdout
    assert done.stdout.split()[-3:] == [b"1", b"0", b"False"]
