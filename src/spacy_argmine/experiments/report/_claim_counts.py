"""The claim study's counts: units, claims and their positions (the paper's Tables 1 and 2)."""

from collections.abc import Iterator, Mapping
from typing import Any

from spacy_argmine.experiments.report import _published
from spacy_argmine.experiments.report._render import Row, Table, beside
from spacy_argmine.experiments.report._score import NOT_RUN

_POSITIONS = "B", "M", "E", "BM", "ME", "BE", "BME"
_PAPER_UNITS = "sentences"

# By units and corpus, the details of its cell, or None where it has not run.
Found = Mapping[tuple[str, str], Mapping[str, Any] | None]


def tables(corpora: Found) -> Iterator[Table]:
    sizes, positions = [], []
    for (units, name), details in corpora.items():
        if details is None:
            sizes.append([name, units, *[NOT_RUN] * 4])
            continue
        paper = name if units == _PAPER_UNITS else ""
        ours = (f"{details[key]:,}" for key in ("documents", "units", "claims"))
        counts = map(beside, ours, _published.CLAIM_CORPORA.get(paper, [None] * 3))
        sizes.append([name, units, *counts, f"{100 * details['claims'] / details['units']:.1f}"])
        theirs = _published.CLAIM_POSITIONS.get(paper, {})
        shares = {p: 100 * details["positions"].get(p, 0) / details["units"] for p in _POSITIONS}
        positions.append(
            [name, units, *(beside(f"{x:.1f}", theirs.get(p)) for p, x in shares.items())]
        )
    header = ["corpus", "units", "documents", "count", "claims", "claims, %"]
    yield Table("Corpora", "The paper's Table 1 is in brackets.", header, sizes, labels=2)
    note = (
        "The percentage of units whose claim touches just these thirds: beginning, middle or end. "
        "The paper's Table 2 is in brackets."
    )
    yield Table("Claim positions", note, ["corpus", "units", *_POSITIONS], positions, labels=2)


def statistics(corpora: Found) -> Iterator[Row]:
    for (units, name), details in corpora.items():
        row: dict[str, Any] = {"units": units, "corpus": name, "documents": NOT_RUN}
        if details is not None:
            row.update(documents=details["documents"], count=details["units"])
            row.update(claims=details["claims"])
            row.update({place: details["positions"].get(place, 0) for place in _POSITIONS})
        yield row
