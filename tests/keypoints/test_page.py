"""The page, in a real browser."""

import pytest
from selenium.webdriver import Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select, WebDriverWait

from keypoint_fixtures import HOSTILE, town
from spacy_argmine import summarize


class Page:
    def __init__(self, browser, path):
        self.browser, self.path = browser, path

    def open(self, address="", width=1280):
        size = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
        self.browser.get("about:blank")
        self.browser.get(f"{self.path.as_uri()}#{address}")

    def find(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        script = """return [...document.querySelectorAll(arguments[0])]
            .filter((e) => e.checkVisibility()).map((e) => e.textContent)"""
        return self.browser.execute_script(script, selector)

    def shows(self, selector, wanted):
        """The page follows its address a moment after a click."""
        wait = WebDriverWait(self.browser, 10, 0.05)
        return wait.until(lambda _: self.texts(selector) == wanted, f"{selector} is not {wanted}")

    def press(self, *keys):
        for key in keys:
            self.browser.switch_to.active_element.send_keys(key)


@pytest.fixture
def page(browser, tmp_path):
    path = tmp_path / "summary.html"
    summarize(town(), topic="Close the bridge <b>", by="district", output=path)
    browser.get_log("browser")
    yield Page(browser, path)
    browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})
    assert browser.get_log("browser") == []


COUNTS = "#points .figure b"


def test_every_count_leads_to_its_comments(page):
    page.open()
    assert page.texts(COUNTS) == ["14", "10", "4", "2"]
    page.find("#detail .row.objections").click()
    page.shows("#detail .comments mark", ["shops will suffer"] * 3)
    page.find("#detail .comments a").click()
    page.shows("#comment .said", ["Please close the bridge, although shops will suffer."])
    page.press(Keys.ESCAPE)
    page.find(".legend .unmatched a").click()
    page.shows(".comments .said", ["Repaint the bandstand.", "=HYPERLINK(A1) swans honk loudly"])
    page.open("view=groups")
    assert page.texts("tbody tr:first-child td .higher [aria-hidden]") == ["▲ "]
    page.find("tbody td:last-child a").click()
    page.shows("#detail .comments small", ["#14 · South", "#13 · South"])


def test_filters_count_again_and_the_address_keeps_them(page):
    page.open()
    Select(page.find("[name='by.district']")).select_by_value("South")
    page.shows(COUNTS, ["10", "3", "2", "1"])
    page.find("[name=once]").click()
    page.shows(COUNTS, ["10", "2", "1", "1"])
    page.find("#search").send_keys("DETOUR")
    page.shows(COUNTS, ["10"])
    page.browser.refresh()
    assert page.texts(COUNTS) == ["10"]
    assert page.find("#search").get_attribute("value") == "DETOUR"
    page.find("#status a").click()
    page.shows(COUNTS, ["14", "10", "4", "2"])


def test_markup_stays_text_and_marks_survive_emoji(page):
    page.open("comment=14")
    assert page.texts("#comment .said") == [HOSTILE.replace("[", "").replace("]", "")]
    assert page.texts("#comment .said mark") == ["Close the bridge"]
    assert page.browser.title == page.find("h1").text == "Close the bridge <b>"
    assert page.browser.find_elements(By.TAG_NAME, "img") == []


def test_the_keyboard_reaches_a_comment_and_comes_back(page):
    page.open()
    page.press("/", "bridge", Keys.TAB, Keys.TAB, Keys.TAB, Keys.TAB, Keys.TAB)
    page.press(Keys.ARROW_DOWN, Keys.ENTER)
    page.shows("#point-title", ["Do not close the bridge"])
    page.press(Keys.ARROW_RIGHT, Keys.TAB, Keys.TAB, Keys.ENTER)
    page.shows("#quotes:focus a", ["show all"])
    page.press(Keys.TAB, Keys.TAB, Keys.ENTER)
    page.shows("#comment-title", ["Comment #15"])
    page.press(Keys.ESCAPE, Keys.ARROW_LEFT)
    page.shows("#points :focus .wording", ["Do not close the bridge"])


def test_every_view_fits_a_phone(page):
    views = ["groups", "campaigns&campaign=1", "comments", "filler", "report", "nonsense&point=99"]
    for address in ["point=1", "comment=14", *(f"view={view}" for view in views)]:
        page.open(address, width=390)
        assert page.browser.execute_script("return document.documentElement.scrollWidth") <= 390
    assert page.texts("#detail") == []
    page.find("#points li:nth-child(3) a").click()
    page.shows("#point-title:focus", ["Heat the pool"])
    page.find(".back").click()
    page.shows("#points :focus .wording", ["Heat the pool"])


def test_printing_gives_the_report(page):
    page.open("side=against")
    page.browser.execute_script("dispatchEvent(new Event('beforeprint'))")
    assert page.texts(".report article h2") == ["1. Do not close the bridge"]
    assert page.texts(".report article .reasons .wording") == ["The detour is long"]


def test_the_edited_points_are_counted_again(page, tmp_path):
    allowed = {"behavior": "allow", "downloadPath": str(tmp_path)}
    page.browser.execute_cdp_cmd("Browser.setDownloadBehavior", allowed)
    page.open()
    page.find("#edit").click()
    page.find("#lines").send_keys("Repaint the bandstand")
    page.find("#download").click()
    saved = tmp_path / "key-points.txt"
    # The browser reserves the name with an empty file, and then moves the download onto it.
    WebDriverWait(page.browser, 10, 0.05).until(lambda _: saved.exists() and saved.read_bytes())
    summary = summarize(town(), key_points=saved)
    assert [point.count for point in summary.key_points] == [14, 10, 4, 2, 1]
