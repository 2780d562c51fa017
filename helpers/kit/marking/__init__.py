"""The workbook check command: feedback for one student, or marks for a whole class.

students finds who handed in what. A worker then judges a copy of each one's work, in confinement:
either her sources, of which it runs what she needs, or her program. marks keeps the results.
"""

import argparse
import os
import shutil
import signal
import sys
import uuid
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, suppress
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from helpers.kit.checking.verdict import working
from helpers.kit.inputs import InputError, one_of, quoted
from helpers.kit.machine import cores
from helpers.kit.marking.confinement import Confinement
from helpers.kit.marking.marks import Marks, Result, printable, write_feedback
from helpers.kit.marking.program import steps_of
from helpers.kit.marking.students import Download, Student
from helpers.kit.marking.worker import Supervisor, exercises_of
from helpers.kit.phrases import counted
from helpers.kit.resources import TOPICS

_PLAIN_SIGNS = str.maketrans({"✓": "+", "✗": "x", "○": "-", "−": "-", "…": "...", "×": "x"})


def main(arguments: list[str]) -> int:
    """Carry out workbook check. The status is 0 once the marking is done, whatever the marks."""
    options = _parser().parse_intermixed_args(arguments)
    topic = one_of(options.lesson.replace("-", "_"), "The lesson", TOPICS)
    command, marks, feedback = options.run, options.csv, options.feedback
    steps = steps_of(command or "")
    if not (options.paths or steps):
        raise InputError(
            f"Give files, folders or a zip, as in workbook check {topic} {topic}.py, "
            f'or a command, as in workbook check {topic} --run "./{topic}".'
        )
    # A path such as ./poker may be in each student's folder, but a plain name must be installed.
    for word in (step[0] for step in steps[:1]):
        if not (shutil.which(word) or (options.paths and word != Path(word).name)):
            raise InputError(f"Could not run {quoted(word)}: there is no such program.")
    if marks and marks.suffix.lower() != ".csv":
        raise InputError(f"The marks file's name must end in .csv, not {quoted(marks.name)}.")
    lesson, outputs = exercises_of(topic), [path for path in (marks, feedback) if path]
    before = Marks(marks, lesson) if marks else None
    with ExitStack() as stack:
        # SIGTERM is taken for Ctrl-C, so that the copies of students' work are deleted.
        with suppress(ValueError):  # Only the main thread hears signals.
            earlier = signal.signal(signal.SIGTERM, signal.default_int_handler)
            stack.callback(signal.signal, signal.SIGTERM, earlier or signal.SIG_DFL)
        scratch = Path(stack.enter_context(TemporaryDirectory()))
        download = Download(topic, lesson.by_name, scratch, outputs)
        students = download.students(options.paths) if options.paths else [Student(command)]
        for folder in filter(None, [marks and marks.parent, feedback]):
            _try_writing(folder)
        confinement = _confinement([*options.paths, *outputs], options.trust, len(students))
        results = mark_class(Supervisor(topic, confinement, command if steps else None), students)
        if len(results) == 1:
            _say("\n\n".join([results[0].feedback.rstrip(), *dict.fromkeys(results[0].flags)]))
        elif not (marks and feedback):
            _say("--csv FILE keeps the marks, and --feedback FOLDER what each student is told.")
        if before:
            _keep_marks(marks, before, list(zip(students, results, strict=True)))
    if feedback:
        beside = write_feedback(feedback, results)
        _say(f"Wrote the feedback for {counted(len(results), 'student')} in {feedback}")
        for path in beside:
            _say(f"Kept a file that may have your edits. The new feedback is in {path.name}")
    return 0


