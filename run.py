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

import ast
import errno
import hashlib
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
SOUND = VENV / "sound"  # Absent during an install, so that an interrupted one is noticed.
OLDEST_PYTHON = (3, 11)
# Each of these includes the one before it.
REQUIREMENTS = ["requirements.txt", "requirements-dev.txt", "requirements-bench.txt"]
LOG = VENV / "install.log"
DEEPEST = 170  # The longest path that an installed file has inside .venv.

PIP = [str(PYTHON), "-m", "pip"]
UV = [str(PYTHON), "-m", "uv", "--no-config", "pip", "install", "--python", str(PYTHON)]
# uv reads none of pip's settings, and a school's mirror is named there. So they are passed on.
UV_VARIABLES = {
    "cert": "SSL_CERT_FILE",
    "client-cert": "SSL_CLIENT_CERT",
    "constraint": "UV_CONSTRAINT",
    "extra-index-url": "UV_EXTRA_INDEX_URL",
    "index-url": "UV_DEFAULT_INDEX",
    "proxy": "ALL_PROXY",
    "trusted-host": "UV_INSECURE_HOST",
}
# What pip's log says, and what that means. The first that is found is the cause.
CAUSES = [
    ("No space left|not enough space|quota exceeded", "The disk is full. About 1 GB is needed."),
    ("Permission denied|Access is denied|WinError 32",
     "A file in .venv is locked or read-only. Close JupyterLab, then run this again."),
    ("CERTIFICATE_VERIFY_FAILED",
     "The package server's certificate is not trusted. Ask your school for pip's cert setting."),
    ("connection broken|connection error|ConnectionError|ProxyError|timed out",
     "The package server could not be reached. Check your connection, then run this again."),
    ("No matching distribution|ResolutionImpossible",
     "A package, named above, has no ready-built version for this Python on this computer, or "
     "your mirror lacks it. Python 3.13 has the widest choice."),
]  # fmt: skip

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
    refuse_a_deep_folder()
    print("Installing", requirements + ". This needs the internet, just once.", flush=True)
    SOUND.unlink(missing_ok=True)
    LOG.unlink(missing_ok=True)
    # Nothing that the lessons or the tests need has to be compiled. Some benchmarks' peers do.
    wanted = ["-r", requirements] + ["--only-binary=:all:"] * (requirements != REQUIREMENTS[-1])
    status = pip_install("--quiet", "--only-binary=:all:", "uv")
    if status or subprocess.call([*UV, *wanted], cwd=ROOT, env=uv_environment(pip_settings())):
        print("Installing with pip instead, which is slower.", flush=True)
        LOG.unlink(missing_ok=True)
        status = pip_install(*wanted)
    spell_link_in_ascii()
    # When pip itself gives up, say for want of a network, what was installed before still works.
    if status == 0 or (status == 1 and receipt(REQUIREMENTS[0]).exists()):
        SOUND.touch()
    if status:
        sys.exit("The install did not finish. " + cause_of_failure())
    for stale in VENV.glob("requirements*"):
        stale.unlink()
    for name in REQUIREMENTS[: REQUIREMENTS.index(requirements) + 1]:
        receipt(name).touch()


def refuse_a_deep_folder() -> None:
    """Stop now if the longest path could not be made, as on Windows past 259 characters."""
    probe = VENV / ("x" * DEEPEST)
    try:
        probe.touch()
        probe.unlink()
    except OSError as error:
        if isinstance(error, FileNotFoundError) or error.errno == errno.ENAMETOOLONG:
            sys.exit(
                "The path of this folder is too long for the files that must go inside it. "
                "Move the folder nearer the top of the disk, say to C:\\workbook."
            )
        sys.exit("Cannot write in " + str(VENV) + ": " + str(error.strerror) + ".")


def pip_install(*arguments: str) -> int:
    """Install with pip, keeping its log, and return its exit status."""
    return subprocess.call([*PIP, "install", "--log", str(LOG), *arguments], cwd=ROOT)


def pip_settings() -> "dict[str, str]":
    """The settings that pip would install with, from its files and then from the environment."""
    listing = subprocess.check_output([*PIP, "config", "list"], text=True).splitlines()
    pairs = [line.partition("=")[::2] for line in listing]
    return {
        name[len(section) :]: ast.literal_eval(value)
        for section in ("global.", "install.", ":env:.")
        for name, value in pairs
        if name.startswith(section)
    }


def uv_environment(settings: "dict[str, str]") -> "dict[str, str]":
    """The variables that make uv fetch from where pip would, and from nowhere else."""
    variables = dict(os.environ, UV_INDEX_STRATEGY="unsafe-best-match", UV_SYSTEM_CERTS="1")
    for name in settings.keys() & UV_VARIABLES.keys():
        variables[UV_VARIABLES[name]] = settings[name].strip().replace("\n", " ")
    if "find-links" in settings:
        variables["UV_FIND_LINKS"] = ",".join(settings["find-links"].split())
    if settings.get("no-index", "no").lower() in ("1", "y", "yes", "on", "true"):
        variables["UV_OFFLINE"] = "1"
    return variables


def cause_of_failure() -> str:
    """Why pip gave up, from its log."""
    log = LOG.read_text("utf-8", "replace") if LOG.exists() else ""
    found = (cause for signs, cause in CAUSES if re.search(signs, log))
    return next(found, "pip's message is above, and its log is " + str(LOG) + ".")


def spell_link_in_ascii() -> None:
    """Make the link to this folder relative, as Python 3.11 on Windows misreads José in it."""
    for link in VENV.glob("[Ll]ib/**/site-packages/*chance_workbook.pth"):
        link.unlink()  # uv shares the file with its cache, and so with other environments.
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
