"""A Python script that reproduces the visible workspace's results with the library."""

import re
from collections.abc import Iterator

from ..language import tr
from ..matrix import Matrix
from ..matrix_text import format_matrix
from .checks import diagnosis_of
from .definiteness_results import entry_to_mend
from .lmmse_experiments import HIGHEST_SNR, LOWEST_SNR, Sweep
from .scene import Scene

_MOST_ENTRIES = 512 * 512  # Python needs a kilobyte for each number in a literal
_IMPORTS = {
    "gausslab.model": (
        "Fusion Gaussian LinearModel MatrixNormal diagnose mse_against_snr nearest_kronecker qam_experiment "
        "repair valid_ranges"
    ),
    "gausslab.model.definiteness": "make_hermitian repair_entry",
}


def python_script(scene: Scene) -> str:
    """Inputs at full precision, then results, each assigned to a variable and printed."""
    lines = {
        "fusion": _fusion,
        "lmmse": _lmmse,
        "matrix_normal": _matrix_normal,
        "definiteness": _definiteness,
    }
    body = "\n".join(lines[scene.workspace](scene))
    called = set(re.findall(r"= ([A-Za-z_]+)[(.]", body))
    imports = [
        f"from {module} import {', '.join(used)}"
        for module, names in _IMPORTS.items()
        if (used := [name for name in names.split() if name in called])
    ]
    return "\n".join(["import numpy as np", "", *imports, "", body, ""])


def _array(name: str, matrix: Matrix) -> str:
    if matrix.values.size > _MOST_ENTRIES:
        advice = tr(
            "Too large to write out. Save it as {file}, from the ⋯ menu above it.", file=f"{name}.npy"
        )
        return f'{name} = np.load("{name}.npy")  # {advice}'
    if matrix.shape == (1, 1) and matrix.values.dtype.char in "dD":
        return f"{name} = {matrix.values.item()!r}"
    return format_matrix(matrix, "numpy", name=name).rstrip()


def _vector(name: str, matrix: Matrix) -> str:
    return f"{name} = np.array({matrix.vector.tolist()!r})"


def _printed(*expressions: str) -> Iterator[str]:
    for expression in expressions:
        yield f'print("{expression} =", {expression}, sep="\\n")'


def _fusion(scene: Scene) -> Iterator[str]:
    part = scene.fusion
    numbers = [number for number, factor in enumerate(part.factors, 1) if factor.included]
    for k in numbers:
        yield _vector(f"mu{k}", part.factors[k - 1].mean)
        yield _array(f"Sigma{k}", part.factors[k - 1].cov)
        yield f'g{k} = Gaussian(mu{k}, Sigma{k}, field="{part.field}")\n'
    yield f"fusion = Fusion([{', '.join(f'g{k}' for k in numbers)}])"
    yield "product = fusion.product\n"
    yield from _printed("product.mean", "product.cov", "fusion.gain" if len(numbers) == 2 else "fusion.gains")


def _lmmse(scene: Scene) -> Iterator[str]:
    part = scene.lmmse
    yield from (_vector("r", part.prior_mean), _array("Sigma1", part.prior_cov), _array("A", part.A))
    yield from (_array("Sigma2", part.noise_cov), _vector("y", part.y), "")
    yield f'prior = Gaussian(r, Sigma1, field="{part.field}")'
    yield "model = LinearModel(prior, A, Sigma2)"
    yield "posterior = model.posterior(y)\n"
    yield from _printed("posterior.mean", "posterior.cov", "model.gain", "model.mse")
    if part.panel == "error" and part.snr_db is not None:
        lowest = Sweep.of(part, scene.seed).lowest
        yield f"\nsnr_db = {lowest} + np.linspace(0, {HIGHEST_SNR - LOWEST_SNR}, 21)"
        yield f"curves = mse_against_snr(model, snr_db, {part.trials}, {scene.seed})"
        yield from _printed("curves.lmmse.theory", "curves.lmmse.simulated")
    if part.panel == "symbols":
        yield f"\nsymbols = qam_experiment(model, {part.qam_order}, {part.trials}, {scene.seed})"
        yield from _printed("symbols.lmmse.error_rate", "symbols.unbiased.error_rate")


def _matrix_normal(scene: Scene) -> Iterator[str]:
    part = scene.matrix_normal
    yield from (_array("M", part.M), _array("U", part.U), _array("V", part.V), "")
    yield f'd = MatrixNormal(M, U, V, field="{part.field}")'
    yield f"draw = d.construction(1, np.random.default_rng([{scene.seed}, {part.draw}])).X[0]"
    yield f"cell = d.entry{part.pair}"
    yield from _printed("draw", "cell")
    if part.M.values.size <= 1024:  # beyond, the whole table is better read cell by cell
        yield f'\ncovariance, correlation = d.covariance("{part.stacking}"), d.correlation("{part.stacking}")'
        yield from _printed("covariance", "correlation")
    if part.panel == "density":
        yield "\n" + (_array("X", part.X) if part.X else "X = draw")
        yield from _printed("d.logpdf(np.atleast_2d(X))")
    if part.panel == "separability":
        yield "\n" + _array("C", part.C)
        shape = f"{part.split}, {part.C.shape[0] // part.split}"
        yield f'nearest = nearest_kronecker(C, {shape}, "{part.stacking}", field="{part.field}")'
        yield from _printed("nearest.U", "nearest.V", "nearest.relative_residual")
    if part.panel == "fit":
        yield f"\nfitted = MatrixNormal.fit(d.sample({part.fit_count}, {scene.seed}))"
        yield from _printed("fitted.M", "fitted.U", "fitted.V")


def _definiteness(scene: Scene) -> Iterator[str]:
    part, diagnosis = scene.definiteness, diagnosis_of(scene.definiteness.matrix)
    yield _array("C", part.matrix)
    yield f"labels = {list(part.matrix.labels)!r}\n"
    yield "diagnosis = diagnose(C, labels)"
    yield from _printed("diagnosis.verdict", "diagnosis.explanation")
    if diagnosis.verdict != "not_hermitian":
        yield from _printed("diagnosis.rank", "diagnosis.eigenvalues")
        if part.selected:
            yield "\ncentre, radius = valid_ranges(C)"
            yield from _printed(
                f"centre[{part.selected[0]}, {part.selected[1]}]",
                f"radius[{part.selected[0]}, {part.selected[1]}]",
            )
    if part.remedy == "none":
        return
    yield f"\nkeep = np.zeros(({part.size}, {part.size}), bool)"
    for block in part.locks:
        yield f"keep[{block.top}:{block.bottom}, {block.left}:{block.right}] = True"
    if part.locks:
        yield "keep |= keep.T"
    if part.remedy == "nearest":
        yield f"repaired = repair(C, keep, decimals={part.decimals}).matrix"
    elif part.remedy == "entry":
        entry = entry_to_mend(part, diagnosis, part.lock_mask())
        yield f"repaired = repair_entry(C, {entry}, keep, decimals={part.decimals}).matrix"
        if part.decimals is not None:
            yield f"repaired = repair(repaired, keep, decimals={part.decimals}).matrix"
    else:
        yield f'repaired = make_hermitian(C, "{part.remedy}", keep)'
    yield from _printed("repaired")
