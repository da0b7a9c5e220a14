"""Which spans are propositions, and of what type."""

from collections.abc import Iterable
from dataclasses import replace
from typing import cast

import numpy
from scipy.special import expit
from spacy.attrs import IS_SPACE
from spacy.tokens import Doc
from spacy.training import Example

from spacy_argmine.graph import (
    THESIS,
    UNTYPED,
    Graph,
    Proposition,
    Range,
    char_range,
    fresh_ids,
    get_graph,
    overlaps,
    paragraph_starts,
    set_graph,
    word_indices,
    word_range,
)
from spacy_argmine.models import Query
from spacy_argmine.pipeline import _habits
from spacy_argmine.pipeline._classifier import (
    Answer,
    Classifier,
    cross_entropy,
    log_softmax,
    rounded,
)
from spacy_argmine.pipeline._gold import labels_in
from spacy_argmine.pipeline._platt import log_odds
from spacy_argmine.pipeline._spans import (
    INSIDE,
    LAST,
    OUT,
    SINGLE,
    TAGS,
    best_spans,
    runners_up,
    tags_of,
)
from spacy_argmine.scoring import proposition_outcomes

_TYPES = len(TAGS)  # Each token has a score for each tag, and from here on one for each type.
_CLOSING = 1.5  # Log-odds for a thesis in the conclusion, and against one elsewhere.
_TYPE_WEIGHT = 0.2  # A span's type counts at each of its tokens, but an edge only once.


