"""One document's tally for each task. A layer that gold lacks gives an empty tally."""

from collections import Counter
from collections.abc import Iterable, Mapping

from spacy_argmine.graph import THESIS, UNTYPED, Claim, Graph, GraphError, Range, overlaps
from spacy_argmine.scoring._matching import match, trim, trimmed_extents
from spacy_argmine.scoring._tally import Tally, from_confusion

CLAIM, OTHER, NONE = "claim", "other", "none"


def tally_claims(gold: Graph, predicted: Graph) -> Tally:
    """Tally the predicted sentences: "claim" if one overlaps a gold claim, and else "other"."""
    _check_texts(gold, predicted)
    if "claims" not in gold.layers:
        return Tally()
    truths = [CLAIM if truth else OTHER for truth in are_claims(gold, predicted.claims)]
    guesses = [CLAIM if sentence.is_claim else OTHER for sentence in predicted.claims]
    return from_confusion(Counter(zip(truths, guesses, strict=True)))


def are_claims(gold: Graph, sentences: Iterable[Claim]) -> list[bool]:
    """Return whether each sentence overlaps a gold claim."""
    in_claim = overlaps(trim(gold.text, c.start, c.end) for c in gold.claims if c.is_claim)
    return [in_claim(trim(gold.text, sentence.start, sentence.end)) for sentence in sentences]


def tally_propositions(
    gold: Graph, predicted: Graph, *, typed: bool = False, overlap: bool = False
) -> Tally:
    """Tally propositions found in raw text: under their types if `typed`, else as "proposition".

    They match on exact offsets or, with `overlap`, on half of the longer one.
    """
    _check_texts(gold, predicted)
    if gold.assembled or ("types" if typed else "propositions") not in gold.layers:
        return Tally()
    wanted, found = _extents_by_label(gold, typed), _extents_by_label(predicted, typed)
    tp = Counter({x: len(match(wanted[x], found.get(x, {}), overlap=overlap)) for x in wanted})
    fp, fn = (Counter({label: len(side[label]) for label in side}) - tp for side in (found, wanted))
    return Tally(+tp, fp, fn)


def tally_pairs(gold: Graph, predicted: Graph) -> Tally:
    """Tally every ordered pair of gold propositions, as "none" or its relation's label.

    The relations of `predicted` must join the gold propositions.
    """
    _check_texts(gold, predicted)
    if "relations" not in gold.layers:
        return Tally()
    gold_id = match(trimmed_extents(gold), trimmed_extents(predicted))
    found = {}
    for pair in predicted.pairs:
        if pair.source not in gold_id or pair.target not in gold_id:
            raise GraphError(
                f"the predicted relation {pair.source!r} to {pair.target!r} does not join gold "
                "propositions: predict on those, or use tally_relations"
            )
        found[gold_id[pair.source], gold_id[pair.target]] = pair.label
    return tally_links(gold, found)


def tally_links(gold: Graph, links: Mapping[tuple[str, str], str]) -> Tally:
    """Tally as `tally_pairs` does, from the label of each (source, target) of gold ids."""
    wanted = {(pair.source, pair.target): pair.label for pair in gold.pairs}
    found = {ends: label for ends, label in links.items() if is_judged(gold, label)}
    linked = wanted.keys() | found.keys()
    confusion = Counter((wanted.get(ends, NONE), found.get(ends, NONE)) for ends in linked)
    confusion[NONE, NONE] += len(gold.extents) * (len(gold.extents) - 1) - len(linked)
    return from_confusion(confusion)


def tally_relations(
    gold: Graph, predicted: Graph, *, overlap: bool = False, stances: bool = True
) -> Tally:
    """Tally relations found in raw text: right if both ends match and the label is the same.

    Without `stances`, edges into a major claim are left out on both sides, as in published
    AAEC figures. An untyped prediction takes the types of the gold propositions that it matches.
    """
    _check_texts(gold, predicted)
    if gold.assembled or "relations" not in gold.layers:
        return Tally()
    extents = trimmed_extents(gold)
    gold_id = match(extents, trimmed_extents(predicted), overlap=overlap)
    gold_theses, theses = (
        {p.id for p in graph.propositions if p.label == THESIS and not stances}
        for graph in (gold, predicted)
    )
    if "types" not in predicted.layers:
        theses = {id_ for id_ in gold_id if gold_id[id_] in gold_theses}
    # Ends count by their gold extents. An unmatched end is None, as no gold end is.
    matched = {id_: extents[gold_id[id_]] for id_ in gold_id}
    wanted = (p for p in gold.pairs if p.target not in gold_theses)
    found = (p for p in predicted.pairs if p.target not in theses and is_judged(gold, p.label))
    right, given = (
        Counter((p.label, ends.get(p.source), ends.get(p.target)) for p in pairs)
        for pairs, ends in ((wanted, extents), (found, matched))
    )
    parts = right & given, given - right, right - given
    return Tally(*(Counter(label for label, *_ in part.elements()) for part in parts))


def is_judged(gold: Graph, label: str) -> bool:
    """Whether gold can call a link wrong: it says nothing of a label that was not annotated."""
    return gold.relation_labels is None or label in gold.relation_labels


def _check_texts(gold: Graph, predicted: Graph) -> None:
    if gold.text != predicted.text:
        raise GraphError("the gold and the predicted graph are of different texts")


def _extents_by_label(graph: Graph, typed: bool) -> dict[str, dict[str, Range]]:
    labels = {p.id: p.label if typed else UNTYPED for p in graph.propositions}
    groups: dict[str, dict[str, Range]] = {}
    for id_, extent in trimmed_extents(graph).items():
        groups.setdefault(labels[id_], {})[id_] = extent
    return groups
