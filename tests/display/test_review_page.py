"""The review page, driven in Chromium and in Firefox as a person would drive it."""

import time
from contextlib import ExitStack
from dataclasses import replace

import pytest
import spacy
from selenium.webdriver import Keys
from typer.testing import CliRunner

from browsers import Page, serving
from display_graphs import MARKUP, PREDICTED, argument, full_of_markup, numbered
from spacy_argmine import formats
from spacy_argmine.cli import app
from spacy_argmine.graph import Graph, get_graph
from spacy_argmine.server import LiveServer
from spacy_argmine.server.review import ReviewFile, Session, review_app
from toy import outline

ACCEPT, UNDO, REDO = ((Keys.CONTROL, key) for key in (Keys.ENTER, "z", "y"))
# Where a character of the text is on the screen: a quarter of the way into it.
PLACE_OF = """const nodes = document.createTreeWalker(document.querySelector(".passage"), 4);
    while (nodes.nextNode() && !nodes.currentNode.data.includes(arguments[0]));
    const [range, at] = [new Range(), nodes.currentNode.data.indexOf(arguments[0])];
    range.setStart(nodes.currentNode, at);
    range.setEnd(nodes.currentNode, at + 1);
    const { left, width, top, height } = range.getClientRects()[0];
    return [Math.round(left + width / 4), Math.round(top + height / 2)]"""


class Review(Page):
    def __init__(self, browser, output):
        super().__init__(browser)
        self.output, self.port, self.running = output, 0, ExitStack()

    def serve(self, graphs):
        self.session = session = Session(
            graphs, self.running.enter_context(ReviewFile(self.output)), print
        )
        server = self.running.enter_context(LiveServer(port=self.port))
        self.running.enter_context(serving(server, review_app(session, server)))
        self.url, self.port = server.url, server.listener.getsockname()[1]

    def open(self, *graphs):
        self.serve(graphs)
        self.load(self.url)
        listen_for_errors = """window.errors = [];
            onerror = onunhandledrejection = (e) => errors.push(String(e.reason ?? e))"""
        self.browser.execute_script(listen_for_errors)

    def settle(self):
        self.wait_for("body[aria-busy=false]")

    def press(self, *keys):
        super().press(*keys)
        self.settle()

    def click(self, *selectors):
        for selector in selectors:
            self.find(selector).click()
            self.settle()

    def drag(self, start, end):
        """Each is a selector, or in a list the words at whose start to be."""
        actions = self.actions()
        for place, button in [(start, actions.click_and_hold), (end, actions.release)]:
            if isinstance(place, list):
                x, y = self.browser.execute_script(PLACE_OF, *place)
                actions.w3c_actions.pointer_action.move_to_location(x, y)
            else:
                actions.move_to_element(self.find(place))
            button()
        actions.perform()
        self.settle()

    def saved(self):
        """The first graph in the file, as its propositions and its links by their numbers."""
        graph = next(formats.read(self.output))
        numbers = {p.id: str(n) for n, p in enumerate(graph.propositions, 1)}
        links = [
            " ".join([*sorted(map(numbers.get, k.sources)), k.label, numbers.get(k.target, "link")])
            for k in graph.links
        ]
        return [(graph.text_of(p), p.label) for p in graph.propositions], sorted(links)


@pytest.fixture(params=["browser", "firefox"], ids=["chromium", "firefox"])
def review(request, tmp_path):
    page = Review(browser := request.getfixturevalue(request.param), tmp_path / "reviewed.jsonl")
    if request.param == "browser":
        page.resize(1400, 800)
    with page.running:
        yield page
        assert browser.execute_script("return window.errors ?? []") == []
        browser.get("about:blank")
    if request.param == "browser":
        browser.get_log("browser")  # Refused requests are logged, and are meant here.


def test_a_map_is_made_by_keyboard_alone(review):
    # Characters outside the BMP, CRLF, a hidden mark and markup all shift naive offsets.
    text = "\r\n 🚌👩🏽‍🔬 <b>Hi</b>!\r\n\r\n"
    text += "Keep\u202a the 🚌 bus because we work late. It costs\r\nmoney. Fares pay."
    review.open(Graph(text, id="bus"))
    review.press(Keys.DOWN * 2, "c", "e", Keys.LEFT, Keys.RIGHT * 4, (Keys.SHIFT, Keys.DOWN), "p")
    review.press("s", Keys.ENTER, Keys.ESCAPE, Keys.DOWN, "p", "a1", Keys.ENTER)
    review.press(Keys.ESCAPE, Keys.DOWN, "p", (Keys.SHIFT, Keys.LEFT), "a", Keys.UP, Keys.ENTER)
    assert review.saved() == (
        [
            ("Keep\u202a the 🚌 bus", "claim"),
            ("because we work late.", "premise"),
            ("It costs\r\nmoney.", "premise"),
            ("Fares pay", "premise"),
        ],
        ["2 support 1", "3 attack 1", "4 attack link"],
    )
    review.press("l", "r3", Keys.ENTER, "f", "s")
    assert review.saved()[1] == ["2 support 1", "3 attack 1", "3 support 4"]
    review.press(Keys.DELETE, "j", "w", Keys.ENTER, UNDO, UNDO, REDO, REDO)
    assert review.saved()[1] == ["2 3 support 1"]
    review.press("j", (Keys.ALT, Keys.SHIFT, Keys.RIGHT), "o", "example", Keys.ENTER)
    assert review.saved()[0][2] == ("costs\r\nmoney.", "example")


