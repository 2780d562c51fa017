"""What the commands need to know about the computer."""

import os
import sys
from pathlib import Path

from helpers.kit.inputs import InputError, quoted


def typed_path(name: str) -> Path:
    """A path from the command line, where a shell may have left its ~ alone."""
    try:
        return Path(name).expanduser()
    except RuntimeError:
        raise InputError(
            f"{quoted(name)} names the home of a user who is not known here. "
            f"For a folder in your own home, write {quoted('~/' + name[1:])}."
        ) from None


def cores() -> int:
    """How many cores this process may use."""
    return (len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()) or 1
