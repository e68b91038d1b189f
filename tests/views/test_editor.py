import numpy as np
import pytest
from numpy.testing import assert_array_equal
from PySide6.QtCore import QPointF
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication, QLineEdit

from gausslab.model.matrix import Matrix
from gausslab.model.scene import Scene
from gausslab.model.scene.fusion import Factor, FusionScene
from gausslab.views.editor import MatrixEditor
from gausslab.views.editor.lettering import lettering_for

COV, MEAN = "fusion.factors.0.cov", "fusion.factors.0.mean"
START = np.array([[4, 1 / 3, 0], [1 / 3, 2, 0], [0, 0, 1]])


@pytest.fixture
def user(open_window):
    factors = Factor(Matrix([1, 2, 3]), Matrix(START)), Factor(Matrix([0, 0, 0]), Matrix(np.eye(3)))
    return open_window(Scene(samples=100, fusion=FusionScene("real", factors)))


def values(user, path=COV):
    return user.scene.get(path).values


def test_it_reads_every_way_of_writing_a_number_and_mirrors_the_conjugate(user):
    for text, value in {"0.5": 0.5, "1/4": 0.25, "1e-3": 1e-3, "1+2j": 1 + 2j, "1-2i": 1 - 2j}.items():
        user.enter_cell(COV, 0, 2, text)
        assert (values(user)[0, 2], values(user)[2, 0]) == (value, np.conj(value))
    assert user.scene.fusion.field == "complex"
    assert user.matrix(COV)[2, 0] == 1 + 2j


def test_the_keys_of_a_spreadsheet(user):
    user.click_cell(COV, 0, 0)
    for text, key in ("5", "Tab"), ("0.1", "Right"), ("0.2", "Return"), ("0.3", "Down"), ("6", "Up"):
        user.type(text)
        user.keys(key)
    assert_array_equal(values(user), [[5, 0.1, 0.2], [0.1, 2, 0.3], [0.2, 0.3, 6]])
    user.keys("Shift+Up", "Delete")
    assert_array_equal(values(user), [[5, 0.1, 0], [0.1, 2, 0], [0, 0, 6]])
    user.keys("Ctrl+Z")
    assert values(user)[1, 2] == 0.3
    user.keys("Ctrl+Y")
    assert values(user)[1, 2] == 0


def test_rounded_text_is_never_written_back_and_escape_drops_typing(user):
    user.click_cell(COV, 0, 1)
    user.keys("F2")
    assert QApplication.focusWidget().text() == repr(1 / 3)
    user.keys("Return")
    user.type("9")
    user.keys("Esc")
    assert_array_equal(values(user), START)
    assert not user.window.document.undo_stack.canUndo()


def test_bad_text_stays_to_be_corrected_with_its_place_named(user):
    user.enter_cell(COV, 1, 2, "0.5x")
    assert user.text(f"{COV}.problem").startswith("Row 2, column 3")
    assert isinstance(QApplication.focusWidget(), QLineEdit)
    user.keys("Backspace", "Return")
    assert values(user)[1, 2] == 0.5
    assert not user.sees(f"{COV}.problem")


def test_clicking_elsewhere_keeps_what_was_typed(user):
    user.click_cell(COV, 2, 2)
    user.type("7")
    user.click_cell(MEAN, 0)
    assert values(user)[2, 2] == 7


def test_an_invalid_matrix_stays_editable_with_its_reason(user):
    for text, verdict in ("3", "Indefinite"), ("2", "rank 2"), ("1", "Positive definite"):
        user.enter_cell(COV, 0, 1, "0")
        user.enter_cell(COV, 0, 2, text)
        assert verdict in user.text(f"{COV}.verdict")
        assert user.sees(f"{COV}.reason") == (verdict == "Indefinite")


def test_resizing_loses_no_entry(user):
    user.enter("fusion.dimension", "2")
    assert user.matrix(COV).shape == (2, 2)
    user.enter("fusion.dimension", "4")
    assert_array_equal(values(user)[:3, :3], START)
    assert_array_equal(user.matrix(MEAN), [[1, 2, 3, 0]])


def test_a_copied_block_has_every_digit_and_pastes_back(user):
    user.click_cell(COV, 0, 0)
    user.keys("Shift+Right", "Shift+Down", "Ctrl+C")
    text = QGuiApplication.clipboard().text()
    assert text == f"4\t{1 / 3!r}\n{1 / 3!r}\t2\n"
    user.paste("fusion.factors.1.cov", text, 1, 1)
    assert_array_equal(values(user, "fusion.factors.1.cov")[1:, 1:], START[:2, :2])


@pytest.mark.parametrize("separator", ["\t", ","])
def test_a_pasted_covariance_resizes_its_workspace_in_one_undo_step(user, separator):
    user.paste(COV, "2.5 0.5\n0.5 3.5".replace(" ", separator))
    assert_array_equal(user.matrix(COV), [[2.5, 0.5], [0.5, 3.5]])
    assert user.scene.fusion.dimension == 2
    assert "2×2" in user.text("notice")
    user.keys("Ctrl+Z")
    assert_array_equal(values(user), START)


