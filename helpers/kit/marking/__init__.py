"""The workbook check command: feedback for one student, or marks for a whole class."""

import argparse
import os
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from tempfile import TemporaryFile
from threading import Event

from helpers.kit.checking.progress import working
from helpers.kit.files import write_file
from helpers.kit.inputs import InputError, one_of, quoted
from helpers.kit.machine import cores
from helpers.kit.marking.program import mark_program
from helpers.kit.marking.results import Result, exercises_of, marks_file, printable
from helpers.kit.marking.submissions import feedback_names, find_submissions
from helpers.kit.marking.supervisor import mark_file
from helpers.kit.phrases import counted
from helpers.kit.resources import TOPICS

NO_SANDBOX = (
    "This runs students' code with your own rights. It is no sandbox: the limits stop accidents, "
    "not malice."
)


def main(arguments: list[str]) -> int:
    """Carry out workbook check. The status is 0 once the marking is done, whatever the marks."""
    options = _parser().parse_intermixed_args(arguments)
    topic = one_of(options.lesson.replace("-", "_"), "The lesson", TOPICS)
    if bool(options.paths) == bool(options.run and options.run.strip()):
        raise InputError(
            f"Give either files and folders, as in workbook check {topic} {topic}.py, "
            f'or a command, as in workbook check {topic} --run "./{topic}".'
        )
    if options.csv and Path(options.csv).suffix.lower() != ".csv":
        raise InputError(f"The marks file's name must end in .csv, not {quoted(options.csv)}.")
    submissions, others = find_submissions(options.paths)
    for folder in filter(None, [options.csv and Path(options.csv).parent, options.feedback]):
        _try_writing(folder)
    if others:
        names = ", ".join(path.name for path in others[:5]) + ", …" * (len(others) > 5)
        print(printable(f"Left out {counted(len(others), 'file')}, not .py or .ipynb: {names}"))
    if options.paths:
        results = mark_files(topic, submissions)
    else:
        results = [mark_program(exercises_of(topic), options.run)]
    if len(results) == 1:
        print(results[0].feedback, end="")
    elif not (options.csv and options.feedback):
        print("--csv marks.csv keeps the marks, and --feedback FOLDER what each student is told.")
    if options.feedback:
        names_of_files = feedback_names(result.submission for result in results)
        for name, result in zip(names_of_files, results, strict=True):
            write_file(Path(options.feedback, name), result.feedback.encode())
        print(f"Wrote {counted(len(results), 'feedback file')} in {options.feedback}")
    if options.csv:
        print(f"Wrote the marks to {write_file(options.csv, marks_file(results))}")
    return 0


def mark_files(topic: str, submissions: dict[str, Path]) -> list[Result]:
    """Mark files on every core. For a class, print a line as each is done."""
    exercises_of(topic)  # Imported once here, and not by every thread at the same moment.
    count, cancelled, results = len(submissions), Event(), []
    if count > 1:
        print(f"Marking {count:,} submissions. {NO_SANDBOX}", flush=True)
    with ThreadPoolExecutor(cores()) as pool:
        jobs = {n: pool.submit(mark_file, topic, p, n, cancelled) for n, p in submissions.items()}
        try:
            for done, (name, job) in enumerate(jobs.items(), 1):
                with working(printable(name)) as tick:
                    while wait([job], timeout=0.5).not_done:
                        tick()
                results.append(result := job.result())
                if count > 1:
                    note = f". {result.notes[0]}" if result.notes else ""
                    print(printable(f"[{done}/{count}] {name}: {result.score}{note}"), flush=True)
        finally:
            cancelled.set()
    return results


def _try_writing(folder: str | Path) -> None:
    """Find out now, and not after marking a class, that the results could not be kept."""
    path = Path(os.path.expanduser(folder))  # noqa: PTH111
    try:
        path.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=path).close()
    except OSError as error:
        raise InputError(f"Cannot write in {path}: {error.strerror}.") from None


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="workbook check",
        description="Check an assignment's milestones and a lesson's exercises.",
        epilog=NO_SANDBOX,
    )
    parser.add_argument("lesson", metavar="LESSON", help=f"one of {', '.join(TOPICS)}")
    parser.add_argument("paths", metavar="PATH", nargs="*", help="a script, notebook or folder")
    parser.add_argument("--csv", metavar="FILE", help="write a row of marks for each submission")
    parser.add_argument("--feedback", metavar="FOLDER", help="write a text file for each")
    parser.add_argument(
        "--run",
        metavar="COMMAND",
        help="check a program in any language, which answers one request a line",
    )
    return parser
