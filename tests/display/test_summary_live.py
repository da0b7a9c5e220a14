"""The summary's live page, driven by keyboard in Chromium and in Firefox."""

import json
import time
from contextlib import ExitStack
from io import BytesIO
from threading import Event
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, Request, build_opener

import docx
import openpyxl
import pytest
from selenium.webdriver import Keys

from browsers import Page, serving
from keypoint_fixtures import use_word_models
from spacy_argmine.keypoints import Summary
from spacy_argmine.server import LockedFile
from summary_review import BRIDGE, POOL, is_for_closing, reviewing, saved_summary

IDLE = "body[aria-busy=false]"


class Live(Page):
    def serve(self, address=""):
        """Start the server, or start it again."""
        # Firefox's driver does not wait for a page whose address ends as the last one did.
        self.browser.get("about:blank")
        self.running.close()
        server, app = self.running.enter_context(reviewing(self.path))
        self.running.enter_context(serving(server, app))
        self.load(f"{server.url}#{address}")
        self.browser.execute_script(
            """const { dataset } = document.body;
            dataset.errors = "";
            onerror = onunhandledrejection = (e) => (dataset.errors += String(e.reason ?? e))"""
        )

    def errors(self):
        return self.each("body", "e.dataset.errors")[0]

    def glance(self):
        """Wait as long as it takes to look at what has come."""
        self.wait_for(IDLE)
        time.sleep(0.5)

    def does(self, news, *keys):
        self.wait_for(IDLE)
        self.press(*keys)
        self.until(lambda: self.each("#news")[0].startswith(news))

    def counts(self):
        return dict(zip(self.each("#points .wording"), self.each("#points .figure b"), strict=True))

    def asked(self):
        self.wait_for("#asked")
        self.glance()
        return self.each("#asked .said")[0]

    def point(self, id_):
        return next(point for point in Summary.load(self.path).key_points if point.id == id_)

    def fetch(self, path, body=None):
        address = urlsplit(self.browser.current_url)._replace(path=path).geturl()
        data, headers = body and json.dumps(body).encode(), {"Content-Type": "application/json"}
        with build_opener(ProxyHandler({})).open(Request(address, data, headers)) as reply:
            return reply.read()

    def download(self, suffix):
        return self.fetch(*self.each(f"#files [data-suffix={suffix}]", "e.pathname"))


@pytest.fixture(params=["browser", "firefox"])
def page(request, tmp_path, monkeypatch):
    use_word_models(monkeypatch)
    page = Live(request.getfixturevalue(request.param))
    size = page.browser.get_window_size()
    page.browser.set_window_size(1366, 768)
    with ExitStack() as page.running:
        page.path = saved_summary(tmp_path)
        yield page
        errors = page.errors()
        page.browser.get("about:blank")
    page.browser.set_window_size(**size)
    assert errors == ""


def test_points_are_edited_and_checked_and_every_output_has_the_count(page):
    page.serve()
    page.does("Renamed", Keys.ARROW_DOWN, "r", "No cars <b>", Keys.ENTER)
    page.does("Merged", Keys.ARROW_DOWN, "m", "hedg", Keys.ENTER)
    assert page.counts() == {"No cars <b>": "~7", "Plant hedges": "~5", "Heat the pool": "~3"}
    page.press("s")
    page.until(lambda: page.each("#question textarea", "e.value") == ["Plant hedges\nPlant trees"])
    page.does("Split", (Keys.CONTROL, Keys.ENTER))
    page.does("Added", "a", "Repaint the bandstand", Keys.ENTER)
    page.does("Put “Repaint the bandstand” under “Leisure”", "t", "Leisure", Keys.ENTER)
    page.does("Dropped", "d", Keys.ENTER)
    page.does("Undone: Dropped “Repaint the bandstand”", "u")
    assert page.counts()["Leisure"] == "~1"

    page.press("/", Keys.ARROW_DOWN, "c")
    for _ in range(10):
        page.press("y" if is_for_closing(page.asked()) else "n")
    page.asked()
    page.press(Keys.ESCAPE)
    page.wait_for("#detail")
    assert page.errors() == ""

    page.serve(f"point={BRIDGE}")
    check = page.point(BRIDGE).check
    assert check.low <= 10 <= check.high
    interval = f"({check.low} to {check.high})"
    assert page.each("#detail .count")[0].startswith(f"{check.estimate} comments {interval}")
    assert page.each("#detail > .note .good") == ["✓ Checked on 10 comments."]
    sheet = openpyxl.load_workbook(BytesIO(page.download("xlsx")))["Key points"]
    names, *rows = sheet.values
    row = next(dict(zip(names, row, strict=True)) for row in rows if "No cars <b>" in row)
    wanted = [check.estimate, "checked on 10", check.low, check.high]
    assert [row[name] for name in ("Documents", "Checked", "95% from", "95% to")] == wanted
    tables = docx.Document(BytesIO(page.download("docx"))).tables
    lines = [[cell.text for cell in row.cells] for table in tables for row in table.rows]
    cells = next(cells for cells in lines if cells[0].endswith("No cars <b>"))
    assert cells[-2:] == [f"{check.estimate} {interval}", "checked on 10"]
    assert f'"estimate":{check.estimate}' in page.download("html").decode()


def test_matches_are_corrected_and_a_double_tap_takes_only_one(page):
    page.serve(f"point={BRIDGE}")
    page.press(Keys.ARROW_DOWN, Keys.ARROW_RIGHT)
    page.actions().send_keys("x").pause(0.15).send_keys("x").perform()
    page.glance()
    assert page.counts()["Close the bridge"] == "~6"
    page.does("Moved", "p", "pool", Keys.ENTER)
    assert (page.counts()["Close the bridge"], page.counts()["Heat the pool"]) == ("~5", "~4")
    page.find("#tabs [href='#view=unmatched']").click()
    page.wait_for(".pile")
    page.does("Gave", Keys.ARROW_DOWN, "p", "Something new", Keys.ENTER)
    page.press("a", "heat the pool", Keys.ENTER)
    page.until(lambda: "there already" in page.each(".problem")[0])
    assert page.each("#question input", "e.value") == ["heat the pool"]


def test_no_verdict_falls_on_a_comment_unseen(page, monkeypatch):
    page.serve(f"view=check&point={POOL}")
    page.asked()
    page.actions().send_keys("y").pause(0.15).send_keys("y").perform()
    page.asked()
    assert len(page.point(POOL).verdicts) == 1

    write, may_save = LockedFile.write, Event()
    monkeypatch.setattr(LockedFile, "write", lambda *given: may_save.wait(30) and write(*given))
    page.press("n")
    time.sleep(0.6)
    page.press("y")
    may_save.set()
    page.asked()
    assert [verdict.makes for verdict in page.point(POOL).verdicts] == [True, False]

    # Another tab answers first.
    values = {"id": POOL, "document": page.each("#asked", "e.dataset.document")[0], "makes": False}
    page.fetch("/change", {"revision": 2, "tab": "other", "action": "verdict", "arguments": values})
    page.press("y")
    page.until(lambda: "Another tab" in page.each("#alert")[0])
    assert [verdict.makes for verdict in page.point(POOL).verdicts] == [True, False, False]
    assert page.each(".meter small") == ["3 of 25"]
