"""Torch parts that the heads share."""

import numpy
import torch
from numpy import ndarray
from torch import Tensor, nn
from torch.nn import functional

from spacy_argmine.errors import ArgmineError
from spacy_argmine.models.heads._features import UNIT_FEATURES, unit_features
from spacy_argmine.models.heads._layout import Layout

_LEAD_IN = 3  # The tokens before a unit, where "because" sits.

Ranges = list[tuple[ndarray, ndarray]]


class Dropout(nn.Dropout):
    """On a CPU, torch's own draws its mask at half the speed."""

    def forward(self, rows: Tensor) -> Tensor:
        if not (self.training and self.p):
            return rows
        return rows * torch.rand_like(rows).ge_(self.p).div_(1 - self.p)


class Network(nn.Module):
    """A head. Subclasses call the one layer that depends on the labels `output`."""

    sizes: Tensor
    mean: Tensor
    spread: Tensor

    def __init__(self, n_in: int, n_out: int) -> None:
        super().__init__()
        self.register_buffer("sizes", torch.tensor([n_in, n_out]))
        self.register_buffer("mean", torch.zeros(n_in))
        self.register_buffer("spread", torch.ones(n_in))
        self.dropout = Dropout(0.0)

    def fit_scale(self, sample: Tensor) -> None:
        """Measure each input dimension. A few dwarf the rest, which slows a head's learning."""
        if len(sample) > 1:
            spread = sample.std(0)
            self.mean, self.spread = sample.mean(0), spread.clamp(min=spread.median() + 1e-6)

    def scale(self, vectors: Tensor) -> Tensor:
        return (vectors - self.mean).div_(self.spread)

    def pool(self, tokens: Tensor, layout: Layout, ranges: Ranges) -> Tensor:
        """Return, for each unit, the scaled mean of each of several ranges of words."""
        starts, ends = (numpy.stack(side, 1).ravel() for side in zip(*ranges, strict=True))
        offsets = (ends - starts).cumsum() - (ends - starts)
        shifts = (starts - offsets).repeat(ends - starts)
        rows = layout.tensor(layout.word_rows[numpy.arange(len(shifts)) + shifts])
        means = functional.embedding_bag(rows, tokens, layout.tensor(offsets), mode="mean")
        return self.scale(means).unflatten(0, (-1, len(ranges)))


class FeatureLayer(nn.Linear):
    """A linear layer that starts at zero, so that a feature which training lacks has no effect."""

    def __init__(self, n_features: int, width: int, lr_scale: float) -> None:
        """`lr_scale` multiplies its learning rate: it has to keep up with thousands of inputs."""
        super().__init__(n_features, width, bias=False)
        nn.init.zeros_(self.weight)
        self.lr_scale = lr_scale

    def forward(self, features: Tensor) -> Tensor:
        return super().forward(self.lr_scale * features)


class Reader(nn.Module):
    """Gives `width` values for each unit, and `in_context` as many from its neighbours."""

    def __init__(self, n_in: int, width: int, dropout: Dropout, in_context: bool) -> None:
        super().__init__()
        self.dropout, self.in_context = dropout, in_context
        self.project = nn.Linear(n_in, width)
        self.norm = nn.LayerNorm(width)
        if in_context:
            self.ahead = nn.LSTM(width, width // 2, batch_first=True)
            self.back = nn.LSTM(width, width - width // 2, batch_first=True)

    def read(self, units: Tensor, known: Tensor, layout: Layout) -> Tensor:
        alone = self.dropout(self.norm(functional.gelu(self.project(units)) + known))
        if not self.in_context:
            return alone
        # Two padded passes, since packed sequences are several times slower on a CPU.
        first, counts, documents = layout.first_units, layout.unit_counts, layout.documents
        steps, place = numpy.arange(counts.max()), numpy.arange(len(alone)) - first[documents]
        context = []
        for lstm, order, at in (
            (self.ahead, first[:, None] + steps, place),
            (self.back, (first + counts - 1)[:, None] - steps, counts[documents] - 1 - place),
        ):
            # What follows a document's last unit is padding, and may be any row.
            states, _ = lstm(functional.embedding(layout.tensor(order % len(alone)), alone))
            rows = layout.tensor(at * len(counts) + documents)
            context.append(states.transpose(0, 1).flatten(0, 1).index_select(0, rows))
        return torch.cat([alone, self.dropout(torch.cat(context, -1))], -1)


class PlaceReader(Reader):
    """Knows whether a unit is first or last in its paragraph and its document."""

    def __init__(self, n_in: int, width: int, dropout: Dropout) -> None:
        super().__init__(n_in, width, dropout, in_context=True)
        self.place = small_embedding(16, width)

    def forward(self, units: Tensor, layout: Layout) -> Tensor:
        bits = numpy.column_stack(
            [*layout.edges(layout.paragraphs), *layout.edges(layout.documents)]
        )
        places = self.place(layout.tensor(bits @ [1, 2, 4, 8]))
        return self.read(self.dropout(units), places, layout)


class FeatureReader(Reader):
    """Knows all of a unit's features, and in training loses `input_dropout` of its values."""

    def __init__(
        self, n_in: int, width: int, dropout: Dropout, input_dropout: float, in_context: bool = True
    ) -> None:
        super().__init__(n_in, width, dropout, in_context)
        self.features = FeatureLayer(UNIT_FEATURES, width, lr_scale=4.0)
        self.input_dropout = Dropout(input_dropout)

    def forward(self, units: Tensor, layout: Layout, speakers: ndarray) -> Tensor:
        features = self.features(layout.tensor(unit_features(layout, speakers)))
        return self.read(self.input_dropout(units), features, layout)


def check_settings(width: int, input_dropout: float) -> None:
    if width < 2 or not 0 <= input_dropout < 1:
        raise ArgmineError(
            f"width is {width} and input_dropout is {input_dropout}: set width to 2 or more, and "
            "input_dropout from 0 to below 1"
        )


def small_embedding(rows: int, width: int) -> nn.Embedding:
    embedding = nn.Embedding(rows, width)
    nn.init.normal_(embedding.weight, std=0.1)
    return embedding


def unit_ranges(layout: Layout) -> Ranges:
    """Return three ranges of words for each unit: all of it, its first, and those that lead in."""
    starts, ends = layout.bounds
    lead_in = numpy.maximum(starts - _LEAD_IN, layout.document_bounds[0])
    return [(starts, ends), (starts, starts + 1), (lead_in, starts + 1)]


def relation_scores(link: Tensor, labels: Tensor, competition: Tensor, layout: Layout) -> Tensor:
    """Join each pair's log-odds of a link and its labels' log-probabilities, after a 0 for none.

    A link competes with those to its source's other targets, as most have one target or none.
    """
    sources, capped = layout.pairs[:, 0], link.clamp(max=50)
    totals = capped.new_ones(len(layout.documents), 1).index_add(0, sources, capped.exp())
    link = link + competition * (capped - totals.index_select(0, sources).log())
    return functional.pad(link + labels, (1, 0))
