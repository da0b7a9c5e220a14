"""What the accuracy benchmark trains, and what it scores."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

CLAIMS, FINDER, RELATIONS = "claim_classifier", "proposition_finder", "relation_classifier"
RELATION_CORPORA = ("mtc", "aaec", "acsp", "abstrct", "us2016", "qt30")
CLAIM_CORPORA = ("cmv", "aaec", "mtc", "usdeb")
DIALOGUES = ("us2016", "qt30")


@dataclass(frozen=True)
class Trial:
    """`configs/argmine.cfg` with these heads and settings, trained on `train`.

    It is scored on `split` of the first of them if `at_home`, and on the tests of `away`.
    """

    train: tuple[str, ...]
    heads: tuple[str, ...]
    settings: Mapping[str, Any] = field(default_factory=dict)
    split: str = "test"
    at_home: bool = True
    away: tuple[str, ...] = ()
    folds: int | None = None
    speakers: bool = True


def _encoder(depth: float, top_layers: int) -> dict[str, Any]:
    prefix = "components.transformer.model"
    return {f"{prefix}.depth": depth, f"{prefix}.top_layers": top_layers}


def _first_version(name: str) -> dict[str, Any]:
    listener = {"@architectures": "argmine.TransformerListener.v1"}
    return {"@architectures": f"argmine.{name}.v1", "tok2vec": listener}


def _others(corpus: str, corpora: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(other for other in corpora if other != corpus)


def _source(corpus: str, heads: tuple[str, ...], settings: Mapping[str, Any]) -> Trial:
    return Trial((corpus,), heads, settings, away=_others(corpus, RELATION_CORPORA))


# About five times as fast, for the corpora of more than 300,000 words.
SMALL = {"vars.backbone": "sentence-transformers/all-MiniLM-L6-v2", **_encoder(1.0, 3)}

_ESSAYS = Trial(("aaec",), (CLAIMS, RELATIONS), split="dev")
_DEBATES = Trial(("us2016",), (RELATIONS,), split="dev")
_FOR_BOTH = {
    "full": {},
    "v1": {
        f"components.{CLAIMS}.model": _first_version("ContextClaimModel"),
        f"components.{RELATIONS}.model": _first_version("ContextRelationModel"),
        "training.optimizer.learn_rate.initial_rate": 0.001,
        "vars.epochs": 10,
    },
    "dropout-0.3": {f"components.{h}.model.input_dropout": 0.3 for h in (CLAIMS, RELATIONS)},
    "any-structure": {f"components.{RELATIONS}.structure": "any"},
    "small": SMALL,
}
_FOR_ESSAYS = {
    **_FOR_BOTH,
    "last-layer": _encoder(1.0, 1),
    "six-layers": _encoder(0.5, 3),
}

TRIALS = {
    "test/mtc": replace(_source("mtc", (CLAIMS, RELATIONS), {}), train=("mtc", "mtc2"), folds=5),
    "test/mtc-alone": Trial(("mtc",), (CLAIMS, RELATIONS), folds=5),
    "test/aaec": _source("aaec", (CLAIMS, FINDER, RELATIONS), {}),
    "test/acsp": _source("acsp", (RELATIONS,), SMALL),
    "test/abstrct": _source("abstrct", (RELATIONS,), {}),
    "test/us2016": _source("us2016", (RELATIONS,), {}),
    "test/qt30": _source("qt30", (RELATIONS,), SMALL),
    "test/cmv": Trial(("cmv",), (CLAIMS,)),
    "test/usdeb": Trial(("usdeb",), (CLAIMS,), SMALL),
    **{
        f"without/{c}": Trial(_others(c, CLAIM_CORPORA), (CLAIMS,), SMALL, at_home=False, away=(c,))
        for c in CLAIM_CORPORA
    },
    **{f"ablation/{n}/aaec": replace(_ESSAYS, settings=s) for n, s in _FOR_ESSAYS.items()},
    **{f"ablation/{n}/us2016": replace(_DEBATES, settings=s) for n, s in _FOR_BOTH.items()},
    "ablation/no-speakers/us2016": replace(_DEBATES, speakers=False),
}
