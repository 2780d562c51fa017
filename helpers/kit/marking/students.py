"""Understanding a download: who the students are, and which files are whose."""

import os
import re
import shutil
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from tempfile import mkdtemp

from helpers.kit.inputs import InputError, quoted
from helpers.kit.marking.folders import (
    Room,
    copy,
    entries,
    files_in,
    is_litter,
    is_zip,
    true_name,
    unpack,
)
from helpers.kit.marking.results import exercises_of

_PREFIXES = {
    "Moodle": r"(?P<name>.+)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)",
    "Blackboard": r".+?_(?P<id>(?P<name>[^_]+))_attempt_(?P<version>[\d-]{19})_?(?P<file>.*)",
    "Canvas": r"(?P<name>.+?)_(?P<late>(?i:late)_)?(?P<id>\d+)_"
    r"(?:(?P<version>\d+)_|(?=(?:text|link)\.html))(?P<file>.+)",
}
_FOLDERS = "their own folders or zips"
_DEFINITION = re.compile(r"def +(\w+)|\b(\w+)\([^()]*\)\s*\{")
_PROGRAMS = (".py", ".ipynb", ".c", ".cpp", ".java", ".js", ".rs", ".go", ".cs")


@dataclass
class Student:
    """One row of marks. parts has each thing handed in, oldest first, with its name for her."""

    submission: str
    name: str = ""
    id: str = ""
    late: bool = False
    parts: list[tuple[Path, str]] = field(default_factory=list)
    layout: str = "plain files"

    def rebuild(self, folder: Path) -> None:
        """Put her files in a folder, as they were on her own computer."""
        room = Room()
        folder.mkdir()
        try:
            for source, name in self.parts:
                copy(source, folder / name, room)
        except OSError as error:
            name = Path(error.filename or self.submission).name
            raise InputError(f"{name} could not be read: {error.strerror}.") from None


class Download:
    """The students in some files, folders and zips. The marker's own outputs are passed over."""

    def __init__(
        self, topic: str, paths: Iterable[Path], scratch: Path, outputs: Collection[Path] = ()
    ) -> None:
        self.topic, self.scratch, self.outputs = topic, scratch, {p.resolve() for p in outputs}
        self._functions = cache(self._functions_in)
        self.room = Room(most_files=200_000, most_megabytes=5_000)
        given = list(dict.fromkeys(paths))
        for path in given:
            if not os.path.lexists(path):
                raise InputError(f"There is no file or folder called {quoted(path.name)}.")
        alone = len(given) == 1
        found = [entry for path in given for entry in self._open(path, alone)]
        if not found:
            raise InputError(f"{quoted(given[0].name)} holds no work to mark.")
        named = [entry for entry in found if _prefix(entry)]
        by_id = _by_id(named)
        if len(by_id) == 1 and self._are_rivals(by_id[0].parts):  # As poker_2024_1_NAME.py are.
            named, by_id = [], []
        loose = sorted({*found} - {*named})
        self.students = [*by_id, *self._one_each(loose, len(found) == 1)]
        self.students.sort(key=lambda student: student.submission.casefold())

    def _open(self, path: Path, alone: bool, top: bool = True) -> list[Path]:
        """The entries of a path that holds a class, or else the path itself."""
        if self._is_ours(path):
            return []
        if (_prefix(path) and not (alone and is_zip(path))) or not (path.is_dir() or is_zip(path)):
            return [path]
        folder = path
        try:
            if is_zip(path):
                folder = Path(mkdtemp(dir=self.scratch), path.stem)
                unpack(path, folder, self.room if top else Room(200_000))
            inside = [entry for entry in entries(folder) if not self._is_ours(entry)]
        except (OSError, InputError) as error:
            if alone:
                why = f"Could not look in {path}: {getattr(error, 'strerror', '')}."
                raise InputError(why if isinstance(error, OSError) else str(error)) from None
            return [path]
        if len(inside) == 1 and top and not is_zip(inside[0]):  # Perhaps it only wraps the class.
            within = self._open(inside[0], alone=False)
            return within if alone or within != inside else [path]
        ids = [found["id"] for found in map(_prefix, inside) if found]
        works = sum(bool(self._functions(entry)) for entry in inside)
        if top and (alone or ids or works > 1):
            return [e for entry in inside for e in self._open(entry, alone=False, top=False)]
        if len(set(ids)) > 1 and len(ids) > len(inside) / 2 and works > 1:
            return inside  # It is a download within the download, and not her own data_1_2_x.txt.
        if folder != path:
            shutil.rmtree(folder)
        return [path]

    def _are_rivals(self, parts: list[tuple[Path, str]]) -> bool:
        """Whether files share one prefix, though each answers the same questions."""
        prefixes = {path.name.removesuffix(name) for path, name in parts}
        answers = [self._functions(path) for path, _ in parts]
        return len(parts) > 1 and len(prefixes) == 1 and bool(set.intersection(*answers))

    def _is_ours(self, path: Path) -> bool:
        return path.resolve() in self.outputs

    def _one_each(self, loose: list[Path], alone: bool) -> list[Student]:
        """A student for each file or folder, unless it is only a part that a loose file needs."""
        students, lent = {}, set()
        for path in loose:
            if path.is_dir() or is_zip(path):
                name = path.stem if is_zip(path) else path.name
                students[path] = Student(path.name, name, parts=[(path, "")], layout=_FOLDERS)
                continue
            names = [path.name]
            for name in names:
                for other in sorted(_needed_by(path.parent / name, path.parent) - {*names}):
                    if self._may_lend(top := path.parent / Path(other).parts[0], path, alone):
                        names.append(other)
                        lent.add(top)
            parts = [(path.parent / name, name) for name in reversed(names)]
            students[path] = Student(path.name, Path(true_name(path.name)).stem, parts=parts)
        kept = [path for path in students if path not in lent or self._leads(path)] or loose
        alike: dict[str, list[Path]] = {}
        for path in kept:
            alike.setdefault(path.name, []).append(path)
        for path in (path for path in kept if len(alike[path.name]) > 1):
            students[path].submission = _told_apart(path, alike[path.name])
        return [students[path] for path in kept]

    def _leads(self, path: Path) -> bool:
        """Whether a file is named for the lesson, as one student's main program would be."""
        return path.name.casefold().startswith(f"{self.topic}.")

    def _may_lend(self, part: Path, borrower: Path, alone: bool) -> bool:
        """Whether something beside a loose file belongs with it, and is not a classmate's work."""
        if self._is_ours(part) or is_litter(part) or _prefix(part) or is_zip(part):
            return False
        if alone or not (theirs := self._functions(part)):
            return True
        return self._leads(borrower) and not theirs & self._functions(borrower)

    def _functions_in(self, path: Path) -> set[str]:
        """The marked functions that a file or folder seems to define. A zip may hold any."""
        wanted = set(exercises_of(self.topic).by_name)
        with suppress(OSError):
            files = list(files_in(path)) if path.is_dir() else [path]
            found = {a or b for file in files for a, b in _DEFINITION.findall(_code(file))}
            return wanted if any(map(is_zip, files)) else wanted & found
        return wanted


