"""The Chinese catalogue is whole, the right language is spoken, and no English is left in the window."""

import ast
import gettext
import html
import os
import re
import subprocess
import sys
from typing import get_args

import pytest
from PySide6.QtGui import QFontDatabase, QPainter, QTextLayout
from PySide6.QtWidgets import QComboBox, QDialog, QMenu, QMessageBox, QTabBar, QWidget

from gausslab.app import translation
from gausslab.app.cli import main
from gausslab.model.scene import Scene, lmmse, matrix_normal, setting
from gausslab.model.scene.examples import EXAMPLES
from gausslab.views import theme
from gausslab.views.formula import Formula
from scripts import catalogue
from tests.dialogs import answering

UPDATE = "run `python -m scripts.catalogue`, and translate what it lists"
PLACEHOLDER = re.compile(r"\{[^{}]*\}|%(?:\(\w+\))?[sr]")
HAN = re.compile("[一-鿿]")
# Names and notation, which Chinese texts write in Latin letters too.
KEPT = set(
    """
    Gausslab English Chinese Language Frobenius MIT
    Excel NumPy pandas MATLAB LaTeX Python PNG SVG PDF npy mat
    LMMSE MSE QAM QPSK SER SINR GPP dB dpi mm Re Im Cov Var vec tr ln det exp Ar Ax AX ZL bj mn cU CN MN CMN
    Ctrl Shift Alt Enter Tab Esc Delete PageUp PageDown PgUp PgDown
    """.split()  # noqa: SIM905
)


@pytest.fixture(scope="module")
def entries():
    return [message for message in catalogue.read() if message.id]


@pytest.fixture(scope="module")
def calls():
    return [(f"{file}:{call.lineno}", call) for file, call in catalogue.marked_calls()]


def test_the_catalogue_holds_exactly_the_marked_messages(entries, calls):
    marked = {call.args[0].value for _, call in calls if isinstance(call.args[0], ast.Constant)}
    assert {entry.id for entry in entries} == marked, UPDATE
    assert not catalogue.read().obsolete, UPDATE


def test_every_message_is_translated(entries):
    assert [entry.id for entry in entries if entry.fuzzy or not entry.string] == []
    wordy = [entry for entry in entries if english_words(PLACEHOLDER.sub("", entry.id))]
    assert [entry.id for entry in wordy if not HAN.search(entry.string)] == ["CSV", "{rank} of {size}"]


def test_placeholders_and_mnemonics_match(entries):
    def marks(text):
        return sorted(PLACEHOLDER.findall(text)), re.findall(r"&\w", text.upper()), text.count("{")

    assert [entry.id for entry in entries if marks(entry.id) != marks(entry.string)] == []


def test_chinese_has_full_width_punctuation(entries):
    assert [
        entry.string for entry in entries if re.search("[一-鿿][.;:?!]|[一-鿿],(?! 列)", entry.string)
    ] == []


def test_the_compiled_catalogue_is_fresh(entries):
    with catalogue.CATALOGUE.with_suffix(".mo").open("rb") as file:
        compiled = gettext.GNUTranslations(file)
    assert [entry.id for entry in entries if compiled.gettext(entry.id) != entry.string] == [], UPDATE


def test_no_message_is_built_before_it_is_looked_up(calls):
    def is_built(text):
        formats = isinstance(text, ast.Call) and getattr(text.func, "attr", "") in ("format", "join")
        return formats or isinstance(text, ast.JoinedStr | ast.BinOp)

    def is_hidden(call):  # from the catalogue, which finds only literals
        return not isinstance(call.args[0], ast.Constant) and (
            call.func.id == "tr_later" or isinstance(call.args[0], ast.IfExp)
        )

    assert [place for place, call in calls if is_built(call.args[0]) or is_hidden(call)] == []


def test_the_values_of_a_call_match_its_placeholders(calls):
    for place, call in calls:
        given = {keyword.arg for keyword in call.keywords}
        if given and None not in given and isinstance(call.args[0], ast.Constant):
            assert set(re.findall(r"\{(\w+)", call.args[0].value)) == given, place