def test_a_map_is_corrected_by_mouse_alone(review):
    review.open(replace(PREDICTED, text=PREDICTED.text + "Alas it is rusty now."))
    review.drag(["s rusty"], ["ow."])
    review.click("#actions [value=p]")
    review.drag(".grip.start", ["Alas"])
    review.drag(".node[data-keys='6']", ".node[data-keys='5']")
    review.click("mark[data-keys='5']", "#actions [value=t]")
    review.click(".link[data-sources='3'] rect", "#actions [value=a]")
    review.drag(".link[data-sources='4'] rect", ".link[data-sources='3'] rect")
    review.click("mark[data-keys='1']", "#actions [value=s]", "mark[data-keys='5']")
    review.click("mark[data-keys='2']", "#actions [value=Delete]", "#accept")
    propositions, links = review.saved()
    assert propositions[3:] == [
        ("Paint the pier.", "major_claim"),
        ("Alas it is rusty now", "premise"),
    ]
    assert links == ["1 support 4", "2 attack 1", "3 attack link", "5 support 4"]
    assert review.each("#tally, #accept") == ["1 of 1 accepted", "✓ Accepted"]
    review.click("#undo")
    assert review.each("#tally, #accept") == ["0 of 1 accepted", "Accept"]


def test_a_second_tab_and_a_stopped_server_are_told_of_and_markup_stays_text(review):
    graphs = [PREDICTED, full_of_markup()]
    review.open(*graphs)
    review.session.change(review.session.documents["ferry"], "delete", {"id": "5"}, "other")
    review.press("j", Keys.DELETE)
    assert "not saved. This document was changed in another tab" in review.find("#alert").text
    assert review.keys(".node") == ["1", "2", "3", "4"]
    review.running.close()
    review.press("jt")
    assert "not saved. The server does not answer" in review.find("#alert").text
    review.serve(graphs)
    review.press("t")
    assert "not saved. Open the address that argmine review printed" in review.find("#alert").text
    review.load(review.url)
    review.press("jt")
    assert not review.find("#alert").is_displayed()
    assert review.saved()[0][0] == ("Keep the ferry.", "major_claim")
    review.press("]")
    review.press("jo")
    assert review.each("#reader h2") == [MARKUP]
    assert review.each("#bold, img") == []


def slow_down(review, monkeypatch):
    write = review.session.file.write
    monkeypatch.setattr(review.session.file, "write", lambda lines: time.sleep(1) or write(lines))


def test_a_double_tap_does_nothing_twice_and_undo_goes_back(review):
    review.open(*(replace(PREDICTED, id=id_) for id_ in "abc"))
    review.click(".link[data-sources='3'] rect")
    review.press(Keys.DELETE, Keys.DELETE)
    review.press(Keys.DELETE)
    assert [len(parts) for parts in review.saved()] == [5, 2]
    review.press(UNDO)
    assert review.each(".held", "e.dataset.sources") == ["3"]
    assert review.find("#notice").text == "Undid a deletion."

    # The second tap comes during the save, and the third as the next document appears.
    tap = 'document.body.dispatchEvent(new KeyboardEvent("keydown", arguments[0]))'
    review.browser.execute_script(
        f'document.addEventListener("shown", () => setTimeout(() => {tap}, 150), {{once: true}})',
        {"key": "Enter", "ctrlKey": True, "bubbles": True},
    )
    review.press(ACCEPT, ACCEPT)
    review.until(lambda: "only just opened" in review.find("#notice").text)
    assert review.session.statuses() == {"a": "accepted"}
    review.press(UNDO)
    assert review.each("#reader h2, #notice") == ["a", "Undid accepting this document."]
    assert review.session.statuses() == {}


