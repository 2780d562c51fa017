"""Driving a real JupyterLab in Chromium, as a teacher at a 1280 by 720 projector would."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import nbformat
import psutil
from playwright.sync_api import expect, sync_playwright

PATIENCE = 240_000  # milliseconds; generous, because nothing here measures speed
expect.set_options(timeout=60_000)


def find_chromium():
    names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


class PanelOnPage:
    """One panel, worked with the mouse and keyboard. Controls are found by their labels."""

    def __init__(self, page, name):
        self.page = page
        self.root = page.locator(f".cw-panel-{name}").first
        self.image = self.root.locator("img.widget-image")
        self.status = self.root.locator(".cw-status")
        self.report = self.root.locator("> .widget-html").last
        expect(self.image).to_have_count(1)
        self.root.evaluate("panel => panel.scrollIntoView({block: 'start'})")

    def place(self):
        """Where the picture is within the panel, and its size, however the page is scrolled."""
        return self.image.evaluate("i => [i.offsetLeft, i.offsetTop, i.width, i.height]")

    def field(self, label):
        return self.root.locator(f'.cw-field:has(> .widget-label:text-is("{label}"))')

    def button(self, text):
        return self.root.locator(f'button:text-is("{text}")')

    def click(self, text):
        self.button(text).click()

    def choose(self, label, option):
        self.field(label).locator("select").select_option(value=option)

    def type(self, label, text):
        box = self.field(label).locator("input, textarea")
        box.fill(text)
        box.press("Enter" if box.evaluate("box => box.tagName") == "INPUT" else "Tab")

    def drag(self, label, fraction):
        """Drag a slider's handle to a fraction of its track, and let go."""
        self.field(label).locator(".noUi-handle").hover()
        track = self.field(label).locator(".noUi-base").bounding_box()
        self.page.mouse.down()
        self.page.mouse.move(track["x"] + fraction * track["width"], track["y"], steps=4)
        self.page.mouse.up()

    @contextmanager
    def redraws(self):
        """Wait, after the block, until the picture has changed."""
        before = self.image.get_attribute("src")
        yield
        expect(self.image).not_to_have_attribute("src", before)

    def wait_until_idle(self):
        expect(self.button("Stop")).to_be_hidden(timeout=PATIENCE)

    def upload(self, file):
        with self.page.expect_file_chooser() as dialogue:
            self.root.locator("button.widget-upload").click()
        dialogue.value.set_files(file)

    def download(self, text):
        """Press a download button, and return the file's name and content."""
        with self.page.expect_download(timeout=PATIENCE) as pending:
            self.click(text)
        return pending.value.suggested_filename, Path(pending.value.path()).read_bytes()


class Lab:
    """A browser page on a JupyterLab server. Requests to anywhere else are blocked and noted."""

    def __init__(self, page, address, token, folder):
        self.page, self.address, self.token, self.folder = page, address, token, folder
        self._blocked = []
        page.set_default_timeout(60_000)
        page.route(lambda url: urlsplit(url).hostname not in (None, "127.0.0.1"), self._block)

    @property
    def outside_requests(self):
        """What the page, the server and the kernels have asked of the network."""
        return self._blocked + (self.folder.parent / "site" / "outside.log").read_text().split()

    def _block(self, route):
        self._blocked.append(route.request.url)
        route.abort()

    def open(self, notebook):
        self.page.goto(f"{self.address}/lab/tree/{notebook}?reset&token={self.token}")
        self.page.locator(".jp-Notebook .jp-Cell").first.wait_for()
        self.wait_for_kernel()

    def wait_for_kernel(self):
        kernel = "window.jupyterapp.shell.currentWidget?.sessionContext?.session?.kernel"
        self.page.wait_for_function(f"{kernel}?.status === 'idle'", timeout=PATIENCE)

    def command(self, name, **arguments):
        """Run one of JupyterLab's menu commands, and wait for it to finish."""
        script = "async ([name, args]) => { await window.jupyterapp.commands.execute(name, args) }"
        self.page.evaluate(script, [name, arguments])

    def run_all(self):
        self.command("notebook:run-all-cells")
        self.wait_for_kernel()
        errors = self.page.locator('[data-mime-type="application/vnd.jupyter.stderr"]')
        assert errors.all_inner_texts() == []

    def run_new_notebook(self, *cells):
        """Make mine.ipynb with these code cells, open it and run it."""
        notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, cells)])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, self.folder / "mine.ipynb")
        self.open("mine.ipynb")
        self.run_all()

    def panel(self, name):
        return PanelOnPage(self.page, name)


@contextmanager
def jupyterlab(scratch, *, dark=False):
    """Run the workbook command on a scratch folder."""
    scratch = Path(scratch)
    folder = scratch / "notebooks"
    folder.mkdir(parents=True, exist_ok=True)
    _write_settings(scratch / "settings", dark)
    (scratch / "config").mkdir(exist_ok=True)
    config = {"ServerApp": {"ip": "127.0.0.1"}, "LabApp": {"expose_app_in_browser": True}}
    (scratch / "config" / "jupyter_server_config.json").write_text(json.dumps(config))
    (scratch / "site").mkdir(exist_ok=True)
    (scratch / "site" / "outside.log").touch()
    shutil.copy(Path(__file__).with_name("watchdog.py"), scratch / "site" / "sitecustomize.py")
    token = secrets.token_hex()
    runtime = scratch / f"runtime-{token[:8]}"
    environment = os.environ | {
        "PYTHONPATH": os.pathsep.join([str(scratch / "site"), str(Path(__file__).parents[2])]),
        "JUPYTER_TOKEN": token,
        "JUPYTER_RUNTIME_DIR": str(runtime),
        "JUPYTER_CONFIG_DIR": str(scratch / "config"),
        "JUPYTER_DATA_DIR": str(scratch / "data"),
        "JUPYTERLAB_SETTINGS_DIR": str(scratch / "settings"),
        "JUPYTERLAB_WORKSPACES_DIR": str(scratch / "workspaces"),
    }
    command = [sys.executable, "-m", "helpers.launcher", folder, "--no-browser", "--port=0"]
    with (scratch / "server.log").open("w") as log:
        server = subprocess.Popen(command, env=environment, stdout=log, stderr=log)
    try:
        address = _wait_for_server(server, runtime, scratch / "server.log")
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=find_chromium())
            page = browser.new_page(viewport={"width": 1280, "height": 720})
            yield Lab(page, address, token, folder)
    finally:
        _end(server)


def _write_settings(folder, dark):
    settings = {
        # Every cell stays in the page, so that a test can find a panel without scrolling to it.
        "notebook-extension/tracker": {"windowingMode": "none"},
        "apputils-extension/themes": {"theme": f"JupyterLab {'Dark' if dark else 'Light'}"},
    }
    for name, values in settings.items():
        file = folder / "@jupyterlab" / f"{name}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(values))


def _wait_for_server(server, runtime, log):
    deadline = time.monotonic() + PATIENCE / 1000
    while server.poll() is None and time.monotonic() < deadline:
        for file in runtime.glob("jpserver-*.json"):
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
