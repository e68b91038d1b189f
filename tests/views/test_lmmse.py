"""The LMMSE workspace's first panel, through real gestures."""

import math

import numpy as np
import pytest
from PySide6.QtCore import QPointF

from gausslab.model.matrix import Matrix
from gausslab.model.scene import Scene, setting
from gausslab.model.scene.examples import EXAMPLES
from gausslab.model.scene.lmmse import LmmseScene
from gausslab.views.lmmse.marks import Signpost
from gausslab.views.plot import Band, Bracket, Cloud, Contour, Marker
from tests.gestures import pixels

X, Y = "lmmse.x_space", "lmmse.y_space"
RIM = math.sqrt(-math.log(0.05))  # of the 95% circle of CN(0, 1)
REAL_RIM = RIM * math.sqrt(2)


def scene_of(field, *matrices, **more):
    return Scene("lmmse", lmmse=LmmseScene(field, *map(Matrix, matrices), **more))


COMPLEX = Scene("lmmse")
LINE = scene_of("real", 0, 1, 1, 1, 3)
PLANE = scene_of("real", [0, 0], np.eye(2), [[1, 0], [1, 2]], np.eye(2), [2, 4])


@pytest.fixture
def user(open_window):
    return open_window(COMPLEX)


def marker(user, plot, label):
    found = [mark for mark in user.find(plot).marks if isinstance(mark, Marker) and mark.label == label]
    return found[0].point if found else None


def steps(user):
    return user.window.document.undo_stack.count()


def test_it_opens_on_the_worked_numbers(user):
    np.testing.assert_allclose(user.matrix("lmmse.estimate"), [[1, -1j]])
    np.testing.assert_allclose(
        user.matrix("lmmse.posterior_cov"), np.array([[2, -1j], [1j, 2]]) / 3, atol=1e-4
    )
    np.testing.assert_allclose(user.matrix("lmmse.gain"), [[1 / 3], [-1j / 3]], atol=1e-4)
    assert user.number("lmmse.mse") == pytest.approx(4 / 3, abs=1e-5)
    assert "0.71 x₁ − 0.71j x₂" in user.text("lmmse.unobserved")
    assert user.text("lmmse.terms1").endswith("= 2 + 1")


def test_the_worked_numbers_can_be_typed_and_dragged_from_another_start(open_window):
    user = open_window(scene_of("complex", 0, 1, 5, 2, 1 + 1j))
    user.enter("lmmse.unknowns", "2")
    user.enter_cell("lmmse.A", 0, 0, "1")
    user.enter_cell("lmmse.A", 0, 1, "1j")
    user.enter_cell("lmmse.noise_cov", 0, 0, "1")
    user.drag(Y, (1, 1), (3, 0))
    np.testing.assert_allclose(user.matrix("lmmse.estimate"), [[1, -1j]])
    np.testing.assert_allclose(marker(user, X, "x̂"), [1, 0], atol=1e-12)


HANDLES = {
    "y": (COMPLEX, Y, (3, 0), (1, -2), "y", [[1 - 2j]]),
    "noise rim": (COMPLEX, Y, (3 - RIM, 0), (3 - 2 * RIM, 0), "noise_cov", [[4]]),
    "r": (COMPLEX, X, (0, 0), (-1, 1), "prior_mean", [[-1 + 1j], [0]]),
    "prior rim": (COMPLEX, X, (-RIM, 0), (-RIM / 2, 0), "prior_cov", [[0.25, 0], [0, 1]]),
    "y on a line": (LINE, Y, (3, -1), (1, -1), "y", [[1]]),
    "noise on a line": (LINE, Y, (1.04, -1), (2.02, -1), "noise_cov", [[0.25]]),
    "r on a line": (LINE, X, (0, 0), (1, 0), "prior_mean", [[1]]),
    "prior on a line": (LINE, X, (-1.96, 0), (-0.98, 0), "prior_cov", [[0.25]]),
    "y in a plane": (PLANE, Y, (2, 4), (-1, 1), "y", [[-1], [1]]),
    "prior axis": (PLANE, X, (REAL_RIM, 0), (REAL_RIM / 2, 0), "prior_cov", [[0.25, 0], [0, 1]]),
    "noise axis": (PLANE, Y, (2, 4 + REAL_RIM), (2, 4 + REAL_RIM / 2), "noise_cov", [[1, 0], [0, 0.25]]),
    "band": (PLANE, X, (2, -2.2), (1, -2.2), "y", [[1], [4]]),
}


