import numpy as np
import pyqtgraph as pg
import pytest
from PySide6.QtCore import QPointF

from gausslab.model.matrix import Matrix
from gausslab.model.scene import Scene
from gausslab.model.scene.fusion import Factor, FusionScene
from gausslab.views.plot import Bracket, Cloud, Contour, Marker

RIM = np.sqrt(-np.log(0.05))  # of the 95% circle of CN(0, 1)


def marks(user, kind, plot="plane"):
    return [mark for mark in user.find(plot).marks if type(mark) is kind]


def marker(user, label, plot="plane"):
    return next(mark.point for mark in marks(user, Marker, plot) if mark.label.split(" ")[0] == label)


def factor(user, index):
    return user.scene.fusion.factors[index]


def readouts(user):
    return [user.text(f"fusion.{name}") for name in ("gain", "mean", "variance")]


def textbook(part):
    precisions = [np.linalg.inv(each.cov.values) for each in part.factors if each.included]
    means = [each.mean.vector for each in part.factors if each.included]
    cov = np.linalg.inv(sum(precisions))
    return cov @ sum(p @ m for p, m in zip(precisions, means, strict=True)), cov


def test_the_main_plot_is_a_pyqtgraph_view(user):
    (left, right), (bottom, top) = user.find("plane", pg.GraphicsView).getViewBox().viewRange()
    area = user.find("plane").mapping.area
    assert (right - left) / (top - bottom) == pytest.approx(area.width() / area.height())


def test_typing_gives_the_worked_numbers(open_window):
    user = open_window(Scene(fusion=FusionScene("complex", (Factor(Matrix(0), Matrix(7)),) * 2)))
    for name, text in (("0.mean", "-2+j"), ("0.cov", "1"), ("1.mean", "2-1i"), ("1.cov", "8/2")):
        user.enter(f"fusion.factors.{name}", text)
    assert readouts(user) == ["0.2", "−1.2 + 0.6j", "0.8"]
    assert user.text("fusion.terms3").strip() == "= 0.2 · 4"
    user.click(user.find("fusion.more").button)
    assert user.text("fusion.normaliser") == "0.00116601"


def test_dragging_gives_the_worked_numbers(user):
    user.enter("fusion.factors.1.mean", "3+1j")
    user.enter("fusion.factors.1.cov", "2")
    user.drag("plane", (3, 1), (2.5, 0), (2, -1))
    user.drag("plane", (2 + RIM * np.sqrt(2), -1), (2 + RIM * 2, -1))
    assert readouts(user) == ["0.2", "−1.2 + 0.6j", "0.8"]


def test_a_drag_is_live_holds_the_view_and_is_one_undo_step(user):
    view = user.find("plane").mapping.bounds
    user.drag("plane", (-2, 1), (-3, 0), (-3, -1), release=False)
    assert user.text("fusion.factors.0.mean") == "−3 − 1j"
    assert user.text("fusion.mean") == "−2 − 1j"
    assert marker(user, "μ") == pytest.approx([-2, -1])
    user.release(user.find("plane").viewport())
    assert user.find("plane").mapping.bounds == view
    user.keys("Ctrl+Z")
    assert (user.text("fusion.factors.0.mean"), marker(user, "μ₁").tolist()) == ("−2 + 1j", [-2, 1])
    assert not user.window.document.undo_stack.canUndo()
    user.keys("Ctrl+Shift+Z")
    assert factor(user, 0).mean.values.item() == -3 - 1j


def test_a_handle_grabbed_off_centre_does_not_jump(user):
    plot = user.find("plane")
    beside = plot.mapping.pixel(2, -1) + QPointF(8, 5)
    user.drag_pixels(plot.viewport(), beside, beside + QPointF(30, 0), beside)
    assert factor(user, 1).mean.values.item() == 2 - 1j


