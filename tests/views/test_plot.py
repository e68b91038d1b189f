import numpy as np
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QApplication
from scipy.ndimage import label

from gausslab.app.document import Document
from gausslab.model.scene import Scene
from gausslab.views import theme
from gausslab.views.ink import BLUE, GREEN, VERMILION
from gausslab.views.plot import Axis, Cloud, Contour, Draws, Plot
from gausslab.views.plot.draws import CHUNK, Raster
from tests.gestures import pixels


@pytest.fixture
def plot(qapp, qtbot):
    plot = Plot(Document(Scene(), qapp), "plot", "A plot")
    qtbot.addWidget(plot)
    plot.resize(500, 420)
    plot.show()
    return plot


def paint(plot, marks, bounds):
    plot.draw(marks, Axis(ticks=()), Axis(ticks=()))
    plot.show_range(bounds)
    QApplication.processEvents()
    while not plot.complete:
        QApplication.processEvents()
    return pixels(plot)


def grown(mask, steps):
    for _ in range(steps):
        mask = mask | np.roll(mask, 1, 0) | np.roll(mask, -1, 0)
        mask = mask | np.roll(mask, 1, 1) | np.roll(mask, -1, 1)
    return mask


@pytest.mark.parametrize(
    ("count", "span"), [(300, 5), (20_000, 5), (200_000, 0.3), (1_000_000, 0.004), (7_000_000, 1e-5)]
)
@pytest.mark.parametrize("tilt", [0, 0.3])
def test_every_sample_in_view_is_painted_and_nothing_else(plot, count, span, tilt):
    draws, centre, root = (
        Draws.standard(count, 1, 0),
        np.array([3.0, -2.0]),
        np.array([[1.0, tilt], [tilt, 0.6]]),
    )
    samples = centre + draws.z.T.astype(float) @ root.T
    x, y = samples[-(count % CHUNK) // 2]  # amid the last chunk, which a cloud that gave up early would miss
    bounds = x - span, x + span, y - span, y + span
    blank = paint(plot, [], bounds)
    inked = (paint(plot, [Cloud(BLUE, draws, centre, root)], bounds) != blank).any(axis=2)
    area, places = plot.mapping.area, plot.mapping.pixels(samples)

    def hits(margin):
        low, high = (
            np.add(area.topLeft().toTuple(), margin),
            np.subtract(area.bottomRight().toTuple(), margin),
        )
        columns, rows = places[((places > low) & (places < high)).all(axis=1)].astype(int).T
        mask = np.zeros_like(inked)
        mask[rows, columns] = True
        return mask

    assert hits(2).any()
    assert not (hits(2) & ~grown(inked, 1)).any()
    assert not (inked & ~grown(hits(-4), 4)).any()


@pytest.mark.parametrize(
    "linear", [[[40, 0], [0, -25]], [[0, 0], [0, -3]], [[9, 0], [0, 0]], [[40, 7], [-7, -25]]]
)
def test_counts_are_those_of_a_histogram(linear):
    draws, counts = Draws.standard(150_000, 2, 0), np.zeros((90, 120), np.int32)
    raster = Raster(
        np.array(linear, float), (50, 60), 120, 90, (draws.radius * np.hypot(*np.transpose(linear))).tolist()
    )
    for chunk in draws.chunks(0, draws.count):
        raster.count(chunk, counts.ravel())
    x, y = linear @ np.random.default_rng([2, 0]).standard_normal((150_000, 2), np.float32).T
    wanted = np.histogram2d(y + 60, x + 50, [range(91), range(121)])[0]
    assert wanted[1:-1, 1:-1].sum() > 50_000
    assert abs(counts - wanted)[1:-1, 1:-1].sum() <= 6  # single precision, on the edge of a pixel


def test_a_dotted_contour_that_leaves_the_window_keeps_its_gaps(plot, request):
    request.addfinalizer(lambda: theme.use(theme.Theme()))
    theme.use(theme.Theme(presenting=True))
    blank = paint(plot, [], bounds := (-1, 1, -1, 1))
    for height in np.linspace(0.3, 1.2, 19):
        contour = Contour(VERMILION, np.array([-0.5, height]), np.diag([0.9, 0.9]), width=1.7)
        dots, count = label(abs(paint(plot, [contour], bounds) - blank).max(axis=2) > 60)
        assert count > 20
        assert np.bincount(dots.ravel())[1:].max() < 45  # two dots meet where a ring closes


def test_a_moved_cloud_looks_as_a_fresh_one_does(plot):
    draws, bounds = Draws.standard(30_000, 0, 0), (-3, 3, -3, 3)
    for shift in (0, 0.2, 1.5, 3):
        moved = paint(plot, [Cloud(BLUE, draws, np.array([shift, 0.0]))], bounds)
    paint(plot, [], bounds)
    fresh = paint(plot, [Cloud(BLUE, draws, np.array([3.0, 0.0]))], bounds)
    assert (moved != fresh).any(axis=2).mean() < 1e-3


def test_coinciding_dense_clouds_all_show(plot):
    clouds = [Cloud(ink, Draws.standard(500_000, 0, k)) for k, ink in enumerate((BLUE, VERMILION, GREEN))]

    def core(marks):
        picture, middle = paint(plot, marks, (-9, 9, -9, 9)), plot.mapping.pixel(0, 0).toPoint()
        return picture[middle.y() - 5 : middle.y() + 5, middle.x() - 5 : middle.x() + 5].mean(axis=(0, 1))

    together = core(clouds)
    for k in range(3):
        assert np.abs(core(clouds[:k] + clouds[k + 1 :]) - together).max() > 12


def test_a_dense_core_still_shows_its_shape(plot):
    picture = paint(plot, [Cloud(BLUE, Draws.standard(3_000_000, 0, 0))], (-14, 14, -14, 14))
    reds = [picture[*plot.mapping.pixel(x, 0.5).toPoint().toTuple()[::-1], 0] for x in (0.2, 1.2, 2.2, 3.2)]
    assert np.diff(reds).min() > 8


def test_pan_zoom_and_fit(user):
    plot = user.find("plane")
    home, corner = plot.mapping.bounds, plot.mapping.area.topRight() + QPointF(-20, 20)
    under_pointer = plot.mapping.data(corner)
    user.wheel(plot.viewport(), corner, 3)
    assert plot.mapping.data(corner) == pytest.approx(under_pointer)
    assert plot.mapping.bounds[1] - plot.mapping.bounds[0] < 0.7 * (home[1] - home[0])
    user.drag_pixels(plot.viewport(), corner, corner + QPointF(-50, 30))
    assert plot.mapping.data(corner + QPointF(-50, 30)) == pytest.approx(under_pointer)
    user.keys("Ctrl+0")
    assert plot.mapping.bounds == pytest.approx(home)
    assert not user.window.document.undo_stack.canUndo()


@pytest.mark.parametrize("notches", [30, -30])
def test_zoom_stops_where_numbers_end(user, notches):
    plot = user.find("plane")
    on_the_rim = plot.mapping.pixel(2 + 2 * np.sqrt(-np.log(0.05)), -1)
    for _ in range(140 if notches < 0 else 10):
        user.wheel(plot.viewport(), on_the_rim, notches)
    left, right, _, _ = plot.mapping.bounds
    assert 0 < right - left < 1e-8 if notches > 0 else 1e300 < right - left < np.inf


def test_the_view_follows_a_typed_value_unless_the_user_chose_it(user):
    plot = user.find("plane")
    user.enter("fusion.factors.1.mean", "100")
    assert plot.mapping.bounds[1] > 100
    user.wheel(plot.viewport(), plot.mapping.area.center(), 1)
    chosen = plot.mapping.bounds
    user.enter("fusion.factors.1.mean", "1000")
    assert plot.mapping.bounds == chosen


def test_sample_count_and_seed(user):
    def first_cloud():
        return [1, 1j] @ user.find("plane").marks[0].draws.z

    before = first_cloud()
    user.enter("samples", "400000")
    assert len(first_cloud()) == 400_000
    assert np.isin(before, first_cloud()).all()
    user.enter("seed", "7")
    assert not np.isin(before, first_cloud()).any()


def test_ticks_are_round_and_tell_neighbours_apart():
    assert [text for _, text in Axis().ticks_between(-0.31, 0.31, 7)] == [
        "−0.3",
        "−0.2",
        "−0.1",
        "0",
        "0.1",
        "0.2",
        "0.3",
    ]
    texts = [text for _, text in Axis().ticks_between(1000, 1000.00001, 5)]
    assert len(set(texts)) == len(texts) > 2
    assert [text for _, text in Axis(decades=True).ticks_between(-2.2, 0.1, 6)] == ["10⁻²", "10⁻¹", "10⁰"]


def test_even_a_small_axis_has_two_round_ticks():
    rng = np.random.default_rng(0)
    for low, span in zip(rng.uniform(-50, 50, 300), 10 ** rng.uniform(-2, 3, 300), strict=True):
        first, second, *_ = (place for place, _ in Axis().ticks_between(low, low + span, 1))
        assert f"{second - first:.3e}"[:5] in ("1.000", "2.000", "5.000")
