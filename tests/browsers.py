"""Headless browsers that are kept off the network, and a page to drive in them."""

import os
import shutil
from contextlib import contextmanager
from threading import Thread

import pytest
import uvicorn
from selenium import webdriver
from selenium.webdriver import ActionChains
from selenium.webdriver.support.wait import WebDriverWait

VIEW = "#reader .view:not([hidden])"

_CHROMIUM_FLAGS = [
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
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-first-run",
    "--no-pings",
    "--no-proxy-server",
    "--no-sandbox",  # Containers have none to give, and the only pages are the tests' own.
    "--remote-debugging-pipe",
]
_FIREFOX_PREFERENCES = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.region.update.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "browser.search.update": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "toolkit.telemetry.enabled": False,
    "toolkit.telemetry.unified": False,
    "ui.prefersReducedMotion": 1,
}


def _find(*names):
    """With both paths given Selenium Manager is not run; if it ever is, it must not call home."""
    os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true")
    stop = pytest.fail if os.environ.get("ARGMINE_REQUIRE_BROWSER") == "1" else pytest.skip
    return next(filter(None, map(shutil.which, names)), None) or stop(f"No {names[0]} on the PATH")


def start_chromium():
    options = webdriver.ChromeOptions()
    options.binary_location = _find("chromium", "chromium-browser", "google-chrome")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    for flag in _CHROMIUM_FLAGS:
        options.add_argument(flag)
    return webdriver.Chrome(options, webdriver.ChromeService(_find("chromedriver")))


def start_firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = _find("firefox-esr", "firefox")
    for argument in ("--headless", "--width=1400", "--height=900"):
        options.add_argument(argument)
    for name, value in _FIREFOX_PREFERENCES.items():
        options.set_preference(name, value)
    return webdriver.Firefox(options, webdriver.FirefoxService(_find("geckodriver")))


@contextmanager
def serving(live_server, app):
    """Serve an app on an open `LiveServer`, in a thread."""
    server = uvicorn.Server(uvicorn.Config(app, log_level="error", ws="none"))
    thread = Thread(target=server.run, args=([live_server.listener],))
    thread.start()
    try:
        yield
    finally:
        server.should_exit = True
        thread.join()


class Page:
    def __init__(self, browser):
        self.browser = browser

    def load(self, url):
        self.browser.get(url)
        self.wait_for("main:not([hidden])")

    def wait_for(self, selector):
        self.until(lambda: self.browser.find_elements("css selector", selector))

    def until(self, condition):
        WebDriverWait(self.browser, 30, 0.03).until(lambda _: condition())

    def wait_for_document(self, name):
        self.until(lambda: self.each("#reader h2") == [name])

    def find(self, selector):
        return self.browser.find_element("css selector", selector)

    def each(self, selector, value="e.textContent"):
        script = f"return [...document.querySelectorAll(arguments[0])].map((e) => {value})"
        return self.browser.execute_script(script, selector)

    def keys(self, selector):
        return sorted(self.each(f"{VIEW} {selector}", "e.dataset.keys"))

    def in_sight(self, selector):
        inside = """(([own, pane]) => own.top >= pane.top && own.bottom <= pane.bottom)(
            [e, e.closest(".pane")].map((x) => x.getBoundingClientRect()))"""
        return self.each(selector, inside)

    def actions(self):
        return ActionChains(self.browser, duration=0)

    def point(self, selector):
        self.actions().move_to_element(self.find(selector)).perform()

    def press(self, *keys):
        """Type the keys. In a tuple, all but the last are held down."""
        actions = self.actions()
        for key in keys:
            *held, typed = key if isinstance(key, tuple) else [key]
            for modifier in held:
                actions.key_down(modifier)
            actions.send_keys(typed)
            for modifier in held:
                actions.key_up(modifier)
        actions.perform()

    def focused(self):
        return self.browser.switch_to.active_element.get_attribute("data-keys")

    def walk(self, *keys):
        return [self.press(key) or self.focused() for key in keys]

    def emulate(self, command, **parameters):
        self.browser.execute_cdp_cmd(f"Emulation.{command}", parameters)

    def resize(self, width, height, scale=1):
        size = {"width": width, "height": height, "deviceScaleFactor": scale, "mobile": False}
        self.emulate("setDeviceMetricsOverride", **size)
