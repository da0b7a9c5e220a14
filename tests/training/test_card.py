from markdown_it import MarkdownIt

from spacy_argmine.training._card import model_card, score_table

PAIRS = {"scores": {"pairs": {"macro_f1": 0.6149, "macro_f1_interval": [0.551, 0.678]}}}


def test_names_stay_text():
    corpus = {"name": "a|b <i>\n# c", "documents": 1200, "licence": "*mine*", "citation": "[x](y)"}
    meta = {"lang": "en", "name": "own", "description": "", "labels": {"finder": ["`a`"]}}
    card = model_card({**meta, "argmine": {"corpora": [corpus]}}, "some/encoder", {})
    page = MarkdownIt().enable("table").render(card)
    for text in (
        "<td>a|b &lt;i&gt; # c</td>",
        "<td>*mine*</td>",
        "<li>[x](y)</li>",
        "<td>`a`</td>",
    ):
        assert text in page
    assert "Not run." in page


def test_a_score_on_training_texts_is_marked():
    assert "| mtc/test (22 seen in training) |" in score_table({"mtc/test": {**PAIRS, "seen": 22}})


def test_the_starter_corpus_is_no_evidence():
    table = score_table({"starter/test": PAIRS, "mtc/test": PAIRS})
    assert table.splitlines()[2:] == ["| mtc/test | 61.5 (55-68) | - | - | - |"]
    assert "no evidence of quality" in score_table({"starter/test": PAIRS})
