"""Seeded hard cases, a high-precision oracle and scale-invariant error measures.

Model: x ~ (C)N(r, P), y = A x + w, w ~ (C)N(0, R).  Fusion of (r, P) with (y, R) is A = I.
The truth is defined for the float64 inputs exactly as stored.

    for case in generate(seed=0):
        truth = oracle(case)
        mean_digits, cov_digits = score(case, truth, *gausslab_posterior(case))
"""

import zlib
from dataclasses import dataclass

import mpmath as mp
import numpy as np

from gausslab.model import Gaussian, fuse, lmmse

FUSION_FAMILIES = (
    "f_benign",
    "f_graded",
    "f_rotated",
    "f_vague",
    "f_singular",
    "f_both_singular",
    "f_extreme",
)
LMMSE_FAMILIES = (
    "benign",
    "under",
    "over",
    "units",
    "graded",
    "rotated",
    "vague",
    "vague_select",
    "collinear",
    "singular_prior",
    "zero_noise",
    "zero_graded",
    "redundant",
    "repeated",
    "extreme",
)
FAMILIES = FUSION_FAMILIES + LMMSE_FAMILIES

# Correct digits that the worst case of each family must reach, in the mean and the covariance.
# The low ones are the inputs' own limit.
FLOORS = dict.fromkeys(FAMILIES, 13.8) | {
    "f_rotated": 2.0,
    "f_singular": 12.5,
    "f_both_singular": 11.5,
    "graded": 12.0,
    "rotated": 1.4,
    "vague": 12.0,
    "collinear": 5.8,
    "singular_prior": 12.0,
    "zero_noise": 11.5,
    "zero_graded": 10.5,
    "redundant": 9.4,
}


@dataclass(frozen=True)
class Case:
    family: str
    r: np.ndarray
    P: np.ndarray
    A: np.ndarray
    y: np.ndarray
    R: np.ndarray

    @property
    def args(self):
        return tuple(a.copy() for a in (self.r, self.P, self.A, self.y, self.R))

    @property
    def is_fusion(self):
        return self.family in FUSION_FAMILIES

    @property
    def is_complex(self):
        return np.iscomplexobj(self.y)


# ---------------------------------------------------------------- generator


def _hermitian(C):
    return C / 2 + C.conj().T / 2


class _Draw:
    def __init__(self, rng, is_complex):
        self.rng, self.is_complex = rng, is_complex

    def normal(self, *shape):
        z = self.rng.standard_normal(shape)
        return (z + 1j * self.rng.standard_normal(shape)) / np.sqrt(2) if self.is_complex else z

    def integers(self, *shape):
        z = self.rng.integers(-9, 10, shape).astype(float)
        return z + 1j * self.rng.integers(-9, 10, shape) if self.is_complex else z

    def scales(self, n, decades):
        return 10.0 ** self.rng.uniform(-decades, decades, n)

    def factor(self, n, cond=10.0):
        """G such that G G^H has random eigenvectors and the given condition number."""
        return np.linalg.qr(self.normal(n, n))[0] * np.geomspace(1, cond**-0.5, n)

    def singular_factor(self, n, rank):
        """Small integers times powers of two, so that G G^H is singular without rounding."""
        return 2.0 ** self.rng.integers(-3, 4, (n, 1)) * self.integers(n, rank)


