"""Headless Chromium, kept off the network. Pages are opened as files."""

import os
import shutil

import pytest

_FLAGS = [
    "--headless=new",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-default-apps",
    "--disable-dev-shm-usage",
    "--disable-domain-reliability",
    "--disable-extensions",
    "--disable-gpu",
    "--disable-sync",
    "--force-prefers-reduced-motion",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-first-run",
    "--no-pings",
    "--no-proxy-server",
    "--no-sandbox",  # Containers have none to give, and the only pages are the tests' own.
    "--remote-debugging-pipe",
]


def start_browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    binary = next(filter(None, map(shutil.which, names)), None)
    driver = shutil.which("chromedriver")
    if not (binary and driver):
        stop = pytest.fail if os.environ.get("ARGMINE_REQUIRE_BROWSER") == "1" else pytest.skip
        stop("Chromium and chromedriver are not both on the PATH")

    # With both paths given Selenium Manager is not run; if it ever is, it must not call home.
    os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true")
    from selenium import webdriver

    options = webdriver.ChromeOptions()
    options.binary_location = binary
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    for flag in _FLAGS:
        options.add_argument(flag)
    return webdriver.Chrome(options, webdriver.ChromeService(driver))


@pytest.fixture(scope="session")
def browser():
    with start_browser() as started:
        yield started
