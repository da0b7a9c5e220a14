"""What the accuracy benchmark trains, and what it scores."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from spacy_argmine.corpora._starter import STARTERS

CLAIMS, FINDER, RELATIONS = "claim_classifier", "proposition_finder", "relation_classifier"
RELATION_CORPORA = ("mtc", "aaec", "acsp", "abstrct", "us2016", "qt30")
CLAIM_CORPORA = ("cmv", "aaec", "mtc", "usdeb")
DIALOGUES = ("us2016", "qt30")


@dataclass(frozen=True)
class Trial:
    """`configs/argmine.cfg` with these heads and settings, trained on `train`.

    It is scored on `split` of the first of them if `at_home`, and on the tests of `away`. Without
    `groups`, documents that share text may fall in different folds.
    """

    train: tuple[str, ...]
    heads: tuple[str, ...]
    settings: Mapping[str, Any] = field(default_factory=dict)
    split: str = "test"
    at_home: bool = True
    away: tuple[str, ...] = ()
    folds: int | None = None
    speakers: bool = True
    groups: bool = True


def _encoder(depth: float, top_layers: int) -> dict[str, Any]:
    prefix = "components.transformer.model"
    return {f"{prefix}.depth": depth, f"{prefix}.top_layers": top_layers}


def _architecture(name: str, **settings: Any) -> dict[str, Any]:
    listener = {"@architectures": "argmine.TransformerListener.v1"}
    return {"@architectures": f"argmine.{name}", "tok2vec": listener, **settings}


def _pooled(*, relative: bool = False) -> dict[str, Any]:
    return {f"components.{CLAIMS}.model": _architecture("PooledClaimModel.v1", relative=relative)}


def _others(corpus: str, corpora: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(other for other in corpora if other != corpus)


def _source(corpus: str, heads: tuple[str, ...], settings: Mapping[str, Any]) -> Trial:
    return Trial(
        (corpus,), heads, {**settings, **_NO_FLOOR}, away=_others(corpus, RELATION_CORPORA)
    )


def _across(corpus: str) -> Trial:
    settings, away = SMALL if corpus == "acsp" else {}, _others(corpus, RELATION_CORPORA)
    return Trial((corpus, *STARTERS), (RELATIONS,), settings, at_home=False, away=away)


def _without(corpus: str, also: Iterable[str]) -> Trial:
    train = *_others(corpus, CLAIM_CORPORA), *also
    return Trial(train, (CLAIMS,), _pooled(relative=True), at_home=False, away=(corpus,))


def _varied(trial: Trial, settings: Mapping[str, Any]) -> Trial:
    return replace(trial, settings={**settings, **_NO_FLOOR})


# The floor is for genres that a model has not met.
_NO_FLOOR = {f"components.{RELATIONS}.min_links": 0.0}
# About five times as fast.
SMALL = {"vars.backbone": "sentence-transformers/all-MiniLM-L6-v2", **_encoder(1.0, 3)}

_ESSAYS = Trial(("aaec",), (CLAIMS, RELATIONS), split="dev")
_DEBATES = Trial(("us2016",), (RELATIONS,), split="dev")
_FOR_BOTH = {
    "full": {},
    "v1": {
        f"components.{CLAIMS}.model": _architecture("ContextClaimModel.v1"),
        f"components.{RELATIONS}.model": _architecture("ContextRelationModel.v1"),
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
    "test/mtc-alone": Trial(("mtc",), (CLAIMS, RELATIONS), _NO_FLOOR, folds=5),
    "test/aaec": _source("aaec", (CLAIMS, FINDER, RELATIONS), {}),
    "test/acsp": _source("acsp", (RELATIONS,), SMALL),
    "test/abstrct": _source("abstrct", (RELATIONS,), {}),
    "test/us2016": _source("us2016", (RELATIONS,), {}),
    "test/qt30": _source("qt30", (RELATIONS,), {}),
    "test/cmv": Trial(("cmv",), (CLAIMS,), _pooled()),
    "test/usdeb": Trial(("usdeb",), (CLAIMS,), _pooled()),
    **{f"across/{c}": _across(c) for c in RELATION_CORPORA},
    "across/starters": Trial((*STARTERS,), (RELATIONS,), at_home=False, away=RELATION_CORPORA),
    **{f"without/{c}": _without(c, ()) for c in CLAIM_CORPORA},
    **{f"without-with-starters/{c}": _without(c, STARTERS) for c in CLAIM_CORPORA},
    **{f"ablation/{n}/aaec": _varied(_ESSAYS, s) for n, s in _FOR_ESSAYS.items()},
    **{f"ablation/{n}/us2016": _varied(_DEBATES, s) for n, s in _FOR_BOTH.items()},
    "ablation/no-speakers/us2016": replace(_varied(_DEBATES, {}), speakers=False),
    "folds/cmv/by-thread": Trial(("cmv",), (CLAIMS,), _pooled(), folds=5),
    "folds/cmv/by-file": Trial(("cmv",), (CLAIMS,), _pooled(), folds=5, groups=False),
    "dev/cmv/context": Trial(("cmv",), (CLAIMS,), split="dev"),
    "dev/cmv/pooled": Trial(("cmv",), (CLAIMS,), _pooled(), split="dev"),
}
