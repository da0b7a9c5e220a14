"""The corpora that are known by name. Each has an entry in `entries.yml`, and a reader."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Literal

import srsly

from spacy_argmine.corpora._source import Source
from spacy_argmine.corpora._starter import read_starter
from spacy_argmine.corpora.catalogue import _acsp, _aifdb, _cmv, _plain, _stance
from spacy_argmine.corpora.catalogue._plain import read_rows
from spacy_argmine.formats import Report

STSB = "stsb"  # It holds rows of scored sentence pairs, and no graphs.
AUTO = ("starter", "starter2", "mtc", "mtc2", "cdcp", "abstrct", STSB)

Reader = Callable[[Path, Report], dict[str, list[Any]]]

_READERS: dict[str, Reader] = {
    "aaec": _plain.read_aaec,
    "abstrct": _plain.read_abstrct,
    "acsp": _acsp.read,
    "argkp": _stance.read_argkp,
    "cdcp": _plain.read_cdcp,
    "cmv": _cmv.read,
    "mtc": partial(_plain.read_microtexts, subfolder="en"),
    "mtc-de": partial(_plain.read_microtexts, subfolder="de"),
    "mtc2": _plain.read_microtexts,
    "perspectrum": _stance.read_perspectrum,
    "qt30": _aifdb.read,
    "starter": lambda *_: {"train": read_starter("starter")},
    "starter2": lambda *_: {"train": read_starter("starter2")},
    STSB: _plain.read_stsb,
    "us2016": _aifdb.read,
    "usdeb": _plain.read_usdeb,
}


@dataclass(frozen=True)
class Entry:
    """A corpus of the catalogue. One without a `source` is inside the package.

    `read` takes the source's unpacked files, and returns the official splits, or else everything
    as `train`.
    """

    name: str
    read: Reader
    title: str
    licence: str
    citation: str
    commercial_use: bool
    labelled_by: Literal["people", "model", "rule"] = "people"
    lang: str = "en"
    source: Source | None = None


def read_entries(path: Path, readers: Mapping[str, Reader]) -> dict[str, Entry]:
    entries = {}
    for name, fields in srsly.read_yaml(path).items():
        source = Source(**fields.pop("source")) if "source" in fields else None
        entries[name] = Entry(name, readers[name], source=source, **fields)
    return entries


CATALOGUE = read_entries(Path(__file__).with_name("entries.yml"), _READERS)
