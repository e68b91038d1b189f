import itertools
import math

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from gausslab.model import Covariance, Gaussian, Plane, axis_handles, drag_axis, drag_mean, drag_rim
from tests.model.problems import FIELDS, gaussian


def test_worked_contours():
    assert_allclose(Gaussian([0, 0], np.diag([4, 1])).plane().contour(0.95).semi_axes, [4.8955, 2.4477], 2e-5)
    assert math.degrees(Gaussian([0, 0], [[3, -1], [-1, 1]]).plane().contour(0.5).angle) == pytest.approx(
        -22.5
    )


@pytest.mark.parametrize("field", FIELDS)
@pytest.mark.parametrize("rank", [None, 1])
def test_contours_hold_their_share_in_every_view(field, rank):
    g = gaussian(np.random.default_rng(0), field, 2, rank)
    samples = g.sample(40_000, rng=1).view(float)
    for i, j in itertools.product(range(g.coordinates), repeat=2):
        plane = g.plane(i, j)
        assert_allclose(plane.cov, g.real_form().cov[np.ix_([i, j], [i, j])])
        cloud = plane.mean + np.random.default_rng(2).normal(size=(40_000, 2)) @ plane.root.T
        for points, probability in itertools.product((samples[:, [i, j]], cloud), (0.5, 0.95)):
            ellipse = plane.contour(probability)
            turned = ((points - ellipse.centre) @ [1, 1j]) * np.exp(-1j * ellipse.angle)
            major, minor = ellipse.semi_axes
            inside = np.hypot(turned.real / major, turned.imag / (minor + 1e-9)) <= 1
            assert inside.mean() == pytest.approx(probability, abs=0.01)
            assert_allclose([plane.distance(p) for p in ellipse.points(5)[::2]], plane.radius(probability))


def test_the_root_squares_to_the_covariance_at_any_scale():
    for a, b, rho in itertools.product(*[(0, 1e-300, 3, 1e300)] * 2, (-1, 0, 0.6)):
        plane = Plane((0, 0), (a, b), rho * math.sqrt(a) * math.sqrt(b))
        assert_allclose(plane.root @ plane.root.T, plane.cov, rtol=1e-14)
        assert np.isfinite(plane.contour(0.99).points()).all()


def test_the_root_is_continuous_through_circles_and_lines():
    for a, b, c in ((1, 1, 0), (0, 1, 0), (1, 1, -1), (0, 0, 0)):
        nearby = Plane((0, 0), (a + 2e-12, b + 3e-12), c + 1e-12)
        assert_allclose(nearby.root, Plane((0, 0), (a, b), c).root, atol=1e-5)


def test_dragging_the_mean_moves_two_coordinates():
    assert_array_equal(drag_mean(Gaussian([1 + 2j, 3 + 4j], np.eye(2)), 3, 0, (7, 8)), [8 + 2j, 3 + 7j])


@pytest.mark.parametrize("field", FIELDS)
@pytest.mark.parametrize("rank", [None, 2, 0])
def test_a_dragged_rim_passes_through_the_pointer(field, rank):
    rng = np.random.default_rng(3)
    for _ in range(30):
        g = gaussian(rng, field, 4, rank)
        (i, j), point = rng.choice(g.coordinates, 2, replace=False), tuple(3 * rng.normal(size=2))
        after = Gaussian(g.mean, drag_rim(g, i, j, point, 0.9))
        assert after.plane(i, j).distance(point) == pytest.approx(after.plane(i, j).radius(0.9))
        assert after.plane(i, j).correlation == pytest.approx(g.plane(i, j).correlation)


def test_a_rim_dragged_onto_the_centre_can_be_dragged_out_again():
    g = Gaussian([0, 0], [[2, 1], [1, 2]])
    small = Gaussian(g.mean, drag_rim(g, 0, 1, (0, 0), 0.9))
    assert_allclose(drag_rim(small, 0, 1, g.plane().contour(0.9).points()[7], 0.9), g.cov)


@pytest.mark.parametrize("rank", [None, 2, 1, 0])
@pytest.mark.parametrize("which", [0, 1])
def test_an_axis_handle_follows_the_pointer_and_keeps_the_other_axis(rank, which):
    rng = np.random.default_rng(4)
    for _ in range(30):
        g, point = gaussian(rng, "real", 4, rank), tuple(3 * rng.normal(size=2))
        plane = g.plane(3, 1)
        handles = axis_handles(plane, 0.9)
        after = Gaussian(g.mean, drag_axis(g, 3, 1, handles[which].angle, point, 0.9))
        direction = math.atan2(*(point - plane.mean)[::-1])
        moved = axis_handles(after.plane(3, 1), 0.9, near=direction)
        assert_allclose(moved[0].position, point, atol=1e-7)
        was, now = ([math.cos(h.angle), math.sin(h.angle)] for h in (handles[1 - which], moved[1]))
        assert now @ after.plane(3, 1).cov @ now == pytest.approx(was @ plane.cov @ was, abs=1e-9)
        assert_allclose(after.marginal([0, 2]).cov, g.marginal([0, 2]).cov)


def test_handles_do_not_flip_at_a_circle():
    g, angle = Gaussian([0, 0], np.eye(2)), 0.7
    for stretch in (1.2, 1 + 1e-12, 1, 1 - 1e-12, 0.8):
        point = stretch * g.plane().radius(0.9) * np.array([math.cos(0.7), math.sin(0.7)])
        plane = Gaussian(g.mean, drag_axis(g, 0, 1, 0.7, point, 0.9)).plane()
        handle = axis_handles(plane, 0.9, near=angle)[0]
        assert_allclose(handle.position, point)
        angle = handle.angle


@pytest.mark.parametrize("rank", [None, 2, 1])
def test_no_run_of_drags_makes_a_covariance_invalid(rank):
    rng = np.random.default_rng(5)
    start = gaussian(rng, "real", 4, rank)
    g = Gaussian(np.zeros(4), start.cov.astype(np.float32))
    for step in range(300):
        i, j = rng.choice(4, 2, replace=False)
        point = tuple(rng.integers(-1, 2, 2) * 10 ** rng.uniform(-5, 5))
        handle = axis_handles(g.plane(i, j), 0.9)[rng.integers(2)]
        cov = drag_axis(g, i, j, handle.angle, point, 0.9) if step % 3 else drag_rim(g, i, j, point, 0.9)
        g = Gaussian(g.mean, cov)
        assert_array_equal(Covariance(cov).matrix, cov.T)
