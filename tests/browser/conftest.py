import os

import pytest

from tests.browser.lab import find_chromium, jupyterlab

collect_ignore = ["test_colab.py"]  # It needs other versions, and runs only when it is named.


@pytest.fixture(scope="package")
def shared_lab(tmp_path_factory):
    if find_chromium() is None:
        reason = "Chromium is not on the PATH; install it, or name it in the CHROMIUM variable"
        (pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip)(reason)
    with jupyterlab(tmp_path_factory.mktemp("lab")) as lab:
        yield lab


@pytest.fixture
def lab(shared_lab):
    """JupyterLab on a copy of the notebooks. The test fails if anything reaches for the network."""
    yield shared_lab
    shared_lab.close_all()
    shared_lab.page.set_viewport_size({"width": 1280, "height": 720})
    errors, shared_lab.script_errors = shared_lab.script_errors, []
    assert (errors, shared_lab.outside_requests) == ([], [])
