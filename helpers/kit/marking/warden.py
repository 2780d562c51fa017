"""A small program that starts a command, confines it, and leaves none of its processes behind.

    python warden.py MARKER_PID RIGHTS COMMAND ...

RIGHTS is JSON: null, or the paths to "read" and to "write". The warden stays outside the
confinement, so it can still clear up when the marker is killed. It imports nothing of the
workbook's, so that it starts quickly.
"""

import ctypes
import json
import os
import subprocess
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from types import ModuleType

import psutil

LARGEST_FILE = 2**29
_SET_CHILD_SUBREAPER = 36


def confine(read: list[str], write: list[str]) -> None:
    """Shut this process and its descendants out of the network and of all other paths, for good."""
    import resource

    import nono_py as nono

    resource.setrlimit(resource.RLIMIT_FSIZE, (LARGEST_FILE, LARGEST_FILE))
    allowed = nono.CapabilitySet()
    allowed.block_network()
    for paths, mode in [(read, nono.AccessMode.READ), (write, nono.AccessMode.READ_WRITE)]:
        for path in filter(os.path.exists, paths):
            (allowed.allow_path if Path(path).is_dir() else allowed.allow_file)(path, mode)
    if sys.platform != "linux":
        nono.apply(allowed)
        return
    from landlockpy import AccessFS, AccessNet, Ruleset

    # nono leaves Unix sockets open, and services such as Docker listen on those.
    rights = AccessFS.RESOLVE_UNIX | AccessFS.REFER
    if nono.detect_abi().has_refer:
        with Ruleset(handled_fs=rights, handled_net=AccessNet.NONE) as sockets:
            for path in filter(os.path.isdir, write):
                sockets.allow_path(path, rights)
            sockets.restrict()
    nono.apply_seccomp(allowed)  # Plain apply would let UDP through.


def guard(marker: psutil.Process, rights: dict[str, list[str]] | None, command: list[str]) -> int:
    """Run a command until it or the marker ends. A signal gives a status of 128 and its number."""

    def prepare() -> None:
        os.setpgid(0, 0)
        try:
            if rights:
                confine(**rights)  # Here, so that /proc/self is the command's own.
        except Exception as error:
            print(f"Confinement failed: {error}", file=sys.stderr, flush=True)
            raise

    if rights:
        # Its audit log is not used, and loading pydantic for it would be most of the cost.
        sys.modules["nono_py.audit"] = ModuleType("audit")
        import_module("nono_py")  # macOS is not safe for loading libraries after a fork.
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_SET_CHILD_SUBREAPER, 1, 0, 0, 0)  # Orphans become our children.
    try:
        before = None if os.name == "nt" else prepare
        child = subprocess.Popen(command, stdin=0, stdout=1, stderr=2, preexec_fn=before)
    except OSError as error:
        print(f"Could not run {command[0]}: {error.strerror}.", file=sys.stderr)
        return 127
    except subprocess.SubprocessError:
        return 126
    for pipe in (0, 1):  # If these stayed open here, no one would see the command close them.
        os.dup2(os.open(os.devnull, os.O_RDWR), pipe)
    with suppress(psutil.Error):
        while child.returncode is None and marker.is_running() and marker.status() != "zombie":
            with suppress(subprocess.TimeoutExpired):
                child.wait(0.1)
    with suppress(OSError, AttributeError):  # Windows has no groups.
        os.killpg(child.pid, 9)
    while left := psutil.Process().children(recursive=True):
        for process in left:
            with suppress(psutil.Error):
                process.kill()
        psutil.wait_procs(left, timeout=1)
    status = child.returncode or 0
    return 128 - status if status < 0 else ctypes.c_int(status).value


if __name__ == "__main__":
    sys.exit(guard(psutil.Process(int(sys.argv[1])), json.loads(sys.argv[2]), sys.argv[3:]))
