"""A long random walk of real gestures: `python -m scripts.long_walk [STEPS] [--seed N]`."""

import argparse
import faulthandler
import gc
import os
import re
import sys
import tempfile
import time
from pathlib import Path

_REPORTS = 20
_HURRY = 0.15
_HUNG_SECONDS = 60


def _resident_megabytes() -> str:
    """Without the libraries and fonts, which are mapped from their files."""
    status = Path("/proc/self/status")
    found = re.search(r"RssAnon:\s*(\d+)", status.read_text()) if status.exists() else None
    return f"{int(found[1]) / 1024:.0f}" if found else "?"


def _run(steps: int, seed: int, folder: Path) -> int:
    """Returns the number of faults. Each kind is printed when it is first seen."""
    from PySide6.QtCore import QObject

    from gausslab.app.startup import application, load_for_good
    from gausslab.app.window import MainWindow
    from gausslab.model.scene import Scene
    from tests.gestures import User
    from tests.walk.walk import Walk

    load_for_good()
    qt = application()
    window, began = MainWindow(Scene()), time.monotonic()
    faults, kinds = 0, set()
    print(f"Seed {seed}")
    print("  steps  seconds  faults  resident MB    at rest MB  widgets  Qt objects  Python objects")
    with Walk(User(window), seed, folder, hurry=_HURRY) as walk:
        while walk.steps < steps:
            faulthandler.dump_traceback_later(_HUNG_SECONDS, exit=True)
            walk.step()
            for fault in walk.faults:
                faults += 1
                if (kind := tuple(re.findall(r"line \d+|AssertionError: \S+", fault.text)[-3:])) not in kinds:
                    kinds.add(kind)
                    print(f"\n{fault}\n", flush=True)
            walk.faults.clear()
            if walk.steps % max(steps // _REPORTS, 250) == 0 or walk.steps == steps:
                busy = _resident_megabytes()
                walk.rest()
                print(
                    f"{walk.steps:7} {time.monotonic() - began:8.0f} {faults:7} {busy:>12} "
                    f"{_resident_megabytes():>13} {len(qt.allWidgets()):8} "
                    f"{len(window.findChildren(QObject)):11} {len(gc.get_objects()):15}",
                    flush=True,
                )
    faulthandler.cancel_dump_traceback_later()
    print(", ".join(f"{name} {count}" for name, count in walk.counts.most_common()))
    window.document.undo_stack.setClean()
    window.close()
    return faults + len(walk.faults)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("steps", nargs="?", type=int, default=50_000)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    faulthandler.enable()
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(GAUSSLAB_HOME=os.path.join(folder, "home"), QT_QPA_PLATFORM="offscreen")
        faults = _run(arguments.steps, arguments.seed, Path(folder))
    print(f"{arguments.steps} steps, {faults} faults")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
