import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from PySide6.QtCore import QPointF, QSizeF
from PySide6.QtGui import QGuiApplication, QPainter
from PySide6.QtSvg import QSvgGenerator

from gausslab.model import parse_matrix
from gausslab.model.matrix import Matrix
from gausslab.model.matrix_text import format_matrix
from gausslab.model.scene import Scene
from gausslab.model.scene.definiteness import DefinitenessScene
from gausslab.model.scene.examples import EXAMPLES
from gausslab.views.definiteness.spectrum import SignedDecades
from gausslab.views.plot import Bars

C, RANGE = "definiteness.matrix", "definiteness.matrix.range"
HIGHAM = [[1, 1, 0], [1, 1, 1], [0, 1, 1]]


@pytest.fixture
def on(open_window):
    """Opens the workspace on an example or on a matrix."""

    def on(start, **fields):
        if isinstance(start, str):
            return open_window(EXAMPLES[f"definiteness-{start}"].apply(Scene()))
        return open_window(
            Scene("definiteness", definiteness=DefinitenessScene(matrix=Matrix(start), **fields))
        )

    return on


def values(user):
    return user.scene.definiteness.matrix.values


def say(user, name):
    return user.text(f"definiteness.{name}")


def press(user, *names):
    for name in names:
        user.click(f"definiteness.{name}")


def paste(user, text):
    QGuiApplication.clipboard().setText(text)
    press(user, "paste")


def click_heatmap(user, row, column):
    table = user.find("definiteness.heatmap")
    user.click(table, table.cell_rect(row, column).center().toPoint())


def drag_slider(user, *stops, release=True):
    slider = user.find(f"{RANGE}.real")
    points = (QPointF(slider.pixel(stop), slider.track.height() / 2) for stop in stops)
    user.drag_pixels(slider.track, *points, release=release)
    return slider.track


def negative_bars(user):
    marks = user.find("definiteness.eigenvalues").marks
    return sum(int((mark.tops[:, 1] < 0).sum()) for mark in marks if isinstance(mark, Bars))


def stocks():
    return Matrix(
        EXAMPLES["definiteness-typo"].build().matrix.values, tuple(f"Stock {k + 1}" for k in range(30))
    )


def test_the_suspect_is_named_in_full_and_shown_in_the_editor(on):
    user = on("typo")
    grid = user.find(C)
    narrow = grid.verticalHeader().width()
    paste(user, format_matrix(stocks(), "excel"))
    assert grid.verticalHeader().width() > narrow
    assert say(user, "suspect.1") == "1. (Stock 8, Stock 17)"
    assert say(user, "repair.entry").replace("\n", " ") == "Flip the sign of (Stock 8, Stock 17)"
    assert grid.viewport().rect().contains(grid.visualRect(grid.cells.place(7, 16)))
    press(user, "repair.entry", "apply")
    assert grid.entry == user.find("definiteness.heatmap").current == (7, 16)
    height = grid.height()
    user.window.resize(user.window.width(), user.window.height() + 240)
    user.settle()
    assert grid.height() == height + 240
    assert not user.find("inputs").verticalScrollBar().maximum()
    names = "Emerging market bonds", "European small companies"
    paste(user, format_matrix(Matrix([[1, 2], [2, 1]], names), "excel"))
    assert all(name in say(user, "suspect.1") and name in say(user, "repair.entry") for name in names)


def test_a_sweeping_repair_is_previewed_as_its_change(on):
    user = on("typo")
    table, before = user.find("definiteness.heatmap"), values(user)
    press(user, "repair.nearest")
    change = table.state.source.values
    assert user.sees("definiteness.before")
    user.click(user.find("definiteness.shows_change").buttons[False])
    result = table.state.source.values
    press(user, "apply")
    assert_array_equal(result, values(user))
    assert_array_equal(change, result - before)


def test_an_exported_heatmap_has_the_verdict_and_a_key_to_its_badges(on, tmp_path):
    table, svg = on("typo").find("definiteness.heatmap"), QSvgGenerator()
    svg.setFileName(str(tmp_path / "figure.svg"))
    with QPainter(svg) as painter:
        table.snapshot()(painter, QSizeF(600, 500), 1)
    text = (tmp_path / "figure.svg").read_text(encoding="utf-8")
    assert "Indefinite" in text
    assert "1. (EUR, MXN)" in text


