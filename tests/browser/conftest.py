import os

import pytest

from tests.browser.lab import find_chromium, jupyterlab


@pytest.fixture
def lab(tmp_path):
    """JupyterLab on a copy of the notebooks. The test fails if anything reaches for the network."""
    if find_chromium() is None:
        reason = "Chromium is not on the PATH; install it, or name it in the CHROMIUM variable"
        (pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip)(reason)
    with jupyterlab(tmp_path) as lab:
        yield lab
    assert lab.outside_requests == []
