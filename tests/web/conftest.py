"""One demo server and one Chromium, which can reach nothing but loopback."""

import os
import re
import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.harness.processes import serving

PATIENCE_MS = 90_000
LOOPBACK = {"127.0.0.1", "localhost"}
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]


@pytest.fixture(scope="module")
def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("There is no chromium on PATH.")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


@pytest.fixture(scope="module")
def server(chromium, tmp_path_factory):
    """Reads and writes keep their default limits, which the client has to live within."""
    with serving(tmp_path_factory.mktemp("web") / "data", sign_ins_per_minute=100) as running:
        yield running


@pytest.fixture
def demo_link(server):
    return re.search(r"\S+#access_token=\S+", server.banner)[0]


@pytest.fixture
def page(chromium, server):
    """Fails the test on a script's error, a breach of the policy, or a request that leaves."""
    faults = []

    def check_request(request):
        if urlsplit(request.url.removeprefix("blob:")).hostname not in LOOPBACK:
            faults.append(request.url)

    def check_message(message):
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            faults.append(message.text)

    with chromium.new_context(base_url=server.url, reduced_motion="reduce") as context:
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        page.on("request", check_request)
        page.on("console", check_message)
        page.on("pageerror", lambda error: faults.append(error.stack))
        yield page
    assert faults == []
