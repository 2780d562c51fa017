"""Understanding a download: who the students are, and which files are whose.

Archives are unpacked and files are copied within limits, and never outside their target.
"""

import os
import re
import shutil
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from tempfile import mkdtemp
from zipfile import ZipFile

from helpers.kit.inputs import InputError, decoding, quoted

MOST_NESTING = 3

_PREFIXES = {
    "Moodle": r"(?P<name>.+)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)",
    "Blackboard": r".+?_(?P<id>(?P<name>[^_]+))_attempt_(?P<version>[\d-]{19})_?(?P<file>.*)",
    "Canvas": r"(?P<name>.+?)_(?P<late>(?i:late)_)?(?P<id>\d+)_"
    r"(?:(?P<version>\d+)_|(?=(?:text|link)\.html))(?P<file>.+)",
}
_LITTER = re.compile(
    r"\.+[^.].*|~\$.*|__MACOSX|__pycache__|site-packages|node_modules|Thumbs\.db|desktop\.ini"
)
_DEFINITION = re.compile(r"def +(\w+)|\b(\w+)\([^()]*\)\s*\{")
_PROGRAMS = (".py", ".ipynb", ".c", ".cpp", ".java", ".js", ".rs", ".go", ".cs")
_UTF8_NAMES = 0x800


@dataclass
class Room:
    """How much may be unpacked or copied. As it stands, it is one student's share."""

    most_files: int = 10_000
    most_megabytes: int = 500
    files: int = 0
    size: int = 0

    def take(self, size: int) -> None:
        """Count one file, or refuse it."""
        self.files, self.size = self.files + 1, self.size + size
        if self.files > self.most_files or self.size > self.most_megabytes * 10**6:
            limit = f"{self.most_files:,} files or {self.most_megabytes:,} MB"
            raise InputError(f"It holds more than the limit of {limit}.")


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
                _copy(source, folder / name, room)
        except OSError as error:
            name = Path(error.filename or self.submission).name
            raise InputError(f"{name} could not be read: {error.strerror}.") from None


