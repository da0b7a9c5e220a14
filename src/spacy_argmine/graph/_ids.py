"""Giving ids to documents, propositions and links, and following them when some are gone."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from itertools import count

from spacy_argmine.graph._model import Link


class DistinctIds:
    """Call it with each document's id: one that it has given before gets `#2`, `#3` and so on."""

    def __init__(self) -> None:
        self._uses: dict[str, int] = {}

    def __call__(self, id_: str) -> str:
        distinct = id_
        while distinct in self._uses:
            self._uses[id_] += 1
            distinct = f"{id_}#{self._uses[id_]}"
        self._uses[distinct] = 1
        return distinct


def fresh_ids(prefix: str, taken: Collection[str]) -> Iterator[str]:
    """Yield `prefix` with 1, 2 and so on, less the ids that are taken."""
    return (id_ for n in count(1) if (id_ := f"{prefix}{n}") not in taken)


def numbered_ids(ids: Collection[str], prefix: str, number: str = "[0-9]+") -> dict[str, str]:
    """Map each id to `prefix` and a match of `number`. An id that has this form keeps it."""
    kept = {id_ for id_ in ids if re.fullmatch(f"{prefix}(?:{number})", id_)}
    fresh = fresh_ids(prefix, kept)
    return {id_: id_ if id_ in kept else next(fresh) for id_ in ids}


def surviving_links(links: Iterable[Link], propositions: Collection[str]) -> tuple[Link, ...]:
    """Return the links that are left if only these propositions exist."""
    links = tuple(links)
    # A link that is gone takes its undercuts along, in the next round.
    while True:
        ids = {*propositions, *(link.id for link in links)}
        kept = tuple(
            replace(link, sources=sources, unpaired=tuple(s for s in link.unpaired if s in ids))
            for link in links
            if link.target in ids and (sources := tuple(s for s in link.sources if s in ids))
        )
        if kept == links:
            return kept
        links = kept
