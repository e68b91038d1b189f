"""Every step of every built-in lesson, in both languages, with each task done as a student would."""

import re

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QSlider, QWidget

from gausslab.app.appearance import appearance
from gausslab.app.lessons import BUILT_IN
from gausslab.views.formula import check_formula


def typed(name, text):
    return lambda user: user.enter(name, text)


def cell(name, row, column, text):
    return lambda user: user.enter_cell(name, row, column, text)


def dragged(name, *path):
    return lambda user: user.drag(name, *path)


def clicked(*names):
    return lambda user: [user.click(name) for name in names]


def segment(name, value):
    return lambda user: user.click(user.find(name).buttons[value])


def slid(name, share):
    """Drag a slider's knob to a share of its length."""

    def gesture(user):
        track = user.find(name).findChild(QSlider)
        start = track.value() / track.maximum()
        points = (QPointF(9 + (track.width() - 18) * at, track.height() / 2) for at in (start, share))
        user.drag_pixels(track, *points)

    return gesture


def view_imaginary_part(user):
    user.find("fusion.up").setFocus()
    user.keys("End")


def switch_to_fusion(user):
    tabs = user.find("workspaces")
    user.click(tabs, tabs.tabRect(0).center())


def lower_the_upright_line(user):
    plot = user.find("lmmse.error_curves")
    middle = plot.viewport().height() / 2
    user.drag_pixels(plot.viewport(), *(QPointF(plot.mapping.pixel(snr, 0).x(), middle) for snr in (5, -8)))


def drag_y_to_the_prediction(user):
    plot = user.find("lmmse.y_space")
    marker = next(target for target in plot.targets if len(target.pixels) == 1)
    start = QPointF(*marker.pixels[0])
    user.drag_pixels(plot.viewport(), start, QPointF(plot.mapping.pixel(0, 0).x(), start.y()))


def click_across_columns(user):
    table = user.find("matrix_normal.table")
    user.click(table, table.cell_rect(0, 2).center().toPoint())


def weaken_then_select(user):
    user.enter_cell("definiteness.matrix", 0, 1, "0.3")
    user.click_cell("definiteness.matrix", 1, 2)


FIRST, SECOND = "fusion.factors.0", "fusion.factors.1"
NEAREST = clicked("definiteness.repair.nearest", "definiteness.apply")
GESTURES = {
    "lesson-product": {
        1: dragged("plane", (-2, 1), (-2, -1)),
        2: typed(f"{FIRST}.cov", "2"),
        5: dragged("plane", (1, 2), (2, -1)),
        7: slid(f"{SECOND}.cov.slider", 1),
        8: typed(f"{FIRST}.cov", "4"),
        9: dragged("plane", (2.5, -0.5), (-1.5, 0)),
        10: dragged("plane", (-2 + 3.752, -1 + 3.752), (-2 + 3.95, -1 - 3.5)),
        11: view_imaginary_part,
    },
    "lesson-stability": {
        1: slid(f"{FIRST}.cov.slider", 1),
        2: slid(f"{SECOND}.cov.slider", 0.9),
        3: typed(f"{SECOND}.cov", "0.1"),
        4: typed(f"{FIRST}.cov", "1e20"),
        5: typed(f"{FIRST}.mean", "1000"),
        6: typed(f"{FIRST}.cov", "0"),
        7: typed(f"{SECOND}.cov", "1e200"),
        8: typed(f"{FIRST}.cov", "1e20"),
    },
    "lesson-lmmse": {
        1: dragged("lmmse.x_space", (0, 0), (-1.5, 0.5)),
        2: dragged("lmmse.x_space", (-2, 3), (-2, 0)),
        3: cell("lmmse.y", 0, 0, "8"),
        4: clicked(*["lmmse.draw_truth"] * 5),
        5: drag_y_to_the_prediction,
        6: switch_to_fusion,
        7: slid("lmmse.snr_db.slider", 1),
        8: lower_the_upright_line,
        9: slid("lmmse.snr_db.slider", 1),
        10: cell("lmmse.prior_cov", 0, 1, "1.8"),
        11: slid("lmmse.snr_db.slider", 0.1),
    },
    "lesson-kronecker": {
        2: click_across_columns,
        3: cell("matrix_normal.V", 0, 0, "9"),
        4: cell("matrix_normal.V", 0, 1, "2.5"),
        5: segment("matrix_normal.step", "left"),
        6: segment("matrix_normal.step", "X"),
        7: segment("matrix_normal.stacking", "rows"),
        8: cell("matrix_normal.X", 0, 0, "0"),
        9: slid("matrix_normal.scale.slider", 1),
        10: cell("matrix_normal.C", 2, 3, "0.5"),
        11: lambda user: user.click(user.find("matrix_normal.panel.samples").button),
    },
    "lesson-definiteness": {
        1: cell("definiteness.matrix", 0, 1, "1"),
        2: cell("definiteness.matrix", 0, 0, "4"),
        3: slid("definiteness.matrix.range.real", 0.75),
        4: weaken_then_select,
        5: dragged("definiteness.matrix.range.disc", (0.4, -0.3), (0, 0.6)),
        6: clicked("definiteness.repair.entry", "definiteness.apply"),
        7: NEAREST,
        8: NEAREST,
        9: NEAREST,
    },
}


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("name", BUILT_IN)
def test_replay(user, name, language):
    appearance().choose_language(language)
    user.choose(name)
    steps = user.window.teaching.player.lesson.steps
    assert {number for number, step in enumerate(steps, 1) if step.task} == GESTURES[name].keys()
    for number, step in enumerate(steps, 1):
        assert user.text("lesson.counter") == f"{number} / {len(steps)}"
        assert step.formula
        for line in step.formula:
            check_formula(line)
        for part in ("title", "text", *["task"] * bool(step.task)):
            text = user.text(f"lesson.{part}")
            assert bool(re.search("[一-鿿]", text)) == (language == "zh"), text
            assert "—" not in text, text
        user.window.teaching.player.spotlight.follow()
        assert step.highlight
        for target in step.highlight:
            parts = user.find(target), *user.find(target).findChildren(QWidget)
            assert not all(part.visibleRegion().isEmpty() for part in parts), (number, target)
        rings = [ring for ring in user.window.findChildren(QWidget, "spotlight") if ring.isVisible()]
        assert len(rings) == len(step.highlight)
        assert set(step.figure) <= {each.objectName() for each in user.window.stage.workspace.figures()}
        if step.task:
            assert not user.text("lesson.task").startswith("✓"), number
            GESTURES[name][number](user)
            done = user.text("lesson.task")
            assert done.startswith("✓"), number
            assert bool(re.search("[一-鿿]", done)) == (language == "zh"), done
            assert "—" not in done, done
        user.keys("PgDown")