class Download:
    """Some files, folders and zips, with the work for a topic whose functions have these names."""

    def __init__(
        self, topic: str, names: Collection[str], scratch: Path, outputs: Collection[Path] = ()
    ) -> None:
        self.topic, self.scratch, self.outputs = topic, scratch, {p.resolve() for p in outputs}
        self.answers_in = cache(partial(_defined_in, names=set(names)))
        self.room = Room(most_files=200_000, most_megabytes=5_000)

    def students(self, paths: Iterable[Path]) -> list[Student]:
        """Everyone who handed in anything. The marker's own outputs are passed over."""
        given = list(dict.fromkeys(paths))
        for path in given:
            if not os.path.lexists(path):
                raise InputError(f"There is no file or folder called {quoted(path.name)}.")
        found = [entry for path in given for entry in self._open(path, alone=len(given) == 1)]
        if not found:
            raise InputError(f"{quoted(given[0].name)} holds no work to mark.")
        named = _by_id(found)
        if len(named) == 1 and self._are_rivals(named[0].parts):  # As poker_2024_1_NAME.py are.
            named = []
        loose = sorted({path for path in found if not (named and _prefix(path))})
        students = [*named, *self._one_each(loose, alone=len(found) == 1)]
        return sorted(students, key=lambda student: student.submission.casefold())

    def _open(self, path: Path, alone: bool, top: bool = True) -> list[Path]:
        """The entries of a path that holds a class, or else the path itself."""
        if path.resolve() in self.outputs:
            return []
        if (_prefix(path) and not (alone and _is_zip(path))) or not _holds_files(path):
            return [path]
        folder = Path(mkdtemp(dir=self.scratch), path.stem) if _is_zip(path) else path
        try:
            if folder != path:
                unpack(path, folder, self.room if top else Room(200_000))
            inside = [entry for entry in _entries(folder) if entry.resolve() not in self.outputs]
        except (OSError, InputError) as error:
            if not alone:
                return [path]
            why = f"Could not look in {path}: {getattr(error, 'strerror', '')}."
            raise InputError(why if isinstance(error, OSError) else str(error)) from None
        if len(inside) == 1 and top and not _is_zip(inside[0]):  # Perhaps it only wraps the class.
            within = self._open(inside[0], alone=False)
            return within if alone or within != inside else [path]
        ids = [found["id"] for found in map(_prefix, inside) if found]
        works = sum(bool(self.answers_in(entry)) for entry in inside)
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
        answers = [self.answers_in(path) for path, _ in parts]
        return len(parts) > 1 and len(prefixes) == 1 and bool(set.intersection(*answers))

    def _one_each(self, loose: list[Path], alone: bool) -> Iterator[Student]:
        """A student for each file or folder, unless it is only a part that a loose file needs."""
        files = {path: self._with_parts(path, alone) for path in loose if not _holds_files(path)}
        lent = {p.parent / name.split("/")[0] for p, names in files.items() for name in names[1:]}
        alike = defaultdict[str, list[Path]](list)
        for path in [path for path in loose if path not in lent or self._leads(path)] or loose:
            alike[path.name].append(path)
        for path in (path for paths in alike.values() for path in paths):
            label = _told_apart(path, alike[path.name]) if len(alike[path.name]) > 1 else path.name
            if path in files:
                parts = [(path.parent / name, name) for name in reversed(files[path])]
                yield Student(label, Path(_true_name(path.name)).stem, parts=parts)
            else:
                name = path.stem if _is_zip(path) else path.name
                yield Student(label, name, parts=[(path, "")], layout="their own folders or zips")

    def _with_parts(self, path: Path, alone: bool) -> list[str]:
        """A loose file's name, then what it needs from beside it, except a classmate's work."""
        names = [path.name]
        for name in names:
            for other in sorted(_needed_by(path.parent / name, path.parent) - {*names}):
                top = path.parent / other.split("/")[0]
                if top.resolve() in self.outputs or _is_litter(top) or _prefix(top) or _is_zip(top):
                    continue
                theirs = not alone and self.answers_in(top)
                if not theirs or (self._leads(path) and not theirs & self.answers_in(path)):
                    names.append(other)
        return names

    def _leads(self, path: Path) -> bool:
        """Whether a file is named for the lesson, as one student's main program would be."""
        return path.name.casefold().startswith(f"{self.topic}.")


def files_in(folder: Path) -> Iterator[Path]:
    """The files at any depth. A link counts only if it leads to another file in the folder."""
    waiting = [folder]
    for inner in waiting:
        for path in _entries(inner):
            if path.is_dir() and not path.is_symlink():
                waiting.append(path)
            elif path.is_file() and path.resolve().is_relative_to(folder.resolve()):
                yield path


def unpack(archive: Path, target: Path, room: Room) -> None:
    """Unpack a zip. zipfile drops any .. or drive from a name, and makes no links."""
    try:
        target.mkdir(parents=True, exist_ok=True)
        with ZipFile(archive) as opened:
            members = []
            for member in opened.infolist():
                if any(map(_LITTER.fullmatch, re.split(r"[/\\]", name := member.filename))):
                    continue
                if not member.flag_bits & _UTF8_NAMES:  # A Mac writes UTF-8 without saying so.
                    name = str(decoding(member.orig_filename.encode("cp437"), ["utf_8", "cp437"]))
                member.filename = name.replace("\\", "/")
                room.take(member.file_size)
                members.append(member)
            opened.extractall(target, members)
    except Exception as error:  # Each way of compressing has errors of its own.
        reason = "It needs a password" if "password" in str(error) else str(error).rstrip(".")
        raise InputError(f"{archive.name} could not be unpacked. {reason}.") from None