def test_a_newcomer_pastes_finds_the_wrong_sign_and_copies_the_result(on):
    user, broken = on("triangle"), EXAMPLES["definiteness-typo"].build().matrix
    QGuiApplication.clipboard().setText(format_matrix(broken, "excel"))
    click_heatmap(user, 0, 1)
    user.keys("Ctrl+V")
    assert say(user, "suspect.1") == "1. (EUR, MXN)"
    assert say(user, "repair.entry") == "Flip the sign of (EUR, MXN)"
    assert "slider" not in user.text("hint")
    press(user, "repair.entry", "apply")
    user.find("definiteness.decimals").setFocus()
    user.keys("Down", "Down", "Down")
    press(user, "copy")
    text = QGuiApplication.clipboard().text()
    result = parse_matrix(text)
    assert "AUD\t1.00\t" in text
    assert result.labels == broken.labels
    assert np.argwhere(result.values != broken.values).tolist() == [[7, 16], [16, 7]]
    assert result.values[7, 16] == -broken.values[7, 16]
    assert np.linalg.eigvalsh(result.values)[0] > 0


def test_dragging_across_the_edge_flips_the_verdict_and_nothing_moves(on):
    user = on("triangle")
    assert "between 0.3187 and 0.9413" in user.text(f"{RANGE}.text")  # 0.63 ± √(0.19·0.51)
    assert (negative_bars(user), say(user, "rank")) == (1, "3 of 3")
    place = user.find(RANGE).mapToGlobal(QPointF())
    track = drag_slider(user, -0.4, 0, 0.6, release=False)
    assert "Positive definite" in say(user, "verdict")
    assert negative_bars(user) == 0
    assert user.find(RANGE).mapToGlobal(QPointF()) == place
    user.keys("Esc")
    user.release(track)
    assert values(user)[1, 2] == -0.4
    drag_slider(user, -0.4, 0, 0.6)
    assert values(user)[1, 2] == values(user)[2, 1] == pytest.approx(0.6, abs=0.02)
    assert user.window.document.undo_stack.count() == 1


def test_the_first_suspect_stays_on_the_slider_once_it_is_moved(on):
    user = on(DefinitenessScene().matrix.values)
    drag_slider(user, 0.9, 0.5, 0)
    assert user.text(f"{RANGE}.entry") == "Entry (1, 2)"
    assert "Positive definite" in say(user, "verdict")


def test_keys_step_evenly_and_a_sweep_can_be_dropped(on, qtbot):
    user = on("triangle")
    user.find(f"{RANGE}.real").track.setFocus()
    user.keys(*["PgUp"] * 4)
    assert values(user)[1, 2] == pytest.approx(-0.4 + 4 * 0.22, abs=0.005)
    kept = values(user)
    user.keys("Space")
    qtbot.waitUntil(lambda: values(user)[1, 2] > kept[1, 2])
    user.keys("Esc")
    assert values(user) is kept


def test_a_complex_entry_is_dragged_into_its_disc(on):
    user = on("complex")
    assert "within 0.39 of 0.61j" in user.text(f"{RANGE}.text")
    user.drag(f"{RANGE}.disc", (0.4, -0.3), (0.2, 0.2), (0.1, 0.6))
    assert values(user)[0, 2] == values(user)[2, 0].conjugate() == pytest.approx(0.1 + 0.6j, abs=0.03)
    assert "Positive definite" in say(user, "verdict")
    real = values(user)[0, 2].real
    user.find(f"{RANGE}.imag").track.setFocus()
    user.keys("Home")
    assert values(user)[0, 2] == complex(real, -1.1)