def handles(user, plot):
    """A pixel on each of a plot's handles, where no other handle lies nearer."""
    plot = user.find(plot)
    for target in list(plot.targets):
        points = [QPointF(*point) for point in target.pixels]
        if len(points) == 2:
            points = [(points[0] * 0.9 + points[1] * 0.1)]
        yield next(
            (point for point in points if getattr(plot._target_at(point), "pixels", None) is target.pixels),
            None,
        )


@pytest.mark.parametrize(
    ("example", "plot", "count"),
    [
        ("fusion-scalar", "plane", 6),
        ("fusion-line", "plane", 10),
        ("fusion-ellipses", "plane", 10),
        ("fusion-vector", "plane", 6),
        ("fusion-vector", "component1", 6),
        ("fusion-vector", "component2", 6),
    ],
)
def test_every_handle_agrees_with_the_numbers_undo_and_escape(user, example, plot, count):
    user.choose(example)
    before, viewport = user.scene, user.find(plot).viewport()
    starts = list(handles(user, plot))
    assert len(starts) == count
    assert sum(start is None for start in starts) <= 1
    for start in filter(None, starts):
        end = start + QPointF(13, 0 if example == "fusion-line" else -9)
        user.drag_pixels(viewport, start, end, release=False)
        assert user.scene != before
        user.keys("Escape")
        user.release(viewport)
        assert user.scene == before

        user.drag_pixels(viewport, start, end)
        part = user.scene.fusion
        assert min(target.distance(end) for target in user.find(plot).targets) < 1.5
        mean, cov = textbook(part)
        if part.dimension == 1:
            assert user.number("fusion.mean") == pytest.approx(mean.item(), rel=1e-3)
            assert user.number("fusion.variance") == pytest.approx(cov.item(), rel=1e-5)
        else:
            assert user.matrix("fusion.mean_vector")[0] == pytest.approx(mean, rel=1e-3)
            assert user.matrix("fusion.covariance") == pytest.approx(cov, rel=1e-3)
            assert user.matrix("fusion.factors.0.cov") == pytest.approx(part.factors[0].cov.values, rel=1e-3)
        user.keys("Ctrl+Z")
        assert user.scene == before


def test_an_axis_handle_follows_the_pointer_through_a_circle(open_window):
    factors = (
        Factor(Matrix([0, 0]), Matrix(np.diag([4.0, 1.0]))),
        Factor(Matrix([6, 0]), Matrix(np.eye(2) / 9)),
    )
    user = open_window(Scene(fusion=FusionScene("real", factors)))
    radius = np.sqrt(-2 * np.log(0.05))
    user.drag("plane", *[(radius * deviation, 0) for deviation in (2, 1.2, 1, 0.8, 0.5)])
    assert factor(user, 0).cov.values == pytest.approx(np.diag([0.25, 1]), abs=0.01)
    assert marks(user, Marker)[0].point == pytest.approx([radius / 2, 0], abs=0.02)


def test_dragging_in_a_marginal_view_keeps_the_whole_covariance_valid(open_window):
    cov = 0.98 ** np.abs(np.subtract.outer(range(5), range(5)))
    factors = Factor(Matrix(np.zeros(5)), Matrix(cov)), Factor(Matrix(np.full(5, 4.0)), Matrix(np.eye(5) / 9))
    user = open_window(Scene(fusion=FusionScene("real", factors, (1, 3))))
    user.drag("plane", marks(user, Marker)[0].point, (0, 2), (-1, 1.5))
    dragged = factor(user, 0).cov.values
    assert dragged[1, 3] < 0
    assert np.linalg.eigvalsh(dragged)[0] > 0


