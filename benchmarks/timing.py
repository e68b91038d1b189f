"""The stopwatch and the table row that every benchmark shares."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

_BYTECODE = tempfile.TemporaryDirectory()


def side_by_side(*contenders: Callable[[], object], seconds: float = 1.5, rounds: int = 5) -> list[float]:
    """Each contender's median time. They take turns, so that a busy machine slows all alike."""
    times: list[list[float]] = [[] for _ in contenders]
    for contender in contenders:
        contender()
    for _ in range(rounds):
        for contender, taken in zip(contenders, times, strict=True):
            deadline = time.perf_counter() + seconds / rounds / len(contenders)
            while True:
                start = time.perf_counter()
                contender()
                end = time.perf_counter()
                taken.append(end - start)
                if end > deadline:
                    break
    return [statistics.median(taken) for taken in times]


def peak_memory(work: Callable[[], object]) -> int:
    """The most bytes that Python and NumPy hold at once on its behalf."""
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def run_python(*arguments: str | Path, **variables: str) -> str:
    """What a new interpreter prints. After the first time it has cached bytecode, as installed code does."""
    environment = (
        os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": _BYTECODE.name} | variables
    )
    checkout = Path(__file__).parents[1]
    done = subprocess.run(
        [sys.executable, *arguments], cwd=checkout, env=environment, capture_output=True, text=True
    )
    if "Traceback" in done.stderr or done.returncode > 1:
        raise RuntimeError(done.stderr)
    return done.stdout


@dataclass(frozen=True)
class Row:
    """One measurement, in seconds or in bytes, with its target if it has one."""

    case: str
    ours: float
    peer: str = ""
    theirs: float | None = None
    faster: float | None = None  # target: theirs / ours is at least this
    within: float | None = None  # target: ours / theirs is at most this
    limit: float | None = None  # target: ours is at most this
    unit: str = "s"

    def _amount(self, value: float) -> str:
        if self.unit == "B":
            return f"{value / 1e6:.1f} MB" if value >= 1e6 else f"{value / 1e3:.0f} kB"
        return f"{value:.2f} s" if value >= 1 else f"{value * 1e3:.3g} ms"

    def markdown(self) -> str:
        peer = ratio = target = ""
        met = True
        if self.theirs is not None:
            peer = f"{self.peer}: {self._amount(self.theirs)}"
            cost = self.ours / self.theirs
            is_cost = self.within or cost > 1 or self.unit == "B"
            ratio = f"{cost:.2f}× its cost" if is_cost else f"{1 / cost:.1f}× faster"
            if self.faster:
                target, met = f"≥ {self.faster:g}×", 1 / cost >= self.faster
            if self.within:
                target, met = f"≤ {self.within:g}×", cost <= self.within
        if self.limit:
            target, met = f"≤ {self._amount(self.limit)}", self.ours <= self.limit
        cells = self.case, self._amount(self.ours), peer, ratio, target if met else f"{target}, **missed**"
        return "| " + " | ".join(cells) + " |"