def test_the_heatmap_the_editor_and_the_suspects_share_one_selection(on):
    user = on("typo")
    table, grid = user.find("definiteness.heatmap"), user.find(C)
    click_heatmap(user, 20, 25)
    assert grid.entry == (20, 25)
    user.click_cell(C, 3, 4)
    assert table.current == (3, 4)
    assert "No value" in user.text(f"{RANGE}.text")
    press(user, "suspect.1")
    assert table.current == grid.entry == (table.state.lights[0].row, table.state.lights[0].column)
    assert not user.window.document.undo_stack.canUndo()
    table.setFocus()
    user.keys("Return")
    user.type("-0.4")
    user.keys("Return")
    assert "Positive definite" in say(user, "verdict")


def test_a_repair_is_previewed_then_discarded_or_applied_and_undone(on):
    user = on(HIGHAM)
    table = user.find("definiteness.heatmap")
    press(user, "repair.nearest")
    assert_array_equal(values(user), HIGHAM)
    assert table.state.changed
    assert say(user, "preview.text").startswith("3 entries change, by 0.5278")
    press(user, "discard")
    assert_array_equal(table.state.source.values, HIGHAM)
    press(user, "repair.nearest", "apply")
    assert_allclose(values(user)[0], [1, 0.760690, 0.157298], atol=1e-6)
    user.choose("undo")
    assert_array_equal(table.state.source.values, HIGHAM)
    assert not user.sees("definiteness.preview")


def test_locks_hold_and_a_conflict_is_reported(on):
    user = on("triangle")
    user.click_cell(C, 0, 1)
    user.keys("Shift+Right")
    press(user, "lock", "repair.nearest")
    assert say(user, "locks") == "4 cells are locked."
    assert say(user, "preview.text").startswith("One entry changes: (2, 3)")
    user.click_cell(C, 2, 1)
    press(user, "lock")
    assert "allow no definite matrix" in say(user, "preview.text")
    assert not user.find("definiteness.apply").isEnabled()
    press(user, "lock", "apply")
    assert_array_equal(values(user)[0], [1, 0.9, 0.7])
    assert "Positive definite" in say(user, "verdict")


def test_rounding_is_blamed_and_the_repair_survives_it(on):
    user = on("rounding")
    assert "4 decimals" in say(user, "rounding")
    assert negative_bars(user) == (np.linalg.eigvalsh(values(user)) < 0).sum()
    press(user, "repair.nearest", "apply", "copy")
    assert np.linalg.eigvalsh(parse_matrix(QGuiApplication.clipboard().text()).values.round(4))[0] > 0


def test_a_copy_that_rounding_would_spoil_offers_the_repair(on):
    user = on([[1, 0.999], [0.999, 1]], decimals=2)
    QGuiApplication.clipboard().setText("before")
    press(user, "copy")
    assert QGuiApplication.clipboard().text() == "before"
    press(user, "apply", "copy")
    assert QGuiApplication.clipboard().text() == "1.00\t0.99\n0.99\t1.00\n"


def test_triangles_that_disagree_are_lit_and_can_be_mirrored_or_averaged(on):
    user = on([[1, 0.25j], [0.75, 1]], field="complex")
    for remedy, expected in {"upper": 0.25j, "lower": 0.75, "average": 0.375 + 0.125j}.items():
        assert "Not Hermitian" in say(user, "verdict")
        assert user.find("definiteness.heatmap").state.lights
        assert say(user, "suspect.1.value") == "0.25j ≠ 0.75"
        assert not user.sees(RANGE)
        press(user, f"repair.{remedy}", "apply")
        assert_array_equal(values(user), [[1, expected], [np.conj(expected), 1]])
        user.choose("undo")


def test_labels_stay_plain_text_and_widen_nothing(on):
    user = on("triangle")
    width, long = user.find("results").width(), "R&D" * 60
    paste(user, f"\t<b>x</b>\t{long}\n<b>x</b>\t1\t2\n{long}\t2\t1\n")
    assert "(<b>x</b>, R&D" in say(user, "reason")
    assert "&&" in say(user, "suspect.1")
    assert user.find("results").width() == width


def test_an_origin_that_is_gone_is_said_to_be(on):
    user = on(HIGHAM, origin="fusion.factors.2.cov", origin_symbol="Σ₃")
    assert say(user, "origin") == "This came from Σ₃, which no longer exists."
    assert not user.sees("definiteness.take_back")


