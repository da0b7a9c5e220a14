from itertools import combinations
from xml.etree import ElementTree

import pytest
from hypothesis import given

from display_graphs import GOLD, MARKUP, argument, chain, full_of_markup, numbered, star
from spacy_argmine.display import to_svg
from spacy_argmine.graph import Graph
from strategies import graphs, round_trip_settings


def parsed(graph):
    return ElementTree.fromstring(to_svg(graph).encode())


def values(root, attribute):
    return [element.get(attribute) for element in root.iterfind(f".//*[@{attribute}]")]


def boxes(element, x=0.0, y=0.0):
    if element.get("transform") and element.tag.endswith("}g"):
        dx, dy = map(float, element.get("transform").removeprefix("translate(")[:-1].split())
        x, y = x + dx, y + dy
    if element.get("data-keys"):
        rect = element.find("{*}rect")
        yield x, y, x + float(rect.get("width")), y + float(rect.get("height"))
    for child in element:
        yield from boxes(child, x, y)


def check_complete_and_tidy(graph):
    root = parsed(graph)
    assert len(set(values(root, "data-keys"))) == len(graph.propositions)
    assert len(set(values(root, "data-link"))) == len(graph.links)
    placed = list(boxes(root))
    width, height = int(root.get("width")), int(root.get("height"))
    assert all(min(box) >= 0 and box[2] <= width and box[3] <= height for box in placed)
    for a, b in combinations(placed, 2):
        assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]


@round_trip_settings
@given(graphs())
def test_everything_is_drawn_and_no_boxes_overlap(graph):
    check_complete_and_tidy(graph)


@pytest.mark.parametrize(
    "graph",
    [
        chain(200),
        star(200),
        numbered(1, [(1, "support", 1)]),
        numbered(2, [(1, "attack", "r2"), (2, "attack", "r1"), ("r1", "support", "r3")]),
        numbered(7, [(a, "support", b) for a in range(1, 8) for b in range(1, 8) if a != b]),
    ],
    ids=["chain", "star", "loop", "links about links", "complete"],
)
def test_awkward_shapes(graph):
    check_complete_and_tidy(graph)


def test_markup_stays_text():
    root = parsed(full_of_markup())
    names = {element.tag.partition("}")[2] for element in root.iter()}
    assert names == {"svg", "title", "style", "g", "rect", "path", "text"}
    assert root.findtext("{*}title") == f"Argument map of {MARKUP}"
    assert root.findtext(".//*[@data-keys='1']/{*}title").count(MARKUP) >= 2


def test_characters_that_xml_forbids_are_replaced():
    root = parsed(argument([("a\x00b\x1bc\ud800d\uffff", "claim")]))
    assert "a\ufffdb\ufffdc\ufffdd\ufffd" in root.itertext()


def test_unlinked_propositions_have_a_heading_and_an_empty_map_says_why():
    assert "Not linked" in parsed(GOLD).itertext()
    assert "No arguments: the text is empty." in parsed(Graph("")).itertext()


def test_a_long_proposition_is_cut_in_its_box_and_whole_in_its_tooltip():
    text = "word " * 300 + "end"
    node = parsed(argument([(text, "premise")])).find(".//*[@data-keys]")
    assert node.findall("{*}text")[-1].text.endswith("…")
    assert text in node.findtext("{*}title")
