"""Ten times the size: the growth of time and of peak memory, against the order of the mathematics."""

from collections.abc import Callable, Iterator
from functools import partial

from gausslab.model import (
    MatrixNormal,
    diagnose,
    format_matrix,
    fuse,
    lmmse,
    parse_matrix,
    qam_experiment,
    repair,
)

from .inputs import flipped, gaussian, linear_model, noisy, normal
from .timing import Row, peak_memory, side_by_side

_Work = Callable[[], object]


def _fusing(n: int) -> _Work:
    return partial(fuse, gaussian(n), gaussian(n))


def _estimating(n: int) -> _Work:
    return partial(lmmse, gaussian(n), normal(n, n), gaussian(n).cov, normal(n))


def _detecting(trials: int) -> _Work:
    return partial(qam_experiment, linear_model(4), 16, trials)


def _sampling(n: int) -> _Work:
    U, V = gaussian(n).cov, gaussian(n).cov
    return lambda: (made := MatrixNormal(0, U, V)).logpdf(made.sample(10))


def _diagnosing(n: int) -> _Work:
    C = flipped(n)
    return lambda: diagnose(C).complete()


def _repairing(n: int) -> _Work:
    return partial(repair, noisy(n))


def _reading(n: int) -> _Work:
    return partial(parse_matrix, format_matrix(noisy(n), "excel"))


def _writing(n: int) -> _Work:
    return partial(format_matrix, noisy(n), "excel")


# What is done, its usual size, and the powers of the size that its time and its memory need.
_CASES = (
    ("fusion, n", _fusing, 25, 3, 2),
    ("LMMSE, n", _estimating, 25, 3, 2),
    ("16-QAM, trials", _detecting, 100_000, 1, 1),
    ("matrix normal, ten draws and their densities, m = n", _sampling, 25, 3, 2),
    ("whole diagnosis, n", _diagnosing, 100, 3, 2),
    ("repair, n", _repairing, 100, 3, 2),
    ("reading pasted text, n", _reading, 100, 2, 2),
    ("writing text to copy, n", _writing, 100, 2, 2),
)


def measure() -> Iterator[Row]:
    for name, prepare, size, time_order, memory_order in _CASES:
        large, usual = prepare(10 * size), prepare(size)
        case, peer = f"{name} = {10 * size:,}", f"at {size:,}"
        slow, quick = side_by_side(large, usual, seconds=1, rounds=3)
        yield Row(f"{case}, which needs {10**time_order:,}×", slow, peer, quick)
        most, least = peak_memory(large), peak_memory(usual)
        yield Row(f"its memory, which needs up to {10**memory_order}×", most, peer, least, unit="B")
