"""The matrix normal against a frozen scipy.stats.matrix_normal."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from scipy import stats

from benchmarks.timing import Row, peak_memory, side_by_side
from gausslab.model.arrays import Array
from gausslab.model.kronecker import MatrixNormal, empirical_covariance, flip_flop, nearest_kronecker

CASES = (
    (2, 2, 10**6),
    (3, 5, 10**5),
    (6, 6, 50_000),
    (40, 2, 10_000),
    (16, 16, 5_000),
    (64, 64, 200),
    (512, 512, 10),
)


def _covariance(size: int) -> Array:
    root = np.random.default_rng(size).standard_normal((size, size + 8))
    return root @ root.T / size


def _against_scipy(m: int, n: int, count: int) -> Iterator[Row]:
    rng, case = np.random.default_rng(0), f"{m}×{n} × {count:,}"
    parameters = rng.standard_normal((m, n)), _covariance(m), _covariance(n)
    ours, theirs = MatrixNormal(*parameters), stats.matrix_normal(*parameters)
    peak = peak_memory(lambda: ours.logpdf(ours.sample(count, rng)))
    X = ours.sample(count, rng)
    timed = partial(side_by_side, seconds=0.6, rounds=2 if m * n > 10**5 else 5)
    mine, peer = timed(lambda: ours.logpdf(X), lambda: theirs.logpdf(X))
    yield Row(f"logpdf, {case}", mine, "SciPy", peer, faster=2.5)
    mine, peer = timed(lambda: ours.sample(count, rng), lambda: theirs.rvs(count, rng))
    yield Row(f"sample, {case}", mine, "SciPy", peer, faster=1)
    yield Row(f"peak memory of both, {case}", peak, "the samples", X.nbytes, within=3, unit="B")


def measure() -> Iterator[Row]:
    for case in CASES:
        yield from _against_scipy(*case)
    once = partial(side_by_side, seconds=0, rounds=1)
    d = MatrixNormal(0, _covariance(256), _covariance(256))
    X = d.sample(10, rng=0)
    yield Row("fit, 256×256 × 10", once(lambda: flip_flop(X))[0])
    yield Row(
        "empirical covariance, 64 entries of 256×256 × 100,000",
        once(lambda: empirical_covariance(d, 100_000, range(224, 288)))[0],
    )
    C = np.kron(_covariance(64), _covariance(64)) + np.diag(np.linspace(0, 3, 4096))
    yield Row("nearest Kronecker product, mn = 4,096", once(lambda: nearest_kronecker(C, 64, 64))[0])
