"""Run every `bench_NAME.py`, or those named, and print Markdown tables."""

import importlib
import os
import sys
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # for the peers too: threads slow small matrices

names = sorted(path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py"))
if unknown := set(sys.argv[1:]) - set(names):
    sys.exit(f"No benchmark is called {', '.join(sorted(unknown))}. Choose from {', '.join(names)}.")
for name in sys.argv[1:] or names:
    module = importlib.import_module(f"benchmarks.bench_{name}")
    print(f"\n### {(module.__doc__ or name).splitlines()[0].rstrip('.')}\n")
    print("| case | Gausslab | peer | ratio | target |\n|---|--:|---|--:|---|")
    for row in module.measure():
        print(row.markdown(), flush=True)
