"""Marking one file in a process of its own, which is started again past any step that ends it."""

import json
import os
import sys
from pathlib import Path
from subprocess import DEVNULL
from tempfile import TemporaryDirectory
from threading import Event
from time import monotonic
from typing import Any

import helpers
from helpers.kit.checking.verdict import Verdict
from helpers.kit.inputs import InputError
from helpers.kit.marking import processes
from helpers.kit.marking.processes import Family
from helpers.kit.marking.results import Result, exercises_of

SILENT_SECONDS = 10
"""The processor time that a worker may use without a word. A loop in C cannot be watched."""
IDLE_SECONDS = 20
MOST_RESTARTS = 20


def mark_file(topic: str, path: Path, submission: str, cancelled: Event) -> Result:
    """Check every milestone and exercise in a script or a notebook."""
    lesson = exercises_of(topic)
    verdicts: dict[str, Verdict] = {}
    notes: list[str] = []
    fatal: list[str] = []
    while len(fatal) < MOST_RESTARTS and not cancelled.is_set():
        entries, ending = _run_worker(topic, path, [*verdicts, *fatal], cancelled)
        notes += [entry["note"] for entry in entries if "note" in entry]
        for entry in entries:
            if name := entry.pop("name", None):
                verdicts[name] = Verdict(**entry)
        steps = [entry["step"] for entry in entries if "step" in entry]
        if not steps:
            raise InputError(f"The marking of {submission} could not begin: Python {ending}.")
        if steps[-1] is None or steps[-1] in fatal:
            break
        fatal.append(steps[-1])
        if steps[-1] in lesson.by_name:
            verdicts[steps[-1]] = Verdict("wrong", f"While {steps[-1]} ran, Python {ending}.")
        else:
            notes.append(f"At {steps[-1]}, Python {ending}.")
    return Result(submission, lesson, verdicts, list(dict.fromkeys(notes)))


def _run_worker(
    topic: str, path: Path, skip: list[str], cancelled: Event
) -> tuple[list[dict[str, Any]], str]:
    """What a worker wrote in its log, and how it ended."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        log, desk = Path(folder, "log"), Path(folder, "desk")
        log.touch()
        desk.mkdir()
        command = [sys.executable, "-P", "-m", "helpers.kit.marking.worker"]
        command += [topic, str(path.absolute()), str(log), *skip]
        silent = dict.fromkeys(["stdin", "stdout", "stderr"], DEVNULL)
        family = Family(command, cwd=desk, env=_environment(), **silent)
        try:
            ending = _wait(family, log, cancelled)
        finally:
            family.end()
        *whole_lines, _ = log.read_text("ascii").split("\n")
    return [json.loads(line) for line in whole_lines], ending


def _environment() -> dict[str, str]:
    package = str(Path(helpers.__file__).parents[1])
    installed = Path(package).name in ("site-packages", "dist-packages")
    paths = [*([] if installed else [package]), os.environ.get("PYTHONPATH", "")]
    return os.environ | {
        "PYTHONPATH": os.pathsep.join(filter(None, paths)),
        "PYTHONHASHSEED": "0",  # The order of a set must not change a mark.
        "MPLBACKEND": "Agg",
        "OMP_NUM_THREADS": "1",
        "OPENBLAS_NUM_THREADS": "1",
    }


def _wait(family: Family, log: Path, cancelled: Event) -> str:
    heard, heard_at, active, active_at = 0, 0.0, 0.0, monotonic()
    while not family.has_ended():
        family.look()
        if (size := log.stat().st_size) > heard or not size:
            heard, heard_at = size, family.seconds
        if family.seconds > active + processes.GLANCE:
            active, active_at = family.seconds, monotonic()
        if cancelled.is_set():
            return "was interrupted"
        if family.size > processes.MOST_BYTES:
            return f"was stopped for filling {processes.MOST_BYTES >> 20:,} MB of memory"
        if family.seconds > heard_at + SILENT_SECONDS:
            return "was stopped, because one line took too long. It may never end"
        if monotonic() > active_at + IDLE_SECONDS:
            return "was stopped, because it was waiting for something that did not come"
    return family.ending()
