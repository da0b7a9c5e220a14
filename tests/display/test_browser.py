"""The page, driven as a reader would drive it."""

from dataclasses import replace

import pytest
from selenium.webdriver import Keys
from selenium.webdriver.support.select import Select

from browsers import VIEW, Page
from display_graphs import (
    ESSAY,
    GOLD,
    JUDGMENT,
    LINKED,
    MARKUP,
    PREDICTED,
    argument,
    binary_tree,
    full_of_markup,
    numbered,
    star,
)
from spacy_argmine import render
from spacy_argmine.display import _page, to_svg, write_html
from spacy_argmine.graph import Graph


class MapPage(Page):
    def __init__(self, browser, path):
        super().__init__(browser)
        self.path = path

    def open(self, *graphs, gold=None, address=""):
        write_html(graphs, self.path, gold=gold)
        self.load(self.path.as_uri() + address)

    def address(self, wanted):
        self.until(lambda: self.browser.current_url.partition("#")[2] == wanted)

    def on_paper(self):
        self.browser.execute_script("dispatchEvent(new Event('beforeprint'))")
        self.resize(688, 950)
        self.emulate("setEmulatedMedia", media="print")


@pytest.fixture
def page(browser, tmp_path):
    opened = MapPage(browser, tmp_path / "map.html")
    opened.resize(1400, 800)
    opened.point(":root")
    yield opened
    browser.switch_to.default_content()
    opened.emulate("setEmulatedMedia", media="")
    opened.emulate("setScriptExecutionDisabled", value=False)
    # Script errors land here, and so does anything that the page tries to fetch.
    assert [entry for entry in browser.get_log("browser") if entry["level"] != "INFO"] == []


def comments(count):
    return [
        argument([(f"Open café {n}.", "claim")], id=f"c{n}", meta={"ward": f"ward{n % 100}x"})
        for n in range(1, count + 1)
    ]


def test_text_stands_beside_the_map_with_unlinked_propositions_apart(page):
    page.open(GOLD)
    text, drawing = page.find("#reader .text").rect, page.find("#reader .map").rect
    assert text["x"] + text["width"] <= drawing["x"] + 1
    assert page.each("#reader .passage") == [GOLD.text]
    assert page.keys("svg .node") == ["1", "2", "3", "4"]
    assert page.keys(".unlinked .node") == ["5"]
    assert not page.find("#threshold").is_displayed()


def test_pointing_at_either_side_lights_the_other(page):
    page.open(GOLD)
    page.point("mark[data-keys='2']")
    assert page.keys(".node.lit") == ["2"]
    page.point(".node[data-keys='5']")
    assert page.keys("mark.lit") == ["5"]
    page.point(".link[data-sources='4'] rect")
    assert page.keys("mark.lit") == ["3", "4"]
    page.point("h1")
    assert page.keys(".lit") == []


def test_a_click_scrolls_the_other_side(page):
    page.open(star(30))
    page.find("mark[data-keys='25']").click()
    in_sight = "e.getBoundingClientRect().top > 0 && e.getBoundingClientRect().bottom < innerHeight"
    page.until(lambda: page.each(".node[data-keys='25']", in_sight) == [True])


def test_support_and_attack_differ_by_more_than_colour(page):
    page.open(GOLD)
    shape = "e.getAttribute('d')"
    for part, value in [
        ("line", "getComputedStyle(e).strokeDasharray"),
        ("head", shape),
        ("sign", shape),
    ]:
        support, attack = (page.each(f".link.{k} .{part}", value)[0] for k in ("support", "attack"))
        assert support != attack


def test_the_slider_fades_what_is_unsure_but_not_the_ends_of_a_sure_link(page):
    page.open(PREDICTED)
    page.find("#threshold").send_keys(Keys.RIGHT * 82)
    assert page.keys(".node.below") == page.keys("mark.below") == ["3", "5"]
    assert page.each(".link:not(.below)", "e.dataset.sources") == ["2", "4"]
    assert page.find("#kept").text == "≥ 0.82: 3 of 5 propositions, 2 of 3 links"


def test_the_outline_follows_the_slider(page):
    def outline():
        sizes = page.each(".outline .size:not(:empty)")
        return page.find(".outline summary").text, page.keys(".outline .below"), sizes

    page.open(ESSAY)
    page.find("#threshold").send_keys(Keys.RIGHT * 71)
    assert outline() == ("Outline 1 argument", ["4"], ["+2"])
    page.find("#threshold").send_keys(Keys.END)
    assert outline() == ("Outline 0 of 1 argument", [*"12457"], [])
    page.find("#threshold").send_keys(Keys.HOME)
    assert outline() == ("Outline 1 argument", [], ["+5"])