def make_case(family: str, n: int, is_complex: bool, seed: int) -> Case:
    rng = np.random.default_rng([seed, zlib.crc32(family.encode()), n, int(is_complex)])
    d = _Draw(rng, is_complex)
    fusion, kind = family in FUSION_FAMILIES, family.removeprefix("f_")
    if kind == "extreme":
        n = 1
    if fusion or kind == "extreme":
        m = n
    elif kind == "under":
        m = max(1, n // 3)
    elif kind == "over":
        m = 2 * n + 1
    elif kind in ("zero_noise", "zero_graded", "redundant", "vague_select"):
        m = int(rng.integers(1, n + 1))
    else:
        m = int(rng.integers(2 if kind == "collinear" else 1, n + 4))
    A = np.eye(n) if fusion else d.normal(m, n)
    GP, GR = d.factor(n), d.factor(m)  # P = GP GP^H, R = GR GR^H

    if kind == "units":  # a benign problem written in wild units
        dx, dy = d.scales(n, 8)[:, None], d.scales(m, 8)[:, None]
        GP, GR, A = dx * GP, dy * GR, dy * A / dx.T
    elif kind == "graded":  # D C D with independent D in 1e+-8; A is not rescaled
        GP, GR = d.scales(n, 8)[:, None] * GP, d.scales(m, 8)[:, None] * GR
    elif kind == "rotated":
        GP, GR = (d.factor(k, 10 ** rng.uniform(8, 14)) for k in (n, m))
    elif kind in ("vague", "vague_select"):  # variances 1e12 against 1e-12
        GP, GR = 1e6 * GP, 1e-6 * GR
        if kind == "vague_select":  # some coordinates are measured directly
            A = np.eye(n)[rng.permutation(n)[:m]]
    elif kind == "collinear":  # Bierman: rows differ by delta, noise variance delta^2
        delta = 10 ** rng.uniform(-9, -6)
        A, GR = d.normal(1, n) + delta * A, delta * np.eye(m)
    elif kind in ("singular", "singular_prior"):
        GP = d.singular_factor(n, int(rng.integers(min(1, n - 1), n)))
    elif kind == "zero_noise":  # R = 0, or some noise-free sensors, or low-rank noise
        GR = (0 * GR, GR * rng.permutation(np.arange(m) % 2)[:, None], d.singular_factor(m, m // 2))[
            rng.integers(3)
        ]
    elif kind == "redundant":  # R = 0 and one reading repeated, so A P A^H + R is singular
        A, GR = np.vstack([A, 2 * A[:1]]), np.zeros((m + 1, 1))
    elif kind == "zero_graded":  # R = 0 with a graded prior
        GP, GR = d.scales(n, 8)[:, None] * GP, 0 * GR
    elif kind == "both_singular":
        GP, GR = (d.singular_factor(n, int(rng.integers(1, max(n, 2)))) for _ in range(2))
    elif kind == "extreme":  # scalar variances near 1e+-300
        GP, GR = (G * 10 ** (rng.choice([-1, 1]) * rng.uniform(145, 150)) for G in (GP, GR))

    if kind in ("vague", "vague_select", "extreme"):  # the state lives at the small scale
        x = min(1.0, 1e3 * np.abs(GP).max(), 1e6 * np.abs(GR).max()) * d.normal(n)
    else:
        x = np.linalg.norm(GP, axis=1) * d.normal(n)
    r = x + GP @ d.normal(GP.shape[1])
    y = A @ x + GR @ d.normal(GR.shape[1])
    if kind == "redundant":
        y[-1] = 2 * y[0]
    P, R = _hermitian(GP @ GP.conj().T), _hermitian(GR @ GR.conj().T)
    if kind == "both_singular":  # integers keep the two supports exactly compatible
        x = d.integers(n)
        r, y = (x + G @ d.integers(G.shape[1]) for G in (GP, GR))
    if kind == "repeated":  # one noisy reading entered twice, with the same noise
        twice = np.r_[np.arange(m), 0]
        A, y, R = A[twice], y[twice], R[np.ix_(twice, twice)]
    if fusion and rng.random() < 0.5:  # fusion is symmetric; try both orders
        r, P, y, R = y, R, r, P
    return Case(family, *(a.astype(complex if is_complex else float) for a in (r, P, A, y, R)))


def generate(seed: int, families=FAMILIES, sizes=range(1, 13)):
    """One real and one complex case for each family and size."""
    for family in families:
        for n in sizes:
            for is_complex in (False, True):
                yield make_case(family, n, is_complex, seed)


# ---------------------------------------------------------------- oracle


def oracle(case: Case, digits: int = 100):
    """Posterior (mean, cov), rounded to float64 from at least `digits` correct digits.

    Conditions the joint Gaussian of (y, x) on one reading at a time.  Readings of zero
    conditional variance are redundant and skipped.  No singular matrix is inverted.
    """
    sizes = np.abs(np.concatenate([np.diag(case.P), np.diag(case.R)]))
    spread = int(np.ptp(np.log10(sizes[sizes > 0]))) if sizes.any() else 0
    with mp.workdps(digits + 2 * spread + 60):
        zero = mp.mpf(10) ** -(digits + spread)
        r, P, A, y, R = (np.frompyfunc(mp.mpmathify, 1, 1)(a.astype(object)) for a in case.args)
        AP = A @ P
        joint = np.block([[AP @ A.conj().T + R, AP], [AP.conj().T, P]])
        mean, start, m = np.concatenate([A @ r, r]), np.abs(np.diag(joint)), len(y)
        for k in range(m):
            if abs(joint[k, k]) > zero * start[k]:
                gain = joint[k + 1 :, k] * (1 / joint[k, k].real)
                mean[k + 1 :] += gain * (y[k] - mean[k])
                joint[k + 1 :, k + 1 :] -= np.outer(gain, joint[k, k + 1 :])
        known = np.array([abs(joint[k, k]) <= zero * start[k] for k in range(m, len(mean))])
        mean, cov = mean[m:].astype(case.y.dtype), joint[m:, m:].astype(case.y.dtype)
    cov[known, :] = cov[:, known] = 0
    return mean, cov


# ---------------------------------------------------------------- error measures


def _std(C):
    return np.sqrt(np.abs(np.diag(C)))


def _worst_ratio(error, scale):
    with np.errstate(all="ignore"):
        ratio = np.where(error == 0, 0.0, error / scale)
    return float(np.where(np.isnan(ratio), np.inf, ratio).max())


def _yardstick(case, truth):
    """Posterior std; where that is exactly zero, the input std (if zero too, be exact)."""
    before = np.maximum(_std(case.P), _std(case.R)) if case.is_fusion else _std(case.P)
    after = _std(truth[1])
    return np.where(after > 0, after, before)


def mean_error(case, truth, mean):
    """max_i |d mu_i| / max(|mu_i|, std_i)"""
    return _worst_ratio(np.abs(mean - truth[0]), np.maximum(np.abs(truth[0]), _yardstick(case, truth)))


def cov_error(case, truth, cov):
    """max_ij |d P_ij| / (std_i std_j)"""
    s = _yardstick(case, truth)
    return _worst_ratio(np.abs(cov - truth[1]), np.outer(s, s))


def correct_digits(error):
    return float(-np.log10(np.clip(error, 1e-16, 1.0))) + 0.0


def score(case, truth, mean, cov):
    """Correct digits, 0 to 16, of (mean, covariance)."""
    return correct_digits(mean_error(case, truth, mean)), correct_digits(cov_error(case, truth, cov))


def is_psd(cov, tol=1e-10):
    """Finite, no negative variance, and no correlation eigenvalue below -tol."""
    if not np.isfinite(cov).all() or (np.diag(cov).real < 0).any():
        return False
    s = np.where(_std(cov) > 0, _std(cov), 1.0)
    return bool(np.linalg.eigvalsh(_hermitian(cov / s / s[:, None]))[0] >= -tol)


# ---------------------------------------------------------------- the method under test


def gausslab_posterior(case):
    prior = Gaussian(case.r, case.P)
    result = fuse(prior, Gaussian(case.y, case.R)) if case.is_fusion else lmmse(prior, case.A, case.R, case.y)
    return result.mean, result.cov
