"""A teacher's own lesson: the documented example, mistakes, and handouts."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest
from PySide6.QtGui import QFontDatabase

from gausslab.app.cli import main
from gausslab.app.lessons import BUILT_IN
from gausslab.app.lessons.checking import check_lesson
from gausslab.app.lessons.reading import read_lesson
from gausslab.model.errors import InputError
from gausslab.model.scene.quantities import RESULTS
from tests.dialogs import answering, complaint, pick

MANUAL = (Path(__file__).parents[2] / "docs/lessons.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1]
needs_poppler = pytest.mark.skipif(not shutil.which("pdftotext"), reason="pdftotext is not installed")


@pytest.fixture
def lesson_file(tmp_path):
    def write(old="", new=""):
        assert old in EXAMPLE
        (path := tmp_path / "mine.toml").write_text(EXAMPLE.replace(old, new, 1), encoding="utf-8")
        return path

    return write


def pdf_text(path):
    return " ".join(subprocess.check_output(["pdftotext", path, "-"]).decode().split())


def test_the_documented_example_runs(user, lesson_file):
    with answering(pick(lesson_file())):
        user.choose("lesson.open")
    user.window.activateWindow()
    assert user.text("lesson.text") == "They read 20 and 23. Together they say 21."
    user.enter("fusion.factors.1.cov", "0.25")
    assert user.text("lesson.text").endswith("22.4.")
    assert user.text("lesson.task") == "✓ It now has 80% of the weight."
    user.enter("fusion.factors.1.cov", "-1")
    assert user.text("lesson.text") == "They read 20 and 23. Together they say —."
    user.choose("language.zh")
    assert user.text("lesson.title") == "相信更准的那个"
    assert user.text("lesson.text").startswith("They read")


def test_the_manual_names_every_result():
    for name in RESULTS:
        prefix, _, rest = name.partition(".")
        row = next(line for line in MANUAL.splitlines() if line.startswith(f"| `{prefix}.`"))
        assert f"`{rest}`" in row or all(f"`{part}`" in row for part in rest.split(".")), name


def test_markup_stays_text(user, lesson_file):
    user.window.files.keeper.open(lesson_file("They read", "<b>x</b> &amp; {{y}} <img src=a>"))
    user.settle()
    assert user.text("lesson.text").startswith("<b>x</b> &amp; {y} <img src=a> 20")


def test_a_highlight_is_unfolded_and_scrolled_to_even_when_presenting(user, lesson_file, qtbot):
    user.keys("F5")
    user.window.teaching.open(lesson_file('"fusion.factors.1.cov"', '"fusion.p_value"'))
    user.settle()
    qtbot.waitUntil(lambda: not user.find("fusion.p_value").visibleRegion().isEmpty())
    user.click("lesson.leave")
    assert not user.sees("fusion.more")


def test_windows_line_ends_and_a_byte_order_mark(tmp_path):
    (path := tmp_path / "mine.toml").write_bytes(EXAMPLE.replace("\n", "\r\n").encode("utf-8-sig"))
    assert read_lesson(path).name("en") == "Two thermometers"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("{fusion.mean:3}", "{fusion.maen}", "Step 1, text: .*“fusion.maen”. Did you mean fusion.mean"),
        ("{fusion.mean:3}", "{fusion.mean[2]}", "Step 1, text: fusion.mean has no such entry"),
        ("{fusion.mean:3}", "{fusion.__class__}", "Step 1, text: There is no quantity"),
        ("{fusion.mean:3}", "{fusion.mean", "Step 1, text: The brace"),
        ("scene.fusion.factors", "scene.fusion.fators", "Step 1, scene: .*“fators” is unknown"),
        ("mean = 20", "mean = 2020-01-01", "Step 1, scene: .*Expected a number"),
        ('"fusion-line"', '"line"', "Step 1, example: "),
        ("highlight =", "hilight =", "Step 1, .*“hilight” is not one of"),
        ("title.zh", "title.fr", "Step 1, title: “fr” is not one of en, zh"),
        ('"fusion.factors.1.cov"', '"plain"', "Step 1, highlight: .*“plain”.*plane"),
        ("highlight =", "figure =", "Step 1, figure: "),
        (r"\mu_1", r"\nonsense", r"Step 1, formula: The command \\nonsense"),
        (r"\ink{green}", r"\ink{pink}", "Step 1, formula: "),
        ("gain > 0.5", "gain > 0.1", "Step 1, task: .*already meets"),
        ("gain > 0.5", "gain is large", "Step 1, task: .*not a comparison"),
        ("gain > 0.5", "gain > 'large'", "Step 1, task: .*Compare two real numbers"),
        ('task.when = "fusion.gain > 0.5"', "", "Step 1, task: “when” is missing"),
        ("format = 1", "format = 2", "format = 1"),
        ("[[step]]", "[step]", r"each under \[\[step"),
        ("[[step]]", "[[step]", "not valid TOML.*line 4"),
    ],
)
def test_a_mistake_names_its_step_and_cause(qapp, lesson_file, old, new, message):
    with pytest.raises(InputError, match=f"^mine.toml: .*{message}"):
        check_lesson(read_lesson(path := lesson_file(old, new)), path)


def test_a_bad_file_leaves_the_running_lesson_alone(user, lesson_file):
    user.choose("lesson-product")
    user.window.teaching.open(lesson_file("fusion.gain >", "gain >"))
    user.settle()
    assert "Step 1, task" in complaint(user)
    assert user.text("lesson.counter").startswith("1 / ")


@needs_poppler
def test_a_handout_from_the_menu(user, lesson_file, tmp_path):
    user.window.teaching.open(lesson_file())
    user.settle()
    with answering(pick(tmp_path / "out.pdf")):
        user.choose("handout")
    text = pdf_text(tmp_path / "out.pdf")
    for words in ("Two thermometers", "Together they say 21.", "Make the second one count", "Gaussian 2"):
        assert words in text


@needs_poppler
def test_a_chinese_handout_can_be_searched(user, lesson_file, tmp_path):
    if not QFontDatabase.families(QFontDatabase.WritingSystem.SimplifiedChinese):
        pytest.skip("no font has Chinese characters")
    path = lesson_file("相信更准的那个", "高斯方差的角度")  # three of these share a glyph with a radical
    assert main(["export", str(path), "--language", "zh", "-o", str(tmp_path / "out.pdf")]) == 0
    assert "高斯方差的角度" in pdf_text(tmp_path / "out.pdf")


@needs_poppler
def test_a_handout_from_the_command_line(user, tmp_path):
    assert main(["export", "lesson-stability", "--language", "en", "-o", str(tmp_path / "out.pdf")]) == 0
    text = pdf_text(tmp_path / "out.pdf")
    for number, step in enumerate(read_lesson(BUILT_IN["lesson-stability"]).steps, 1):
        assert f"{number} {step.title.text(step.scene, 'en')}" in text
    assert "3.00000024822" in text  # (1 − g)·σ₁² for the variances 1e10 and 3


def test_the_command_line_lists_lessons_and_refuses_other_formats(user, tmp_path, capsys):
    assert main(["examples"]) == 0
    assert [line.split()[0] for line in capsys.readouterr().out.splitlines()][-5:] == list(BUILT_IN)
    assert main(["export", "lesson-product", "-o", str(tmp_path / "out.png")]) == 2
    assert ".pdf" in capsys.readouterr().err
