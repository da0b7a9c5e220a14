"""Training the teacher and its students.

They are the package's own components. Their targets are sets of labels and a teacher's
probabilities, which a graph cannot hold, so the loop is here and not `spacy_argmine.training.fit`.
"""

import math
from collections.abc import Callable, Sequence
from random import Random
from typing import Any

import numpy
import spacy
import torch
from scipy.special import softmax
from spacy.language import Language
from thinc.api import Adam, Config, Model, torch2xp, warmup_linear
from torch import Tensor
from torch.nn import functional
from tqdm import tqdm

from scripts.ready.pairs.labelled import Labelled
from scripts.ready.pairs.proposals import Pair
from spacy_argmine.models import to_torch
from spacy_argmine.ready.pairs import LABELS, pair_query

_RANK = 64
_TEMPERATURE = 1.5
# A matcher learns that a text makes a statement with log-odds of SLOPE * (cosine - EVEN).
_SLOPE, _EVEN = 11.6, 0.545
_STATEMENT_WORDS, _REPLAYED_CHARACTERS = 30, 300


def train_teacher(backbone: str, rows: Sequence[Labelled], random: Random) -> Language:
    """Fine-tune a whole encoder, for one pass."""
    nlp, model = _pair_pipeline(backbone, "en", adapter_rank=0, lr_scale=0.02)

    def loss(batch: list[int], logits: Tensor) -> Tensor:
        return _label_loss([rows[i] for i in batch], logits) / len(batch)

    batches = _batches(range(len(rows)), 80, 1, random)
    _fit(model, batches, lambda batch: [pair_query([rows[i][:2] for i in batch])], loss, 1e-3)
    return nlp


def train_pair_model(
    backbone: str, lang: str, pairs: Sequence[Pair], scores: numpy.ndarray, random: Random
) -> Language:
    """Train adapters to give the teacher's probabilities, for two passes."""
    nlp, model = _pair_pipeline(backbone, lang, adapter_rank=_RANK, lr_scale=1.0)

    def loss(batch: list[int], logits: Tensor) -> Tensor:
        return _teacher_loss(scores[batch], logits) / len(batch)

    batches = _batches(range(len(pairs)), 400, 2, random)
    _fit(model, batches, lambda batch: [pair_query([pairs[i] for i in batch])], loss, 1.2e-3)
    return nlp


def refine_pair_model(
    nlp: Language,
    rows: Sequence[Labelled],
    pairs: Sequence[Pair],
    scores: numpy.ndarray,
    random: Random,
) -> None:
    """Make one pass over labelled `rows`. Some of the teacher's pairs keep what it taught."""
    short = [i for i, pair in enumerate(pairs) if len("".join(pair)) <= _REPLAYED_CHARACTERS]

    def loss(batch: tuple[list[int], list[int]], logits: Tensor) -> Tensor:
        own, taught = batch
        labelled = _label_loss([rows[i] for i in own], logits[: len(own)])
        return (labelled + _teacher_loss(scores[taught], logits[len(own) :])) / len(logits)

    def inputs(batch: tuple[list[int], list[int]]) -> list:
        return [pair_query([*(rows[i][:2] for i in batch[0]), *(pairs[i] for i in batch[1])])]

    batches = [(b, random.choices(short, k=8)) for b in _batches(range(len(rows)), 56, 1, random)]
    _fit(nlp.get_pipe("relation_classifier").model, batches, inputs, loss, 4e-4)


def train_matcher(
    backbone: str, lang: str, pairs: Sequence[Pair], scores: numpy.ndarray, random: Random
) -> Language:
    """Train adapters so that a cosine tells whether a text makes a statement, for one pass."""
    nlp = untrained_matcher(backbone, lang)
    matches = scores[:, 0] + 0.3 * scores[:, 1]
    rows = [
        i
        for i, (_, statement) in enumerate(pairs)
        if len(statement.split()) <= _STATEMENT_WORDS
        and (matches[i] > 0.3 or random.random() < 0.5)
    ]

    def ends(batch: list[int]) -> list[str]:
        return [text for i in batch for text in pairs[i]]

    def loss(batch: list[int], vectors: Tensor) -> Tensor:
        cosines, wanted = vectors[::2] @ vectors[1::2].T, vectors.new_tensor(matches[batch])
        logits = _SLOPE * (cosines.diag() - _EVEN)
        # A sure match should also beat the batch's other statements, unless it shares an end.
        ids = numpy.unique(ends(batch), return_inverse=True)[1].reshape(-1, 2)
        shared = (ids[:, None] == ids).any(2) & ~numpy.eye(len(batch), dtype=bool)
        rivals = 20 * cosines.masked_fill(cosines.new_tensor(shared).bool(), -1)
        ranking = -(rivals.log_softmax(1).diag() * (wanted > 0.7)).mean()
        return functional.binary_cross_entropy_with_logits(logits, wanted) + 0.3 * ranking

    _fit(nlp.get_pipe("matcher").model, _batches(rows, 320, 1, random), ends, loss, 3e-4)
    return nlp


