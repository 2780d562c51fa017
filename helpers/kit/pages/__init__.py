"""The export command: a web page and the plots of each notebook, in a folder that is a site."""

import argparse
import sys
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from helpers.kit.inputs import InputError, sample_size, seed_number, whole_number
from helpers.kit.launcher import copy_notebooks
from helpers.kit.machine import cores, typed_path
from helpers.kit.pages.runner import Runner
from helpers.kit.pages.site import Site, page_names, warn
from helpers.kit.pages.web_page import Links, web_page
from helpers.kit.resources import TOPICS

MOST_KERNELS = 4
PROGRESS_SECONDS = 5


def main(arguments: Sequence[str]) -> int:
    """Carry out the command. The status is 1 if a notebook failed, or a file was in the way."""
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
        runners: list[Runner] = []
        for path, name in pages.items():
            plots = Path(scratch, "plots", name) if named else None
            copy = Path(scratch, str(len(runners))) if named and not options.in_place else None
            runners.append(Runner(path, plots, seconds, copy))
        site = Site(folder)
        free = [each for each in runners if site.is_free(f"{pages[each.path]}.html")]
        site.kept += [folder / f"{pages[each.path]}.html" for each in runners if each not in free]
        failed = _export(free, () if named else _slides(size, seed), site, pages)
    if len(failed) < len(free):
        site.finish()
    for path in site.kept:
        warn(f"Kept {path}, which no export is known to have written as it stands.")
    if site.kept:
        warn("To export in place of what was kept, move or delete it. Or choose another folder.")
    if failed:
        warn(f"Not exported: {', '.join(failed)}. Any earlier export of that name is as it was.")
    return 1 if failed or site.kept else 0


def _slides(size: int | None, seed: int) -> Iterator[tuple[str, bytes]]:
    """The name and the content of each lesson's convergence plots."""
    for topic in sorted(TOPICS):
        for name, picture in import_module(f"helpers.{topic}.plots").slides(size, seed).items():
            for kind in picture.kinds:
                yield f"plots/{topic.replace('_', '-')}-{name}.{kind}", picture.export(kind)


def _export(
    runners: list[Runner], slides: Iterable[tuple[str, bytes]], site: Site, pages: dict[Path, str]
) -> list[str]:
    """Run notebooks side by side, and draw the slides meanwhile. Return the names that failed.

    The threads only wait for kernels. This one does all that uses matplotlib.
    """
    failed = []
    with ThreadPoolExecutor(min(cores(), MOST_KERNELS)) as pool:
        try:
            jobs = {pool.submit(each.run): each for each in runners}
            for slide in slides:
                site.write(*slide)
            while jobs:
                done, _ = wait(jobs, PROGRESS_SECONDS, FIRST_COMPLETED)
                for job in done:
                    runner = jobs.pop(job)
                    if failure := job.result():
                        warn(f"{runner.path}{failure}")
                        failed.append(runner.path.name)
                    else:
                        _write(runner, site, pages)
                if at := "; ".join(each.progress for job, each in jobs.items() if job.running()):
                    count = f"{len(runners) - len(jobs)} of {len(runners)} done"
                    print(f"[{count}] {at}", file=sys.stderr, flush=True)
        finally:
            for runner in runners:
                runner.stop("The export was stopped.")
    return failed


def _write(runner: Runner, site: Site, pages: dict[Path, str]) -> None:
    """Only a notebook that ran to its end gets this far, so a failure replaces nothing."""
    name, links = pages[runner.path], Links(runner.path.parent, site.folder, pages, runner.folder)
    page = web_page(runner.nb, name, links)
    plots = {plot.name: plot for plot in sorted(runner.plots.glob("*"))} if runner.plots else {}
    earlier = sorted((site.folder / "plots" / name).glob("*"))
    if left := [str(each) for each in earlier if each.name not in plots]:
        links.notes.append(f"Still in the site, though not from this export: {', '.join(left)}.")
    for note in dict.fromkeys(links.notes):
        warn(f"{runner.path.name}: {note}")
    for plot in plots.values():
        site.write(f"plots/{name}/{plot.name}", plot.read_bytes())
    site.write(f"{name}.html", page.encode(errors="replace"))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="workbook export",
        description="Run notebooks, and write a web page and the plots of each. The pages' panels "
        "work with no Python or network. With no notebook named, write the packaged lessons' pages "
        "and convergence plots. Earlier exports are replaced, and no other file is.",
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
    parser.add_argument(
        "--in-place",
        action="store_true",
        help="run each notebook in its own folder, not a copy, and keep what its cells write",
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
