"""Set up Chance Workbook in a .venv folder beside this file, and run it.

python run.py                           open the notebooks in JupyterLab
python run.py check LESSON PATH         mark students' programs
python run.py export FOLDER [NOTEBOOK]  write web pages and plots, by default of every lesson
python run.py test [PYTEST ARGS]        run the tests
python run.py lint                      run ruff and mypy, and Biome if Node.js is installed
python run.py refresh [NOTEBOOK]        re-execute notebooks and store their outputs
python run.py bench [TOPIC]             run the benchmarks
"""

# Any Python 3 must be able to read this file as far as the version check. So it has no f-strings,
# and its annotations are in quotes.

import hashlib
import os
import shutil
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

WORKBOOK = [str(PYTHON), "-P", "-m", "helpers"]
PYTEST = [str(PYTHON), "-P", "-m", "pytest", "-n", "logical", "--maxprocesses=4", "--dist=loadfile"]
LINTERS = [
    [str(PYTHON), "-m", "ruff", "check"],
    [str(PYTHON), "-m", "ruff", "format", "--check"],
    [str(PYTHON), "-m", "mypy"],
    ["npx", "--yes", "@biomejs/biome@2.6.11", "lint", "--error-on-warnings"],
]
# For each command: the requirements that it needs, and the programs that it runs.
COMMANDS = {
    "lab": ("requirements.txt", [[*WORKBOOK, str(ROOT / "notebooks")]]),
    "check": ("requirements.txt", [[*WORKBOOK, "check"]]),
    "export": ("requirements.txt", [[*WORKBOOK, "export"]]),
    "refresh": ("requirements.txt", [[str(PYTHON), str(ROOT / "scripts/refresh_notebooks.py")]]),
    "test": ("requirements-dev.txt", [PYTEST]),
    "lint": ("requirements-dev.txt", LINTERS),
    "bench": ("requirements-bench.txt", [[str(PYTHON), "-m", "tests.benchmarks"]]),
}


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
    spell_link_in_ascii()
    # When pip itself gives up, say for want of a network, what was installed before still works.
    if status == 0 or (status == 1 and receipt(REQUIREMENTS[0]).exists()):
        SOUND.touch()
    if status:
        sys.exit("The install did not finish. Check your connection, then run this again.")
    for stale in VENV.glob("requirements*"):
        stale.unlink()
    for name in REQUIREMENTS[: REQUIREMENTS.index(requirements) + 1]:
        receipt(name).touch()


def spell_link_in_ascii() -> None:
    """Make pip's link to this folder relative, as Python 3.11 on Windows misreads José in it."""
    for link in VENV.glob("[Ll]ib/**/site-packages/*chance_workbook.pth"):
        link.write_text(os.path.relpath(ROOT, link.parent) + "\n")


def environment() -> "dict[str, str]":
    """The variables that lead JupyterLab, its kernels and the tests to .venv and to helpers.

    pip's link is not enough, since Python skips a hidden .pth file, and iCloud hides it.
    """
    variables = dict(os.environ)
    for name, folder in [("PATH", PYTHON.parent), ("PYTHONPATH", ROOT)]:
        variables[name] = os.pathsep.join(filter(None, [str(folder), variables.get(name)]))
    return variables


def working_folder(command: str, arguments: "list[str]") -> Path:
    """Where the user stands, unless the command is about the project as a whole."""
    paths = [
        argument.partition("::")[0]
        for before, argument in zip(["", *arguments], arguments, strict=False)
        if before not in ("-k", "-m", "-n") and not argument.startswith("-")
    ]
    whole = command in ("lint", "bench") or (
        command == "test" and not any(map(os.path.exists, paths))
    )
    return ROOT if whole else Path.cwd()


def run(step: "list[str]", folder: Path) -> int:
    """Run a program. Ctrl-C is its to handle: JupyterLab asks before it quits."""
    program = shutil.which(step[0])
    if program is None and step[0] == "npx":
        print("The JavaScript was not checked, because Node.js is not installed.")
        return 0
    child = subprocess.Popen([program or step[0], *step[1:]], cwd=folder, env=environment())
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
    if command == "lint" and rest:
        sys.exit("lint checks the whole project, and takes no arguments.")
    requirements, steps = COMMANDS[command]
    try:
        install(requirements)
    except KeyboardInterrupt:
        sys.exit("\nThe install was interrupted. Run this again and it will start afresh.")
    statuses = [run(step + rest, working_folder(command, rest)) for step in steps]
    return next(filter(None, statuses), 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
