"""What the screen should show, from the public library alone: no cache, and nothing kept between steps."""

import math
from contextlib import suppress

import numpy as np
from PySide6.QtWidgets import QCheckBox, QLabel, QSpinBox

from gausslab.model import Fusion, Gaussian, InputError, LinearModel, MatrixNormal, diagnose
from gausslab.model.notation import exact_number, format_number
from gausslab.views.controls import NumberField
from gausslab.views.editor import MatrixEditor
from gausslab.views.editor.grid import Grid
from gausslab.views.editor.verdict import headline
from gausslab.views.readouts import Readout

_TERMS = "exponent", "constant", "u_term", "v_term", "log_density"
_RESULTS = {
    "fusion": "mean variance gain mean_vector covariance gain_matrix gain0 gain1 gain2 gain3 gain4 gain5 "
    "log_normaliser distance p_value",
    "lmmse": "estimate posterior_cov mse gain least_squares",
    "matrix_normal": " ".join(_TERMS),
    "definiteness": "",
}


def _fusion(scene):
    part = scene.fusion
    included = {index: factor for index, factor in enumerate(part.factors) if factor.included}
    if len(included) < 2:
        return {}
    fusion = Fusion(Gaussian(each.mean.vector, each.cov.values, part.field) for each in included.values())
    product = fusion.product
    return {
        **dict.fromkeys(("mean", "mean_vector"), product.mean),
        **dict.fromkeys(("variance", "covariance"), product.cov),
        **dict.fromkeys(("gain", "gain_matrix"), fusion.gains[1]),
        **{f"gain{index}": gain for index, gain in zip(included, fusion.gains, strict=True)},
        "log_normaliser": fusion.log_normaliser,
        "distance": fusion.conflict.distance_squared,
        "p_value": fusion.conflict.p_value,
    }


def _lmmse(scene):
    part, fitted = scene.lmmse, None
    prior = Gaussian(part.prior_mean.vector, part.prior_cov.values, part.field)
    model = LinearModel(prior, part.A.values, part.noise_cov.values)
    # The workspace shows all of a model or nothing, so these too must be within floating point.
    _ = model.predicted, model.directions, model.least_squares_cov
    posterior = model.posterior(part.y.vector)
    with suppress(InputError):
        fitted = model.least_squares(part.y.vector)
    return {
        "estimate": posterior.mean,
        "posterior_cov": posterior.cov,
        "mse": model.mse,
        "gain": model.gain,
        "least_squares": fitted,
    }


def _matrix_normal(scene):
    part = scene.matrix_normal
    normal = MatrixNormal(part.M.values, part.U.values, part.V.values, part.field)
    if part.panel != "density":
        return {}
    draw = normal.construction(1, np.random.default_rng([scene.seed, part.draw])).X[0]
    terms = normal.density_terms(draw if part.X is None else part.X.values)
    return {name: getattr(terms, name) for name in _TERMS}


def _expected(scene):
    """Each result by its widget's name; None where the inputs give none."""
    solve = {"fusion": _fusion, "lmmse": _lmmse, "matrix_normal": _matrix_normal}.get(scene.workspace)
    results = dict.fromkeys(_RESULTS[scene.workspace].split())
    with suppress(InputError):
        results |= solve(scene) if solve else {}
    return {f"{scene.workspace}.{name}": value for name, value in results.items()}


@np.errstate(all="ignore")
def _agree(shown, wanted, floor):
    shown, wanted = np.ravel(shown), np.ravel(wanted)
    slack = 2e-9 * np.abs(wanted / 2).max() + floor
    return shown.shape == wanted.shape and bool(((shown == wanted) | (abs(shown - wanted) <= slack)).all())


