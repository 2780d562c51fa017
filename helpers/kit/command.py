"""The command line."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

from helpers.kit import launcher
from helpers.kit.inputs import InputError, whole_number
from helpers.kit.launcher import copy_notebooks, name_clashes
from helpers.kit.machine import typed_path

DEFAULT_FOLDER = "chance-notebooks"
_COMMANDS = {"check": "helpers.kit.marking", "export": "helpers.kit.pages"}
_OPENING_OPTIONS = ("--no-launch", "--no-browser", "--port")


def main(arguments: Sequence[str] | None = None) -> int:
    """Carry out the workbook command, and return its exit status."""
    given = list(sys.argv[1:] if arguments is None else arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A console may lack a name's letters.
    try:
        if given and given[0] in _COMMANDS and not _means_a_folder(*given):
            return int(import_module(_COMMANDS[given[0]]).main(given[1:]))
        return _open(given)
    except InputError as error:
        print(f"workbook: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


def _means_a_folder(word: str, *rest: str) -> bool:
    """Whether a command's name is here the name of a folder of notebooks."""
    if rest:
        return rest[0].startswith(_OPENING_OPTIONS)
    return Path(word, launcher.START_PAGE).exists()


def _open(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="workbook",
        description="Copy Chance Workbook's notebooks to a folder and open them in JupyterLab. "
        "A file that is already there is never overwritten.",
        epilog="To write plots and web pages, see 'workbook export --help'. "
        "To mark students' programs, see 'workbook check --help'.",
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
    parser.add_argument("--port", help="serve on this port (default: 8888 or the next)")
    parser.add_argument(
        "--version", action="version", version=f"chance-workbook {version('chance-workbook')}"
    )
    options = parser.parse_args(arguments)
    folder = Path(os.path.realpath(typed_path(options.folder)))
    extras = ["--no-browser"] * options.no_browser
    if options.port is not None:
        extras.append(f"--port={whole_number(options.port, 'The port', 0, 65_535)}")
    for line in copy_notebooks(folder):
        print(line, flush=True)
    for warning in name_clashes(folder):
        print(f"workbook: {warning}", file=sys.stderr, flush=True)
    if not options.no_launch:
        launcher.launch(folder, extras)
    return 0
