"""A prediction laid over its gold graph, with a verdict on everything in either."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from spacy_argmine._wording import counted
from spacy_argmine.display._scene import Scene, Underline, Verdict, name_of, overlaps, scene_of
from spacy_argmine.graph import Graph, Layer, Link, Proposition

# The scorer's own rules, so that the page shows the errors that the scores count.
from spacy_argmine.scoring import is_judged, match, trim, trimmed_extents


class _Finding(NamedTuple):
    verdict: Verdict
    notes: tuple[str, ...] = ()


def differences(gold: Graph, predicted: Graph) -> Scene:
    """Links are compared as pairs, which is all that a model can predict."""
    comparison = _Comparison(gold, predicted)
    propositions, links = list(comparison.propositions()), list(comparison.links())
    merged = Graph(
        gold.text,
        tuple(proposition for proposition, _ in propositions),
        tuple(link for link, _ in links),
        layers={"propositions": "gold", "relations": "gold"},
    )
    scene = scene_of(merged)
    statements, arrows = dict(scene.statements), dict(scene.arrows)
    for proposition, (verdict, notes) in propositions:
        key = scene.keys[proposition.id]
        statements[key] = replace(statements[key], verdict=verdict, notes=notes)
    for link, (verdict, notes) in links:
        key = scene.keys[link.id]
        note = notes[0] if notes else None if verdict == "correct" else verdict
        arrows[key] = replace(arrows[key], verdict=verdict, note=note)
    return replace(
        scene,
        statements=statements,
        arrows=arrows,
        underlines=tuple(comparison.claims()),
        has_relations=False,  # "No support" would speak of neither graph.
        remark=None if statements else "Neither graph has a proposition in the text.",
    )


class _Comparison:
    """Ids get a prefix, `g` or `p`, as the two graphs may use the same ones."""

    def __init__(self, gold: Graph, predicted: Graph) -> None:
        self.gold, self.predicted = gold, predicted
        self.wanted, self.found = trimmed_extents(gold), trimmed_extents(predicted)
        self.gold_id = match(self.wanted, self.found, overlap=True)

    def propositions(self) -> Iterator[tuple[Proposition, _Finding]]:
        left = {p.id: p for p in self.gold.propositions if p.fragments}
        for p in self.predicted.propositions:
            if p.id in self.gold_id:
                notes = tuple(self._deviations(p, left.pop(self.gold_id[p.id])))
                finding = _Finding("differs" if notes else "correct", notes)
                yield replace(p, id=self._merged_id(p.id)), finding
            elif p.fragments:
                yield replace(p, id=self._merged_id(p.id)), self._if_scored("propositions", "extra")
        for p in left.values():
            yield replace(p, id=f"g{p.id}"), self._if_scored("propositions", "missed")

    def links(self) -> Iterator[tuple[Link, _Finding]]:
        left = {(f"g{p.source}", f"g{p.target}"): p.label for p in self.gold.pairs}
        for number, pair in enumerate(self.predicted.pairs):
            source, target = self._merged_id(pair.source), self._merged_id(pair.target)
            if not is_judged(self.gold, pair.label):
                finding = _Finding("unscored")
            elif (label := left.pop((source, target), None)) is None:
                finding = self._if_scored("relations", "extra")
            elif label == pair.label:
                finding = _Finding("correct")
            else:
                finding = _Finding("differs", (f"gold: {name_of(label)}",))
            yield Link(f"found{number}", (source,), target, pair.label, pair.score), finding
        for number, ((source, target), label) in enumerate(left.items()):
            link = Link(f"left{number}", (source,), target, label)
            yield link, self._if_scored("relations", "missed")

    def claims(self) -> Iterator[Underline]:
        if not self._both_have("claims"):
            return
        text = self.gold.text
        in_claim = overlaps(trim(text, c.start, c.end) for c in self.gold.claims if c.is_claim)
        for start, end, is_claim, score in self.predicted.claims:
            if in_claim(trim(text, start, end)):
                yield Underline((start, end), score, "correct" if is_claim else "missed")
            elif is_claim:
                yield Underline((start, end), score, "extra")

    def _deviations(self, found: Proposition, wanted: Proposition) -> Iterator[str]:
        if self._both_have("types") and found.label != wanted.label:
            yield f"gold type: {name_of(wanted.label)}"
        (start, end), (gold_start, gold_end) = self.found[found.id], self.wanted[wanted.id]
        for edge, shift in (("starts", gold_start - start), ("ends", gold_end - end)):
            if shift:
                where = "later" if shift > 0 else "earlier"
                yield f"gold {edge} {counted(abs(shift), 'character')} {where}"

    def _merged_id(self, id_: str) -> str:
        return f"g{self.gold_id[id_]}" if id_ in self.gold_id else f"p{id_}"

    def _both_have(self, layer: Layer) -> bool:
        return layer in self.gold.layers and layer in self.predicted.layers

    def _if_scored(self, layer: Layer, verdict: Verdict) -> _Finding:
        return _Finding(verdict if self._both_have(layer) else "unscored")