@pytest.mark.parametrize("handle", HANDLES)
def test_a_handle_agrees_with_its_editor_the_picture_undo_and_escape(open_window, handle):
    scene, plot, start, end, name, expected = HANDLES[handle]
    user = open_window(scene)
    first_estimate = marker(user, X, "x̂")

    user.drag(plot, start, end, release=False)
    assert user.scene != scene
    user.keys("Escape")
    user.release(user.find(plot).viewport())
    assert (user.scene, steps(user)) == (scene, 0)

    user.drag(plot, start, np.add(start, end) / 2, end)
    part = user.scene.lmmse
    np.testing.assert_allclose(part.get(name).values, expected, atol=0.02)
    np.testing.assert_allclose(user.matrix(f"lmmse.{name}").ravel(), part.get(name).values.ravel(), atol=1e-3)
    r, P, A, N, y = (matrix.values for matrix in part.matrices())
    estimate = r + P @ A.conj().T @ np.linalg.solve(A @ P @ A.conj().T + N, y - A @ r)
    assert marker(user, X, "x̂")[0] == pytest.approx(estimate[0, 0].real)
    assert steps(user) == 1

    user.keys("Ctrl+Z")
    assert user.scene == scene
    np.testing.assert_array_equal(marker(user, X, "x̂"), first_estimate)


CORRELATED = (
    [0, 1j],
    [[2, 1 + 0.8j], [1 - 0.8j, 1]],
    [[1, 0.5j], [0.3, 1], [1, 1]],
    np.diag([1, 2, 3]),
    [1, 2, 3],
)
VIEWS = {
    "complex planes": COMPLEX,
    "across components": scene_of("complex", *CORRELATED, x_coordinates=(0, 3), y_coordinates=(1, 4)),
    "real plane": PLANE,
    "line": LINE,
}


@pytest.mark.parametrize("view", VIEWS)
def test_contours_hold_their_share_of_the_drawn_samples(open_window, view):
    user, checked = open_window(VIEWS[view]), 0
    for marks in (user.find(X).marks, user.find(Y).marks):
        clouds = {mark.ink: mark for mark in marks if isinstance(mark, Cloud)}
        for contour in (mark for mark in marks if isinstance(mark, Contour) and mark.ink in clouds):
            cloud = clouds[contour.ink]
            offsets = (cloud.centre - contour.centre)[:, None] + cloud.root @ cloud.draws.z
            white = np.linalg.solve(contour.root, offsets)
            distance = np.abs(white[0]) if isinstance(contour, Bracket) else np.hypot(*white)
            assert (distance <= 1).mean() == pytest.approx(float(contour.label[:-1]) / 100, abs=0.012)
            checked += 1
    assert checked == 6


def test_a_real_reading_shows_as_a_band(open_window):
    user = open_window(EXAMPLES["lmmse-underdetermined"].apply(Scene()))
    (band,) = (mark for mark in user.find(X).marks if isinstance(mark, Band))
    np.testing.assert_allclose(
        [*band.normal, band.offset, band.half_width], np.array([1, 2, 4, 1.96]) / 5**0.5, 1e-4
    )


def test_each_click_draws_a_new_truth_which_goes_when_y_is_moved(user):
    user.click("lmmse.draw_truth")
    first = marker(user, X, "true x")
    user.click("lmmse.draw_truth")
    part = user.scene.lmmse
    assert not np.array_equal(marker(user, X, "true x"), first)
    error = np.abs(user.matrix("lmmse.estimate") - user.matrix("lmmse.truth")) ** 2
    assert user.number("lmmse.squared_error") == pytest.approx(error.sum(), rel=0.01)

    user.drag(Y, marker(user, Y, "y"), (1, 1))
    assert marker(user, X, "true x") is None
    assert not user.sees("lmmse.truth")
    assert not user.sees("lmmse.squared_error")
    user.keys("Ctrl+Z")
    assert user.scene.lmmse.truth is part.truth


def test_the_snr_is_typed_or_slid_in_one_step(user):
    user.enter("lmmse.snr_db", "20")
    assert user.matrix("lmmse.noise_cov").item() == pytest.approx(0.02)
    track = user.find("lmmse.snr_db.slider").track
    user.drag_pixels(
        track, *(QPointF(track.width() * share, track.height() / 2) for share in (0.6, 0.5, 0.2))
    )
    assert steps(user) == 2
    snr_db = user.number("lmmse.snr_db").real
    assert snr_db < 5
    assert user.matrix("lmmse.noise_cov").item() == pytest.approx(2 / 10 ** (snr_db / 10), rel=1e-3)


