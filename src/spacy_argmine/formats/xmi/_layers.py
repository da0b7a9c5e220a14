"""Choosing the XMI layers that hold the arguments, and the features that label them."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from spacy_argmine.errors import ArgmineError
from spacy_argmine.formats._labels import proposition_label, relation_label
from spacy_argmine.formats.xmi._cas import Cas, Relation, Span, short_name
from spacy_argmine.graph import CLAIM_TYPES

# Tokens, sentences, parts of speech and the like, and the tools' own bookkeeping.
_BUILT_IN = re.compile(
    r"uima\.|(org|de\.tudarmstadt\.ukp)\.dkpro\.core\.|de\.tudarmstadt\.ukp\.(clarin|inception)\."
)
_NO_LABEL = re.compile(r"true|false|[-+.\d ]+|.*\n.*", re.S)
_USUAL_LABELS = (*CLAIM_TYPES, "premise", "support", "attack")
_USUAL_FEATURES = ("label", "labels", "value", "type", "role")


class Choice(NamedTuple):
    """The chosen layers, each with the feature that labels it, or None to go by its name."""

    spans: Mapping[str, str | None]
    relations: Mapping[str, str | None]


@dataclass
class Inventory:
    """What the files of an input hold, taken together, so that all are read the same way."""

    spans: Counter[str] = field(default_factory=Counter)
    relations: Counter[str] = field(default_factory=Counter)
    joins: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    values: dict[str, dict[str, set[str]]] = field(default_factory=lambda: defaultdict(dict))

    def add(self, cas: Cas) -> None:
        types = {span.id: span.type for span in cas.spans}
        self.spans.update(types.values())
        self.relations.update(relation.type for relation in cas.relations)
        for r in cas.relations:
            self.joins[r.type].update(types[end] for end in (r.source, r.target) if end in types)
        annotations: list[Span | Relation] = [*cas.spans, *cas.relations]
        for annotation in annotations:
            for name, value in annotation.features.items():
                values = self.values[annotation.type].setdefault(name, set())
                # Enough for any tag set; lemmas and comments need not all be kept.
                if len(values) < 1000:
                    values.add(value)

    def choose(self, layer: str | None) -> Choice:
        """`layer` lists `LAYER` or `LAYER:FEATURE`, with commas. What it leaves open is guessed."""
        named = dict(self._resolve(item) for item in (layer or "").split(",") if item.strip())
        relations = [name for name in named if name in self.relations]
        spans = [name for name in named if name not in relations]
        spans = spans or sorted({s for r in relations for s in self.joins[r]}) or self._guess()
        relations = relations or [r for r, ends in self.joins.items() if ends & set(spans)]
        return Choice(self._features(spans, named), self._features(relations, named))

    def _guess(self) -> list[str]:
        own = [name for name in self.spans if is_custom(name)]
        joined = [ends for name, ends in self.joins.items() if is_custom(name) and ends]
        labelled = {name for name in own if any(map(_is_usual, self._words(name)))}
        usual = {name for name in own if _is_usual(short_name(name))}
        if likely := usual or (labelled if len(labelled) == 1 else set()):
            return sorted(likely.union(*(ends for ends in joined if ends & likely)))
        if len(own) == 1:
            return own
        if joined and all(ends == joined[0] for ends in joined):
            return sorted(joined[0])
        if own or any(short_name(name) == "NamedEntity" for name in self.spans):
            raise ArgmineError(
                f"Say with --layer which layer holds the propositions. {self._offer()}"
            )
        return []

    def _resolve(self, item: str) -> tuple[str, str | None]:
        wanted, _, feature = (part.strip() for part in item.partition(":"))
        known = (*self.spans, *self.relations)
        fitting = {n for n in known if _plain(wanted) in (_plain(n), _plain(short_name(n)))}
        if len(fitting) > 1:
            raise ArgmineError(f"Give the layer's full name: {' or '.join(sorted(fitting))}.")
        if not fitting:
            raise ArgmineError(f"No file has annotations on the layer {wanted!r}. {self._offer()}")
        layer = fitting.pop()
        features = {_plain(name): name for name in self.values[layer]}
        if feature and _plain(feature) not in features:
            offer = ", ".join(features.values()) or "none"
            raise ArgmineError(f"The layer {wanted} has no feature {feature!r}. It has {offer}.")
        return layer, features.get(_plain(feature))

    def _features(
        self, layers: Collection[str], named: Mapping[str, str | None]
    ) -> dict[str, str | None]:
        by_name = any(_is_usual(short_name(layer)) for layer in layers)
        return {x: named.get(x) or (None if by_name else self._label_feature(x)) for x in layers}

    def _label_feature(self, layer: str) -> str | None:
        values = self.values[layer]
        names = [name for name in values if not all(map(_NO_LABEL.fullmatch, values[name]))]
        names = (
            [name for name in names if any(map(_is_usual, values[name]))]
            or [name for name in names if name.lower() in _USUAL_FEATURES]
            or names
        )
        if len(names) > 1:
            offer = " or ".join(f"{short_name(layer)}:{name}" for name in names)
            raise ArgmineError(f"Say with --layer which feature holds the label: {offer}.")
        return names[0] if names else None

    def _words(self, layer: str) -> set[str]:
        return set().union(*self.values[layer].values())

    def _offer(self) -> str:
        counts = (self.spans + self.relations).most_common()
        counts.sort(key=lambda item: not is_custom(item[0]))
        listed = ", ".join(f"{short_name(name)} ({count})" for name, count in counts[:15])
        return f"The layers are {listed or 'all empty'}."


def is_custom(layer: str) -> bool:
    return not _BUILT_IN.match(layer)


def _is_usual(word: str) -> bool:
    return proposition_label(word)[0] in _USUAL_LABELS or relation_label(word)[0] in _USUAL_LABELS


def _plain(name: str) -> str:
    """INCEpTION shows `Argument component` for the type `Argumentcomponent`."""
    return re.sub(r"[\s_-]", "", name).casefold()