def test_the_keyboard_walks_the_map(page):
    page.open(GOLD)
    page.press(Keys.TAB * 7)
    visited = [page.focused()]
    for key in (Keys.RIGHT, Keys.DOWN, Keys.RIGHT, Keys.LEFT, Keys.LEFT):
        page.press(key)
        visited.append(page.focused())
    assert visited == ["1", "2", "3", "4", "3", "1"]
    assert page.keys("mark.lit") == ["1"]
    page.press(Keys.ESCAPE, "?")
    assert page.keys("mark.lit") == []
    assert page.find("#keys").is_displayed()


def test_the_index_is_searched_and_opened_by_keyboard(page, monkeypatch):
    monkeypatch.setattr(_page, "_BATCH_CHARACTERS", 20_000)
    page.open(*comments(300))
    assert len(page.each("script.articles", "1")) > 3
    page.press("/", "CAFE ward77x")
    assert page.each("#listing a") == ["c77", "c177", "c277"]
    assert page.find("#found").text == "3 of 300 documents"
    page.press(Keys.DOWN, Keys.DOWN, Keys.ENTER)
    page.wait_for_document("c177")
    page.press("]")
    page.wait_for_document("c277")
    page.browser.back()
    page.wait_for_document("c177")
    page.press(Keys.ESCAPE)
    page.wait_for("#index:not([hidden])")
    page.press("/", "zebra")
    assert page.find("#nothing").text == "No document has all these words."
    page.press(Keys.BACKSPACE * 20)
    page.find("#more").click()
    assert len(page.each("#listing tr")) == 300


def test_a_late_write_of_the_address_spares_the_place_that_back_went_to(page):
    page.open(*comments(2))
    gone_back_unannounced = """remember();
        history.replaceState(null, "", "#doc=c2");
        setTimeout(() => arguments[0](location.hash), 150)"""
    assert page.browser.execute_async_script(gone_back_unannounced) == "#doc=c2"


def test_the_index_sorts_and_says_why_a_document_is_empty(page):
    page.open(Graph("", id="blank"), GOLD)
    page.find("th [value=attacks]").click()
    assert page.each("#listing td") == [
        *("ferry", "2 separate argumentsKeep the ferry.Paint the pier.", "2", "1", "5", "1", "2"),
        *("blank", "No arguments: the text is empty.", "0", "", "0", "0", "0"),
    ]


def test_a_page_without_documents_says_so(page):
    page.open()
    assert page.find("#nothing").text == "There are no documents."


def test_gold_against_predicted(page):
    page.open(PREDICTED, GOLD, gold=[GOLD, GOLD])
    assert page.each("#listing td:last-child") == ["4", "0"]
    page.find("#listing a").click()
    page.wait_for(VIEW)
    assert page.each(".tally tr + tr td") == [*"4100", *"1111"]
    assert sorted(page.each(f"{VIEW} .link text")) == ["extra", "gold: attack", "missed"]
    for view, attacked in [("Predicted", ["2"]), ("Gold", ["1", "3"])]:
        page.find(f"#views [value={view}]").click()
        assert sorted(page.each(f"{VIEW} .link.attack", "e.dataset.target")) == attacked


def test_a_deep_map_comes_in_parts_that_fit_the_pane(page):
    page.open(binary_tree(60))
    assert page.each("#reader .map", "e.scrollWidth <= e.clientWidth") == [True]
    assert len(set(page.keys(".node"))) == 60
    assert len(page.each(".link")) == 59
    assert page.each(".node[data-keys='4'] .also") == ["also in B", "also in A"]
    part = "e.closest('svg').querySelector('.heading').textContent"
    page.find(".node[data-keys='4'] .also").click()
    assert page.each(".node:focus", part) == ["Part B"]
    page.press(Keys.ENTER)
    assert page.each(".node:focus", part) == ["Part A"]


def test_also_in_lights_the_same_box_wherever_the_pointer_ends_up(page):
    page.open(binary_tree(60))
    page.find(".node[data-keys='4'] .also").click()
    page.point(".node.held ~ .node")
    assert page.keys(".node.lit") == ["4", "4"]
    assert page.each(".held", "e.closest('svg').firstChild.textContent") == ["Part B"]


def test_up_and_down_go_through_siblings_and_j_through_the_text(page):
    links = [(2, "support", 1), (3, "support", 2), (4, "attack", 1), (5, "attack", "r1")]
    page.open(numbered(7, [*links, (7, "support", 6)]))
    keys = [
        "j",
        Keys.RIGHT,
        Keys.DOWN,
        Keys.DOWN,
        Keys.UP,
        Keys.RIGHT,
        Keys.DOWN,
        "j",
        Keys.UP,
        "j",
    ]
    assert page.walk(*keys) == ["1", "2", "4", "4", "2", "3", "5", "6", "1", "2"]