@pytest.mark.parametrize("field", ["real", "complex"])
def test_extreme_matrices_can_be_examined_moved_and_repaired(on, field):
    user = on([[1.0]], field=field)
    for text in (
        "0", "-1", "0 0; 0 0", "0 1; 1 0", "1e300 0; 0 1e-300", "1e-300 1e300; 1e300 1e-300",
        "1e-320 0; 0 1e-320", "1e308 -1.7e308; -1.7e308 1e308", "-1 1e308; -1e308 0", "1 1; 1 1",
    ):  # fmt: skip
        paste(user, f"[{text}]")
        before = values(user)
        for column in range(len(before) if (before == before.T).all() else 0):
            user.click_cell(C, 0, column)
            user.find(f"{RANGE}.real").track.setFocus()
            user.keys("End")
            assert values(user)[0, column] != before[0, column]
            user.choose("undo")
        for remedy in "entry", "nearest", "average":
            if user.sees(f"definiteness.repair.{remedy}"):
                press(user, f"repair.{remedy}")
                assert say(user, "preview.text")


def test_edits_of_a_large_matrix_all_arrive_in_order(on):
    user = on(np.eye(520))
    user.click_cell(C, 0, 1)
    grid = user.find(C)
    for column in 1, 2, 3:  # faster than the background can follow
        grid.delegate.entered.emit(0, column, column / 10)
    user.settle()
    assert_array_equal(values(user)[:4, 0], [1, 0.1, 0.2, 0.3])
    track = drag_slider(user, 0.1, 0.5, 1.05, release=False)
    assert user.number(f"{RANGE}.value") > 1 > values(user)[0, 1]
    user.release(track)
    assert "Indefinite" in say(user, "verdict")
    assert user.window.document.undo_stack.count() == 4


def test_the_eigenvalue_axis_shows_every_bar_over_any_number_of_decades():
    for spectrum in [-1e-5, 0, 3e-4, 13], [-1e-300, 1e300], [1.0], [5e-324, 1.7e308], [-1e9, 1e-9]:
        scale = SignedDecades.for_values(eigenvalues := np.array(spectrum))
        heights = scale.heights(eigenvalues)
        assert_array_equal(np.sign(heights), np.sign(eigenvalues))
        assert scale.bottom < heights.min() <= heights.max() < scale.top
        assert abs(heights[eigenvalues != 0]).min() > (scale.top - scale.bottom) / 20
        assert 2 <= len(scale.ticks()) <= 12


@pytest.mark.parametrize("slip", [(0, 1), (1, 0), ([0, 1], [1, 0])])
def test_a_wrong_sign_in_either_triangle_or_both_is_mended_from_the_keyboard(user, slip):
    true = np.array(
        [[1, 0.825, 0.885, 0.7], [0.825, 1, 0.765, 0.6], [0.885, 0.765, 1, 0.7], [0.7, 0.6, 0.7, 1]]
    )
    typed = true.copy()
    typed[slip] *= -1
    QGuiApplication.clipboard().setText(format_matrix(typed, "excel"))
    user.keys("Ctrl+V", "Ctrl+R")
    assert user.sees("definiteness.preview")
    user.keys("Tab", "Tab", "Escape")
    assert not user.sees("definiteness.preview")
    user.keys("Ctrl+R", "Return")
    assert_array_equal(user.scene.definiteness.matrix.values, true)
    user.keys("2", "Shift+Tab", "Space")
    assert QGuiApplication.clipboard().text().splitlines()[0].split() == ["1.00", "0.83", "0.89", "0.70"]


def test_a_scrolled_grid_takes_a_first_click_and_shows_whole_columns_at_any_width(on):
    user = on(np.eye(30))
    user.click_cell(C, 20, 20)
    assert user.scene.definiteness.entry == (20, 20)
    for width in 1900, 1280, 1700, 2200:
        user.window.resize(width, 720)
        user.settle()
        grid = user.find(C)
        assert grid.columnViewportPosition(grid.columnAt(0)) == 0 < grid.columnAt(0)
