"""The search that all pages share, tried on the map page."""

import pytest

from browsers import Page
from spacy_argmine.display import write_html
from spacy_argmine.graph import Graph

TEXTS = {
    "rent": "The rent is high, so rent control can help.",
    "current": "Parents can't control the current rents.",
    "curly": "We don’t want the council’s Café (all 3).",
    "tax": "Taxes on cars and the fee for libraries are cutting in.",
    "taxi": "Caring taxi drivers feed us. #SaveTheRank",
    "Smith_essay": "Die GRÖSSERE Straße zahlt Grundsteuer, £5 oder 5% in Łódź.",
    "zh": "房租太高了，wifi也很慢。",
    "ja": "バスが少ない。",
    "th": "ค่าเช่าแพงมาก",
    "ko": "버스가 부족합니다",
    "ar": "الإِيجَار مرتفع",
    "hi": "किराया बहुत है",
    "12": "🚌 Cafe\u0301s o\ufb00er e-bikes.",
}
# Each query, with the documents that it finds and the words that it marks in them.
FOUND = {
    "rent": {"rent": "rent rent", "current": "rents"},
    "RENTING, control": {"rent": "rent rent control", "current": "control rents"},
    '"rent control"': {"rent": "rent control"},
    "“high so” help": {"rent": "high, so help"},
    '"rents': {"current": "rents"},
    "can": {"rent": "can"},
    "can’t": {"current": "can't"},
    "don't council": {"curly": "don’t council"},
    "cafe": {"curly": "Café", "12": "Cafe\u0301s"},
    "(all": {"curly": "all"},
    "taxing library cut": {"tax": "Taxes libraries cutting"},
    "car fees": {"tax": "cars fee"},
    "care": {"taxi": "Caring"},
    "ax": {},
    "tax*": {"tax": "Taxes", "taxi": "taxi"},
    "*steuer strasse größere": {"Smith_essay": "GRÖSSERE Straße Grundsteuer"},
    "lodz £5 5%": {"Smith_essay": "£5 5% Łódź"},
    'offer "e bikes"': {"12": "o\ufb00er e-bikes"},
    "房租 wifi": {"zh": "房租 wifi"},
    "ﾊﾞｽ": {"ja": "バス"},
    "ハス": {},
    "เช่า": {"th": "เช่า"},
    "버스": {"ko": "버스"},
    "الإيجار": {"ar": "الإِيجَار"},
    "किराया": {"hi": "किराया"},
    "किरा": {},
    "12": {},
    "#12": {"12": ""},
    "#1": {},
    "#smith": {"Smith_essay": ""},
    "#savetherank": {"taxi": "#SaveTheRank"},
    "[a-z]+ \\": {},
    "*": {},
}
SEARCH = """const field = document.getElementById("search");
    field.value = arguments[0];
    field.dispatchEvent(new Event("input"));
    const marks = (row) => [...row.querySelectorAll("mark")].map((m) => m.textContent).join(" ");
    const rows = [...document.getElementById("listing").rows];
    return Object.fromEntries(rows.map((row) => [row.cells[0].textContent, marks(row)]))"""


@pytest.mark.parametrize("name", ["browser", "firefox"])
def test_whole_words_phrases_and_ids_are_found_however_they_are_typed(name, request, tmp_path):
    write_html((Graph(text, id=id_) for id_, text in TEXTS.items()), tmp_path / "map.html")
    (page := Page(request.getfixturevalue(name))).load((tmp_path / "map.html").as_uri())
    assert {query: page.browser.execute_script(SEARCH, query) for query in FOUND} == FOUND
    for query, total in [("rent", "2 of 13 documents"), ('""', "13 documents")]:
        page.browser.execute_script(SEARCH, query)
        assert page.find("#found").text == total