def mark_class(supervisor: Supervisor, students: Sequence[Student]) -> list[Result]:
    """Mark students on every core. For a class, print a line as each is done."""
    count, results = len(students), []
    if count > 1:
        layouts = Counter(student.layout for student in students)
        read = ", ".join(f"{number:,} by {layout}" for layout, number in layouts.items())
        _say(f"Found {count:,} students: {read}.")
        for library in ("scipy.stats", "matplotlib.pyplot"):
            import_module(library)  # A worker cannot keep what it compiles, so compile it here.
    with ThreadPoolExecutor(cores()) as pool:
        try:
            jobs = [pool.submit(supervisor.mark, student) for student in students]
            for done, (student, job) in enumerate(zip(students, jobs, strict=True), 1):
                with working(printable(student.submission)) as tick:
                    while wait([job], timeout=0.5).not_done:
                        tick()
                results.append(result := job.result())
                files = [name for _, name in student.parts if name not in ("", student.submission)]
                about = ", ".join(files + ["late"] * student.late)
                name = student.submission + f" ({about})" * bool(about)
                if count > 1:
                    _say(" ".join([f"[{done}/{count}] {name}: {result.score}.", *result.review]))
        finally:
            supervisor.cancelled.set()
    return results


def _confinement(private: list[Path], trust: bool, students: int) -> Confinement:
    """Confinement where it can be had. Without it, only one submission is checked unasked."""
    confinement = Confinement(private, trusted=trust)
    if obstacle := None if trust else confinement.obstacle():
        if students > 1:
            raise InputError(
                f"Students' code cannot be confined here: {obstacle.rstrip('. ')}. It could read "
                "or change any file of yours. To mark the class anyway, add --trust."
            )
        confinement.trusted = True
    if confinement.trusted:
        print("The code is not confined, and runs with your own rights.", file=sys.stderr)
    return confinement


def _keep_marks(path: Path, marks: Marks, marked: list[tuple[Student, Result]]) -> None:
    """Update the marks file. If that fails, as it does while Excel has it open, write another."""
    try:
        marks = Marks(path, marks.lesson)  # She may have saved it during the marking.
        _say(f"Wrote the marks to {marks.save(path, marked)}")
    except InputError as error:
        spare = path.with_stem(f"{path.stem}-{uuid.uuid4().hex[:4]}")
        try:
            marks.save(spare, marked)
            _say(f"{error} Is it open in a spreadsheet? The marks are in {spare} instead.")
        except InputError:
            Marks(spare, marks.lesson).save(spare, marked)
            _say(f"{error} For now, the new marks alone are in {spare}.")


def _say(text: str) -> None:
    """Print, with plain signs where the output is not Unicode, as in a file on Windows."""
    is_unicode = (sys.stdout.encoding or "utf").lower().startswith("utf")
    print(printable(text if is_unicode else text.translate(_PLAIN_SIGNS)), flush=True)


def _try_writing(folder: Path) -> None:
    """Find out now, and not after marking a class, that the results could not be kept."""
    probe = folder / f".{uuid.uuid4().hex}"  # On Windows, tempfile would try for hours.
    try:
        folder.mkdir(parents=True, exist_ok=True)
        probe.touch()
        probe.unlink()
    except OSError as error:
        raise InputError(f"Cannot write in {folder}: {error.strerror}.") from None


def _parser() -> argparse.ArgumentParser:
    def path(name: str) -> Path:
        return Path(os.path.abspath(os.path.expanduser(name)))  # noqa: PTH100, PTH111

    parser = argparse.ArgumentParser(
        prog="workbook check",
        description="Check an assignment's milestones and a lesson's exercises.",
        epilog="On Linux and macOS, each student's code is confined to a copy of her own folder, "
        "with no network.",
    )
    add = parser.add_argument
    add("lesson", metavar="LESSON", help=f"one of {', '.join(TOPICS)}")
    add("paths", metavar="PATH", nargs="*", type=path, help="a script, notebook, folder or zip")
    add("--csv", metavar="FILE", type=path, help="write or update a row for each student")
    add("--feedback", metavar="FOLDER", type=path, help="write a text file for each")
    add("--run", metavar="COMMAND", help='for any language, as in "g++ *.cpp && ./a.out"')
    add("--trust", action="store_true", help="run the code unconfined, with your own rights")
    return parser
