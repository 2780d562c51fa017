"""Every assignment has a starter that runs as it is, and a finished program that passes."""

import runpy
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from helpers.kit.resources import NOTEBOOKS, TOPICS

STARTERS = {topic: NOTEBOOKS / "assignments" / f"{topic}.py" for topic in TOPICS}
FINISHED = Path(__file__).parent / "finished"


def exercises(topic):
    return import_module(f"helpers.{topic}.exercises").EXERCISES


@pytest.mark.parametrize("topic", STARTERS)
def test_an_untouched_starter_is_not_started(topic):
    program, lesson = runpy.run_path(str(STARTERS[topic])), exercises(topic)
    assert 4 <= len(lesson.milestones) <= 6
    assert {lesson.check(program[name]).status for name in lesson.milestones} == {"not started"}


@pytest.mark.parametrize("topic", STARTERS)
def test_a_starter_runs_as_it_is(topic, tmp_path, monkeypatch):
    monkeypatch.setenv("MPLBACKEND", "Agg")
    command = [sys.executable, STARTERS[topic]]
    done = subprocess.run(command, input="", capture_output=True, text=True, cwd=tmp_path)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(
    ("topic", "name"), [(topic, name) for topic in STARTERS for name in exercises(topic).milestones]
)
def test_a_finished_program_passes(topic, name):
    program = {"__name__": topic}
    exec((FINISHED / f"{topic}.py").read_text("utf-8"), program)
    verdict = exercises(topic).check(program[name], name)
    assert verdict, verdict