def _prefix(path: Path) -> dict[str, str] | None:
    """What a course site wrote in a name."""
    for site, pattern in _PREFIXES.items():
        # Canvas makes no folders, and a teacher may well call one cs_2024_1_poker.
        if (found := re.fullmatch(pattern, path.name)) and not (site == "Canvas" and path.is_dir()):
            return {"site": site, "late": "", "version": "", **found.groupdict("")}
    return None


def _by_id(paths: Iterable[Path]) -> list[Student]:
    """The students in a course site's files. A newer version takes the place of an older."""
    students: dict[tuple[str, str], Student] = {}
    named = [(found, path) for path in paths if (found := _prefix(path))]
    for found, path in sorted(named, key=lambda pair: pair[0]["version"].zfill(20)):
        site, name, number, file = found["site"], found["name"], found["id"], found["file"]
        file = file.lstrip(".")  # So that .. cannot lead out of her folder.
        label = name if name == number else f"{name}_{number}"
        new = Student(label, name, number, layout=f"{site}'s names")
        student = students.setdefault((name, number), new)
        student.late |= bool(found["late"])
        if site == "Canvas" and (first := re.sub(r"-\d\d?(?=(\.\w+)+$)", "", file)) != file:
            # Canvas numbers a name that it has seen before. Data may really be called round-2.txt.
            student.parts += [(path, file)] * (not (_code(path) or is_zip(path)))
            file = first
        student.parts = [part for part in student.parts if not file or part[1] != file]
        student.parts.append((path, file))
    return list(students.values())


def _told_apart(path: Path, alike: list[Path]) -> str:
    """A path from the folder that it shares with others of the same name."""
    with suppress(ValueError):  # Two drives share none.
        path = path.relative_to(os.path.commonpath(alike))
    return path.as_posix()


def _code(path: Path) -> str:
    """Enough of a program's text to search for names in, whatever its encoding."""
    with suppress(OSError):
        if true_name(path.name).lower().endswith(_PROGRAMS) and path.is_file():
            with path.open("rb") as file:
                return file.read(50 * 10**6).replace(b"\0", b"").decode(errors="replace")
    return ""


def _needed_by(path: Path, folder: Path) -> set[str]:
    """The modules in a folder that a program imports, and the files that it names in quotes."""
    text, found = "\n".join(map(_code, files_in(path) if path.is_dir() else [path])), set()
    modules = re.findall(
        r"(?<![\w.])\w+", " ".join(re.findall(r"(?:from|import) +([\w., ]+)", text))
    )
    in_quotes = re.findall(r"""["']([^"'\\\n]{1,200})(?=["'\\])""", text)
    for name in {*modules, *(f"{module}.py" for module in modules), *in_quotes}:
        with suppress(OSError, ValueError):
            file, inside = folder / name, (folder / name).resolve().relative_to(folder.resolve())
            is_there = file.is_file() or (name in modules and any(file.glob("*.py")))
            if is_there and inside == Path(name):  # No link and no .. leads to it.
                found.add(inside.as_posix())
    return found