def test_a_long_text_has_an_outline_and_a_key_for_the_next_argument(page):
    page.open(numbered(90, [(n, "support", n - (n - 1) % 3) for n in range(1, 91) if n % 3 != 1]))
    assert page.find(".outline summary").text == "Outline 30 arguments"
    assert page.walk("n", "n", Keys.RIGHT, "n", "N") == ["1", "4", "5", "7", "4"]
    page.find(".outline [data-keys='85']").click()
    page.find(".jumps [value='1']").click()
    assert page.focused() == "88"
    assert page.in_sight("mark[data-keys='88'], .node[data-keys='88']") == [True, True]


def test_an_essay_shows_its_thesis_and_its_unsupported_claims(page):
    page.open(replace(ESSAY, layers=GOLD.layers), JUDGMENT)
    assert page.each("#listing b") == ["Thesis", "2 separate arguments"]
    assert page.each("#listing .unsupported") == ["1", "1"]
    page.find("#listing a").click()
    page.wait_for(VIEW)
    assert page.find(".outline summary").text == "Outline 1 argument · 1 claim without support"
    assert page.each(".outline li b") == ["1 · thesis", "7 · thesis", "2", "4", "5"]
    assert page.each(".outline li:has(.warning)", "e.dataset.keys") == ["4"]
    assert page.keys(".node.unsupported") == ["4"]


def survey():
    answers = [
        ("Cut the tax.", {"district": "North", "age": 30}),
        ("Taxes are too low.", {"district": "South", "age": 30}),
        ("We need a taxi rank.", {"district": "North", "age": 60}),
        ("Keep the libraries (all 3).", {"age": 60, "constructor": "x"}),
    ]
    return [
        argument([(text, "claim", 0.7)], id=f"a&{n}", meta=meta, origin="predicted")
        for n, (text, meta) in enumerate(answers, 1)
    ]


def test_other_columns_are_shown_and_filtered_on(page):
    page.open(*survey())
    assert page.each("#listing tr:first-child .facts span") == ["district North", "age 30"]
    district, age = (Select(page.find(f"[name='by.{name}']")) for name in ("district", "age"))
    assert [o.text for o in district.options] == ["all", "blank (1)", "North (2)", "South (1)"]
    district.select_by_value("North")
    assert [option.text for option in age.options] == ["all", "30 (1)", "60 (1)"]
    age.select_by_value("60")
    assert page.each("#listing a") == ["a&3"]
    page.address("by.district=North&by.age=60")


def check_the_address(page):
    graphs = [replace(PREDICTED, id=id_) for id_ in ("a", "b & c", "b & c")]
    page.open(*graphs, gold=[GOLD] * 3)
    page.press("/", "ferry", Keys.DOWN * 3, Keys.ENTER)
    page.wait_for_document("b & c")
    page.find("#views [value=Predicted]").click()
    page.find("#threshold").send_keys(Keys.RIGHT * 5, "jj")
    address = "doc=b+%26+c%232&view=Predicted&at=2&min=0.05&q=ferry"
    page.address(address)
    page.browser.refresh()
    page.wait_for("[data-view=Predicted]:not([hidden]) .held[data-keys='2']")
    assert page.each("#search, #place, #threshold", "e.value") == ["ferry", "3 of 3", "0.05"]
    page.browser.execute_script("location.hash = 1")
    page.address("doc=a")
    page.browser.execute_script("location.hash = 'doc=gone'")
    page.until(lambda: page.find("#nothing").text == "No document is called “gone”.")


def test_the_address_holds_the_id_and_all_choices(page):
    check_the_address(page)


def test_the_page_works_in_firefox(firefox, tmp_path):
    check_the_address(MapPage(firefox, tmp_path / "map.html"))


def test_the_selection_outlasts_a_change_of_view(page):
    later = replace(PREDICTED, propositions=PREDICTED.propositions[2:], links=())
    page.open(later, gold=[GOLD])
    for key, wanted in [("4", [["2"], ["4"]]), ("1", [[], ["1"]])]:
        page.find(f"{VIEW} mark[data-keys='{key}']").click()
        for view, held in zip(("Predicted", "Gold"), wanted, strict=True):
            page.find(f"#views [value={view}]").click()
            assert page.keys(".held") == held


def test_differences_draw_linked_premises_and_undercuts(page):
    page.open(PREDICTED, gold=[LINKED])
    ends = page.each(f"{VIEW} .link", "`${e.dataset.sources} > ${e.dataset.target}`")
    assert sorted(ends) == ["2 3 > 1", "4 > 2", "4 > L1"]


