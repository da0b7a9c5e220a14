"""Training the pair model, for scripts/build_ready.py."""

import sys
from pathlib import Path

import numpy
from spacy.language import Language

from relate.pairs import crossed, linked_pairs, sample, training_pairs
from spacy_argmine import corpora, relate
from spacy_argmine._atomic import atomic_path
from spacy_argmine.training import fit, read_config

# The second stage leans toward everyday wording and unrelated pairs, which take longer to learn.
SECOND_STAGE = {
    "system.seed": 1,
    "vars.epochs": 0.6,
    "vars.pairs.perspectrum": 1800,
    "vars.pairs.argkp": 400,
    "vars.pairs.survey": 2,
    "vars.pairs.forum": 2,
    "vars.pairs.plain": 2,
    "vars.pairs.openers": 500,
    "training.batcher.negative_share": 0.33,
    "training.batcher.sampler.weights": {"other_topic": 4, "same_topic": 1},
    "training.optimizer.learn_rate.initial_rate": 0.0013,
}
NONE_ACROSS_TOPICS = 0.94
_CARD = """\
## Data and licences

Adapters on {backbone}, trained on the training splits of these
corpora, and on model-written, model-labelled comments and posts of our own (MIT).

{credits}

## Scores
"""


def train_relate(folder: Path) -> Path:
    """Train both stages under `folder`, and return the second."""
    start = {"@callbacks": "argmine.StartFrom.v1", "pipeline": str(stage(folder / "first", {}))}
    return stage(folder / "second", SECOND_STAGE | {"initialize.before_init": start})


def stage(folder: Path, settings: dict) -> Path:
    """Train one stage and save it in `folder`, unless it is there already."""
    if folder.exists():
        return folder
    config = read_config("ready-relate", settings)
    sizes = config["vars"]["pairs"]
    sources = [corpora.load(name) for name in sizes if name in corpora.CATALOGUE]
    graphs = {corpus.name: corpus.splits["train"] for corpus in sources}
    pairs = training_pairs(graphs, sizes, config["system"]["seed"])
    nlp = fit(config, {"train": [pair.graph() for pair in pairs]}, log=sys.stderr)
    if config["initialize"]["before_init"]:
        nlp.config["initialize"]["before_init"] = None
        calibrate(nlp, sources)
    credits = "\n".join(f"- {c.name} ({c.licence}): {c.citation}" for c in sources)
    with atomic_path(folder) as draft:
        nlp.to_disk(draft)
        card = _CARD.format(backbone=config["vars"]["backbone"].split("@")[0], credits=credits)
        (draft / "README.md").write_text(card, encoding="utf-8")
    return folder


def calibrate(nlp: Language, sources: list[corpora.Corpus]) -> None:
    """Lower both labels until `NONE_ACROSS_TOPICS` of dev's pairs across topics get none."""
    devs = (c.splits["dev"] for c in sources if c.splits["dev"][0].assembled)
    pairs = crossed([pair for dev in devs for pair in sample(list(linked_pairs(dev)), 250)])
    scores = [answer.scores for answer in relate([pair[:2] for pair in pairs], nlp)]
    odds = [max(each["support"], each["attack"]) / max(each["none"], 1e-4) for each in scores]
    shift = round(float(numpy.log(max(numpy.quantile(odds, NONE_ACROSS_TOPICS), 1))), 2)
    pipe = nlp.get_pipe("relation_classifier")
    pipe.cfg["bias"] = dict.fromkeys(pipe.labels, -shift)
