"""Usage: python run.py bench [TOPIC ...]. The exit status is 1 if a target is missed."""

import importlib
import os
import sys
from pathlib import Path

os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1")

topics = sorted(file.stem.removeprefix("bench_") for file in Path(__file__).parent.glob("bench_*"))
if unknown := set(sys.argv[1:]) - set(topics):
    sys.exit(f"No benchmark called {', '.join(unknown)}. Choose from: {', '.join(topics)}.")
all_met = True
for topic in sys.argv[1:] or topics:
    print(f"\n{topic}")
    for result in importlib.import_module(f"tests.benchmarks.bench_{topic}").measure():
        print(f"  {result}", flush=True)
        all_met &= result.met
sys.exit(0 if all_met else 1)
