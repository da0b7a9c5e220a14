"""The cosines above which two texts are similar (alpha), and below which dissimilar (beta)."""

import json
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

import numpy

from spacy_argmine.errors import InputError
from spacy_argmine.sampling._embedding import Vectors, embed

DEFAULT_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
DEFAULT_STSB = "corpus/stsb/train.jsonl"
GRID = numpy.arange(-20, 21) / 20

_SIMILAR_FROM, _DISSIMILAR_UP_TO = 4, 1  # On STSb's scale of 0 to 5.
_REMEDY = "Run `argmine prepare stsb`, or set the sampler's `alpha` and `beta`."


class Thresholds(NamedTuple):
    alpha: float
    beta: float


# What `calibrate` returns, kept so that the default encoder needs no STSb.
CALIBRATED = {DEFAULT_ENCODER: Thresholds(alpha=0.8, beta=0.4)}


def calibrate(
    encoder: str = DEFAULT_ENCODER, stsb: str | PathLike[str] = DEFAULT_STSB
) -> Thresholds:
    """Return the alpha and beta, in steps of 0.05, that best find STSb's extreme pairs."""
    return best_thresholds(*_stsb_cosines(encoder, Path(stsb)))


def stsb_curves(encoder: str, stsb: str) -> dict[str, Any]:
    """Return each threshold's score as plain data, by true F1 and by the paper's algorithm."""
    judged, curves = _stsb_cosines(encoder, Path(stsb)), {}
    for reading, as_printed in (("F1", False), ("as printed", True)):
        alpha, beta = f1_curves(*judged, as_printed=as_printed)
        curves[reading] = {"alpha": alpha.tolist(), "beta": beta.tolist()}
    return {"pairs": len(judged[0]), "thresholds": GRID.tolist(), "curves": curves}


def best_thresholds(cosines: Vectors, scores: Vectors) -> Thresholds:
    return Thresholds(*(float(GRID[f1.argmax()]) for f1 in f1_curves(cosines, scores)))


def f1_curves(cosines: Vectors, scores: Vectors, *, as_printed: bool = False) -> list[Vectors]:
    """F1 at each threshold of `GRID`: of finding the similar pairs, and the dissimilar ones.

    The paper's Algorithm 1, `as_printed`, never counts a missed pair, and so rewards precision.
    """
    searches = (
        (cosines > GRID[:, None], scores >= _SIMILAR_FROM),
        (cosines < GRID[:, None], scores <= _DISSIMILAR_UP_TO),
    )
    curves = []
    for found, gold in searches:
        hits = (found & gold).sum(axis=1)
        wanted = hits if as_printed else gold.sum()
        curves.append(2 * hits / numpy.maximum(found.sum(axis=1) + wanted, 1))
    return curves


def _stsb_cosines(encoder: str, path: Path) -> tuple[Vectors, Vectors]:
    """Return each pair's cosine, and the score that people gave it."""
    if not path.is_file():
        raise InputError(path, "STSb is needed to calibrate this encoder, and is missing", _REMEDY)
    firsts, seconds, scores = [], [], []
    for number, line in enumerate(path.read_bytes().splitlines(), 1):
        if not line.strip():
            continue
        try:
            row = json.loads(line)
            firsts.append(row["sentence1"].strip())
            seconds.append(row["sentence2"].strip())
            scores.append(float(row["score"]))
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            problem = "expected UTF-8 JSON with the texts sentence1 and sentence2, and a score"
            raise InputError(path, problem, _REMEDY, number) from error
        if not 0 <= scores[-1] <= 5:
            raise InputError(path, f"the score {scores[-1]} is not from 0 to 5", _REMEDY, number)
    if not scores or max(scores) < _SIMILAR_FROM or min(scores) > _DISSIMILAR_UP_TO:
        problem = "calibration needs pairs that score 4 or more, and pairs that score 1 or less"
        raise InputError(path, problem, _REMEDY)
    left, right = numpy.split(embed(encoder, firsts + seconds), 2)
    return (left * right).sum(axis=1), numpy.array(scores)
