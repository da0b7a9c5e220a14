"""The paper's claim model: each sentence alone, through its own transformer and a GRU."""

from functools import lru_cache, partial
from pathlib import Path
from typing import cast

import torch
from spacy.util import registry
from thinc.api import Model
from torch import Tensor, nn

from spacy_argmine.errors import ArgmineError
from spacy_argmine.models._query import Query
from spacy_argmine.models.encoder import Backbone, Memo, encoder_layer
from spacy_argmine.models.heads._head import Head, build_head
from spacy_argmine.models.heads._layout import Layout
from spacy_argmine.models.heads._modules import Network

_UNITS_AT_ONCE = 256
_KNOWN_VALUES = 100_000_000  # 400 MB: 130,000 sentences of a base-sized encoder.
_SHORTEST = 3  # Two special pieces, and one of the text.


@registry.architectures("argmine.SentenceClaimModel.v2")
def build_sentence_claim_model(
    encoder: Backbone, width: int = 256, max_length: int = 128, pooled: bool = False
) -> Head:
    """Return a model that scores each unit from a GRU's state after its first `max_length` pieces.

    `encoder` is an `argmine.Encoder.v1`. With `pooled`, the GRU takes a single step, on the mean
    of the pieces, which is many times as fast.
    """
    if width < 1 or max_length < _SHORTEST:
        raise ArgmineError(
            f"width is {width} and max_length is {max_length}: set width to 1 or more, and "
            f"max_length to {_SHORTEST} or more"
        )
    return build_head(
        "sentence_claim_model",
        encoder_layer(
            "sentence_transformer", encoder, _encode, max_length=max_length, pooled=pooled
        ),
        partial(_Network, width),
        encodes_queries=True,
        units_at_once=_UNITS_AT_ONCE,
    )


class _Network(Network):
    def __init__(self, width: int, n_in: int, n_out: int) -> None:
        super().__init__(n_in, n_out)
        self.gru = nn.GRU(n_in, width, batch_first=True)
        self.output = nn.Linear(width, n_out)

    def forward(self, pieces: Tensor, layout: Layout) -> Tensor:
        # Padded, because packed sequences are several times slower on a CPU.
        steps = torch.arange(int(layout.lengths.max()), device=pieces.device)
        last = layout.tensor(layout.lengths)[:, None] - 1
        padded = pieces.new_zeros(len(last), len(steps), pieces.shape[1])
        padded[steps <= last] = self.scale(pieces)
        return self.output(self.dropout(self.gru(padded)[0][steps == last]))


def _encode(model: Model, queries: list[Query], is_train: bool) -> list[Tensor]:
    """Return the vectors of each unit's wordpieces, or if `pooled` their mean."""
    backbone, limit = cast(Backbone, model.shims[0]), model.attrs["max_length"]

    def encode(texts: list[str]) -> list[Tensor]:
        inputs = backbone.wordpieces.of_texts(texts, limit, remember=is_train)
        found = dict(each for done in backbone.run(inputs, is_train) for each in done.each())
        return [found[row] for row in range(len(texts))]

    texts = [text for query in queries for text in query.texts()]
    if not model.attrs["pooled"]:
        return encode(texts)
    folder = backbone.output_folder
    known = _known_means(folder.absolute(), limit) if folder else Memo(0)
    means = [known.get(text) for text in texts]
    new = [row for row, mean in enumerate(means) if mean is None]
    for row, vectors in zip(new, encode([texts[row] for row in new]), strict=True):
        means[row] = known.keep(texts[row], vectors.mean(0, keepdim=True), backbone.width)
    return cast(list[Tensor], means)


@lru_cache(maxsize=1)
def _known_means(folder: Path, max_length: int) -> Memo:
    """Return the means that runs on this cache have met. Reading them anew is a third of a run."""
    return Memo(_KNOWN_VALUES)
