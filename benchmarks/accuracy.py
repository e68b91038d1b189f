"""Print the correct digits of each method in the worst hard case: `python -m benchmarks.accuracy`."""

import warnings
from collections.abc import Callable

import numpy as np
from filterpy.kalman import KalmanFilter

from gausslab.model.arrays import Array, adjoint
from gausslab.model.linalg import real_form
from tests import hard_cases
from tests.hard_cases import Case

SEEDS = range(1001, 1005)

Method = Callable[[Case], tuple[Array, Array]]


def _gain(case: Case) -> Array:
    return adjoint(np.linalg.solve(case.A @ case.P @ adjoint(case.A) + case.R, case.A @ case.P))


def textbook(case: Case) -> tuple[Array, Array]:
    K = _gain(case)
    return case.r + K @ (case.y - case.A @ case.r), case.P - K @ case.A @ case.P


def information(case: Case) -> tuple[Array, Array]:
    precision, weighted = np.linalg.inv(case.P), adjoint(case.A) @ np.linalg.inv(case.R)
    cov = np.linalg.inv(precision + weighted @ case.A)
    return cov @ (precision @ case.r + weighted @ case.y), cov


def joseph(case: Case) -> tuple[Array, Array]:
    K = _gain(case)
    rest = np.eye(len(case.r)) - K @ case.A
    return case.r + K @ (case.y - case.A @ case.r), rest @ case.P @ adjoint(rest) + K @ case.R @ adjoint(K)


def filterpy(case: Case) -> tuple[Array, Array]:
    """It has no complex numbers, so it gets the real form."""
    r, y = case.r.view(float), case.y.view(float)
    kalman = KalmanFilter(len(r), len(y))
    kalman.x = r.copy()
    kalman.P, kalman.H, kalman.R = (real_form(M) if case.is_complex else M for M in (case.P, case.A, case.R))
    kalman.update(y)
    return kalman.x.view(case.r.dtype), (
        kalman.P[::2, ::2] + 1j * kalman.P[1::2, ::2] if case.is_complex else kalman.P
    )


METHODS: dict[str, Method] = {
    "Gausslab": hard_cases.gausslab_posterior,
    "textbook": textbook,
    "information": information,
    "Joseph": joseph,
    "filterpy": filterpy,
}


def _digits(method: Method, case: Case, truth: tuple[Array, Array]) -> tuple[float, float, bool]:
    """Digits of the mean and the covariance, and whether the result is a covariance at all."""
    with warnings.catch_warnings(action="ignore"):
        try:
            mean, cov = method(case)
            return (*hard_cases.score(case, truth, mean, cov), hard_cases.is_psd(cov))
        except (np.linalg.LinAlgError, ValueError):
            return 0, 0, False


def main() -> None:
    print(
        "| family | floor | " + " | ".join(METHODS) + " | peer ahead |\n|---|" + "--:|" * (len(METHODS) + 2)
    )
    failures = np.zeros(len(METHODS), int)
    for family in hard_cases.FAMILIES:
        cases = [case for seed in SEEDS for case in hard_cases.generate(seed, [family])]
        pairs = zip(cases, map(hard_cases.oracle, cases), strict=True)
        scores = np.array([[_digits(method, *pair) for method in METHODS.values()] for pair in pairs])
        failures += (scores[..., 2] == 0).sum(axis=0)
        worst, overall = scores[..., :2].min(axis=0).round(1), scores[..., :2].min(axis=2)
        cells = [
            " / ".join(f"**{d}**" if d > ours else f"{d}" for d, ours in zip(digits, worst[0], strict=True))
            for digits in worst
        ]
        ahead = (overall[:, 1:].max(axis=1) > overall[:, 0] + 1).sum()
        print(f"| `{family}` | {hard_cases.FLOORS[family]} | {' | '.join(cells)} | {ahead} |", flush=True)
    print(f"| exceptions or indefinite results | | {' | '.join(map(str, failures))} | |")


if __name__ == "__main__":
    main()
