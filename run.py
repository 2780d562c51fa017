"""Set up Chance Workbook in a .venv folder beside this file, and run it.

python run.py                       open the notebooks in JupyterLab
python run.py test [PYTEST ARGS]    run the tests
python run.py lint                  run ruff and mypy
python run.py refresh [NOTEBOOK]    re-execute notebooks and store their outputs
python run.py bench [TOPIC]         run the benchmarks
python run.py export FOLDER         write every lesson's plots and a web page of each notebook
"""

# Any Python 3 must be able to read this file as far as the version check. So it has no f-strings,
# and its annotations are in quotes.

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
SOUND = VENV / "sound"  # Absent while pip is at work, so that an interrupted install is noticed.
OLDEST_PYTHON = (3, 11)
# Each of these includes the one before it.
REQUIREMENTS = ["requirements.txt", "requirements-dev.txt", "requirements-bench.txt"]

WORKBOOK = ["-P", "-m", "helpers.launcher"]
# For each command: the requirements that it needs, and the arguments for Python at each step.
COMMANDS = {
    "lab": ("requirements.txt", [[*WORKBOOK, str(ROOT / "notebooks")]]),
    "export": ("requirements.txt", [[*WORKBOOK, "export"]]),
    "refresh": ("requirements.txt", [[str(ROOT / "scripts" / "refresh_notebooks.py")]]),
    "test": ("requirements-dev.txt", [["-m", "pytest"]]),
    "lint": (
        "requirements-dev.txt",
        [["-m", "ruff", "check"], ["-m", "ruff", "format", "--check"], ["-m", "mypy"]],
    ),
    "bench": ("requirements-bench.txt", [["-m", "tests.benchmarks"]]),
}
RUN_FROM_ROOT = ("test", "lint", "bench")


def receipt(requirements: str) -> Path:
    """A file whose name changes when the requirements do, or when the project folder moves."""
    files = ["pyproject.toml", *REQUIREMENTS[: REQUIREMENTS.index(requirements) + 1]]
    contents = [os.fsencode(ROOT), *((ROOT / name).read_bytes() for name in files)]
    return VENV / (requirements + "." + hashlib.sha256(b"".join(contents)).hexdigest()[:16])


def is_sound() -> bool:
    """Whether .venv exists, was not left half installed, and still has a Python that starts."""
    try:
        return SOUND.exists() and subprocess.call([str(PYTHON), "-c", "import pip"]) == 0
    except OSError:
        return False


def install(requirements: str) -> None:
    """Bring .venv up to date."""
    if not is_sound():
        print("Making a Python environment in", VENV, flush=True)
        if subprocess.call([sys.executable, "-m", "venv", "--clear", str(VENV)]):
            sys.exit("Could not make .venv. On Debian or Ubuntu, install python3-venv first.")
    elif receipt(requirements).exists():
        return
    print("Installing", requirements + ". This needs the internet and takes a minute.", flush=True)
    SOUND.unlink(missing_ok=True)
    status = subprocess.call([str(PYTHON), "-m", "pip", "install", "-r", requirements], cwd=ROOT)
    # When pip itself gives up, say for want of a network, what was installed before still works.
    if status == 0 or (status == 1 and receipt(REQUIREMENTS[0]).exists()):
        SOUND.touch()
    if status:
        sys.exit("The install did not finish. Check your connection, then run this again.")
    for stale in VENV.glob("requirements*"):
        stale.unlink()
    for name in REQUIREMENTS[: REQUIREMENTS.index(requirements) + 1]:
        receipt(name).touch()


def run(arguments: "list[str]", folder: "Path | None") -> int:
    """Run the environment's Python. Ctrl-C is its to handle: JupyterLab asks before it quits."""
    path = os.pathsep.join([str(PYTHON.parent), os.environ.get("PATH", "")])
    child = subprocess.Popen([str(PYTHON), *arguments], cwd=folder, env=dict(os.environ, PATH=path))
    while True:
        try:
            return child.wait()
        except KeyboardInterrupt:
            continue


def main(arguments: "list[str]") -> int:
    """Carry out a command, and return its exit status."""
    if sys.version_info[:2] < OLDEST_PYTHON:
        found = ".".join(map(str, sys.version_info[:3]))
        sys.exit(
            "Chance Workbook needs Python 3.11 or newer, and this is Python " + found + ". "
            "Get a newer one from https://www.python.org/downloads/"
        )
    if arguments[:1] in (["-h"], ["--help"]):
        print(__doc__)
        return 0
    if not arguments or arguments[0].startswith("-"):
        arguments = ["lab", *arguments]
    command, rest = arguments[0], arguments[1:]
    if command not in COMMANDS:
        sys.exit("There is no command " + repr(command) + ".\n\n" + str(__doc__))
    requirements, steps = COMMANDS[command]
    try:
        install(requirements)
    except KeyboardInterrupt:
        sys.exit("\nThe install was interrupted. Run this again and it will start afresh.")
    folder = ROOT if command in RUN_FROM_ROOT else None
    statuses = [run(step + rest, folder) for step in steps]
    return next(filter(None, statuses), 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