def _copy(source: Path, target: Path, room: Room, nesting: int = 0) -> None:
    """Copy a file or a folder. A zip becomes a folder, and poker.py.txt becomes poker.py."""
    if source.is_dir():
        for path in files_in(source):
            _copy(path, target / path.relative_to(source), room, nesting)
    elif not source.is_file():
        raise InputError(f"{source.name} is not a file, or is a link that leads nowhere.")
    elif _is_zip(source):
        if nesting == MOST_NESTING:
            raise InputError(f"Its archives are nested more than {MOST_NESTING} deep.")
        unpack(source, unpacked := target.with_name(f".{target.name}"), Room())
        _copy(unpacked, target.with_suffix("") if _is_zip(target) else target, room, nesting + 1)
        shutil.rmtree(unpacked)
    else:
        room.take(source.stat().st_size)
        meant = target.with_name(_true_name(target.name))
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, target if meant.exists() else meant).chmod(0o700)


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
            student.parts += [(path, file)] * (not (_code(path) or _is_zip(path)))
            file = first
        student.parts = [part for part in student.parts if not file or part[1] != file]
        student.parts.append((path, file))
    return list(students.values())


def _told_apart(path: Path, alike: list[Path]) -> str:
    """A path from the folder that it shares with others of the same name."""
    with suppress(ValueError):  # Two drives share none.
        path = path.relative_to(os.path.commonpath(alike))
    return path.as_posix()


def _defined_in(path: Path, names: set[str]) -> set[str]:
    """The functions of these names that a file or folder seems to define. A zip may hold any."""
    with suppress(OSError):
        files = list(files_in(path)) if path.is_dir() else [path]
        found = {a or b for file in files for a, b in _DEFINITION.findall(_code(file))}
        return names if any(map(_is_zip, files)) else names & found
    return names


def _needed_by(path: Path, folder: Path) -> set[str]:
    """The modules in a folder that a program imports, and the files that it names in quotes."""
    text, found = "\n".join(map(_code, files_in(path) if path.is_dir() else [path])), set()
    imports = " ".join(re.findall(r"(?:from|import) +([\w., ]+)", text))
    modules = re.findall(r"(?<![\w.])\w+", imports)
    in_quotes = re.findall(r"""["']([^"'\\\n]{1,200})(?=["'\\])""", text)
    for name in {*modules, *(f"{module}.py" for module in modules), *in_quotes}:
        with suppress(OSError, ValueError):
            file, inside = folder / name, (folder / name).resolve().relative_to(folder.resolve())
            is_there = file.is_file() or (name in modules and any(file.glob("*.py")))
            if is_there and inside == Path(name):  # No link and no .. leads to it.
                found.add(inside.as_posix())
    return found


def _code(path: Path) -> str:
    """Enough of a program's text to search for names in. Any other file has none."""
    with suppress(OSError):
        if _true_name(path.name).lower().endswith(_PROGRAMS) and path.is_file():
            with path.open("rb") as file:
                return str(decoding(file.read(50 * 10**6)))
    return ""


def _entries(folder: Path) -> list[Path]:
    return [path for path in sorted(folder.iterdir()) if not _is_litter(path)]


def _is_litter(path: Path) -> bool:
    """Whether a path is hidden, was left by a tool, or is a copy of the workbook's own package."""
    is_ours = path.name == "helpers" and (path / "three_card").is_dir()
    return is_ours or bool(_LITTER.fullmatch(path.name))


def _is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and not path.is_dir()


def _holds_files(path: Path) -> bool:
    return path.is_dir() or _is_zip(path)


def _true_name(name: str) -> str:
    """A file's name without the ending that an editor or a browser added.

    >>> _true_name("poker.py.txt"), _true_name("words.txt")
    ('poker.py', 'words.txt')
    """
    return re.sub(r"(?i)(\.(?:py|ipynb|c|cpp|h|java))\.(?:txt|json)$", r"\1", name)
