"""Fusion, LMMSE and the experiments, without the window."""

import time
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from filterpy.kalman import KalmanFilter

from benchmarks.inputs import gaussian, linear_model, normal
from benchmarks.timing import Row, side_by_side
from gausslab.model import Fusion, Gaussian, LinearModel, mse_against_snr, qam_experiment
from gausslab.model.arrays import Field
from gausslab.model.linalg import real_form

BATCH, LOOPED = 100_000, 2_000


def _batch(field: Field) -> Row:
    """filterpy's loop is timed on part of the batch, and on the real form where the field is complex."""
    model, y = linear_model(8, field), normal(BATCH, 8, field=field)
    prior, A, noise = model.prior, model.A, model.noise.matrix
    r, readings = prior.mean.view(float), y[:LOOPED].view(float)
    kalman = KalmanFilter(len(r), len(r))
    P, kalman.H, kalman.R = (real_form(M) if field == "complex" else M for M in (prior.cov, A, noise))

    def loop() -> None:
        for reading in readings:
            kalman.x, kalman.P = r, P
            kalman.update(reading)

    ours, theirs = side_by_side(lambda: LinearModel(prior, A, noise).estimate(y), loop)
    peer = "filterpy loop, from 2,000 updates"
    return Row(f"10⁵ estimates at 8×8, {field}", ours, peer, theirs * BATCH / LOOPED, faster=100)


def _time(work: Callable[[], object]) -> float:
    return side_by_side(work, seconds=0.5, rounds=3)[0]


def _longest_chunk(experiment: Callable[..., object]) -> float:
    moments = [time.perf_counter()]
    experiment(progress=lambda _: moments.append(time.perf_counter()))
    return float(np.diff(moments).max())


def measure() -> Iterator[Row]:
    yield _batch("real")
    yield _batch("complex")
    scalar = _time(lambda: Fusion([Gaussian(-2 + 1j, 1), Gaussian(2 - 1j, 4)]).log_normaliser)
    yield Row("fresh scalar fusion, with conflict and normaliser", scalar, limit=3e-4)

    fusion, model, means = Fusion([gaussian(64), gaussian(64)]), linear_model(64), list(normal(2, 64))
    yield Row("move a mean, 64 complex", _time(lambda: fusion.with_means(means).log_normaliser), limit=1e-3)
    yield Row("move y, 64×64 complex", _time(lambda: model.posterior(means[0])), limit=1e-3)
    for n, count, ratio in ((2, 2, 1), (64, 2, 1), (256, 8, 1), (256, 8, 100)):
        factors = [gaussian(n, scale=ratio**k) for k in range(count)]
        spread = ", variances 14 decades apart" if ratio > 1 else ""
        yield Row(f"fresh fusion of {count} factors, {n} complex{spread}", _time(partial(Fusion, factors)))

    curves = partial(mse_against_snr, linear_model(4), np.arange(-10, 31, 5), 10**5)
    symbols = partial(qam_experiment, linear_model(4), 16, 10**5)
    for name, experiment in (("error curves, 9 points", curves), ("16-QAM", symbols)):
        yield Row(f"{name}, 10⁵ trials at 4×4", _time(experiment))
        yield Row(f"{name}, longest step between progress reports", _longest_chunk(experiment), limit=0.05)
