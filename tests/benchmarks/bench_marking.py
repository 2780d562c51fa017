"""What confinement costs, and whether time follows the size of a class. It needs idle cores."""

import io
import time
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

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


def seconds_for_each(count, *options):
    """The time for each student in a zip with Canvas's names."""
    with TemporaryDirectory() as folder, redirect_stdout(io.StringIO()), redirect_stderr(None):
        with ZipFile(download := f"{folder}/submissions.zip", "w") as archive:
            for i in range(count):
                archive.writestr(f"student{i}_{i}_{i}_poker.py", PROGRAMS[i % len(PROGRAMS)])
        outputs = ["--csv", f"{folder}/marks.csv", "--feedback", f"{folder}/feedback"]
        start = time.perf_counter()
        main(["poker", download, *outputs, *options])
        seconds = time.perf_counter() - start
        # A class that could not be judged would be quick.
        assert "not checked" not in Path(folder, "marks.csv").read_text("utf-8-sig")
        return seconds / count


def measure(few=12, many=120):
    seconds_for_each(1)
    # The unconfined classes come before and after, so that a drift in speed cancels.
    before = seconds_for_each(2 * few, "--trust")
    small, large = seconds_for_each(few), seconds_for_each(many)
    free = (before + seconds_for_each(2 * few, "--trust")) / 2
    name = f"Time for each of {many} submissions, against each of {few}"
    detail = f"{large * many:.0f} s and {small * few:.0f} s in all"
    yield Result(name, large / small, detail, at_most=1.2)
    name = f"Time for each of {many} confined, against unconfined"
    yield Result(name, large / free, f"{large:.2f} s and {free:.2f} s each", at_most=1.2)
