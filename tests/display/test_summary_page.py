"""The summary's offline page, in a real browser."""

import re
from base64 import b64decode
from dataclasses import replace

import pypdfium2
import pytest
from selenium.webdriver import Keys
from selenium.webdriver.support.ui import Select

from browsers import Page
from spacy_argmine.keypoints import id_for
from summary_data import HOSTILE, LONG, RARE, REASONS, city

BRIDGE, BUSES, RENT = map(id_for, ["Close the bridge", "Run more buses", "Cap the rent"])
COUNTS = "#points .figure b"


class SummaryPage(Page):
    def open(self, address="", width=1280):
        self.resize(width, 700)
        self.browser.get("about:blank")
        self.browser.get(f"{self.path.as_uri()}#{address}")

    def texts(self, selector):
        return [t for t in self.each(selector, "e.checkVisibility() && e.textContent") if t]

    def shows(self, selector, wanted):
        """The page follows its address a moment after a click."""
        self.until(lambda: self.texts(selector) == wanted)

    def printed(self):
        a4 = {"paperWidth": 8.27, "paperHeight": 11.69}
        pdf = b64decode(self.browser.execute_cdp_cmd("Page.printToPDF", a4)["data"])
        pages = pypdfium2.PdfDocument(pdf)
        return " ".join(" ".join(p.get_textpage().get_text_bounded() for p in pages).split())


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    path = tmp_path_factory.mktemp("summary") / "summary.html"
    city().save(path)
    return path


@pytest.fixture
def page(browser, path):
    page = SummaryPage(browser)
    page.path = path
    browser.get_log("browser")
    yield page
    page.emulate("clearDeviceMetricsOverride")
    assert browser.get_log("browser") == []


def test_only_a_checked_count_looks_exact_and_each_leads_to_its_comments(page):
    page.open()
    assert page.texts(COUNTS) == ["~386", "184", "~100", "~90", "~31", "~31", "~20"]
    assert page.texts("#points .good") == ["✓ 160 to 215, checked on 25"]
    assert page.texts("#points .more") == ["4 more points"]
    page.find(f"#points [data-id='{BRIDGE}']").click()
    page.shows("#detail .count", ["184 comments (160 to 215), 19% of 990 answers"])
    page.find(".opposition .note a").click()
    page.shows("#detail .comments mark", ["Keep the bridge open"] * 10)
    page.find("#detail .row.objections").click()
    page.shows("#detail .comments mark", ["shops will suffer"] * 10)
    page.find(f"#points [data-id='{BUSES}']").click()
    page.shows("#detail .count", ["About 90 comments, about 9% of 990 answers"])
    assert page.texts(".why .note") == ["No reason recurs. "]


def test_a_group_keeps_every_point_and_stands_against_the_rest(page):
    page.open(f"point={BUSES}")
    assert "district 5 (150 answers)" in page.texts("#detail .brief .row")[4]
    Select(page.find("[name='by.district']")).select_by_value("5")
    page.shows(COUNTS, ["~93", "~63", "~20", "~10", *["~0"] * 4, "~3", "~3", "~0"])
    assert "the rest: ~3%" in page.texts("#points [aria-current]")[0]
    page.open("view=groups&by.district=5", width=390)
    assert page.texts("thead th") == ["Key point", "district 5150 answers", "The rest840 answers"]
    assert page.texts("tbody tr:nth-child(2) small") == ["63", "27"]
    assert page.texts("tbody tr:nth-child(2) [aria-hidden]") == ["▲ "]
    assert max(page.each("td", "e.getBoundingClientRect().right")) <= 390


def test_the_heading_of_the_table_stays_in_sight(page):
    page.open("view=groups")
    page.resize(700, 300)
    page.browser.execute_script(
        "scrollTo(0, 1e5); document.querySelector('.scroll').scrollTo(1e5, 1e5)"
    )
    assert page.each(".scroll", "e.scrollTop > 100 && e.scrollLeft > 100") == [True]
    assert all(0 <= top < 100 for top in page.each("thead th", "e.getBoundingClientRect().top"))
    assert page.each("th:first-child", "e.getBoundingClientRect().left >= 0") == [True] * 12


def test_ten_groups_are_printed_whole_with_all_that_was_folded(page):
    page.open()
    text = page.printed()
    table = text[text.index("By district") : text.index("mark a share")]
    assert re.findall(r"district (\d+) \d+ answers", table)[:10] == [str(n) for n in range(1, 11)]
    assert len(re.findall(r"~[\d.]+%", table)) == 10 * 11
    assert all(name in table for name in RARE)
    assert all(reason.capitalize() in text for reason in REASONS)
    assert "184 comments (160 to 215)" in text
    assert page.texts("#points .more") == ["4 more points"]
    page.open(f"point={RENT}")
    text = page.printed()
    assert (text.count("Cap the rent."), text.count("Notwithstanding")) == (31, 18)


