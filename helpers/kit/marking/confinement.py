"""What a submission may see and use: its own folder, the installed software, time and memory.

The warden has the operating system hide the rest, with Landlock and seccomp or with Seatbelt.
"""

import json
import os
import shutil
import signal
import site
import subprocess
import sys
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from functools import cache
from glob import glob
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from subprocess import DEVNULL, PIPE
from tempfile import gettempdir
from time import monotonic
from typing import Any, TypeAlias

import psutil

from helpers.kit.resources import DATA

Rights: TypeAlias = dict[str, list[str]] | None
"""The paths that a command may "read" and "write". None leaves it unconfined."""

PACKAGE = Path(__file__).resolve().parents[2]
MOST_BYTES = 2**30
IDLE_SECONDS = 20
GLANCE = 0.1  # Seconds between looks at a process.
WAITING = "was stopped, because it was waiting for something that did not come"

_IDLING = 0.005  # The share of a core that a program may use while it only waits.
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
        sites = map(Path, [*site.getsitepackages(), site.getusersitepackages()])
        named = map(Path.resolve, [*sites, *_listed("PYTHONPATH")])
        self.libraries = [path for path in named if path not in hidden]
        programs = [Path(sys.prefix, "bin"), Path(sys.base_prefix, "bin"), *_listed("PATH")]
        software = [*self.libraries, PACKAGE, DATA, *programs]
        software += [p.with_name(n) for p in programs if p.name == "bin" for n in _BESIDE_BIN]
        software += [Path(p) for each in _SYSTEM.split() for p in glob(os.path.expanduser(each))]  # noqa: PTH111, PTH207
        self.readable = sorted({str(p) for each in software for p in _without(each, hidden)})

    def rights(self, read: Iterable[Path] = (), write: Iterable[Path] = ()) -> Rights:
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
        python = Family(command, self.rights(), stdin=DEVNULL, stderr=PIPE, cwd="/").head
        said = python.communicate()[1].decode(errors="replace").strip().rpartition("\n")[2]
        status = python.returncode
        return f"a confined Python {ending(status)}. {said}" if status else None


class Family:
    """A command and its descendants, under a warden, with the processor time that they use."""

    def __init__(self, command: list[str], rights: Rights, **options: Any) -> None:
        warden = [sys.executable, "-P", str(Path(__file__).with_name("warden.py"))]
        warden += [str(os.getpid()), json.dumps(rights)]
        # In a session of its own, the warden outlives a signal that is sent to the marker's group.
        self.head = subprocess.Popen([*warden, *command], start_new_session=True, **options)
        self.seconds: dict[psutil.Process, float] = {}
        self.seconds_when_busy = 0.0
        self.looked_at = self.busy_at = monotonic()

    def excess(self, most_seconds: float, idle_seconds: float) -> str | None:
        """Why the command must be stopped, if it must. It can be asked as often as you like."""
        if monotonic() < self.looked_at + GLANCE:
            return None
        size = 0
        for member in self._members():
            with suppress(psutil.Error):
                self.seconds[member] = sum(member.cpu_times()[:2])
                size += member.memory_info().rss
        used, self.looked_at = sum(self.seconds.values()), monotonic()
        if not self.seconds or used > self.seconds_when_busy + _IDLING * idle_seconds:
            self.seconds_when_busy, self.busy_at = used, monotonic()
        if size > MOST_BYTES:
            return f"was stopped for filling {MOST_BYTES >> 20:,} MB of memory"
        if used > most_seconds:
            return "was still running when its time was up. It may be right but slow, or never end"
        return WAITING if monotonic() > self.busy_at + idle_seconds else None

    def wait(self, most_seconds: float, progress: Callable[[], int] = lambda: 1) -> str:
        """How the command ended, or why it must. Its time starts again when progress() grows."""
        heard, deadline = 0, most_seconds
        while not self.has_ended():
            if (now := progress()) > heard or not now:
                heard, deadline = now, sum(self.seconds.values()) + most_seconds
            if reason := self.excess(deadline, IDLE_SECONDS):
                return reason
        return ending(self.head.returncode)

    def has_ended(self, within: float = GLANCE) -> bool:
        """Wait a moment for the command to end."""
        with suppress(subprocess.TimeoutExpired):
            self.head.wait(within)
        return self.head.returncode is not None

    def end(self) -> None:
        """End every member that is left. The warden then ends by itself."""
        while True:
            for member in self._members():
                with suppress(psutil.Error):
                    member.kill()
            if self.has_ended():
                return

    def _members(self) -> set[psutil.Process]:
        """The warden's descendants, and any that were seen before and have lost their parents."""
        with suppress(psutil.Error):
            if self.head.poll() is None:
                return {*self.seconds, *psutil.Process(self.head.pid).children(recursive=True)}
        return {*self.seconds}


def ending(status: int) -> str:
    """What a warden's exit status says of its command, to finish a sentence.

    >>> ending(3), ending(0xC0000005)
    ('ended with exit status 3', 'crashed (Windows error 0xC0000005)')
    """
    if 0xC0000000 <= status < 0xD0000000:
        return f"crashed (Windows error 0x{status:X})"
    if (number := status - 128 if status > 0 else -status) in signal.valid_signals():
        return f"crashed ({signal.strsignal(number)})"
    return f"ended with exit status {status}" if status else "ended"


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
