"""A pipeline's model card: its data, their licences, and its scores, in Markdown."""

from collections.abc import Mapping, Sequence
from typing import Any

from spacy_argmine._markup import markdown_table, markdown_text
from spacy_argmine.corpora import CATALOGUE

Tests = Mapping[str, Mapping[str, Any]]

_COLUMNS = {
    "All pairs": ("pairs", "macro_f1"),
    "End to end": ("relations", "f"),
    "Spans": ("propositions", "f"),
    "Claims": ("claims", "macro_f1"),
}
_MODEL_LABELLED = "The corpus is model-labelled: its scores are no evidence of quality."
_METHOD = (
    "F1 in percent, with a 95% interval from a bootstrap over documents. All pairs: macro-F1 over "
    "every ordered pair of gold propositions in a document. End to end (relations) and spans "
    "(propositions): from raw text, on exact offsets. Claims: macro-F1 over sentences."
)


def caveat(test: str) -> str | None:
    """Return what to bear in mind about the test named CORPUS or CORPUS/SPLIT."""
    entry = CATALOGUE.get(test.split("/")[0])
    return _MODEL_LABELLED if entry and entry.labelled_by == "model" else None


def credited(meta: Mapping[str, Any]) -> list[dict[str, Any]]:
    """Return the name, licence, citation and size of each corpus that a pipeline was trained on."""
    return meta.get("argmine", {}).get("corpora", [])


def percent_with_interval(score: float, interval: Sequence[float] | None) -> str:
    """Return a score as in `61.5 (55-68)`."""
    bounds = "-".join(f"{100 * bound:.0f}" for bound in interval or ())
    return f"{100 * score:.1f}" + (f" ({bounds})" if bounds else "")


def model_card(meta: Mapping[str, Any], encoder: str | None, tests: Tests) -> str:
    name = f"{meta['lang']}_{meta['name']}"
    citations = dict.fromkeys(corpus["citation"] for corpus in credited(meta))
    parts = [
        f"# {name}",
        f"{meta['description']} A spaCy pipeline, made with spacy-argmine.",
        f'```python\nimport spacy\n\ndoc = spacy.load("{name}")("Your text.")\n'
        'print(doc.spans.get("propositions"), doc._.arg_relations)\n```',
        "## Labels",
        markdown_table(
            ["Component", "Labels"], ([k, ", ".join(v)] for k, v in meta["labels"].items() if v)
        ),
        "## Data and licences",
        "The licences of the training data, and that of the pretrained encoder"
        + (f" ({markdown_text(encoder)})" if encoder else "")
        + ", limit how this pipeline may be used and passed on.",
        data_table(meta),
        "\n".join(f"- {markdown_text(citation)}" for citation in citations if citation),
        "## Scores",
        f"{score_table(tests)}\n\n{_METHOD}"
        if tests
        else "Not run. `argmine evaluate` gives them.",
        "## Limits",
        "It maps how a text argues, and not whether the text is right. Expect lower scores on "
        "genres that it was not trained on.",
    ]
    return "\n\n".join(filter(None, parts)) + "\n"


def data_table(meta: Mapping[str, Any]) -> str:
    rows = ([c["name"], f"{c['documents']:,}", c["licence"]] for c in credited(meta))
    return markdown_table(["Corpus", "Training documents", "Licence"], rows)


def score_table(tests: Tests) -> str:
    """Return the headline scores. Model-labelled corpora count only if nothing else was scored."""
    real = {name: report for name, report in tests.items() if not caveat(name)}
    rows = (
        [
            _title(name, report),
            *(_cell(report["scores"].get(task), key) for task, key in _COLUMNS.values()),
        ]
        for name, report in (real or tests).items()
    )
    table = markdown_table(["Test", *_COLUMNS], rows)
    return table if real else f"{table}\n\n{_MODEL_LABELLED}"


def _title(test: str, report: Mapping[str, Any]) -> str:
    return f"{test} ({report['seen']:,} seen in training)" if report.get("seen") else test


def _cell(scores: Mapping[str, Any] | None, key: str) -> str:
    if scores is None:
        return "-"
    return percent_with_interval(scores[key], scores[f"{key}_interval"])
