"""The labelled pairs that the ready model learns from, and those that it is checked on."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import srsly

from spacy_argmine.graph import Graph, Link, Proposition, normalize_text

DATA = Path(__file__).with_name("data")
WRITTEN = ("survey", "forum", "plain", "implied", "threads")
LABELS = ("support", "attack", "none")

_OPPOSITE = {"support": "attack", "attack": "support", "none": "none"}
_NEGATIVE = re.compile(r"n['’]t\b|\b(not|no|never|cannot|nobody|nothing)\b", re.IGNORECASE)
_AUXILIARY = re.compile(r"\b(should|must|is|are|will|would)\b")
_SHOULD_NOT = re.compile(r"\b(should|must|is|are)( not|n['’]t)\b")
_OPINIONS = ("I think", "I believe", "In my view,")
_NEGATED_SHARE, _PADDED_SHARE, _OPINION_SHARE = 0.2, 0.06, 0.05


class LabelledPair(NamedTuple):
    """Pairs on one `topic` are never drawn as unrelated to each other, nor is a pair with none."""

    source: str
    target: str
    label: str
    topic: str | None

    def graph(self) -> Graph:
        text, linked = f"{self.source}\n\n{self.target}", self.label != "none"
        source_type = "premise" if self.topic else "remark"
        return Graph(
            text,
            (
                Proposition("source", ((0, len(self.source)),), source_type),
                Proposition("target", ((len(text) - len(self.target), len(text)),), "claim"),
            ),
            (Link("link", ("source",), "target", self.label),) if linked else (),
            layers={"propositions": "gold", "types": "gold", "relations": "gold"},
            group=self.topic,
            assembled=True,
        )

    def negated(self) -> "LabelledPair | None":
        """Return the pair with the opposite target and label, if a simple rule can make it."""
        if _NEGATIVE.search(self.target):
            target, changes = _SHOULD_NOT.subn(r"\1", self.target)
        else:
            target, changes = _AUXILIARY.subn(r"\1 not", self.target)
        return self._replace(target=target, label=_OPPOSITE[self.label]) if changes == 1 else None


def linked_pairs(graphs: Sequence[Graph]) -> Iterator[LabelledPair]:
    """Yield each relation of the graphs."""
    for graph in graphs:
        texts = {p.id: graph.text_of(p) for p in graph.propositions}
        topic = graph.group or normalize_text(graph.text)
        yield from (
            LabelledPair(texts[x.source], texts[x.target], x.label, topic) for x in graph.pairs
        )


def written_pairs(name: str) -> Iterator[list[LabelledPair]]:
    """Yield, for each comment in one of our files, its pair with each of its topic's statements."""
    for topic in _read(name):
        for label in LABELS:
            stances = dict.fromkeys(topic["says"], label)
            stances |= dict.fromkeys(topic["denies"], _OPPOSITE[label])
            for text in topic[label]:
                yield [LabelledPair(text, *each, topic["says"][0]) for each in stances.items()]


def sample(pairs: list[LabelledPair], most: int | None) -> list[LabelledPair]:
    return Random(0).sample(pairs, most) if most and most < len(pairs) else pairs


def crossed(pairs: list[LabelledPair]) -> list[LabelledPair]:
    """Return each source with the target of a random pair on another topic."""
    others = zip(pairs, Random(0).sample(pairs, len(pairs)), strict=True)
    return [a._replace(target=b.target, label="none") for a, b in others if a.topic != b.topic]


def training_pairs(
    corpora: Mapping[str, Sequence[Graph]], sizes: Mapping[str, int], seed: int
) -> list[LabelledPair]:
    """Return the corpora's relations, our own pairs and variations, as many as `sizes` says."""
    random, pairs = Random(seed), []
    for name, graphs in corpora.items():
        # A clause that leans on its sentence, as after "because", is no text that a user gives.
        found = [x for x in linked_pairs(graphs) if graphs[0].assembled or _stands_alone(x)]
        pairs += random.sample(found, min(sizes[name], len(found)))
    matches = [pair for graphs in corpora.values() for pair in _key_point_pairs(graphs)]
    pairs += random.sample(matches, min(sizes["key_points"], len(matches)))
    pairs = [(random.random() < _NEGATED_SHARE and x.negated()) or x for x in pairs]
    own = [each for name in WRITTEN for each in sizes[name] * list(written_pairs(name))]
    # The last of a comment's statements is an opposite one, so each comment has both labels.
    pairs += [pair for *others, last in own for pair in (random.choice(others), last)]
    openers = _read("openers")
    for i in random.sample(range(len(pairs)), sizes["openers"]):
        if choices := openers.get(pairs[i].label):
            pairs[i] = pairs[i]._replace(source=f"{random.choice(choices)} {pairs[i].source}")
    remarks, statements = _read("remarks"), [pair.target for pair in pairs]
    pairs = [_varied(pair, remarks["asides"], random) for pair in pairs]
    for label, texts in remarks.items():
        label = label if label in LABELS else "none"
        pairs += [LabelledPair(text, random.choice(statements), label, None) for text in 3 * texts]
    return pairs


def _stands_alone(pair: LabelledPair) -> bool:
    return all(text[0].isupper() and text[-1] in ".!" for text in (pair.source, pair.target))


def _key_point_pairs(graphs: Sequence[Graph]) -> Iterator[LabelledPair]:
    for graph in graphs:
        for point in graph.meta.get("key_points", ()):
            if point["match"]:
                yield LabelledPair(graph.meta["argument"], point["text"], "support", graph.group)


def _varied(pair: LabelledPair, asides: list[str], random: Random) -> LabelledPair:
    """Now and then, bury the source among asides, or state the target as an opinion."""
    source, target = pair.source, pair.target
    if random.random() < _PADDED_SHARE:
        sentences = [source, *random.sample(asides, random.randint(1, 3))]
        source = " ".join(random.sample(sentences, len(sentences)))
    if random.random() < _OPINION_SHARE and not target.startswith("I "):
        target = f"{random.choice(_OPINIONS)} {target[0].lower()}{target[1:]}"
    return pair._replace(source=source, target=target)


def _read(name: str) -> Any:
    return srsly.yaml_loads((DATA / f"{name}.yml").read_text(encoding="utf-8"))
