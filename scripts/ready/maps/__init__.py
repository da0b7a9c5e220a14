"""The recipe of the miners: a large teacher maps the pool, and small encoders learn from both."""

import sys
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language
from spacy.training import Example
from spacy.util import compile_infix_regex
from tqdm import tqdm

import spacy_argmine
from scripts.ready import credits, pairs, shipping, texts
from scripts.ready.maps import data
from spacy_argmine import formats
from spacy_argmine.graph import Graph, decode, get_graph, make_doc, segment
from spacy_argmine.training import as_gold

ENCODER = "components.transformer.model.encoder"
SOURCES = (*data.CORPORA, "cdcp", "argkp", "perspectrum", *credits.OTHER_SOURCES)

_CONFIG = Path(__file__).with_name("miner.cfg")
_LATER_RATE = {"training.optimizer.learn_rate.initial_rate": 0.0015}
_BRIEFLY = {"training.max_steps": 4, "training.eval_frequency": 4, f"{ENCODER}.top_layers": 1}
_METHOD = """\
Adapters on {encoder}, and three heads. Each pass took the labelled maps, and some that a teacher
made: {taught}. The teacher is {teacher}, fine-tuned on the labelled maps.
"""


@dataclass(frozen=True)
class Miner:
    """`taught` has, for each pass over the labelled maps, how many of the teacher's it adds.

    `written` says how many copies of each folder of our own texts the last pass adds. `links` has
    the biases for attack and support, and the `length_bonus`. They were chosen on dev splits of
    long texts and of real comments.
    """

    encoder: str
    taught: tuple[int, ...]
    settings: dict[str, Any] = field(default_factory=dict)
    written: dict[str, int] = field(default_factory=dict)
    links: tuple[float, float, float] = (0, 0, 0)
    lang: str = "en"


_DEBERTA = {
    f"{ENCODER}.lr_scale": 0.4,
    "components.claim_classifier.model.input_dropout": 0.25,
    "components.relation_classifier.model.input_dropout": 0.25,
    "training.batcher.size": 1200,
}
_WHOLE = {
    f"{ENCODER}.adapter_rank": 0,
    f"{ENCODER}.lr_scale": 0.012,
    f"{ENCODER}.top_layers": 4,
    "training.batcher.size": 2400,
    "vars.epochs": 3,
}
_ENGLISH = {"feedback": 2, "genres": 2}
_TEACHER = Miner(pairs.TEACHER, (0,), _DEBERTA | _WHOLE)
MINERS = {
    "fast": Miner(pairs.ENCODERS["matcher"], (0, 0, 0, 12_000, 0), {}, _ENGLISH, (-0.5, 0, 1)),
    "accurate": Miner(pairs.ENCODERS["pair"], (26_000, 7_000, 0), _DEBERTA, _ENGLISH, (0.5, 0, 1)),
    # The frozen lower layers keep the encoder's languages aligned.
    "multilingual": Miner(
        pairs.ENCODERS["pair-multilingual"],
        (5_600, 0),
        {f"{ENCODER}.cut": 0.25},
        {"languages": 8},
        (1, 0.5, 0.6),
        "xx",
    ),
}
NAMES = tuple(MINERS)


def build(name: str, recipe: pairs.Recipe) -> None:
    miner = MINERS[name]
    taught = " and ".join(f"{count:,}" for count in miner.taught if count)
    encoder, teacher = (each.encoder.partition("@")[0] for each in (miner, _TEACHER))
    method = _METHOD.format(encoder=encoder, teacher=teacher, taught=taught)
    finish(_trained(name, miner, recipe), recipe.target(name), method)


def finish(trained: Path, target: Path, method: str) -> None:
    """Fit the links' scores under the runtime that ships, and put the pipeline in `target`.

    They are fitted on real texts, some labelled by people: our own texts are too easy.
    """
    settings = {f"{ENCODER}.mixed_precision": False, f"{ENCODER}.runtime": "onnx-int8"}
    nlp = spacy.load(trained, config=settings)
    golds = data.real_maps("dev") + credits.open_corpus("cdcp").splits["dev"]
    examples = [Example(segment(nlp, nlp.make_doc(g.text)), make_doc(nlp, g)) for g in golds]
    attack, support, bonus = MINERS[target.name].links
    relations = nlp.get_pipe("relation_classifier")
    relations.cfg.update(bias={"attack": attack, "support": support}, length_bonus=bonus)
    relations.calibrate(examples, thresholds=False)
    if nlp.lang == "xx":
        _split_scripts_without_spaces(nlp)
    nlp.to_disk(finished := trained.with_name(f"{target.name}-calibrated"))
    shipping.ship(finished, target, credits.card(target.name, method, SOURCES), settings)


def _split_scripts_without_spaces(nlp: Language) -> None:
    """Chinese and Japanese then have a token for each clause, and not one for the whole text."""
    infixes = [*nlp.Defaults.infixes, "[。，、；：！？]"]
    nlp.tokenizer.infix_finditer = compile_infix_regex(infixes).finditer


def _trained(name: str, miner: Miner, recipe: pairs.Recipe) -> Path:
    """Train each pass that is not there yet, and return the last one's folder."""
    encoder = recipe.rehearsal or miner.encoder
    start, settings = {"config": _CONFIG, "backbone": encoder}, miner.settings
    own = [g for name, copies in miner.written.items() for g in data.written(name) * copies]
    for number, count in enumerate(miner.taught):
        if not (folder := recipe.work / f"{name}-{number + 1}").exists():
            more = data.drawn(_taught(recipe), count, seed=number) if count else []
            corpora = data.mixture(more + own * (number == len(miner.taught) - 1), recipe.most)
            shown = {"log": sys.stderr, "notify": print}
            options = {**start, **shown, "settings": settings | (_BRIEFLY if recipe.most else {})}
            spacy_argmine.train(corpora, folder, lang=miner.lang, test=False, **options)
        start, settings = {"start_from": folder}, _LATER_RATE
    return folder


def _taught(recipe: pairs.Recipe) -> list[Graph]:
    """Return the teacher's maps of the pool. Making them wants a GPU, so they may be given."""
    if recipe.scores:
        return [decode(row) for row in texts.read_rows(recipe.scores / "maps.jsonl.xz")]
    if not (path := recipe.work / "maps.jsonl").exists():
        teacher = spacy.load(_trained("map-teacher", _TEACHER, recipe))
        pool = [(text, id_) for id_, text in texts.pool().items()][: recipe.most]
        docs = teacher.pipe(tqdm(pool, "Mapping the pool"), as_tuples=True)
        formats.write((replace(as_gold(get_graph(doc)), id=id_) for doc, id_ in docs), path)
    return list(formats.read(path))
