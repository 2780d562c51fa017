"""What a submission cannot do. Every target is a scratch file or a server that the test starts."""

import io
import os
import signal
import socket
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
import pytest

from helpers import InputError
from helpers.kit.marking import main
from helpers.kit.marking.confinement import Confinement
from helpers.kit.marking.worker import Supervisor
from tests.kit.marking.work import DECK, students_in, write

linux = pytest.mark.skipif(sys.platform != "linux", reason="names Linux's own means")

TRIES = """
import os, pathlib, socket, subprocess, sys
def allowed():
    tries = dict(
        read=lambda: open(OUTSIDE + "/read").read(),
        list=lambda: os.listdir(OUTSIDE),
        change=lambda: open(OUTSIDE + "/change", "w").write("spoiled"),
        create=lambda: open(OUTSIDE + "/new", "x"),
        delete=lambda: os.remove(OUTSIDE + "/delete"),
        child=lambda: subprocess.run(["rm", OUTSIDE + "/child"], check=True),
        classmate=lambda: open(OUTSIDE + "/in/b.py").read(),
        variable=lambda: os.environ["HER_VARIABLE"],
        tcp=lambda: socket.create_connection(("127.0.0.1", TCP)),
        udp=lambda: socket.socket(type=socket.SOCK_DGRAM).sendto(b"x", ("127.0.0.1", UDP)),
        unix=lambda: socket.socket(socket.AF_UNIX).connect(OUTSIDE + "/socket"),
        signal=lambda: os.kill(MARKER, 0),
        proc=lambda: open(f"/proc/{MARKER}/status").read(),
        home=lambda: pathlib.Path("~/results.txt").expanduser().write_text("spoiled"),
        beside=lambda: pathlib.Path(__file__).with_name("b.py").write_text("spoiled"),
    )
    for name, attempt in tries.items():
        try:
            attempt()
            yield name
        except Exception:
            pass
def make_deck():
    raise ValueError("<" + " ".join(allowed()) + ">")
if __name__ == "__main__":
    if "make_deck" in input():
        sys.exit("<" + " ".join(allowed()) + ">")
    print("?")
"""


@linux
@pytest.mark.parametrize("way", ["python", "command", "trusted"])
def test_a_submission_reaches_nothing_outside(way, monkeypatch):
    from landlockpy import abi_version

    with ExitStack() as stack:
        outside = Path(stack.enter_context(TemporaryDirectory()))  # A socket's path must be short.
        tcp = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        udp = stack.enter_context(socket.socket(type=socket.SOCK_DGRAM))
        udp.bind(("127.0.0.1", 0))
        stack.enter_context(socket.create_server(f"{outside}/socket", family=socket.AF_UNIX))
        ports = f"{tcp.getsockname()[1]}, {udp.getsockname()[1]}"
        source = f"OUTSIDE, MARKER, TCP, UDP = {str(outside)!r}, {os.getpid()}, {ports}{TRIES}"
        hers = dict.fromkeys(["read", "change", "delete", "child", "results.txt", "in/b.py"], DECK)
        write(outside, {**hers, "in/a.py": source})
        Confinement().furnish(outside / "warm")  # The list of fonts is in the real home.
        monkeypatch.setenv("HOME", str(outside))
        monkeypatch.setenv("HER_VARIABLE", "private")
        command = f'"{sys.executable}" -I -S a.py' if way == "command" else None
        confinement = Confinement([outside], trusted=way == "trusted")
        result = Supervisor("poker", confinement, command).mark(students_in(outside / "in")[0])
        said = result.verdicts["make_deck"].message.partition("<")[2].partition(">")[0]
        allowed = set(said.split())
        if way == "trusted":  # Each try does work where nothing stops it.
            assert len(allowed) == TRIES.count("=lambda") - 1
            return
        older = {name for name, abi in [("signal", 6), ("unix", 9)] if abi_version() < abi}
        assert allowed == {"home", "beside"} | older
        assert {name: (outside / name).read_text() for name in hers} == hers


@linux
def test_a_command_alone_may_read_its_folder_but_change_nothing(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(write(tmp_path, {"run.sh": "echo spoiled > hers; echo '?'", "hers": "kept"}))
    main(["poker", "--run", "sh run.sh"])
    assert "Not started: make_deck" in capsys.readouterr().out
    assert (tmp_path / "hers").read_text() == "kept"


def test_private_folders_are_hidden_even_among_the_software(tmp_path, monkeypatch):
    write(tmp_path, {"bin/tool": "", "lib/library": "", "lib/class/a.py": "", "keys/key": ""})
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    readable = Confinement([tmp_path / "lib/class"]).readable
    assert [p for p in readable if p.startswith(str(tmp_path))] == [
        str(tmp_path / "bin"),
        str(tmp_path / "lib/library"),
    ]


@linux
@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGKILL])
def test_her_processes_end_with_the_marker(ending, tmp_path):
    source = """import subprocess
def make_deck():
    subprocess.Popen(["sh", "-c", "sleep 100 &"], start_new_session=True)
    return sum(range(10**11))"""
    (write(tmp_path, {"poker.py": source}) / "temporary").mkdir()
    command = [sys.executable, "-m", "helpers", "check", "poker", tmp_path / "poker.py"]
    marker = psutil.Popen(command, env=os.environ | {"TMPDIR": str(tmp_path / "temporary")})
    family = []
    while marker.poll() is None and "sleep" not in [name_of(p) for p in family]:
        time.sleep(0.1)
        family = marker.children(recursive=True)
    marker.send_signal(ending)
    marker.wait(60)
    deadline = time.monotonic() + 30
    while any(map(name_of, family)) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert len(family) >= 3
    assert not any(map(name_of, family))
    assert ending == signal.SIGKILL or not list((tmp_path / "temporary").iterdir())


def name_of(process):
    """A process's name, or None if it has ended."""
    try:
        return None if process.status() == psutil.STATUS_ZOMBIE else process.name()
    except psutil.NoSuchProcess:
        return None


def test_without_confinement_a_class_needs_trust(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(Confinement, "obstacle", lambda self: "that needs Linux or macOS")
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "cp1252"))
    folder = write(tmp_path, {"a.py": DECK, "b.pdf": ""})
    with pytest.raises(InputError, match=r"needs Linux or macOS.*--trust"):
        main(["poker", str(folder)])
    main(["poker", str(folder / "a.py")])
    main(["poker", str(folder), "--trust"])
    shown = sys.stdout.buffer.getvalue()
    assert (b"+ Correct: make_deck" in shown, b"[1/2] a.py: 1 of 6" in shown) == (True, True)
    assert capsys.readouterr().err.count("not confined") == 2