def test_a_refused_paste_leaves_the_matrix_and_says_why(user):
    for text in "1\t2\n3\toops\n", "1 2 3 4\n5 6 7 8\n9 1 2 3\n":
        user.paste(COV, text)
        assert user.text(f"{COV}.problem").endswith("Σ₁ is unchanged.")
        assert_array_equal(values(user), START)


def test_dropped_text_or_a_dropped_file_replaces_the_matrix_under_it(user, tmp_path):
    editors = {editor.path: editor for editor in user.window.findChildren(MatrixEditor)}
    user.drop("[7, 8]", editors[MEAN])
    assert_array_equal(user.matrix(MEAN), [[7, 8]])
    (path := tmp_path / "c.csv").write_text("3,1\n1,2\n")
    user.drop(path, editors[COV])
    assert_array_equal(user.matrix(COV), [[3, 1], [1, 2]])


def test_selecting_an_entry_shows_its_range_and_moves_no_grid_under_the_pointer(user):
    def places():
        return [user.find(name).mapToGlobal(QPointF()) for name in (COV, "fusion.factors.1.cov")]

    assert not user.sees(f"{COV}.range")
    before = places()
    user.click_cell(COV, 0, 1)
    assert "between −2.828 and 2.828" in user.text(f"{COV}.range.text")
    assert places()[0] == before[0]
    user.keys("Left")
    assert "above 0.05556" in user.text(f"{COV}.range.text")
    user.click(f"{COV}.range.close")
    assert places() == before


def test_the_range_slider_edits_the_covariance(user):
    user.click_cell(COV, 0, 1)
    user.find(f"{COV}.range.real").track.setFocus()
    user.keys("End")
    assert values(user)[0, 1] == values(user)[1, 0] > 8**0.5
    assert "Indefinite" in user.text(f"{COV}.verdict")


def test_a_matrix_is_examined_mended_and_taken_back(user):
    user.enter_cell(COV, 0, 1, "5")
    user.click(f"{COV}.why")
    assert user.scene.workspace == "definiteness"
    for name in "repair.nearest", "apply", "take_back":
        user.click(f"definiteness.{name}")
    assert user.scene.workspace == "fusion"
    assert values(user)[0, 1] == pytest.approx(8**0.5)
    assert "Positive definite" in user.text(f"{COV}.verdict")


def test_the_matrix_under_examination_survives_a_visit_from_another(user):
    own = Matrix(np.diag([1, 2, 3, 4]), tuple("abcd"))
    user.window.document.commit("", lambda scene: scene.set("definiteness.matrix", own))
    user.enter_cell(COV, 0, 1, "5")
    user.click_cell(COV, 0, 0)
    for way_out in "dismiss", "take_back":
        user.click(f"{COV}.why")
        assert user.text("definiteness.matrix.range.entry") == "Entry (1, 2)"
        assert "4×4" in user.text("definiteness.set_aside")
        user.click(f"definiteness.{way_out}")
        assert user.scene.definiteness.matrix is own
        user.window.stage.header.tabs.setCurrentIndex(0)
        user.settle()


def test_tab_leaves_a_matrix_unless_it_ends_typing(user):
    grid = user.find(COV)
    for key in "Tab", "Shift+Tab":
        user.click_cell(COV, 1, 1)
        user.keys(key)
        assert (grid.hasFocus(), grid.entry) == (False, (1, 1))
    user.click_cell(COV, 0, 2)
    user.type("0.1")
    user.keys("Tab")
    assert (grid.hasFocus(), grid.entry) == (True, (1, 0))


def test_the_range_follows_typing_and_stands_still_under_the_verdict(user):
    def top(name):
        return user.find(f"{COV}.{name}").mapToGlobal(QPointF()).y()

    user.enter_cell(COV, 0, 1, "1+1j")
    assert user.text(f"{COV}.range.entry") == "Entry (1, 2)"
    place = top("range")
    user.enter_cell(COV, 0, 1, "5+1j")
    assert top("verdict") < top("range") == place < top("reason")
    assert not user.sees(f"{COV}.range.disc")
    user.click(f"{COV}.range.show_disc")
    user.drag(f"{COV}.range.disc", (5, 1), (3, 1), (0, 1))
    assert "Positive definite" in user.text(f"{COV}.verdict")


def test_complex_numbers_in_narrow_cells_take_two_lines_and_keep_their_digits(user):
    value = -0.0812 - 0.413j
    for width, expected in (200, "−0.0812−0.413j"), (64, "−0.0812\n−0.413j"):
        lettering, fits = lettering_for(np.full((4, 4), value), width)
        assert (lettering.fitted(value, width)[0], fits) == (expected, True)
