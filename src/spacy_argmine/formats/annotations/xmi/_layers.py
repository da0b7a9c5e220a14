"""Choosing the XMI layers that hold the arguments, and the features that label them."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

from spacy_argmine.errors import ArgmineError
from spacy_argmine.formats.annotations._records import proposition_label, relation_label
from spacy_argmine.formats.annotations.xmi._cas import Cas, short_name
from spacy_argmine.graph import CLAIM_TYPES, UNTYPED

# Tokens, sentences, parts of speech and the like, and the tools' own bookkeeping.
_BUILT_IN = re.compile(
    r"uima\.|(org|de\.tudarmstadt\.ukp)\.dkpro\.core\.|de\.tudarmstadt\.ukp\.(clarin|inception)\."
)
_NO_LABEL = re.compile(r"true|false|[-+.\d ]+|.*\n.*", re.S)
_LABEL_FEATURES = ("label", "labels")
_LIKELY_FEATURES = (*_LABEL_FEATURES, "value", "type", "role")
# The feature that labels a layer's annotations, and the label of those that lack it.
Labelling = tuple[str | None, str]


class Choice(NamedTuple):
    """The chosen layers, and all the `types` that their spans have."""

    spans: Mapping[str, Labelling]
    relations: Mapping[str, Labelling]
    types: set[str]


@dataclass
class Inventory:
    """What the files of an input hold, taken together, so that all are read the same way."""

    spans: Counter[str] = field(default_factory=Counter)
    relations: Counter[str] = field(default_factory=Counter)
    joins: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    values: dict[str, dict[str, set[str]]] = field(default_factory=lambda: defaultdict(dict))

    def add(self, cas: Cas) -> None:
        types = {span.id: span.label for span in cas.spans}
        self.spans.update(types.values())
        self.relations.update(relation.label for relation in cas.relations)
        for r in cas.relations:
            self.joins[r.label].update(types[end] for end in (*r.sources, r.target) if end in types)
        for annotation in cas.annotations:
            for name, value in annotation.meta.items():
                values = self.values[annotation.label].setdefault(name, set())
                # Enough for any tag set; lemmas and comments need not all be kept.
                if len(values) < 1000:
                    values.add(value)

    def choose(self, layer: str | None) -> Choice:
        """Take the layers of a list of `LAYER` or `LAYER:FEATURE`, and guess the rest."""
        named = dict(self._resolve(item) for item in (layer or "").split(",") if item.strip())
        relations = [name for name in named if name in self.relations]
        spans = [name for name in named if name not in relations]
        spans = spans or sorted({s for r in relations for s in self.joins[r]}) or self._guess()
        relations = relations or [r for r, ends in self.joins.items() if ends & set(spans)]
        choice = Choice(self._labellings(spans, named), self._labellings(relations, named), set())
        for name, (feature, default) in choice.spans.items():
            choice.types.update(self.values[name][feature] if feature else [default])
        return choice

    def _guess(self) -> list[str]:
        """Choose the span layers by their names, else by their labels, else by the relations."""
        own = [name for name in self.spans if is_custom(name)]
        joined = [ends for name, ends in self.joins.items() if is_custom(name) and ends]
        labelled = {name for name in own if any(map(_is_usual, chain(*self.values[name].values())))}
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

    def _labellings(
        self, layers: Collection[str], named: Mapping[str, str | None]
    ) -> dict[str, Labelling]:
        have_names = any(_is_usual(short_name(layer)) for layer in layers)
        labellings = {}
        for layer in layers:
            name = short_name(layer)
            # The name of a lone span layer is seldom a type.
            is_label = len(layers) > 1 or layer in self.relations or _is_type(name)
            feature = named.get(layer) or self._label_feature(layer, have_names)
            labellings[layer] = feature, name if is_label else UNTYPED
        return labellings

    def _label_feature(self, layer: str, have_names: bool) -> str | None:
        """Choose the feature that labels a layer. It must plainly do so to beat a usual name."""
        values, is_usual = self.values[layer], _is_relation if layer in self.relations else _is_type
        names = [name for name in values if not all(map(_NO_LABEL.fullmatch, values[name]))]
        likely = _LABEL_FEATURES if have_names else _LIKELY_FEATURES
        names = (
            [name for name in names if any(map(is_usual, values[name]))]
            or [name for name in names if name.lower() in likely]
            or ([] if have_names else names)
        )
        if len(names) > 1:
            offer = " or ".join(f"{short_name(layer)}:{name}" for name in names)
            raise ArgmineError(f"Say with --layer which feature holds the label: {offer}.")
        return names[0] if names else None

    def _offer(self) -> str:
        counts = (self.spans + self.relations).most_common()
        counts.sort(key=lambda item: not is_custom(item[0]))
        listed = ", ".join(f"{short_name(name)} ({count})" for name, count in counts[:15])
        return f"The layers are {listed or 'all empty'}."


def is_custom(layer: str) -> bool:
    return not _BUILT_IN.match(layer)


def _is_type(word: str) -> bool:
    return proposition_label(word) in (*CLAIM_TYPES, "premise")


def _is_relation(word: str) -> bool:
    return relation_label(word) in ("support", "attack")


def _is_usual(word: str) -> bool:
    return _is_type(word) or _is_relation(word)


def _plain(name: str) -> str:
    """INCEpTION shows `Argument component` for the type `Argumentcomponent`."""
    return re.sub(r"[\s_-]", "", name).casefold()