def test_a_phone_shows_a_readable_list_and_whole_names(page):
    page.resize(390, 800)
    page.open(replace(ESSAY, id="Featherstonehaugh Wolstenholme"), JUDGMENT)
    assert page.each("#index", "e.scrollWidth <= e.clientWidth") == [True]
    assert min(page.each("#listing td:nth-child(2)", "e.offsetWidth")) > 340
    assert max(page.each("#listing a", "e.offsetHeight")) < 25
    page.find("#listing a").click()
    page.wait_for(VIEW)
    assert page.each("html", "e.scrollWidth") == [390]
    assert min(page.each("#reader .pane", "e.offsetHeight")) > 240
    page.resize(360, 740)
    page.path = page.path.with_name("two.html")
    page.open(numbered(2, [(2, "support", 1)]))
    assert page.each("#reader .map", "e.scrollWidth <= e.clientWidth") == [True]


def test_words_stay_inside_their_boxes(page):
    texts = ["W" * 90, "MILLIONS WOULD COME " * 4, "illicit little " * 9, "Городу нужен паром " * 4]
    page.open(argument([(t, "premise") for t in texts], [("2 3 4", "support", 1)]))
    assert max(page.each(".node text", "e.getBBox().x + e.getBBox().width")) < 232


def test_markup_stays_text(page):
    graph = full_of_markup()
    page.open(graph, graph, gold=[graph, replace(graph, links=())])
    page.press("/", "<img")
    assert page.each("#listing a") == [MARKUP] * 2
    assert page.each("#bold, img") == []
    page.press(Keys.ENTER)
    page.wait_for_document(MARKUP)
    assert page.each("#reader .passage") == [graph.text] * 3
    assert page.each("#reader :is(dt, dd)") == [MARKUP] * 2
    assert page.each("#bold, img, #reader script") == []
    assert page.browser.title == f"{MARKUP} – Argument map"


def test_markup_stays_text_in_a_picture(page, tmp_path):
    (path := tmp_path / "map.svg").write_text(to_svg(full_of_markup()), encoding="utf-8")
    page.browser.get(path.as_uri())
    assert page.each("parsererror, #bold, img, script") == []
    assert len(page.each(".node")) == 3


def test_without_scripts_the_first_document_shows(page):
    write_html([GOLD, PREDICTED], page.path)
    page.emulate("setScriptExecutionDisabled", value=True)
    page.browser.get(page.path.as_uri())
    assert page.find(".node[data-keys='4']").is_displayed()


def test_a_tall_map_prints_on_several_pages_at_a_readable_size(page):
    page.open(star(40))
    page.on_paper()
    assert not page.find("#bar").is_displayed()
    heights = page.each(".slice", "e.getBoundingClientRect().height")
    assert len(heights) > 1
    assert max(heights) <= 921
    assert min(page.each(".slice", "e.getScreenCTM().a")) > 0.75
    whole = """(([box, slice]) => box.top >= slice.top && box.bottom <= slice.bottom)(
        [e, e.closest("svg")].map((x) => x.getBoundingClientRect())) && e.dataset.keys"""
    assert len(set(page.each(".slice .node", whole)) - {False}) == 40
    page.browser.execute_script("dispatchEvent(new Event('afterprint'))")
    assert len(page.each(".node")) == 40


def test_the_index_prints_the_maps_that_it_lists(page):
    page.open(*comments(12))
    page.browser.execute_script("window.print = () => {}")  # Its dialog would block the test.
    page.press("/", "ward1*")
    assert page.find("#print").text == "Print 4 maps"
    page.find("#print").click()
    page.wait_for("#paper article")
    page.on_paper()
    assert page.each("#paper h2", "e.checkVisibility() && e.textContent") == [
        *("c1", "c10", "c11", "c12")
    ]
    assert not page.find("#index").is_displayed()


def test_a_long_list_prints_whole_and_points_to_summarize(page):
    page.open(*comments(520), address="#q=open")
    assert "argmine summarize" in page.find("#together").text
    assert (len(page.each("#listing tr")), page.find("#print").text) == (250, "Print the list")
    page.on_paper()
    assert page.each("#listing a")[-1] == "c520"
    assert page.find("#chosen").text == "520 documents · search: open"


def test_maps_in_a_notebook_work_apart(page):
    cells = [render(graph)._repr_html_() for graph in (GOLD, full_of_markup())]
    page.path.write_text(f"<!DOCTYPE html><meta charset=utf-8>{''.join(cells)}", encoding="utf-8")
    page.browser.get(page.path.as_uri())
    page.until(lambda: page.each("iframe", "e.offsetHeight")[0] < 600)
    assert page.each("#bold, img") == []
    page.browser.switch_to.frame(0)
    page.point("mark[data-keys='3']")
    assert page.keys(".node.lit") == ["3"]
    page.browser.switch_to.default_content()
    page.browser.switch_to.frame(1)
    page.wait_for_document(MARKUP)
    assert page.keys(".lit") == []
