"""Driving a real JupyterLab in Chromium, as a teacher at a 1280 by 720 projector would."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from urllib.parse import urlsplit

import nbformat
import psutil
from playwright.sync_api import sync_playwright

from tests.browser.panels import PATIENCE, PanelOnPage
from tests.sockets import TRANSPORT, runtime_folder

CLOSE_ALL = """async () => {
  for (const widget of [...window.jupyterapp?.shell.widgets("main") ?? []]) {
    if (!widget.context) continue;
    await widget.sessionContext?.shutdown();
    widget.context.model.dirty = false;
    widget.dispose();
  }
}"""
EXECUTE = """async ([code, wait]) => {
  let text = "";
  const kernel = jupyterapp.shell.currentWidget.sessionContext.session.kernel;
  const request = kernel.requestExecute({code});
  request.onIOPub = ({content}) => { text += content.text ?? content.evalue ?? "" };
  if (wait) await request.done;
  return text;
}"""
COMMAND = """async ([name, args, wait]) => {
  const done = jupyterapp.commands.execute(name, args);
  if (wait) await done;
}"""
SELECT = """([index, source]) => {
  const notebook = jupyterapp.shell.currentWidget.content;
  notebook.activeCellIndex = index;
  if (source !== null) notebook.activeCell.model.sharedModel.setSource(source);
}"""
# Chromium can find no host but this machine. Routing every request through Playwright is slower.
OFFLINE = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"


def find_chromium():
    names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


class Lab:
    """A browser page on a JupyterLab server. Requests to anywhere else are blocked and noted."""

    def __init__(self, page, server):
        self.page, self.server, self.token, self.folder = page, server, server.token, server.folder
        self.script_errors = []
        self._blocked = []
        self._notebooks = count(1)
        page.set_default_timeout(60_000)
        page.on("request", self._note)
        page.on("pageerror", self._note_error)

    @property
    def address(self):
        return self.server.address

    @property
    def outside_requests(self):
        """What the page, the server and the kernels have asked of the network."""
        return self._blocked + (self.folder.parent / "site" / "outside.log").read_text().split()

    def _note(self, request):
        if urlsplit(request.url).hostname not in (None, "127.0.0.1"):
            self._blocked.append(request.url)

    def _note_error(self, error):
        if "blob:" in (error.stack or ""):  # That is where anywidget loads a panel's code from.
            self.script_errors.append(error.stack)

    def visit(self, path="lab"):
        """Load the page afresh, which takes seconds. open() does so only if it must."""
        self.page.goto(f"{self.address}/{path}?reset&token={self.token}")
        self.page.wait_for_function("window.jupyterapp")
        self.page.evaluate("jupyterapp.restored.then(() => {})")

    def open(self, notebook):
        if not self.page.evaluate("'jupyterapp' in window"):
            self.visit()
        self.close_all()
        self.command("docmanager:open", path=notebook)
        self.page.locator(".jp-Notebook .jp-Cell").first.wait_for()
        self.wait_for_kernel()

    def close_all(self):
        """Close every notebook without saving it, and end its kernel."""
        self.page.evaluate(CLOSE_ALL)

    def restart_server(self):
        """End the server and its kernels, and start another, as after a week."""
        self.page.goto("about:blank")
        self.server.stop()
        self.server.start()

    def save(self):
        self.command("docmanager:save")

    def wait_for_kernel(self):
        kernel = "window.jupyterapp.shell.currentWidget?.sessionContext?.session?.kernel"
        self.page.wait_for_function(f"{kernel}?.status === 'idle'", timeout=PATIENCE)

    def command(self, name, *, wait=True, **arguments):
        """Run one of JupyterLab's menu commands."""
        self.page.evaluate(COMMAND, [name, arguments, wait])

    def duplicate(self, notebook):
        """Copy a notebook as the file browser does, and give the copy's name."""
        script = "async name => (await jupyterapp.serviceManager.contents.copy(name, '')).name"
        return self.page.evaluate(script, notebook)

    def execute(self, code, *, wait=True):
        """Run code in the notebook's kernel, and return what it prints."""
        return self.page.evaluate(EXECUTE, [code, wait])

    def run_all(self):
        self.command("notebook:run-all-cells")
        self.wait_for_kernel()
        errors = self.page.locator('[data-mime-type="application/vnd.jupyter.stderr"]')
        assert errors.all_text_contents() == []

    def run_cell(self, index, source=None):
        """Run one cell, first replacing its source if there is a new one."""
        self.page.evaluate(SELECT, [index, source])
        self.command("notebook:run-cell")

    def new_notebook(self, *cells):
        """Make a notebook with these code cells, open it, and return its file."""
        notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, cells)])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        file = self.folder / f"mine-{next(self._notebooks)}.ipynb"
        nbformat.write(notebook, file)
        self.open(file.name)
        return file

    def run_new_notebook(self, *cells):
        """Make a notebook with these code cells, run it, and return its file."""
        file = self.new_notebook(*cells)
        self.run_all()
        return file

    def panel(self, name):
        return PanelOnPage(self.page, name)


