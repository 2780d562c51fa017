"""The command line."""

import argparse
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from helpers.inputs import InputError
from helpers.launcher import jupyter
from helpers.launcher.copying import copy_notebooks
from helpers.launcher.exporting import export_lessons

DEFAULT_FOLDER = "chance-notebooks"


def main(arguments: Sequence[str] | None = None) -> int:
    """Carry out the workbook command, and return its exit status."""
    given = list(sys.argv[1:] if arguments is None else arguments)
    try:
        return _export(given[1:]) if given[:1] == ["export"] else _open(given)
    except InputError as error:
        print(f"workbook: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


def _open(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="workbook",
        description="Copy Chance Workbook's notebooks to a folder and open them in JupyterLab. "
        "A file that is already there is never overwritten.",
        epilog="To write every lesson's plots and web page, see: workbook export --help",
    )
    parser.add_argument(
        "folder",
        metavar="FOLDER",
        nargs="?",
        default=DEFAULT_FOLDER,
        help="where your copies live (default: %(default)s)",
    )
    parser.add_argument("--no-launch", action="store_true", help="only copy the notebooks")
    parser.add_argument("--no-browser", action="store_true", help="print the address to open")
    parser.add_argument("--port", type=int, help="serve on this port (default: 8888 or the next)")
    parser.add_argument(
        "--version", action="version", version=f"chance-workbook {version('chance-workbook')}"
    )
    options = parser.parse_args(arguments)
    folder = Path(options.folder).expanduser().resolve()
    for line in copy_notebooks(folder):
        print(line, flush=True)
    if options.no_launch:
        return 0
    extras = ["--no-browser"] * options.no_browser
    if options.port is not None:
        extras.append(f"--port={options.port}")
    jupyter.launch(folder, extras)
    return 0


def _export(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="workbook export",
        description="Write every lesson's convergence plots (PNG, SVG, PDF and CSV), and a web "
        "page of each notebook that can be read offline. Earlier exports are replaced.",
    )
    parser.add_argument("folder", metavar="FOLDER", help="where to write; made if it is missing")
    parser.add_argument("--seed", default="1", help="the seed of every plot (default: 1)")
    parser.add_argument(
        "-n",
        "--sample-size",
        metavar="N",
        help="such as 1e6; a slow lesson stops at its own limit (default: each lesson chooses)",
    )
    options = parser.parse_args(arguments)
    for path in export_lessons(Path(options.folder), n=options.sample_size, seed=options.seed):
        print(path, flush=True)
    return 0
