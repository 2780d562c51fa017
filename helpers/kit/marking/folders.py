"""Unpacking archives and copying a student's files, within limits and never outside the target."""

import re
import shutil
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from zipfile import ZipFile

from helpers.kit.inputs import InputError

MOST_NESTING = 3
_LITTER = re.compile(
    r"\..*|~\$.*|__MACOSX|__pycache__|site-packages|node_modules|Thumbs\.db|desktop\.ini"
)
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


def entries(folder: Path) -> list[Path]:
    """What is in a folder, but for litter."""
    return [path for path in sorted(folder.iterdir()) if not is_litter(path)]


def is_litter(path: Path) -> bool:
    """Whether a path is hidden, was left by a tool, or is a copy of the workbook's own package."""
    is_ours = path.name == "helpers" and (path / "three_card").is_dir()
    return is_ours or bool(_LITTER.fullmatch(path.name))


def files_in(folder: Path) -> Iterator[Path]:
    """The files at any depth. A link counts only if it leads to another file in the folder."""
    waiting = [folder]
    for inner in waiting:
        for path in entries(inner):
            if path.is_dir() and not path.is_symlink():
                waiting.append(path)
            elif path.is_file() and path.resolve().is_relative_to(folder.resolve()):
                yield path


def is_zip(path: Path) -> bool:
    """Whether a path is named as a zip archive."""
    return path.suffix.lower() == ".zip" and not path.is_dir()


def unpack(archive: Path, target: Path, room: Room) -> None:
    """Unpack a zip. zipfile drops any .. or drive from a name, and makes no links."""
    try:
        target.mkdir(parents=True, exist_ok=True)
        with ZipFile(archive) as opened:
            members = []
            for member in opened.infolist():
                if not member.flag_bits & _UTF8_NAMES:  # A Mac writes UTF-8 without saying so.
                    with suppress(UnicodeError):
                        member.filename = member.filename.encode("cp437").decode()
                member.filename = member.filename.replace("\\", "/")
                if not any(
                    p.strip(".") and _LITTER.fullmatch(p) for p in Path(member.filename).parts
                ):
                    room.take(member.file_size)
                    members.append(member)
            opened.extractall(target, members)
    except Exception as error:  # Each way of compressing has errors of its own.
        reason = "It needs a password" if "password" in str(error) else str(error).rstrip(".")
        raise InputError(f"{archive.name} could not be unpacked. {reason}.") from None


def copy(source: Path, target: Path, room: Room, nesting: int = 0) -> None:
    """Copy a file or a folder. A zip becomes a folder, and poker.py.txt becomes poker.py."""
    if source.is_dir():
        for path in files_in(source):
            copy(path, target / path.relative_to(source), room, nesting)
    elif not source.is_file():
        raise InputError(f"{source.name} is not a file, or is a link that leads nowhere.")
    elif is_zip(source):
        if nesting == MOST_NESTING:
            raise InputError(f"Its archives are nested more than {MOST_NESTING} deep.")
        unpacked = target.with_name(f".{target.name}")
        unpack(source, unpacked, Room())
        copy(unpacked, target.with_suffix("") if is_zip(target) else target, room, nesting + 1)
        shutil.rmtree(unpacked)
    else:
        room.take(source.stat().st_size)
        meant = target.with_name(true_name(target.name))
        target = target if meant.exists() else meant
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, target)
        target.chmod(0o700)


def true_name(name: str) -> str:
    """A file's name without the ending that an editor or a browser added.

    >>> true_name("poker.py.txt"), true_name("words.txt")
    ('poker.py', 'words.txt')
    """
    return re.sub(r"(?i)(\.(?:py|ipynb|c|cpp|h|java))\.(?:txt|json)$", r"\1", name)