class Server:
    """Jupyter on a scratch folder, with the settings that a user gets. It can be started again."""

    def __init__(self, scratch, command=None, *, port=0, dark=False):
        self.scratch = scratch = Path(scratch)
        self.folder, self.token = scratch / "notebooks", secrets.token_hex()
        self.command = [sys.executable, "-m", *(command or ["helpers"]), self.folder]
        self.command += ["--no-browser", f"--port={port}"]
        config = {
            "ServerApp": {"ip": "127.0.0.1"},
            "LabApp": {"expose_app_in_browser": True},
            "JupyterNotebookApp": {"expose_app_in_browser": True},
            "KernelManager": {"transport": TRANSPORT},
        }
        theme = "settings/@jupyterlab/apputils-extension/themes.jupyterlab-settings"
        files = {
            "config/jupyter_server_config.json": json.dumps(config),
            "site/sitecustomize.py": Path(__file__).with_name("watchdog.py").read_text("utf-8"),
            "site/outside.log": "",
        } | ({theme: '{"theme": "JupyterLab Dark"}'} if dark else {})
        self.folder.mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            (scratch / name).parent.mkdir(parents=True, exist_ok=True)
            (scratch / name).write_text(content, "utf-8")

    def start(self):
        scratch, runtime = self.scratch, runtime_folder()
        environment = os.environ | {
            "PYTHONPATH": os.pathsep.join([str(scratch / "site"), str(Path(__file__).parents[2])]),
            "JUPYTER_TOKEN": self.token,
            "JUPYTER_RUNTIME_DIR": str(runtime),
            "JUPYTER_CONFIG_DIR": str(scratch / "config"),
            "JUPYTER_DATA_DIR": str(scratch / "data"),
            "JUPYTERLAB_SETTINGS_DIR": str(scratch / "settings"),
            "JUPYTERLAB_WORKSPACES_DIR": str(scratch / "workspaces"),
        }
        with (scratch / "server.log").open("w") as log:
            self._process = subprocess.Popen(self.command, env=environment, stdout=log, stderr=log)
        self.address = wait_for_server(self._process, runtime, scratch / "server.log")

    def stop(self):
        _end(self._process)


@contextmanager
def running(server):
    try:
        server.start()
        yield server
    finally:
        server.stop()


@contextmanager
def chromium():
    """A page the size of a projector's screen."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=[OFFLINE])
        yield browser.new_page(viewport={"width": 1280, "height": 720})


@contextmanager
def jupyterlab(scratch, *, dark=False):
    """Run the workbook command on a scratch folder."""
    with running(Server(scratch, dark=dark)) as server, chromium() as page:
        yield Lab(page, server)


def wait_for_server(server, runtime, log):
    deadline = time.monotonic() + PATIENCE / 1000
    while server.poll() is None and time.monotonic() < deadline:
        for file in runtime.glob("[jn][pb]server-*.json"):
            if file.read_text().endswith("}") and "is running at" in log.read_text():
                return f"http://127.0.0.1:{json.loads(file.read_text())['port']}"
        time.sleep(0.1)
    raise RuntimeError(f"JupyterLab did not start under {sys.executable}:\n{log.read_text()}")


def _end(server):
    """End the server and the kernels that it started."""
    if server.poll() is None:
        family = [psutil.Process(server.pid), *psutil.Process(server.pid).children(recursive=True)]
        server.terminate()
        for process in psutil.wait_procs(family, timeout=15)[1]:
            process.kill()
    server.wait()
