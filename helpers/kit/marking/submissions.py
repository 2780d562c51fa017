"""Finding the files to mark, and giving each a name of its own."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from helpers.kit.inputs import InputError, quoted
from helpers.kit.marking.source import SUFFIXES


def find_submissions(paths: Iterable[str]) -> tuple[dict[str, Path], list[Path]]:
    """Scripts and notebooks by name, and the other files that the folders hold."""
    files: list[Path] = []
    for given in paths:
        path = Path(os.path.abspath(os.path.expanduser(given)))  # noqa: PTH100, PTH111
        if path.is_dir():
            inside = list(_files_in(path))
            if not any(map(_is_code, inside)):
                raise InputError(f"The folder {quoted(given)} holds no .py or .ipynb file.")
            files += inside
        elif not path.exists():
            raise InputError(f"There is no file or folder called {quoted(given)}.")
        elif not _is_code(path):
            raise InputError(
                f"{quoted(path.name)} is not a .py or .ipynb file. Unpack an archive first. For "
                'another language, compile the program and give its command: --run "./program".'
            )
        else:
            files.append(path)
    code = [path for path in dict.fromkeys(files) if _is_code(path)]
    return _named(code), [path for path in files if not _is_code(path)]


def feedback_names(submissions: Iterable[str]) -> list[str]:
    """A file name for each submission, different even where capitals make no difference.

    >>> feedback_names(["one/poker.py", "One_poker.py", "./poker --fast"])
    ['one_poker.py.txt', 'One_poker.py_.txt', 'poker_--fast.txt']
    """
    names: dict[str, str] = {}
    for submission in submissions:
        name = "".join(c if c.isalnum() or c in ".-" else "_" for c in submission[-100:])
        name = name.lstrip("._")
        while name.casefold() in names:
            name += "_"
        names[name.casefold()] = f"{name}.txt"
    return list(names.values())


def _is_code(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES


def _files_in(folder: Path) -> Iterator[Path]:
    """All files, but for those that editors, archives and environments leave behind."""
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        raise InputError(f"Could not look in {folder}: {error.strerror}.") from None
    for path in paths:
        if path.name.startswith(".") or path.name in ("__MACOSX", "__pycache__"):
            continue
        if not path.is_dir():
            yield path
        elif not path.is_symlink() and not (path / "pyvenv.cfg").exists():
            yield from _files_in(path)


def _named(paths: list[Path]) -> dict[str, Path]:
    """Files go by their names. If two share one, all go by their paths from a common folder."""
    if len({path.name for path in paths}) == len(paths):
        return {path.name: path for path in paths}
    if len({path.anchor for path in paths}) > 1:
        return {path.as_posix(): path for path in paths}
    common = os.path.commonpath(paths)
    return {path.relative_to(common).as_posix(): path for path in paths}
