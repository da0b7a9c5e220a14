"""An INCEpTION project export: which file is whose version of which document."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from spacy_argmine.errors import ArgmineError, InputError
from spacy_argmine.formats import Source
from spacy_argmine.formats._json import expect
from spacy_argmine.formats.xmi._cas import parse_cas
from spacy_argmine.formats.xmi._layers import Inventory

CURATOR, IMPORTED = "CURATION_USER", "INITIAL_CAS"
_UNFINISHED = ("IN_PROGRESS", "IGNORE", "CURATION_IN_PROGRESS")
_FOLDERS = ("annotation", "curation")
# Some releases leave the digits of a temporary file's name after the user's, padded if short.
_RANDOM_DIGITS = re.compile(r"(?<=.)_*\d{15,}$")


class Version(NamedTuple):
    """`project` and `document` are folders; `layers` are those with annotations."""

    project: str
    document: str
    annotator: str
    layers: frozenset[str]


@dataclass
class _Progress:
    name: str
    state: str | None = None
    user: str = CURATOR


@dataclass
class Project:
    """`versions` is by file name. A file that lies outside any export has none."""

    inventory: Inventory = field(default_factory=Inventory)
    versions: dict[str, Version] = field(default_factory=dict)
    documents: dict[tuple[str, str], list[Version]] = field(default_factory=dict)
    unfinished: set[tuple[str, str, str]] = field(default_factory=set)

    @classmethod
    def survey(cls, sources: Sequence[Source]) -> "Project":
        project = cls(unfinished=set(_unfinished(sources)))
        found: dict[tuple[str, str], dict[str, Version]] = defaultdict(dict)
        texts: dict[tuple[str, str], set[int]] = defaultdict(set)
        for source in sources:
            with suppress(InputError):
                cas = parse_cas(source.quietly())
                project.inventory.add(cas)
                layers = frozenset(span.label for span in cas.spans)
                if place := _place(source.name, cas.title):
                    found[place[:2]][source.name] = Version(*place, layers)
                    texts[place[:2]].add(hash(cas.text))
        # A folder of different texts is somebody's own, whatever it is called.
        for key, versions in found.items():
            if len(texts[key]) == 1:
                project.versions |= versions
                project.documents[key] = list(versions.values())
        return project

    def is_upload(self, source: Source) -> bool:
        """Whether this is the copy that an export keeps of a document as it was imported."""
        root, _, rest = f"/{source.name}".rpartition("/source/")
        return (root.removeprefix("/"), rest) in self.documents

    def wanted(self, annotator: str | None) -> list[str]:
        """The annotators of a list with commas, spelt as in the export."""
        known = {
            version.annotator.casefold(): version.annotator for version in self.versions.values()
        }
        names = [name.strip() for name in (annotator or "").split(",") if name.strip()]
        for name in names:
            if name.casefold() not in known:
                offer = ", ".join(sorted(known.values())) or "not named: leave --annotator out"
                raise ArgmineError(f"There is no annotator {name!r}. The annotators are {offer}.")
        return [known[name.casefold()] for name in names]

    def pick(
        self, version: Version, wanted: Sequence[str], layers: Collection[str]
    ) -> Version | None:
        """The version of this document to read, if anybody who counts has annotated it."""
        versions = self.documents[version.project, version.document]
        done = {v.annotator: v for v in versions if not v.layers.isdisjoint(layers)}
        if wanted:
            return next((done[name] for name in wanted if name in done), None)
        done.pop(IMPORTED, None)
        if CURATOR not in done and len(done) > 1:
            raise ArgmineError(
                f"{version.document} is not curated, and was annotated by {', '.join(done)}. "
                f"Choose with --annotator; a list such as {CURATOR},{next(iter(done))} takes "
                "the first who annotated each document."
            )
        return done.get(CURATOR) or next(iter(done.values()), None)


def _unfinished(sources: Sequence[Source]) -> Iterator[tuple[str, str, str]]:
    """The project, document and annotator of each version that is still being worked on."""
    roots = {
        source.path.parents[2]: _folder(_parts(source.name)[:-3])
        for source in sources
        if source.path.parent.parent.name == "annotation_ser"
    }
    for folder, project in roots.items():
        for file in (Source(path, path.name, "") for path in folder.glob("exportedproject*.json")):
            with suppress(InputError):
                manifest = expect(file.json(), dict[str, Any], "the project", file)
                # A source document's state is that of its curation.
                for key in ("annotation_documents", "source_documents"):
                    entries = expect(manifest.get(key), list[_Progress], key, file)
                    for entry in (entry for entry in entries if entry.state in _UNFINISHED):
                        yield project, entry.name, entry.user


def _place(name: str, title: str) -> tuple[str, str, str] | None:
    """The project, document and annotator of `annotation/DOCUMENT/USER.xmi`, or of that file
    within `USER.zip`. Where the upper folder is gone, the document's title tells.
    """
    parts = _parts(name)
    for depth in (2, 3):
        above, below = parts[:-depth], parts[-depth:]
        in_export = bool(above) and above[-1].lower() in _FOLDERS
        if len(below) == depth and (in_export or below[0] == title):
            user, document = PurePosixPath(below[-1]).stem, below[0]
            if depth == 3 and user in (document, PurePosixPath(document).stem):
                user = below[1].removesuffix(".zip")
            root = _folder(above[:-1] if in_export else above)
            return root, document, _RANDOM_DIGITS.sub("", user)
    return None


def _parts(name: str) -> tuple[str, ...]:
    return PurePosixPath(name.replace("\\", "/")).parts


def _folder(parts: Sequence[str]) -> str:
    return str(PurePosixPath(*parts)) if parts else ""
