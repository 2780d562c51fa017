"""What a submission may see: its own temporary folder, and the installed software.

The warden has the operating system enforce this, with Landlock and seccomp or with Seatbelt.
"""

import os
import shutil
import site
import sys
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from functools import cache
from glob import glob
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from subprocess import DEVNULL, PIPE
from tempfile import gettempdir

from helpers.kit.marking.processes import Family, Rules
from helpers.kit.resources import DATA

PACKAGE = Path(__file__).resolve().parents[2]

_SYSTEM = """
    /usr /bin /sbin /lib* /opt /nix/store /snap /home/linuxbrew /var/cache/fontconfig
    /etc/ld.so.* /etc/alternatives /etc/localtime /etc/passwd /etc/mime.types /etc/fonts /etc/R
    /etc/java* /etc/python* /etc/matplotlibrc /etc/ssl/openssl.cnf /dev/*random /dev/zero
    /proc/cpuinfo /proc/meminfo /proc/stat /sys/devices/system/cpu ~/.rustup/settings.toml
    ~/.rustup/toolchains /System/Library /System/Cryptexes /Library/Developer /Library/Fonts
    /Library/Frameworks /Library/Java /Applications/Xcode.app /var/db/dyld /var/db/timezone
"""
_BESIDE_BIN = ("bin", "lib", "lib64", "libexec", "include", "conf", "pkg", "pyvenv.cfg")
_PASSED_ON = ("PATHEXT", "SYSTEMROOT", "COMSPEC", "JAVA_HOME")


class Confinement:
    """The surroundings of every submission. The private paths stay hidden even among software."""

    def __init__(self, private: Iterable[Path] = (), *, trusted: bool = False) -> None:
        self.trusted = trusted
        hidden = {p.resolve() for p in (*private, Path.home(), Path.cwd(), Path(gettempdir()))}
        hidden = {path for path in hidden if not path.is_relative_to(PACKAGE)}
        named = [
            *site.getsitepackages(),
            site.getusersitepackages(),
            *map(str, _listed("PYTHONPATH")),
        ]
        self.libraries = [Path(p).resolve() for p in named if Path(p).resolve() not in hidden]
        programs = [Path(sys.prefix, "bin"), Path(sys.base_prefix, "bin"), *_listed("PATH")]
        software = [*self.libraries, PACKAGE, DATA, *programs]
        software += [p.with_name(n) for p in programs if p.name == "bin" for n in _BESIDE_BIN]
        software += [Path(p) for each in _SYSTEM.split() for p in glob(os.path.expanduser(each))]  # noqa: PTH111, PTH207
        self.readable = sorted({str(p) for each in software for p in _without(each, hidden)})

    def rules(self, read: Iterable[Path] = (), write: Iterable[Path] = ()) -> Rules:
        """Leave to read the software, and to read and write some more."""
        readable = [*self.readable, "/proc/self", *map(str, read)]
        return None if self.trusted else {"read": readable, "write": [os.devnull, *map(str, write)]}

    def furnish(self, desk: Path) -> dict[str, str]:
        """Make a home in a temporary folder, and return the variables that go with it."""
        home, library = desk / "home", desk / "library"
        (home / ".matplotlib").mkdir(parents=True)
        for font_list in _font_lists():
            shutil.copy(font_list, home / ".matplotlib")
        if self.trusted:
            library = PACKAGE.parent
        else:  # Python lists a folder to import from it, and a clone's holds more than helpers.
            library.mkdir()
            (library / PACKAGE.name).symlink_to(PACKAGE)
        return {
            **{name: os.environ[name] for name in _PASSED_ON if name in os.environ},
            **{n: os.pathsep.join(map(str, _listed(n))) for n in ("PATH", "LD_LIBRARY_PATH")},
            **dict.fromkeys(["HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"], str(home)),
            "PYTHONPATH": os.pathsep.join(map(str, [library, *self.libraries])),
            "PYTHONNOUSERSITE": "1",  # A warden must load nothing from a home that she can write.
            "PYTHONHASHSEED": "0",  # The order of a set must not change a mark.
            "MPLBACKEND": "Agg",
            "MPLCONFIGDIR": str(home / ".matplotlib"),
            "RUSTUP_HOME": str(Path.home() / ".rustup"),
            "OMP_NUM_THREADS": "1",
            "OPENBLAS_NUM_THREADS": "1",
        }

    def obstacle(self) -> str | None:
        """Why nothing can be confined on this computer, or None if a try at it works."""
        if sys.platform not in ("linux", "darwin"):
            return "that needs Linux or macOS. On Windows, WSL is a way to run Linux"
        if not find_spec("nono_py"):
            return "the package nono-py is not installed"
        command = [sys.executable, "-I", "-c", ""]
        python = Family(command, self.rules(), stdin=DEVNULL, stderr=PIPE, cwd="/")
        said = python.head.communicate()[1].decode(errors="replace").strip().rpartition("\n")[2]
        return f"a confined Python {python.ending()}. {said}" if python.head.returncode else None


def _listed(variable: str) -> list[Path]:
    return [p for p in map(Path, os.getenv(variable, "").split(os.pathsep)) if p.is_absolute()]


def _without(path: Path, hidden: Collection[Path]) -> Iterator[Path]:
    """A path, or as many of its parts as hold nothing hidden."""
    with suppress(OSError, RuntimeError):
        real = path.resolve(strict=True)
        if not any(secret.is_relative_to(real) for secret in hidden):
            yield path
        elif real not in hidden:
            for part in real.iterdir():
                if not part.is_symlink():
                    yield from _without(part, hidden)


@cache
def _font_lists() -> list[Path]:
    """matplotlib's lists of fonts, which it would spend seconds making again in each new home."""
    import_module("matplotlib.font_manager")
    return list(Path(import_module("matplotlib").get_cachedir()).glob("fontlist-*.json"))
