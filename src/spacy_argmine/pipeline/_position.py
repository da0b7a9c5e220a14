"""A prior on where links lie in a text, for a model that reads each pair alone."""

from collections.abc import Mapping, Sequence

import numpy

from spacy_argmine.graph import paragraph_starts
from spacy_argmine.models import Query

_REACH = 5
_MANY_PARAGRAPHS = 3


def fit_prior(queries: Sequence[Query], linked: Sequence[bool]) -> dict[str, float]:
    """Return each feature's log-odds of a link. `linked` has a value for each pair of the queries.

    The average link gets 0 in all, so a pair with no place is judged as if it lay where links do.
    """
    from sklearn.linear_model import LogisticRegression  # Slow, and only training needs it.

    if len(set(linked)) < 2:
        return {}
    features = [_features(query) for query in queries]
    table = numpy.concatenate([numpy.column_stack(list(own.values())) for own in features])
    weights = LogisticRegression().fit(table, linked).coef_[0]
    offset = -(table[numpy.array(linked)] @ weights).mean()
    return dict(zip([*features[0], "offset"], [*weights.tolist(), float(offset)], strict=True))


def log_odds(prior: Mapping[str, float], query: Query) -> numpy.ndarray:
    """Return what its place adds to each pair's log-odds of a link."""
    terms = [prior.get(name, 0.0) * values for name, values in _features(query).items()]
    return numpy.sum(terms, axis=0) + prior["offset"]


def leaves_paragraph(query: Query) -> numpy.ndarray:
    """Return whether each pair joins two paragraphs, of which one has other propositions.

    Two that stand alone do not count: in a list or a dialogue, every link joins two lines.
    """
    paragraphs = _paragraphs(query)
    ends, sizes = paragraphs[query.pairs], numpy.bincount(paragraphs)
    return (ends[:, 0] != ends[:, 1]) & (sizes[ends] > 1).any(axis=1)


def _paragraphs(query: Query) -> numpy.ndarray:
    starts = [start for start, _ in query.units]
    return numpy.searchsorted(paragraph_starts(query.doc), starts, "right")


def _features(query: Query) -> dict[str, numpy.ndarray]:
    paragraphs = _paragraphs(query)
    opens = numpy.diff(paragraphs, prepend=-1) > 0
    closes = numpy.roll(opens, -1)
    sources, targets = query.pairs.T
    steps = (targets - sources).clip(-_REACH, _REACH)
    features = {
        **{f"{step:+}": steps == step for step in range(-_REACH, _REACH + 1) if step},
        "other paragraph": paragraphs[sources] != paragraphs[targets],
        "source opens": opens[sources],
        "source closes": closes[sources],
        "target opens": opens[targets],
        "target closes": closes[targets],
    }
    # An essay argues paragraph by paragraph, and so has habits that a short text lacks.
    long = numpy.full(len(steps), opens.sum() >= _MANY_PARAGRAPHS)
    return features | {"long": long} | {f"long, {name}": x & long for name, x in features.items()}