def untrained_matcher(backbone: str, lang: str) -> Language:
    model = {"@architectures": "argmine.SentenceVectors.v1", "max_length": 192}
    component = {"factory": "argmine_matcher", "model": model}
    nlp = _pipeline("matcher", component, backbone, lang, adapter_rank=_RANK, lr_scale=1.0)
    nlp.get_pipe("matcher").model.initialize()
    return nlp


def _pair_pipeline(backbone: str, lang: str, **encoder: Any) -> tuple[Language, Model]:
    component = {
        "factory": "argmine_relation_classifier",
        "max_distance": 5,
        "structure": "any",
        "model": {"@architectures": "argmine.PairRelationModel.v2", "max_length": 256},
    }
    nlp = _pipeline("relation_classifier", component, backbone, lang, **encoder)
    pipe = nlp.get_pipe("relation_classifier")
    for label in LABELS[:-1]:
        pipe.add_label(label)
    pipe.model.set_dim("nO", len(LABELS))
    pipe.model.initialize(X=[pair_query([("Buses are late.", "Run more buses.")])])
    return nlp, pipe.model


def _pipeline(name: str, component: dict, backbone: str, lang: str, **encoder: Any) -> Language:
    component["model"]["encoder"] = {
        "@misc": "argmine.Encoder.v1",
        "name": "${vars.backbone}",
        "cut": 0.0,
        "mixed_precision": True,
        **encoder,
    }
    config = {
        "vars": {"backbone": backbone},
        "nlp": {"lang": lang, "pipeline": [name], "batch_size": 32},
        "components": {name: component},
    }
    return spacy.util.load_model_from_config(Config(config, is_interpolated=False), auto_fill=True)


def _label_loss(rows: Sequence[Labelled], logits: Tensor) -> Tensor:
    barred = [[label not in row.allowed for label in LABELS] for row in rows]
    chances = _log_chances(logits).masked_fill(logits.new_tensor(barred).bool(), -math.inf)
    return -chances.logsumexp(1).sum()


def _teacher_loss(scores: numpy.ndarray, logits: Tensor) -> Tensor:
    wanted = logits.new_tensor(softmax(numpy.log(scores.clip(min=1e-4)) / _TEMPERATURE, axis=1))
    chances = _log_chances(logits / _TEMPERATURE)
    return _TEMPERATURE**2 * functional.kl_div(chances, wanted, reduction="sum")


def _log_chances(logits: Tensor) -> Tensor:
    """In the order of `LABELS`. The component has `none` first."""
    return logits.roll(-1, 1).log_softmax(1)


def _batches(rows: Sequence[int], size: int, passes: int, random: Random) -> list[list[int]]:
    order = [row for _ in range(passes) for row in random.sample(rows, len(rows))]
    return list(spacy.util.minibatch(order, size))


def _fit(
    model: Model,
    batches: list,
    inputs: Callable[[Any], list],
    loss: Callable[[Any, Tensor], Tensor],
    rate: float,
) -> None:
    schedule = warmup_linear(rate, round(0.06 * len(batches)), len(batches))
    optimizer = Adam(schedule, beta2=0.98, L2=0.01, use_averages=False)
    for batch in (progress := tqdm(batches, "Training", disable=None)):
        output, backprop = model.begin_update(inputs(batch))
        # A matcher's one array comes in a list.
        is_list = isinstance(output, list)
        scores = to_torch(output[0] if is_list else output).requires_grad_()
        value = loss(batch, scores)
        gradient = torch2xp(torch.autograd.grad(value, scores)[0])
        backprop([gradient] if is_list else gradient)
        model.finish_update(optimizer)
        optimizer.step_schedules()
        progress.set_postfix(loss=f"{value.item():.3f}", refresh=False)