def check_screen(window, widgets):
    """Raises AssertionError if any of the visible `widgets` disagrees with a fresh model of the scene."""
    scene, complete = window.document.scene, not window.background.stopped
    expected = _expected(scene)
    for widget in widgets:
        name = widget.objectName()
        if isinstance(widget, Readout | Grid) and name in expected:
            _check_result(widget, expected[name], complete)
        elif isinstance(widget, MatrixEditor):
            _check_editor(widget, scene.get(widget.path), complete)
        elif isinstance(widget, NumberField | QSpinBox | QCheckBox):
            _check_control(widget, scene)
        elif name == "matrix_normal.table" and complete:
            _check_kronecker(widget, scene.matrix_normal)
        elif name == "definiteness.verdict" and complete:
            assert widget.text() == _verdict(scene.definiteness.matrix), "the verdict is out of date"
        elif name == "definiteness.rank" and complete:
            rank = diagnose(scene.definiteness.matrix.values).rank
            assert str(rank) in widget.text(), "the rank is out of date"


def _verdict(matrix):
    return headline(diagnose(matrix.values))[0]


def _check_result(widget, wanted, complete):
    name = widget.objectName()
    shown = widget.value if isinstance(widget, Readout) else widget.matrix.values
    if shown is None or not widget.isEnabled():
        assert wanted is None or not complete, f"{name} is withheld, though the library has it"
        return
    assert wanted is not None, f"{name} looks current, though the inputs give no result"
    is_logarithm = name.endswith((*_TERMS, "log_normaliser"))  # near zero, its rounding is not relative
    floor = 1e-12 if is_logarithm else 1e-320
    assert _agree(shown, wanted, floor), f"{name} is wrong\n  shown {shown}\n  fresh {wanted}"
    if isinstance(widget, Readout):
        texts = [format_number(shown, digits) for digits in range(2, 7)]
        assert widget.text() in texts, f"{name} is misprinted"


def _check_editor(editor, matrix, complete):
    assert editor.matrix.same_as(matrix), f"{editor.path} is out of date"
    if editor.verdict and complete:
        shown = editor.findChild(QLabel, f"{editor.path}.verdict").text()
        assert shown == _verdict(matrix), f"{editor.path} has an old verdict"


def _check_control(control, scene):
    """Unless it holds text that is being typed, or was refused."""
    name = control.objectName()
    try:
        value = scene.get(name)
    except AttributeError:  # not bound to the scene
        return
    value = value.values.item() if hasattr(value, "values") else value
    if isinstance(control, QCheckBox):
        assert control.isChecked() == value, f"{name} is out of date"
    elif isinstance(control, QSpinBox):
        assert control.hasFocus() or control.value() == (value or 0), f"{name} is out of date"
    elif not (control.property("invalid") or (control.hasFocus() and control.isModified())):
        texts = [""] if value is None else [exact_number(value), *(format_number(value, n) for n in (4, 6))]
        assert control.text() in texts, f"{name} is out of date\n  {control.text()!r} for {value}"


def _check_kronecker(table, part):
    """The table's corner against np.kron, where the products are within floating point."""
    is_valid = all(diagnose(factor.values).is_valid for factor in (part.U, part.V))
    assert is_valid or table.state.stale is not None, "the table of invalid factors looks current"
    U = np.eye(part.m) if part.shown_step == "Z" else part.U.values
    V = np.eye(part.n) if part.shown_step in ("Z", "left") else part.V.values
    assert table.state.source.shape == (part.m * part.n,) * 2, "the table has the wrong size"
    outer, inner = (V, U) if part.stacking == "columns" else (U, V)
    corner = range(min(part.m * part.n, 36))
    blocks = math.ceil(len(corner) / len(inner))
    values, exponents = table.state.source.numbers(corner, corner, "covariance")
    with np.errstate(all="ignore"):
        wanted = np.kron(outer[:blocks, :blocks], inner)[: len(corner), : len(corner)]
    within = (exponents == 0) & np.isfinite(wanted)
    assert not within.any() or _agree(values[within], wanted[within], 1e-320), "the table is not V⊗U"
