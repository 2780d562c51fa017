"""Whether marking a class takes time in proportion to its size. It needs idle cores."""

import io
import time
from contextlib import redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory

from helpers.kit.marking import main
from helpers.kit.resources import NOTEBOOKS
from tests.benchmarks.harness import Result

FINISHED = (Path(__file__).parents[1] / "assignments/finished/poker.py").read_text("utf-8")
PROGRAMS = [
    FINISHED,
    FINISHED.replace("randrange(i, ", "randrange(0, "),
    FINISHED.replace("def classify(hand):", "def classify(hand)"),
    (NOTEBOOKS / "assignments/poker.py").read_text("utf-8"),
]
"""A finished program, an unfair shuffle, a syntax error and an untouched starter."""


def seconds_to_mark(count):
    with TemporaryDirectory() as folder, redirect_stdout(io.StringIO()):
        for i in range(count):
            Path(folder, f"{i}.py").write_text(PROGRAMS[i % len(PROGRAMS)], "utf-8")
        start = time.perf_counter()
        main(["poker", folder, "--csv", f"{folder}/marks.csv", "--feedback", f"{folder}/feedback"])
        return time.perf_counter() - start


def measure(few=12, many=120):
    seconds_to_mark(1)
    small, large = seconds_to_mark(few), seconds_to_mark(many)
    name = f"Time for each of {many} submissions, against each of {few}"
    detail = f"{large:.0f} s and {small:.0f} s in all"
    yield Result(name, (large / many) / (small / few), detail, at_most=1.2)
