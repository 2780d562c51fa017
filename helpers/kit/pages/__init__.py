"""The export command: a web page and the plots of each notebook, in a folder that is a site."""

import argparse
import sys
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from helpers.kit.files import write_file
from helpers.kit.inputs import InputError, sample_size, seed_number, whole_number
from helpers.kit.launcher import copy_notebooks
from helpers.kit.machine import cores, typed_path
from helpers.kit.pages.links import Links
from helpers.kit.pages.runner import NotebookFailed, Runner
from helpers.kit.pages.site import page_names, write_index
from helpers.kit.pages.web_page import web_page
from helpers.kit.resources import TOPICS

MOST_KERNELS = 4
PROGRESS_SECONDS = 5


def main(arguments: Sequence[str]) -> int:
    """Carry out the command. The status is 1 if a notebook failed."""
    options = _parser().parse_intermixed_args(arguments)
    folder, named = typed_path(options.folder), [*map(typed_path, options.notebooks)]
    seconds = whole_number(options.timeout, "The timeout", 1, 10**6)
    size = None if options.sample_size is None else sample_size(options.sample_size)
    seed = seed_number(1 if options.seed is None else options.seed)
    if named and (size, options.seed) != (None, None):
        raise InputError(
            "--seed and -n do not change a notebook, whose text may quote its numbers. "
            "Set them in its cells, as in panels.convergence(n=1e6, seed=4)."
        )
    if folder.suffix.lower() == ".ipynb":
        raise InputError(f"Name the folder to write to first: workbook export site {folder}")

    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        lessons = Path(scratch, "lessons")
        if not named:  # A lesson may write files, and the packaged ones may be read-only.
            list(copy_notebooks(lessons))
        pages = page_names(named or [lessons])
        plots = {name: Path(scratch, "plots", name) if named else None for name in pages.values()}
        runners = [Runner(path, plots[name], seconds) for path, name in pages.items()]
        _make(folder)
        slides = iter(()) if named else write_slides(folder, size, seed)
        failed = _export(runners, slides, folder, pages)
    if len(failed) < len(runners):
        _announce(write_index(folder, _warn))
    if failed:
        _warn(f"Not exported: {', '.join(failed)}. Any earlier export of that name is as it was.")
    return 1 if failed else 0


def write_slides(folder: Path, size: int | None, seed: int) -> Iterator[Path]:
    """Write every lesson's convergence plots, yielding each path as it is finished."""
    for topic in sorted(TOPICS):
        for name, picture in import_module(f"helpers.{topic}.plots").slides(size, seed).items():
            stem = f"{topic.replace('_', '-')}-{name}"
            for kind in picture.kinds:
                yield picture.save(folder / "plots" / f"{stem}.{kind}")


def _export(
    runners: list[Runner], slides: Iterator[Path], folder: Path, pages: dict[Path, str]
) -> list[str]:
    """Run notebooks side by side, and draw the slides meanwhile. Return the names that failed.

    The threads only wait for kernels. This one does all that uses matplotlib.
    """
    failed, told, told_at = [], "", 0.0
    with ThreadPoolExecutor(min(cores(), MOST_KERNELS)) as pool:
        try:
            jobs: dict[Future[None], Runner] = {pool.submit(each.run): each for each in runners}
            while (slide := next(slides, None)) or jobs:
                _announce(slide)
                for job in wait(jobs, 0 if slide else 0.5, FIRST_COMPLETED).done:
                    runner = jobs.pop(job)
                    try:
                        job.result()
                        _write(runner, folder, pages)
                    except NotebookFailed as failure:
                        _warn(f"{runner.path}{failure}")
                        failed.append(runner.path.name)
                at = "; ".join(each.progress for job, each in jobs.items() if job.running())
                if at not in ("", told) and time.monotonic() > told_at + PROGRESS_SECONDS:
                    told, told_at = at, time.monotonic()
                    done = f"{len(runners) - len(jobs)} of {len(runners)} done"
                    print(f"[{done}] {at}", file=sys.stderr, flush=True)
        finally:
            for runner in runners:
                runner.stop("The export was stopped.")
    return failed


def _write(runner: Runner, folder: Path, pages: dict[Path, str]) -> None:
    """Only a notebook that ran to its end gets this far, so a failure replaces nothing."""
    name, links = pages[runner.path], Links(runner.path.parent, folder, pages)
    page = web_page(runner.nb, name, links)
    for note in dict.fromkeys(links.notes):
        _warn(f"{runner.path.name}: {note}")
    for plot in sorted(runner.plots.glob("*")) if runner.plots else ():
        _announce(write_file(folder / "plots" / name / plot.name, plot.read_bytes()))
    _announce(write_file(folder / f"{name}.html", page.encode(errors="replace")))


def _make(folder: Path) -> None:
    """Find out now, and not after minutes of work, that the folder cannot be written to."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        TemporaryDirectory(dir=folder).cleanup()
    except OSError as error:
        reason = "it is a file" if isinstance(error, FileExistsError) else error.strerror
        raise InputError(f"Could not use {folder}: {reason}. Choose another folder.") from error


def _announce(path: Path | None) -> None:
    if path:
        print(path, flush=True)


def _warn(words: str) -> None:
    print(f"workbook: {words}", file=sys.stderr, flush=True)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="workbook export",
        description="Run notebooks, and write a web page and the plots of each. The pages' sliders "
        "work with no Python or network. With no notebook named, write the packaged lessons' pages "
        "and convergence plots. Earlier exports are replaced.",
    )
    parser.add_argument("folder", metavar="FOLDER", help="where to write; made if it is missing")
    parser.add_argument(
        "notebooks",
        metavar="NOTEBOOK",
        nargs="*",
        default=[],
        help="a .ipynb file, or a folder of them; they are not changed",
    )
    parser.add_argument(
        "--timeout",
        metavar="SECONDS",
        default="300",
        help="how long one cell may take (default: %(default)s)",
    )
    plots = parser.add_argument_group("the convergence plots, when no notebook is named")
    plots.add_argument("--seed", help="the seed of every plot (default: 1)")
    plots.add_argument(
        "-n",
        "--sample-size",
        metavar="N",
        help="such as 1e6; a slow lesson stops at its own limit (default: each lesson chooses)",
    )
    return parser