class PropositionFinder(Classifier):
    """Fills `doc.spans["propositions"]`.

    A Doc whose propositions all came from the caller is left as it is. Otherwise earlier
    predictions are replaced, and any spans that the caller added among them are kept.
    """

    layer = "propositions"
    thesis_threshold: float | None = None

    def set_annotations(self, docs: Iterable[Doc], scores: list[Answer]) -> None:
        for doc, answer in zip(docs, scores, strict=True):
            graph = get_graph(doc)
            if graph.layers.get("propositions") == "gold":
                continue
            given = [p for p in graph.propositions if p.score is None]
            found = [] if answer is None else self._decode(doc, answer[1], given, self.recall_bias)
            set_graph(doc, self._with_propositions(graph, [*given, *map(self._scored, found)]))

    def calibrate(self, examples: Iterable[Example]) -> None:
        """Fit the scores on held-out examples."""
        if held_out := self._held_out(examples):
            outcomes = []
            for gold, target, scores in held_out:
                found = self._decode(target.query.doc, scores, given=[], recall_bias=0.0)
                found = list(filter(self._takes_fitted_score, found))
                outcomes += proposition_outcomes(gold, self._with_propositions(gold, found))
            self._fit_scores(outcomes)

    def _with_propositions(self, graph: Graph, propositions: list[Proposition]) -> Graph:
        graph = graph.without("propositions")
        layers = {**graph.layers, "propositions": "predicted"}
        if self.labels != (UNTYPED,):
            layers["types"] = "predicted"
        in_order = tuple(sorted(propositions, key=lambda p: p.fragments))
        return replace(graph, propositions=in_order, layers=layers)

    def _decode(
        self, doc: Doc, scores: numpy.ndarray, given: list[Proposition], recall_bias: float
    ) -> list[Proposition]:
        """Return the propositions around those `given`, each with the model's confidence.

        A bias inside the search would move and split good spans. So the best spans stay as they
        are: a negative bias drops doubtful ones, and a positive one adds runners-up between them.
        """
        tags, types = log_softmax(scores[:, :_TYPES]), log_softmax(scores[:, _TYPES:])
        legal = tags.copy()
        legal[numpy.ix_(paragraph_starts(doc), [INSIDE, LAST])] = -numpy.inf
        text, habits = doc.text, self.cfg.get("habits", ())
        taken = [fragment for p in given for fragment in p.fragments]
        for extent in [*taken, *(_habits.headings(text) if _habits.NO_HEADINGS in habits else ())]:
            legal[slice(*word_range(doc, extent)), OUT + 1 :] = -numpy.inf

        ids, found, words = fresh_ids("p", {p.id for p in given}), [], word_indices(doc)
        whole = _habits.WHOLE_CLAUSES in habits
        for extent in _habits.denials(text) if whole else ():
            legal[slice(*word_range(doc, extent)), [LAST, SINGLE]] = -numpy.inf
        best = best_spans(legal[words])
        grown = _on_whole_clauses(doc, text, words, best, taken) if whole else best
        others = runners_up(legal[words], grown) if recall_bias > 0 else []
        sure, type_scores = set(best if recall_bias >= 0 else ()), []
        for (start, end), shown in sorted(zip(best + others, grown + others, strict=True)):
            own = words[start:end]
            path, typed = tags[own, tags_of(start, end)], log_softmax(types[own].mean(0))
            bounds = (path[0] + path.mean() + path[-1]) / 3
            # Doubt about the type alone is no reason to lose a proposition and its links.
            if (start, end) in sure or log_odds(float(numpy.exp(bounds))) + recall_bias > 0:
                score = float(numpy.exp(bounds + typed.max()))
                extent = _extent(doc, words, shown)
                found.append(Proposition(next(ids), (extent,), self.labels[typed.argmax()], score))
                type_scores.append(typed)
        if found and THESIS in self.labels:
            self._name_thesis(text, found, numpy.exp(type_scores)[:, self.labels.index(THESIS)])
        return found

    def _name_thesis(self, text: str, found: list[Proposition], chances: numpy.ndarray) -> None:
        """Retype the likeliest thesis, as an essay's candidates split the vote."""
        # An opening may give the opposing view.
        if self._weighs_theses and (start := _habits.conclusion_start(text)):
            places = [_CLOSING if p.fragments[0][0] >= start else -_CLOSING for p in found]
            chances = expit(log_odds(chances) + places)
        best = chances.argmax()
        is_open = self._weighs_theses or all(p.label != THESIS for p in found)
        if is_open and self.thesis_threshold is not None and chances[best] >= self.thesis_threshold:
            found[best] = replace(found[best], label=THESIS)
        for i, p in enumerate(found if self._weighs_theses else ()):
            found[i] = replace(p, score=float(chances[i])) if p.label == THESIS else p

    @property
    def _weighs_theses(self) -> bool:
        """Whether a thesis's score is the chance that it is one, whatever its exact bounds."""
        return _habits.CLOSING_THESIS in self.cfg.get("habits", ())

    def _takes_fitted_score(self, p: Proposition) -> bool:
        return not (self._weighs_theses and p.label == THESIS)

    def _scored(self, p: Proposition) -> Proposition:
        report = self._reported if self._takes_fitted_score(p) else rounded
        return replace(p, score=report(cast(float, p.score)))

    def _observe(self, graphs: list[Graph]) -> None:
        self.cfg["habits"] = _habits.habits_of(graphs)

    def _labels_in(self, graphs: list[Graph]) -> set[str]:
        return labels_in(graphs, "types") or {UNTYPED}

    def _query(self, doc: Doc) -> Query | None:
        given = get_graph(doc).layers.get("propositions") == "gold"
        return None if given else super()._query(doc)

    def _rows(self, query: Query) -> int:
        return len(query.doc)

    def _teaches(self, gold: Graph) -> bool:
        return super()._teaches(gold) and not gold.assembled

    def _allowed(self, query: Query, gold: Graph) -> numpy.ndarray:
        doc = query.doc
        tags = numpy.full(len(doc), OUT)
        types = numpy.ones((len(doc), len(self.labels)), dtype=bool)
        labels = {p.id: p.label for p in gold.propositions}
        # Tags cannot overlap, so the longer of two spans wins.
        for id_, extent in sorted(gold.extents.items(), key=lambda item: item[1][0] - item[1][1]):
            start, end = word_range(doc, extent)
            if (tags[start:end] == OUT).all():
                tags[start:end] = tags_of(start, end)
                if "types" in gold.layers and labels[id_] in self.labels:
                    types[start:end] = [label == labels[id_] for label in self.labels]
        allowed = numpy.hstack([numpy.eye(_TYPES, dtype=bool)[tags], types])
        allowed[doc.to_array(IS_SPACE) == 1] = True
        return allowed

    def _loss(self, scores: numpy.ndarray, allowed: numpy.ndarray) -> tuple[float, numpy.ndarray]:
        tag_loss, d_tags = cross_entropy(scores[:, :_TYPES], allowed[:, :_TYPES])
        type_loss, d_types = cross_entropy(scores[:, _TYPES:], allowed[:, _TYPES:])
        return tag_loss + _TYPE_WEIGHT * type_loss, numpy.hstack([d_tags, _TYPE_WEIGHT * d_types])


def _extent(doc: Doc, words: numpy.ndarray, span: Range) -> Range:
    return cast(Range, char_range(doc, (words[span[0]], words[span[1] - 1] + 1)))


def _on_whole_clauses(
    doc: Doc, text: str, words: numpy.ndarray, spans: list[Range], taken: list[Range]
) -> list[Range]:
    """Grow each range of `words` to its clause's edges, unless it would reach one `taken`."""
    collides = overlaps(taken)
    grown = _habits.whole_clauses(text, [_extent(doc, words, span) for span in spans])
    return [
        span if collides(extent) else tuple(words.searchsorted(word_range(doc, extent)).tolist())
        for span, extent in zip(spans, grown, strict=True)
    ]