def test_the_picker_goes_to_another_components_plane_with_no_undo_step(user):
    user.find("lmmse.x_across").setFocus()
    user.type("R")
    np.testing.assert_allclose(marker(user, X, "x̂"), [0, -1], atol=1e-12)
    assert steps(user) == 0


def test_an_invalid_covariance_greys_the_results_until_it_is_mended(user):
    user.enter_cell("lmmse.prior_cov", 0, 1, "2")
    assert "Σ₁" in user.text("lmmse.problem")
    assert user.text("lmmse.mse") == "—"
    assert all(user.find(plot).stale for plot in (X, Y, "lmmse.learnt"))
    assert not any(user.find(name).isEnabled() for name in ("lmmse.estimate", "lmmse.draw_truth"))
    user.keys("Ctrl+Z")
    assert not any(user.find(plot).stale for plot in (X, Y, "lmmse.learnt"))
    assert user.number("lmmse.mse") == pytest.approx(4 / 3, abs=1e-5)


def test_an_impossible_reading_is_explained_and_a_truth_is_the_way_out(open_window):
    user = open_window(scene_of("real", 0, 1, [1, 1], np.zeros((2, 2)), [1, 2]))
    assert "Draw a truth" in user.text("lmmse.problem")
    assert marker(user, X, "x̂") is None
    user.click("lmmse.draw_truth")
    assert not user.sees("lmmse.problem")
    assert user.number("lmmse.squared_error") == pytest.approx(0, abs=1e-20)


@pytest.mark.parametrize("field", ["real", "complex"])
def test_any_shape_and_scale_gives_a_result_or_a_reason(open_window, field):
    user, rng = open_window(Scene("lmmse", samples=100)), np.random.default_rng(len(field))
    for _ in range(12):
        m, n = rng.choice([1, 2, 3, 14], 2)
        prior, noise = rng.choice([0, 1e-300, 1, 1e300], 2)
        A = rng.standard_normal((m, n)) * rng.choice([0, 1, 1])
        matrices = np.ones(n), prior * np.eye(n), A, noise * np.eye(m), np.ones(m)
        user.window.document.navigate(setting("lmmse", scene_of(field, *matrices).lmmse))
        user.settle()
        assert user.sees("lmmse.problem") == (not user.sees("lmmse.mse") or user.text("lmmse.mse") == "—")


@pytest.mark.parametrize("name", [name for name in EXAMPLES if name.startswith("lmmse")])
def test_an_example_opens_with_its_hint_and_current_pictures(open_window, name):
    user = open_window(EXAMPLES[name].apply(Scene()))
    assert user.text("hint") == EXAMPLES[name].hint
    assert not any(plot.stale for plot in user.window.stage.workspace.figures())


def test_one_picture_can_have_the_whole_room(user):
    width = user.find(Y).width()
    user.find("lmmse.estimate_picture").setFocus()
    user.keys("Down", "Down")
    assert [user.sees(plot) for plot in (X, Y, "lmmse.learnt")] == [False, True, False]
    assert user.find(Y).width() > 1.9 * width
    assert steps(user) == 0


def test_greyed_results_never_come_from_another_problem(open_window):
    user = open_window(PLANE)
    user.enter_cell("lmmse.noise_cov", 0, 0, "-1")
    assert user.find(X).marks
    assert user.sees("lmmse.gain")
    user.enter("lmmse.unknowns", "3")
    assert user.find(X).stale
    assert not user.find(X).marks
    assert not user.sees("lmmse.gain")
    user.enter_cell("lmmse.noise_cov", 0, 0, "1")
    assert user.matrix("lmmse.gain").shape == (3, 2)


def test_a_signpost_points_to_least_squares_when_it_is_out_of_view(open_window):
    user = open_window(
        scene_of("real", [0, 0], np.eye(2), np.diag([1e-3, 1]), np.eye(2), [1, 0], panel="estimate")
    )
    plot = user.find(X)
    signed = pixels(plot)
    plot.marks = [mark for mark in plot.marks if not isinstance(mark, Signpost)]
    columns = np.flatnonzero((signed != pixels(plot)).any(axis=(0, 2)))
    assert columns.min() > plot.mapping.area.center().x()


def test_a_direction_that_is_hardly_observed_is_said_in_few_words(open_window):
    user = open_window(scene_of("real", np.zeros(3), np.eye(3), np.diag([1, 1, 1e-4]), np.eye(3), np.ones(3)))
    assert "direction 3" in user.text("lmmse.unobserved")
    assert "under 0.01%" in user.text("lmmse.unobserved")