@pytest.mark.parametrize(
    ("environment", "options", "expected"),
    [
        ({"LANG": "zh_CN.UTF-8"}, [], "zh"),
        ({"LANG": "zh_TW"}, [], "zh"),
        ({"LANG": "zh"}, [], "zh"),
        ({"LANG": "de_DE.UTF-8"}, [], "en"),
        ({"LANG": "zh_CN.UTF-8", "LC_ALL": "C"}, [], "en"),
        ({"LANG": "zh_CN.UTF-8", "LANGUAGE": "en_GB:zh_CN"}, [], "en"),
        ({"LANG": "de_DE.UTF-8", "LANGUAGE": "de:zh_CN"}, [], "zh"),
        ({"LANG": "zh_CN.UTF-8"}, ["--language", "en"], "en"),
        ({"LANG": "en_US.UTF-8"}, ["--language", "zh"], "zh"),
    ],
)
def test_commands_follow_the_option_and_then_the_system(environment, options, expected, monkeypatch, capsys):
    for name in "LANGUAGE", "LC_ALL", "LC_MESSAGES":
        monkeypatch.delenv(name, raising=False)
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    try:
        assert (main(["examples", *options]), main(["check", *options])) == (0, 2)
    finally:
        translation.choose("en")
    listing, complaint = capsys.readouterr()
    assert {"en": "Two complex Gaussians", "zh": "两个复高斯分布"}[expected] in listing
    assert {"en": "arguments are required", "zh": "缺少必需的参数"}[expected] in complaint


def test_the_systems_reasons_are_translated(tmp_path, capsys):
    try:
        assert main(["check", str(tmp_path / "absent.csv"), "--language", "zh"]) == 2
    finally:
        translation.choose("en")
    assert "文件或文件夹不存在" in capsys.readouterr().err


START = """
import sys
from gausslab.app import startup, translation
translation.choose(sys.argv[1] or None)
qt = startup.application()
from gausslab.app.appearance import appearance
appearance()
qt.processEvents()
print(translation.spoken(), *[box.text() for box in qt.topLevelWidgets()])
"""


def run(*arguments, **environment):
    kept = {name: value for name, value in os.environ.items() if not name.startswith(("LANG", "LC_"))}
    return subprocess.run(
        [sys.executable, *arguments],
        cwd=catalogue.ROOT,
        env=kept | {"PYTHONUTF8": "1"} | environment,
        capture_output=True,
        encoding="utf-8",
    )


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere, the system's language is not in LANG")
@pytest.mark.parametrize(
    ("option", "remembered", "system", "expected"),
    [
        ("", "unknown", "zh_TW.UTF-8", "zh"),
        ("", "en", "zh_CN.UTF-8", "en"),
        ("zh", "en", "en_US.UTF-8", "zh"),
    ],
)
def test_the_window_follows_the_option_then_the_menu_then_the_system(
    option, remembered, system, expected, tmp_path
):
    (tmp_path / "preferences.ini").write_text(f"[General]\nlanguage={remembered}\n")
    assert run("-c", START, option, LANG=system, GAUSSLAB_HOME=str(tmp_path)).stdout.split() == [expected]


@pytest.mark.skipif(sys.platform != "linux", reason="needs fontconfig")
def test_with_no_chinese_font_the_user_is_told_in_english(tmp_path):
    (fonts := tmp_path / "fonts.conf").write_text(
        f"<fontconfig><dir>/usr/share/fonts/truetype/dejavu</dir><cachedir>{tmp_path}</cachedir></fontconfig>"
    )
    window = run("-c", START, "zh", FONTCONFIG_FILE=str(fonts)).stdout
    assert re.match("en .*fonts-noto-cjk", window)

    command = "main.py", "export", "fusion-scalar", "--language", "zh", "-o", str(tmp_path / "figure.png")
    export = run(*command, FONTCONFIG_FILE=str(fonts))
    assert export.returncode == 2
    assert "fonts-noto-cjk" in export.stderr
    assert not (tmp_path / "figure.png").exists()


