"""Which predicted proposition stands for which gold one."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping

from spacy_argmine.graph import Graph, Range


def trim(text: str, start: int, end: int) -> Range:
    """The range without white space at its edges, unless it holds nothing else."""
    part = text[start:end]
    if part.isspace():
        return start, end
    return end - len(part.lstrip()), start + len(part.rstrip())


def trimmed_extents(graph: Graph) -> dict[str, Range]:
    return {id_: trim(graph.text, *extent) for id_, extent in graph.extents.items()}


def match(
    gold: Mapping[str, Range], predicted: Mapping[str, Range], *, overlap: bool = False
) -> dict[str, str]:
    """The gold id for each predicted id that has one, one to one, closest matches first.

    With `overlap`, two ranges match if they share at least half of the longer one.
    """
    candidates = sorted(
        _candidates(gold, predicted, least=0.5 if overlap else 1.0),
        # Among propositions of one extent, equal ids belong together.
        key=lambda candidate: (-candidate[0], candidate[1] != candidate[2]),
    )
    matches: dict[str, str] = {}
    taken = set()
    for _, gold_id, predicted_id in candidates:
        if predicted_id not in matches and gold_id not in taken:
            matches[predicted_id] = gold_id
            taken.add(gold_id)
    return matches


def _candidates(
    gold: Mapping[str, Range], predicted: Mapping[str, Range], least: float
) -> Iterator[tuple[float, str, str]]:
    ids = sorted(predicted, key=predicted.__getitem__)
    starts = [predicted[id_][0] for id_ in ids]
    for gold_id, (start, end) in gold.items():
        reach = (end - start) * (1 / least - 1)  # No match starts further away than this.
        for id_ in ids[bisect_left(starts, start - reach) : bisect_right(starts, start + reach)]:
            other_start, other_end = predicted[id_]
            shared = min(end, other_end) - max(start, other_start)
            share = shared / max(end - start, other_end - other_start)
            if share >= least:
                yield share, gold_id, id_
