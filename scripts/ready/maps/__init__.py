"""The recipe of the miners."""

import random
import sys
from dataclasses import replace
from pathlib import Path

import spacy
from tqdm import tqdm

import spacy_argmine
from scripts.ready import credits, shipping
from scripts.ready.credits import open_corpus
from spacy_argmine import corpora, formats, ready
from spacy_argmine.corpora import UNLABELLED, Corpus
from spacy_argmine.graph import get_graph, normalize_text
from spacy_argmine.training import as_gold, read_config

NAMES = ("accurate", "fast")
WORK = Path("training/ready")
ENCODER = "components.transformer.model.encoder"
# For each corpus, how many of its texts `accurate` labels for `fast`.
DISTILLED = {"polis": 900, "argkp": 700, "cdcp": 250}
DISTILLATION = {"vars.epochs": 1, "training.optimizer.learn_rate.initial_rate": 0.0015}


def labelled(config: str) -> list[Corpus]:
    """Load the corpora that a config lists."""
    paths = read_config(config, {})["paths"]["train"].split(",")
    return [open_corpus(Path(path).parent.name) for path in paths]


def stage(name: str, data: list[Corpus], **options) -> Path:
    """Train one stage, unless it is there already."""
    if not (WORK / name).exists():
        shown = {"log": sys.stderr, "notify": print}
        spacy_argmine.train(data, WORK / name, test=False, cache=WORK / "cache", **shown, **options)
    return WORK / name


def unlabelled_texts(corpus: Corpus, known: set[str]) -> list[str]:
    """Return a seeded sample of texts from the corpus's training side."""
    graphs = corpus.splits.get(UNLABELLED) or corpus.splits["train"]
    # An assembled document is a topic, and then the argument that somebody wrote.
    texts = (
        g.text_of(g.propositions[-1]) if g.assembled else g.text
        for g in graphs
        if g.meta.get("split", "train") == "train"
    )
    new = sorted({t for t in texts if 60 < len(t) < 1000 and normalize_text(t) not in known})
    return random.Random(0).sample(new, min(len(new), DISTILLED[corpus.name]))


def distilled(teacher: Path, data: list[Corpus]) -> list[Corpus]:
    """Return real texts with the teacher's graphs, each corpus of them under its own credit."""
    known = {normalize_text(g.text) for c in data for s in corpora.MAIN_SPLITS for g in c.splits[s]}
    found, nlp = [], None
    for corpus in map(open_corpus, DISTILLED):
        path = WORK / f"distilled-{corpus.name}.jsonl"
        if not path.exists():
            nlp = nlp or spacy.load(teacher, config={f"{ENCODER}.mixed_precision": True})
            docs = nlp.pipe(tqdm(unlabelled_texts(corpus, known), f"Labelling {corpus.name}"))
            formats.write((as_gold(get_graph(doc)) for doc in docs), path)
        splits = {"train": list(formats.read(path)), "dev": [], "test": []}
        found.append(replace(corpus, splits=splits))
    return found


def merged(first: list[Corpus], second: list[Corpus]) -> list[Corpus]:
    """Return both lists, with the training documents of corpora of one name joined."""
    by_name = {corpus.name: corpus for corpus in first}
    for corpus in second:
        if own := by_name.get(corpus.name):
            train = own.splits["train"] + corpus.splits["train"]
            corpus = replace(own, splits={**own.splits, "train": train})
        by_name[corpus.name] = corpus
    return list(by_name.values())


def ship(source: Path, name: str, data: list[Corpus], **changes) -> None:
    card = credits.card(name, "By `make ready`.", (corpus.name for corpus in data))
    changes = {"mixed_precision": False, **changes}
    settings = {f"{ENCODER}.{key}": value for key, value in changes.items()}
    shipping.ship(source, ready.folder_of(name), card, settings)


def train_accurate() -> Path:
    return stage("accurate", labelled("ready-accurate"), config="ready-accurate")


def build_accurate() -> None:
    ship(train_accurate(), "accurate", labelled("ready-accurate"))


def build_fast() -> None:
    """`fast` learns from the labelled texts, and then also from what `accurate` makes of others."""
    data = labelled("ready-fast")
    first = stage("fast-labelled", data, config="ready-fast")
    data = merged(data, distilled(train_accurate(), data))
    second = stage("fast", data, start_from=first, settings=DISTILLATION)
    ship(second, "fast", data, runtime="onnx-int8")


def build(name: str) -> None:
    {"accurate": build_accurate, "fast": build_fast}[name]()