def test_during_a_slow_save_each_key_acts_on_what_was_selected_then(review, monkeypatch):
    review.open(PREDICTED)
    slow_down(review, monkeypatch)
    first, second, third = (review.find(f"mark[data-keys='{key}']") for key in "235")
    actions = review.actions().click(first).send_keys("c").click(second).send_keys(Keys.DELETE)
    actions.click(third).send_keys("t").perform()
    review.settle()
    assert review.saved()[0] == [
        *[("Keep the ferry.", "claim"), ("The bridge is far.", "claim")],
        *[("So do roads.", "premise"), ("Paint the pier.", "major_claim")],
    ]


def test_a_drag_on_words_selects_them_a_circle_is_named_and_starting_over_asks(review):
    review.open(PREDICTED)
    review.click("mark[data-keys='2']")
    review.drag(["The bridge"], [" is far"])
    assert review.browser.execute_script("return String(getSelection())") == "The bridge"
    assert not review.output.exists()
    review.drag(".node[data-keys='1']", ".node[data-keys='4']")
    assert review.find("#cycle").text == "These argue in a circle: 1 → 4 → 2 → 1"
    assert review.keys(".held") == ["1"]
    review.press(Keys.ESCAPE)
    for answer, statuses in [("dismiss", {"ferry": "edited"}), ("accept", {})]:
        review.find("#actions [value=reset]").click()
        getattr(review.browser.switch_to.alert, answer)()
        review.settle()
        assert review.session.statuses() == statuses


def test_only_a_drag_to_the_edge_scrolls_the_reader_away(review):
    graph = numbered(60, [(n, "support", 1) for n in range(2, 61)])
    claim = replace(graph.propositions[0], label="claim")
    review.open(replace(graph, propositions=(claim, *graph.propositions[1:])))

    def places():
        return review.each("#reader .pane", "e.scrollTop")

    review.click("mark[data-keys='50']")
    reading = places()
    assert min(reading) > 500
    review.press("s")
    assert review.find("#hint").text.startswith("“Point 1 is a reason")
    review.press(Keys.ESCAPE, Keys.ESCAPE)
    review.each(".text", "e.scrollTop = 0")
    review.point("mark[data-keys='2']")
    time.sleep(0.5)
    assert places() == [0, reading[1]]
    review.click(".link[data-sources='50'] rect")
    review.each(".text", "e.scrollTop = 0")
    review.press(Keys.DELETE)
    assert places() == [0, reading[1]]

    box, edge = review.find(".node[data-keys='49']"), review.find(".legend")
    review.actions().click_and_hold(box).move_by_offset(0, -20).move_to_element(edge).perform()
    review.until(lambda: places() == [0, 0])
    review.actions().move_to_element(review.find(".node[data-keys='2']")).release().perform()
    review.settle()
    assert "49 support 2" in review.saved()[1]


def test_a_correction_survives_a_restart_and_is_learned(review, tiny_encoder, tmp_path):
    def mistaken(place, score=0.6):
        statements = [
            (f"Keep the {place}.", "claim", score),
            ("But it costs money.", "claim", score),
        ]
        return argument(statements, [(2, "support", 1, score)], origin="predicted", id=place)

    def corrected(place):
        statements = [(f"Keep the {place}.", "claim"), ("But it costs money.", "premise")]
        return argument(statements, [(2, "attack", 1)])

    places = ["park", "library", "school", "bus", "road", "market"]
    graphs = [mistaken("pool", 0.9), *map(mistaken, places)]
    review.open(*graphs)
    for _ in places[:3]:
        review.press("jjp", "la", ACCEPT)
    review.press("jjp")
    review.running.close()

    review.open(*graphs)
    assert review.each("#reader h2, #tally") == ["3 of 7 accepted", "bus"]
    for keys in ("jjla", "jjpla", "jjpla"):
        review.press(keys, ACCEPT)
    review.press("jo", "rumour", Keys.ENTER)  # The pool is edited, and never accepted.
    *accepted, draft = formats.read(review.output)
    assert [outline(g) for g in accepted] == [outline(corrected(place)) for place in places]
    assert [set(g.layers.values()) for g in (*accepted, draft)] == [{"gold"}] * 6 + [{"predicted"}]
    assert draft.propositions[0].label == "rumour"
    if review.browser.name == "firefox":
        return  # Both browsers have saved the same, so one training shows that it is learned.

    steps = ["--set", "training.max_steps=60", "--set", "training.eval_frequency=60"]
    arguments = [review.output, "-o", tmp_path / "mine", "--backbone", tiny_encoder, "--no-test"]
    result = CliRunner().invoke(app, ["train", *map(str, arguments), *steps, "--gpu-id", "-1"])
    assert result.exit_code == 0, result.output
    nlp = spacy.load(tmp_path / "mine")
    learned = get_graph(nlp(graphs[0].text))
    assert [p.label for p in learned.propositions] == ["claim", "premise"]
    assert [link.label for link in learned.links] == ["attack"]
    assert "rumour" not in nlp.get_pipe("proposition_finder").labels