def test_characters_take_their_simplified_forms_and_numbers_keep_their_font(user):
    if "Noto Sans CJK SC" not in QFontDatabase.families():
        pytest.skip("needs Noto Sans CJK, which has both Japanese and Chinese forms")

    def families(text, font):
        layout = QTextLayout(text, font)
        layout.beginLayout()
        layout.createLine()
        layout.endLayout()
        return {each.rawFont().familyName() for each in layout.glyphRuns()}

    usual = families("2·3×4", theme.current().font())
    user.choose("language.zh")
    for font in theme.current().font(), user.window.menuBar().font(), user.find("fusion.mean").font():
        assert families("直角，误差。", font) == {"Noto Sans CJK SC"}
        assert families("2·3×4", font) == usual


def english_words(text):
    plain = html.unescape(re.sub(r"<[^<>]*>", " ", text))
    return set(re.findall("[A-Za-z]{2,}", plain)) - KEPT


def texts_in(root):
    """What can be read in `root` and its menus, or be heard from a screen reader."""
    properties = "text", "title", "windowTitle", "toolTip", "placeholderText", "plainText", "accessibleName"
    widgets = [
        each for each in root.findChildren(QWidget) if each.isVisible() and not isinstance(each, Formula)
    ]
    commands = [command for menu in root.findChildren(QMenu) for command in menu.actions()]
    for item in [root, *widgets, *commands]:
        yield from (item.property(name) or "" for name in (*properties, "accessibleDescription"))
        if isinstance(item, QTabBar | QComboBox):
            yield from map(item.tabText if isinstance(item, QTabBar) else item.itemText, range(item.count()))


@pytest.fixture
def english_in(user, monkeypatch):
    """Gives the texts of a widget that hold English, with those that are painted: legends, axes and keys."""
    user.choose("language.zh")
    painted, draw = set(), QPainter.drawText

    def record(painter, *arguments):
        painted.add(arguments[-1])
        return draw(painter, *arguments)

    def english_in(widget):
        widget.grab()
        texts = {*texts_in(widget), *painted}
        painted.clear()
        assert any(map(HAN.search, texts))
        return {text for text in texts if english_words(text)}

    monkeypatch.setattr(QPainter, "drawText", record)
    return english_in


PANELS = {
    "lmmse-scalar": get_args(lmmse.Panel),
    "matrix-normal-complex": get_args(matrix_normal.PanelName),
}


def test_no_english_is_left_in_any_example(user, english_in):
    found = set()
    for name, example in EXAMPLES.items():
        user.window.document.commit("", example.apply)
        for panel in PANELS.get(name, [None]):
            if panel:
                user.window.document.navigate(setting(f"{example.workspace}.panel", panel))
            user.settle()
            labels = set(user.scene.definiteness.matrix.labels or ())
            found |= {text for text in english_in(user.window.stage) if english_words(text) - labels}
    assert found == set()


def test_the_menu_changes_everything_both_ways(open_window):
    user = open_window(Scene())
    before = set(texts_in(user.window))
    user.choose("language.zh")
    assert {text for text in texts_in(user.window) if english_words(text)} == set()
    user.choose("language.en")
    assert {text for text in set(texts_in(user.window)) - before if HAN.search(text)} == set()


def test_dialogs_and_qts_own_buttons_are_chinese(user, english_in):
    user.choose("shortcuts")
    shortcuts = user.find("shortcut_list", QDialog)
    assert any("\n撤销\n" in text for text in texts_in(shortcuts))  # with no mnemonic
    found = english_in(shortcuts)
    with answering(lambda dialog: found.update(english_in(dialog))):
        user.choose("export")
    box = QMessageBox(QMessageBox.Icon.Question, "", "", QMessageBox.StandardButton.Cancel, user.window)
    assert box.buttons()[0].text().startswith("取消")
    assert found == set()
