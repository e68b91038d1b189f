"""Definiteness: diagnosis, repair and the check command."""

import tempfile
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

import numpy as np
from statsmodels.stats.correlation_tools import corr_nearest

from benchmarks.inputs import factor_model, flipped, noisy
from benchmarks.timing import Row, run_python, side_by_side
from gausslab.model.arrays import Array
from gausslab.model.definiteness import LockConflict, diagnose, repair


def _once(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def _verdict(C: Array) -> object:
    return diagnose(C).verdict


def _refresh(C: Array) -> object:
    diagnosis = diagnose(C)
    return diagnosis.verdict, diagnosis.ranges, [suspect.suggestion for suspect in diagnosis.suspects[:10]]


def _everything(C: Array) -> object:
    return diagnose(C).complete()


def _diagnosis() -> Iterator[Row]:
    for size in 1, 4, 100:
        C = factor_model(size)
        ours, theirs = side_by_side(partial(_verdict, C), partial(np.linalg.eigvalsh, C), seconds=0.3)
        yield Row(f"verdict, n = {size}", ours, "eigvalsh", theirs)
    for name, C in (
        ("definite", factor_model(100)),
        ("one wrong sign", flipped(100)),
        ("noisy", noisy(100)),
    ):
        refresh, everything, theirs = side_by_side(
            partial(_refresh, C), partial(_everything, C), partial(np.linalg.eigh, C), seconds=0.6
        )
        yield Row(f"verdict, ranges and suspects, n = 100, {name}", refresh, "eigh", theirs, within=3)
        yield Row(f"whole diagnosis, n = 100, {name}", everything, "eigh", theirs)
    C = flipped(1024)
    yield Row(
        "whole diagnosis, n = 1,024",
        _once(partial(_everything, C)),
        "eigh",
        _once(partial(np.linalg.eigh, C)),
    )
    yield Row("verdict, n = 4,096", _once(partial(_verdict, factor_model(4096))))


def _repair() -> Iterator[Row]:
    C = noisy(100)
    with warnings.catch_warnings(action="ignore"):  # it reaches its iteration limit
        theirs = _once(partial(corr_nearest, C))
    ours, rounded = side_by_side(partial(repair, C), partial(repair, C, decimals=3), seconds=1)
    yield Row("repair, n = 100, noisy", ours, "statsmodels corr_nearest", theirs, faster=100)
    yield Row("repair, n = 100, noisy, to 3 decimals", rounded)
    yield Row("repair, n = 1,024, one wrong sign", _once(partial(repair, flipped(1024))))
    yield Row("repair, n = 1,024, noisy", _once(partial(repair, noisy(1024))))
    C = flipped(1024)

    def refuse() -> None:
        with suppress(LockConflict):
            repair(C, np.ones(C.shape, bool))

    yield Row("locks that cannot be met, n = 1,024", _once(refuse))


def _command() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "C.csv")
        np.savetxt(file, flipped(10), fmt="%.4f", delimiter=",")
        ours, theirs = side_by_side(
            partial(run_python, "main.py", "check", file),
            partial(run_python, "-c", "import scipy.linalg"),
        )
    yield Row("`gausslab check`, n = 10", ours, "importing scipy.linalg", theirs, within=1.3)


def measure() -> Iterator[Row]:
    yield from _diagnosis()
    yield from _repair()
    yield from _command()