@pytest.mark.parametrize(
    "example", ["fusion-scalar", "fusion-line", "fusion-ellipses", "fusion-vector", "singular"]
)
def test_contours_hold_their_share_of_the_drawn_samples(user, example):
    user.choose(example.replace("singular", "fusion-ellipses"))
    if example == "singular":
        user.paste("fusion.factors.0.cov", "1\t2\n2\t4")
    checked = 0
    for plot in filter(user.sees, ("plane", "component1", "component2")):
        for cloud in marks(user, Cloud, plot):
            samples = cloud.centre + cloud.draws.z.T @ cloud.root.T
            outlines = [
                m for m in marks(user, Contour, plot) + marks(user, Bracket, plot) if m.ink == cloud.ink
            ]
            for outline, share in zip(outlines, (0.5, 0.95), strict=True):
                unit = (samples - outline.centre) @ np.linalg.pinv(outline.root, 1e-6).T
                inside = np.abs(unit[:, 0]) <= 1 if isinstance(outline, Bracket) else np.hypot(*unit.T) <= 1
                assert inside.mean() == pytest.approx(share, abs=0.012)
                checked += 1
    assert checked >= 6


def test_a_cross_view_shows_the_correlation_of_the_real_form(user):
    user.choose("fusion-vector")
    user.find("fusion.up").setFocus()
    user.keys("Down")  # Re x₁ against Im x₂
    cloud = next(cloud for cloud in marks(user, Cloud) if cloud.ink.colour == "blue")
    assert cloud.root @ cloud.root.T == pytest.approx(np.array([[1, -0.5], [-0.5, 1]]))
    assert user.window.document.undo_stack.count() == 1


def test_factors_are_added_hidden_and_removed(user):
    for _ in range(7):
        user.click("fusion.add")
    assert len(marks(user, Cloud)) == 9
    assert user.number("fusion.variance") == pytest.approx(textbook(user.scene.fusion)[1].item(), rel=1e-5)
    for _ in range(5):
        user.click("fusion.factors.2.remove")
    user.click("fusion.factors.2.included")
    assert len(user.scene.fusion.factors) == 3
    assert readouts(user) == ["0.2", "−1.2 + 0.6j", "0.8"]
    user.click("fusion.factors.1.included")
    assert "needs two" in user.text("fusion.problem")


def test_an_invalid_variance_leaves_no_result_looking_current(user):
    user.enter("fusion.factors.0.cov", "-1")
    assert "zero or more" in user.text("fusion.factors.0.verdict")
    assert readouts(user) == ["—"] * 3
    assert len(marks(user, Cloud)) == 1
    assert user.find("densities").stale
    user.keys("Ctrl+Z")
    assert readouts(user)[2] == "0.8"


def test_dimension_and_field_keep_what_they_can(user):
    user.enter("fusion.dimension", "3")
    assert user.matrix("fusion.factors.1.mean").tolist() == [[2 - 1j, 0, 0]]
    assert user.matrix("fusion.factors.1.cov").tolist() == np.diag([4, 1, 1]).tolist()
    user.click(user.find("field").buttons["real"])
    assert user.matrix("fusion.factors.1.mean").tolist() == [[2, 0, 0]]
    assert "Imaginary parts were removed" in user.text("notice")
    user.choose("undo")
    user.choose("undo")
    assert readouts(user) == ["0.2", "−1.2 + 0.6j", "0.8"]


def test_a_complex_entry_makes_the_field_complex_and_says_so(user):
    user.choose("fusion-line")
    user.enter("fusion.factors.0.mean", "10+2j")
    assert user.scene.fusion.field == "complex"
    assert "now complex" in user.text("notice")


def test_a_conflict_is_put_in_words(user):
    assert not user.sees("fusion.conflict")
    user.choose("fusion-conflict")
    assert "conflict" in user.text("fusion.conflict")


def test_256_dimensions_are_fused_in_the_background(user):
    user.enter("fusion.dimension", "256")
    assert user.find("fusion.covariance").matrix.values.diagonal()[[0, 255]] == pytest.approx([0.8, 0.5])


@pytest.mark.parametrize(
    ("first", "second", "fused"), [("1e300", "1e-300", 1e-300), ("0", "4", 0), ("1e300", "1e300", 5e299)]
)
def test_extreme_variances(user, first, second, fused):
    user.enter("fusion.factors.0.cov", first)
    user.enter("fusion.factors.1.cov", second)
    assert user.number("fusion.variance") == pytest.approx(fused, rel=1e-6, abs=0)
