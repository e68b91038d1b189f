import numpy as np
import pytest

from gausslab.model.matrix import Matrix
from gausslab.model.progress import no_progress
from gausslab.model.scene import Scene, definiteness_results, fusion_results, lmmse_results
from gausslab.model.scene.described import described
from gausslab.model.scene.examples import EXAMPLES
from gausslab.model.scene.lmmse_experiments import Sweep
from gausslab.model.scene.matrix_normal_results import fit_to_draws, solve
from gausslab.model.scene.quantities import Quantity
from gausslab.model.scene.script import python_script


def run(scene):
    variables = {}
    exec(python_script(scene), variables)
    return variables


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_script_gives_the_workspaces_results(name):
    scene = EXAMPLES[name].apply(Scene(seed=5)).set("lmmse.trials", 200)
    found, part = run(scene), scene.part
    if scene.workspace == "fusion":
        pairs = [(found["product"].mean, fusion_results.solve(part).fusion.product.mean)]
    elif scene.workspace == "lmmse":
        posterior = lmmse_results.estimate_of(part, lmmse_results.receiver_of(part)).posterior
        pairs = [(found["posterior"].mean, posterior.mean), (found["posterior"].cov, posterior.cov)]
        if part.panel == "error":
            pairs.append(
                (found["curves"].lmmse.simulated, Sweep.of(part, 5).errors(no_progress).lmmse.simulated)
            )
    elif scene.workspace == "matrix_normal":
        table = np.kron(part.V.values, part.U.values)
        pairs = [(found["draw"], solve(part, 5).drawn()), (found["covariance"], table)]
    else:
        pairs = [(found["diagnosis"].matrix, part.matrix.values)]
    for ours, theirs in pairs:
        np.testing.assert_allclose(ours, theirs, rtol=1e-11, atol=1e-15)


def test_the_worked_product_is_printed(capsys):
    assert run(Scene())["product"].mean == pytest.approx([-1.2 + 0.6j])
    assert "[[0.8" in capsys.readouterr().out


@pytest.mark.parametrize("remedy", ["nearest", "entry", "average"])
def test_a_repair_keeps_its_locks_and_labels_stay_text(remedy):
    labels = ("'); raise SystemExit #", "= repair(\n", "北京")
    values = [[1, 0.9, 0.7], [0.9, 1, -0.4], [0.7, -0.3 if remedy == "average" else -0.4, 1]]
    scene = described(
        Scene("definiteness").set("definiteness.matrix", Matrix(values, labels)),
        {
            "definiteness": {
                "locks": [{"top": 0, "bottom": 1, "left": 1, "right": 2}],
                "decimals": 2,
                "entry": [1, 2],
                "remedy": remedy,
            }
        },
    )
    found = run(scene)
    assert found["diagnosis"].labels == labels
    assert found["repaired"][1, 0] == 0.9
    assert np.array_equal(
        found["repaired"], definiteness_results.propose(scene.definiteness, (1, 2)).matrix.values
    )


@pytest.mark.parametrize("size", [1, 2])
def test_the_open_panel_is_reproduced(size):
    scene = described(Scene("matrix_normal", seed=5), {"matrix_normal": {"m": size, "n": size}})
    density, separability, fit = (
        run(scene.set("matrix_normal.panel", panel)) for panel in ("density", "separability", "fit")
    )
    results = solve(scene.matrix_normal, 5)
    np.testing.assert_array_equal(density["X"], results.drawn())
    assert separability["nearest"].relative_residual == Quantity("matrix_normal.residual").value(scene)
    np.testing.assert_array_equal(fit["fitted"].V, fit_to_draws(results.distribution, 200, 5, no_progress).V)


def test_one_reading_of_one_unknown_and_a_hidden_factor():
    scalar = described(Scene("lmmse"), {"lmmse": {"A": 2, "y": 5}})
    assert run(scalar)["posterior"].mean == pytest.approx([2])
    three = Scene(fusion=Scene().fusion.with_another_factor()).set("fusion.factors.1.hidden", True)
    assert "g2" not in run(three)
