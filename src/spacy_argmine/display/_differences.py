"""A prediction laid over its gold graph, with a verdict on everything in either."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from spacy_argmine._wording import counted
from spacy_argmine.display._scene import Scene, Underline, Verdict, name_of, scene_of
from spacy_argmine.graph import Graph, Layer, Link, Proposition, overlaps

# The scorer's own rules, so that the page shows the errors that the scores count.
from spacy_argmine.scoring import is_judged, match, trim, trimmed_extents

ERRORS: tuple[Verdict, ...] = ("differs", "missed", "extra")
MEANINGS: dict[Verdict, str] = {
    "correct": "correct",
    "differs": "differs: other label or bounds",
    "missed": "missed: only in gold",
    "extra": "extra: only predicted",
    "unscored": "unscored: counts neither way",
}


def differences(gold: Graph, predicted: Graph) -> Scene:
    """Draw both graphs as one. Links are judged pair by pair, as in the scores, but drawn whole."""
    comparison = _Comparison(gold, predicted)
    layers: Any = {"propositions": "gold", "relations": "gold"}
    merged = Graph(gold.text, tuple(comparison.propositions()), comparison.links(), layers=layers)
    scene = scene_of(merged)
    found = {key: comparison.findings[id_] for id_, key in scene.keys.items()}
    return replace(
        scene,
        statements={key: replace(s, **found[key]) for key, s in scene.statements.items()},
        arrows={key: replace(arrow, **found[key]) for key, arrow in scene.arrows.items()},
        underlines=tuple(comparison.claims()),
        has_gold_links=False,  # "No support" would speak of neither graph.
        remark=None if scene.statements else "Neither graph has a proposition in the text.",
    )


def tallies(scene: Scene) -> dict[str, Counter[Verdict]]:
    """Count the verdicts of each kind of thing that has any."""
    counts = {
        "Propositions": Counter(s.verdict for s in scene.statements.values() if s.verdict),
        "Links": Counter(v for arrow in scene.arrows.values() for v in arrow.pair_verdicts),
        "Claim sentences": Counter(line.verdict for line in scene.underlines if line.verdict),
    }
    return {name: tally for name, tally in counts.items() if tally}


class _Comparison:
    """Merges the graphs under ids with a prefix, `g` or `p`, as both may use the same ones.

    `findings` has, by merged id, the fields to set on each statement and arrow.
    """

    def __init__(self, gold: Graph, predicted: Graph) -> None:
        self.gold, self.predicted = gold, predicted
        self.wanted, self.found = trimmed_extents(gold), trimmed_extents(predicted)
        self.gold_id = match(self.wanted, self.found, overlap=True)
        self.findings: dict[str, dict[str, Any]] = {}

    def propositions(self) -> Iterator[Proposition]:
        left = {p.id: p for p in self.gold.propositions}
        for p in self.predicted.propositions:
            if p.id in self.gold_id:
                notes = tuple(self._deviations(p, left.pop(self.gold_id[p.id])))
                verdict = "differs" if notes else "correct"
                self.findings[self._id(p.id)] = {"verdict": verdict, "notes": notes}
            yield self._noted(p, self._id(p.id), "extra")
        yield from (self._noted(p, f"g{p.id}", "missed") for p in left.values())

    def links(self) -> tuple[Link, ...]:
        """Return gold's links, and those parts of the predicted ones that gold lacks."""
        wanted = {(f"g{p.source}", f"g{p.target}"): p.label for p in self.gold.pairs}
        found = {(self._id(p.source), self._id(p.target)): p for p in self.predicted.pairs}
        shared = {e for e in wanted.keys() & found.keys() if is_judged(self.gold, found[e].label)}
        links = []
        owners: dict[tuple[str, str], str] = {}
        for link in self.gold.links:
            link = _renamed(link, "g{}".format)
            ends = [(source, link.target) for source in link.sources]
            pairs = [e for e in ends if wanted.get(e) == link.label and e not in owners]
            owners |= dict.fromkeys(pairs, link.id)
            guesses = [found[e] for e in pairs if e in shared]
            verdicts: list[Verdict] = [
                "correct" if guess.label == link.label else "differs" for guess in guesses
            ]
            verdicts += [self._if_scored("relations", "missed")] * (len(pairs) - len(guesses))
            self._judge(link, verdicts, "gold")
            if guesses and len(set(verdicts)) == 1:
                link = replace(link, label=guesses[0].label, score=guesses[0].score)
            links.append(link)
        drawn_as = {}
        for link in self.predicted.links:
            link = _renamed(link, self._id)
            ends = [(source, link.target) for source in link.sources]
            if own := [e for e in ends if e not in shared]:
                pairs = [e for e in own if found.pop(e, None)]
                scored = is_judged(self.gold, link.label) and self._both_have("relations")
                self._judge(link, ["extra" if scored else "unscored"] * len(pairs), "predicted")
                links.append(replace(link, sources=tuple(source for source, _ in own)))
            else:
                drawn_as[link.id] = owners[ends[0]]
        return tuple(_renamed(link, lambda id_: drawn_as.get(id_, id_)) for link in links)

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

    def _noted(self, proposition: Proposition, id_: str, unmatched: Verdict) -> Proposition:
        verdict = self._if_scored(
            "propositions", unmatched if proposition.fragments else "unscored"
        )
        self.findings.setdefault(id_, {"verdict": verdict})
        return replace(proposition, id=id_)

    def _judge(self, link: Link, pair_verdicts: list[Verdict], side: str) -> None:
        """Sum up the verdicts on a link's pairs. An undercut has no pair, and is unscored."""
        verdict, *others = set(pair_verdicts or ["unscored"])
        notes = {"correct": None, "differs": f"gold: {name_of(link.label)}", "unscored": side}
        note = notes.get(verdict, verdict)
        if others:
            verdict = "differs"
            note = f"{pair_verdicts.count('correct')} of {len(pair_verdicts)} correct"
        pairs = tuple(pair_verdicts or [verdict])
        self.findings[link.id] = {"verdict": verdict, "note": note, "pair_verdicts": pairs}

    def _deviations(self, found: Proposition, wanted: Proposition) -> Iterator[str]:
        if self._both_have("types") and found.label != wanted.label:
            yield f"gold type: {name_of(wanted.label)}"
        (start, end), (gold_start, gold_end) = self.found[found.id], self.wanted[wanted.id]
        for edge, shift in (("starts", gold_start - start), ("ends", gold_end - end)):
            if shift:
                where = "later" if shift > 0 else "earlier"
                yield f"gold {edge} {counted(abs(shift), 'character')} {where}"

    def _id(self, predicted_id: str) -> str:
        matched = self.gold_id.get(predicted_id)
        return f"p{predicted_id}" if matched is None else f"g{matched}"

    def _both_have(self, layer: Layer) -> bool:
        return layer in self.gold.layers and layer in self.predicted.layers

    def _if_scored(self, layer: Layer, verdict: Verdict) -> Verdict:
        return verdict if self._both_have(layer) else "unscored"


def _renamed(link: Link, rename: Callable[[str], str]) -> Link:
    sources = tuple(map(rename, dict.fromkeys(link.sources)))
    return Link(rename(link.id), sources, rename(link.target), link.label, link.score)
