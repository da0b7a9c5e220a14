"""An INCEpTION project export: which file is whose version of which document."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import NamedTuple

from spacy_argmine.errors import ArgmineError, InputError
from spacy_argmine.formats._source import Source
from spacy_argmine.formats.annotations._json import expect
from spacy_argmine.formats.annotations.xmi._cas import parse_cas
from spacy_argmine.formats.annotations.xmi._layers import Inventory

_CURATOR, _IMPORTED = "CURATION_USER", "INITIAL_CAS"
_UNFINISHED = ("IN_PROGRESS", "IGNORE", "CURATION_IN_PROGRESS")
# Some releases leave the digits of a temporary file's name after the user's, padded if short.
_RANDOM_DIGITS = re.compile(r"(?<=.)_*\d{15,}$")

# The folders down to a project's export, and then a document's name.
_Document = tuple[str, ...]


class Version(NamedTuple):
    """One person's version of a document. `layers` are those that have annotations."""

    document: _Document
    annotator: str
    layers: frozenset[str]
    is_finished: bool


@dataclass
class _Progress:
    name: str
    state: str | None = None
    user: str = _CURATOR


@dataclass
class _Manifest:
    """`exportedproject.json`. A source document's state is that of its curation."""

    annotation_documents: list[_Progress]
    source_documents: list[_Progress] | None = None


class Project:
    """All XMI files of an input. `versions` is by file name, for the files of an export."""

    def __init__(self, sources: Sequence[Source]) -> None:
        self.inventory = Inventory()
        self.versions: dict[str, Version] = {}
        self.documents: dict[_Document, list[Version]] = defaultdict(list)
        unfinished, texts = set(_unfinished(sources)), defaultdict(set)
        for source in sources:
            with suppress(InputError):
                cas = parse_cas(source.quietly())
                self.inventory.add(cas)
                if place := _place(source, cas.title):
                    layers = frozenset(span.label for span in cas.spans)
                    self.versions[source.name] = Version(*place, layers, place not in unfinished)
                    texts[place[0]].add(hash(cas.text))
        # A folder of different texts is somebody's own, whatever it is called.
        self.versions = {n: v for n, v in self.versions.items() if len(texts[v.document]) == 1}
        for version in self.versions.values():
            self.documents[version.document].append(version)

    def is_upload(self, source: Source) -> bool:
        """Whether this is the copy that an export keeps of a document as it was imported."""
        parts = _parts(source)
        return parts[-2:-1] == ("source",) and (*parts[:-2], parts[-1]) in self.documents

    def wanted(self, annotator: str | None) -> list[str]:
        """Return the annotators of a list with commas, spelt as in the export."""
        known = {v.annotator.casefold(): v.annotator for v in self.versions.values()}
        names = [name.strip() for name in (annotator or "").split(",") if name.strip()]
        for name in names:
            if name.casefold() not in known:
                offer = ", ".join(sorted(known.values())) or "not named: leave --annotator out"
                raise ArgmineError(f"There is no annotator {name!r}. The annotators are {offer}.")
        return [known[name.casefold()] for name in names]

    def pick(
        self, document: _Document, wanted: Sequence[str], layers: Collection[str]
    ) -> Version | None:
        """Return the version to read, if anybody who counts has annotated these layers."""
        done = {v.annotator: v for v in self.documents[document] if not v.layers.isdisjoint(layers)}
        if wanted:
            return next((done[name] for name in wanted if name in done), None)
        done.pop(_IMPORTED, None)
        if _CURATOR not in done and len(done) > 1:
            raise ArgmineError(
                f"{document[-1]} is not curated, and was annotated by {', '.join(done)}. "
                f"Choose with --annotator; a list such as {_CURATOR},{next(iter(done))} takes "
                "the first who annotated each document."
            )
        return done.get(_CURATOR) or next(iter(done.values()), None)


def _unfinished(sources: Sequence[Source]) -> Iterator[tuple[_Document, str]]:
    """Yield the document and annotator of each version that is still being worked on."""
    projects = {
        source.path.parents[2]: _parts(source)[:-3]
        for source in sources
        if source.path.parent.parent.name == "annotation_ser"
    }
    for folder, project in projects.items():
        for file in (Source(path, path.name, "") for path in folder.glob("exportedproject*.json")):
            with suppress(InputError):
                manifest = expect(file.json(), _Manifest, "the project", file)
                for entry in manifest.annotation_documents + (manifest.source_documents or []):
                    if entry.state in _UNFINISHED:
                        yield (*project, entry.name), entry.user


def _place(source: Source, title: str) -> tuple[_Document, str] | None:
    """Return the document and annotator of `annotation/DOCUMENT/USER.xmi`.

    The file may lie within `USER.zip`. Where the upper folder is gone, the document's title tells.
    """
    parts = _parts(source)
    for depth in (2, 3):
        above, below = parts[:-depth], parts[-depth:]
        in_export = bool(above) and above[-1].lower() in ("annotation", "curation")
        if len(below) == depth and (in_export or below[0] == title):
            user, name = PurePosixPath(below[-1]).stem, below[0]
            if depth == 3 and user in (name, PurePosixPath(name).stem):
                user = below[1].removesuffix(".zip")
            project = above[:-1] if in_export else above
            return (*project, name), _RANDOM_DIGITS.sub("", user)
    return None


def _parts(source: Source) -> tuple[str, ...]:
    return PurePosixPath(source.name.replace("\\", "/")).parts
