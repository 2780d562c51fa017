"""A pytest plugin that keeps kernels which start at the same time from taking each other's ports.

Jupyter picks free ports, lets go of them and only then starts the kernel, which dies if another
process has picked one meanwhile. On Linux the tests' kernels use socket files instead. Elsewhere
there are none, or the temporary folder's name is too long for them.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

import nbval.kernel

TRANSPORT = "ipc" if sys.platform == "linux" else "tcp"
_HOME = TemporaryDirectory()
_KERNEL_MANAGER = nbval.kernel.KernelManager


def runtime_folder():
    """A new folder for connection files. A socket file's whole path must be short."""
    return Path(mkdtemp(dir=_HOME.name))


def kernel_manager(kind=_KERNEL_MANAGER, **options):
    file = runtime_folder() / "kernel.json"
    return kind(transport=TRANSPORT, connection_file=str(file), **options)


def pytest_configure(config):
    nbval.kernel.KernelManager = kernel_manager
    config.add_cleanup(_HOME.cleanup)
