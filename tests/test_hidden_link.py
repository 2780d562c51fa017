"""run.py, for real, in an environment where Python never reads the editable install's .pth file."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from contextlib import closing
from pathlib import Path

import psutil
import pytest
import requests
import websocket
from jupyter_client.session import Session

from tests.browser.lab import wait_for_server
from tests.sockets import TRANSPORT, runtime_folder

ROOT = Path(__file__).resolve().parents[1]


@pytest.fixture
def clone(tmp_path):
    """A copy of the project whose .venv has all the dependencies, and no link to the project."""
    clone = tmp_path.resolve() / "José"
    for folder in ("helpers", "data", "notebooks"):
        shutil.copytree(ROOT / folder, clone / folder)
    shutil.copy(ROOT / "run.py", clone)
    venv.create(clone / ".venv", symlinks=os.name != "nt")
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": clone / ".venv"}))
    # Python reads no further .pth files in a folder that it reaches this way.
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    return clone


@pytest.fixture
def server(clone, tmp_path):
    """The address and the log of a JupyterLab that run.py started."""
    runtime = runtime_folder()
    config = {"KernelManager": {"transport": TRANSPORT}}
    (runtime / "jupyter_server_config.json").write_text(json.dumps(config))
    variables = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"} | {
        "JUPYTER_TOKEN": "test",
        "JUPYTER_RUNTIME_DIR": str(runtime),
        "JUPYTER_DATA_DIR": str(tmp_path / "data"),
        "JUPYTER_CONFIG_DIR": str(runtime),
        "JUPYTER_CONFIG_PATH": str(Path(sys.prefix, "etc", "jupyter")),
        "JUPYTERLAB_DIR": str(Path(sys.prefix, "share", "jupyter", "lab")),
    }
    python = shutil.which(
        "python", path=sysconfig.get_path("scripts", "venv", {"base": clone / ".venv"})
    )
    alone = subprocess.run(
        [python, "-P", "-c", "import helpers"], env=variables, capture_output=True
    )
    assert b"No module named 'helpers'" in alone.stderr

    script = "import run; run.install = len; run.main(['--no-browser', '--port=0'])"
    log = tmp_path / "server.log"
    with log.open("w") as file:
        process = psutil.Popen(
            [sys.executable, "-c", script], cwd=clone, env=variables, stdout=file, stderr=file
        )
    try:
        yield wait_for_server(process, runtime, log).removeprefix("http://"), log
    finally:
        if process.poll() is None:
            for member in [*process.children(recursive=True), process]:
                member.kill()
        process.wait()


def evaluate(address, expression):
    """What a new kernel makes of an expression."""
    with requests.Session() as client:
        client.trust_env = False  # A proxy cannot reach this computer's loopback.
        kernel = client.post(f"http://{address}/api/kernels?token=test", timeout=240).json()["id"]
    content = {"code": "", "silent": False, "user_expressions": {"value": expression}}
    request = Session().msg("execute_request", content) | {"channel": "shell"}
    url = f"ws://{address}/api/kernels/{kernel}/channels?token=test"
    with closing(websocket.create_connection(url, 240, http_no_proxy=["127.0.0.1"])) as channel:
        channel.send(json.dumps(request, default=str))
        reply = next(m for m in map(json.loads, channel) if m["msg_type"] == "execute_reply")
    return reply["content"]["user_expressions"]["value"]


def test_the_server_extension_and_the_kernels_find_the_helpers(server):
    address, log = server
    assert b"helpers.kit.server_extension | extension was successfully loaded" in log.read_bytes()
    answer = evaluate(address, "__import__('helpers').__file__")
    assert answer["status"] == "ok", answer
    assert "José" in answer["data"]["text/plain"]