def test_an_address_opens_the_same_after_a_recount(page, tmp_path):
    page.open(f"point={BRIDGE}")
    page.find(".why li:nth-child(2) a").click()
    page.shows("#detail .comments mark", [REASONS[1]] * 10)
    address, summary = page.browser.current_url.partition("#")[2], city()
    points = [replace(p, reasons=p.reasons[::-1], check=None) for p in summary.key_points[::-1]]
    page.path = tmp_path / "later.html"
    replace(summary, key_points=points, themes=summary.themes[::-1]).save(page.path)
    page.open(address)
    assert page.texts("#point-title") == ["Close the bridge"]
    assert page.texts("#detail .comments mark") == [REASONS[1]] * 10
    page.open("point=2")
    assert "not in this summary" in page.texts(".notice")[0]


def test_side_and_campaigns_filter_what_they_say_they_do(page):
    page.open("view=comments&side=against")
    assert page.texts(".pile > .note b") == ["100 of 1,000 comments. "]
    page.open("view=campaigns&side=against")
    assert page.texts(".empty") == ["No campaigns here."]
    page.open("view=unmatched&side=against")
    assert page.texts("#status") == page.texts("[name=side]") == []
    page.open()
    page.find("[name=once]").click()
    page.shows(COUNTS, ["~403", "~201", "~100", "~90", "~31", "~31", "~1"])


def test_search_finds_words_and_phrases_and_shows_its_total(page):
    page.open()
    for query, total in [("rent", 31), ("doesn't", 60), ('"the rent run"', 0), ('"is old"', 40)]:
        page.find("#search").clear()
        page.find("#search").send_keys(query)
        assert page.texts("#status span a") == [f"{total} of 1,000 comments"]
    page.browser.refresh()
    assert page.texts(COUNTS) == ["~386", "184"]
    page.find("#status span a").click()
    page.shows(".pile > .note b", ["40 of 1,000 comments. "])


def test_excerpts_end_between_words_and_a_quote_is_the_passage(page):
    page.open(f"point={RENT}")
    excerpt = page.texts("#detail .said")[0]
    assert excerpt[0] == excerpt[-1] == "…"
    assert set(re.findall(r"\w+", excerpt)) == {*re.findall(r"\w+", LONG), "Cap", "the", "rent"}
    page.browser.execute_script("navigator.clipboard.writeText = (text) => (window.copied = text)")
    page.find("#detail .comments a").click()
    page.wait_for("#copy")
    page.find("#copy").click()
    assert page.browser.execute_script("return copied") == "“Cap the rent” (#2)"


def test_markup_stays_text_marks_survive_emoji_and_other_columns_stay_out(page):
    page.open("comment=1")
    assert page.texts("#comment .said") == [HOSTILE]
    assert page.texts("#comment .said mark") == ["Close the bridge"]
    assert page.browser.title == page.find("h1").text == "Close the bridge <b>"
    assert page.each("img") == []
    assert "07700" not in page.path.read_text("utf-8")


def test_the_keyboard_reaches_a_comment_and_comes_back(page):
    page.open()
    page.press(*[Keys.ARROW_DOWN] * 3, Keys.ARROW_RIGHT, Keys.ARROW_DOWN, Keys.ENTER)
    page.shows("#comment-title", ["Comment #204"])
    page.press(Keys.ESCAPE, Keys.ARROW_LEFT)
    page.shows("#points :focus .wording", ["Keep the bridge open"])


def test_every_view_fits_a_phone(page):
    page.open(width=390)
    views = ["groups", "campaigns&campaign=400", "comments", "filler", "report", "nonsense"]
    for address in [f"point={BRIDGE}", "comment=1", *(f"view={view}" for view in views)]:
        width = page.browser.execute_script(
            "go(arguments[0]); return document.documentElement.scrollWidth", f"#{address}"
        )
        assert width <= 390, address
    page.find(f"#points [data-id='{BUSES}']").click()
    page.shows("#point-title:focus", ["Run more buses"])
    page.find(".back").click()
    page.shows("#points :focus .wording", ["Run more buses"])


def test_the_edited_list_outlives_a_reload_and_is_saved(page, tmp_path):
    allowed = {"behavior": "allow", "downloadPath": str(tmp_path)}
    page.browser.execute_cdp_cmd("Browser.setDownloadBehavior", allowed)
    page.open()
    page.find("#edit").click()
    page.press((Keys.TAB), (Keys.CONTROL, Keys.END), "Repaint the bandstand")
    page.open()
    page.find("#edit").click()
    page.find("#download").click()
    saved = tmp_path / "key-points.txt"
    # The browser reserves the name with an empty file, and then moves the download onto it.
    page.until(lambda: saved.exists() and saved.read_bytes())
    city().save(tmp_path / "first.txt")
    assert (
        saved.read_text("utf-8")
        == (tmp_path / "first.txt").read_text("utf-8") + "Repaint the bandstand"
    )
