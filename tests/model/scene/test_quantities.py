import numpy as np
import pytest

from gausslab.model.matrix import Matrix
from gausslab.model.scene import Scene
from gausslab.model.scene.examples import EXAMPLES
from gausslab.model.scene.lesson import Condition, Words
from gausslab.model.scene.quantities import RESULTS, Quantity, written


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("{fusion.mean} {fusion.cov} {fusion.gain:%}", "−1.2 + 0.6j 0.8 20%"),
        ("{fusion.normaliser:6} {fusion.part_variance}", "0.00116601 0.5"),
        (
            "{fusion.precisions} {fusion.weighted_sum} {|fusion.factors.1.mean|}",
            "(1, 0.25) −1.5 + 0.75j 2.236",
        ),
        ("{stability.misprint.variance} {stability.misprint.variance_digits}", "0.2 0"),
        ("{lmmse.estimate} {lmmse.posterior_cov[1,2]:2}", "(1, −1j) −0.33j"),
        ("{lmmse.unobserved} {lmmse.least_squares} {lmmse.shrinkage[1]:2}", "1 — 0.33"),
        (
            "{matrix_normal.covariances[3,4]} {matrix_normal.V} {matrix_normal.V_determinant}",
            "0.5 [4, 0; 0, 1] 4",
        ),
        ("{definiteness.verdict} {definiteness.range.low} {samples}", "indefinite — 20,000"),
    ],
)
def test_values_worked_by_hand(text, expected):
    assert Words.parse({"en": text}, Scene()).text(Scene(), "zh") == expected


def awkward_scenes():
    yield from (example.apply(Scene()) for example in EXAMPLES.values())
    paths = (
        "fusion.factors.0.cov",
        "lmmse.noise_cov",
        "matrix_normal.U",
        "matrix_normal.C",
        "definiteness.matrix",
    )
    for values in (0, -1, 1e300, 1e-300, [[1, 2], [3, 4]], [[1e300, 0], [0, 1e300]], np.eye(60)):
        scene = Scene()
        for path in paths:
            scene = scene.set(path, Matrix(values))
        yield scene
    yield Scene().set("fusion.factors.0.included", False)
    yield Scene().set("fusion", Scene().fusion.with_another_factor())


def test_every_result_is_a_value_or_a_dash_in_any_scene():
    valued = set()
    for scene in awkward_scenes():
        for name in RESULTS:
            value = Quantity(name).value(scene)
            assert (written(value) == "—") == (value is None)
            valued |= {name} if value is not None else set()
    assert RESULTS.keys() - valued == {"lmmse.squared_error"}  # which needs a drawn truth


def test_a_condition_fails_while_its_quantity_has_no_value():
    condition = Condition.parse("fusion.cov != fusion.factors.0.cov", Scene())
    assert condition.holds(Scene())
    assert not condition.holds(Scene().set("fusion.factors.1.cov", Matrix(-1)))
    assert not condition.holds(Scene().set("fusion.dimension", 2))
