"""Rebuild the ready models in src/spacy_argmine/ready/.

    python scripts/build_ready.py            # all of them
    python scripts/build_ready.py fast       # or some

Each stage is kept under training/ready/, and a run that was stopped goes on from its checkpoint.
Delete a stage's folder to train it again.
"""

import argparse
import random
import shutil
import sys
from dataclasses import replace
from pathlib import Path

import spacy
import srsly
from tqdm import tqdm

import spacy_argmine
from matcher.train import train_checker, train_matcher
from open_corpora import open_corpus
from relate.train import train_relate
from spacy_argmine import corpora, formats, ready
from spacy_argmine._atomic import atomic_path
from spacy_argmine.corpora import UNLABELLED, Corpus
from spacy_argmine.graph import get_graph, normalize_text
from spacy_argmine.models import Backbone
from spacy_argmine.training import as_gold, read_config

WORK = Path("training/ready")
ENCODER = "components.transformer.model.encoder"
PAIR_ENCODER = "components.relation_classifier.model.encoder"
# For each corpus, how many of its texts `accurate` labels for `fast`.
DISTILLED = {"polis": 900, "argkp": 700, "cdcp": 250}
DISTILLATION = {"vars.epochs": 1, "training.optimizer.learn_rate.initial_rate": 0.0015}
SHARE_ALIKE = """
## Commercial use

Every corpus above allows it. Those under CC BY-SA, ODbL or CDLA-Sharing ask that adaptations of
the data be shared alike. Whether trained weights are such an adaptation is not settled. If you
pass these weights on, keep this card with them, and take advice before you restrict them. The
encoder is under Apache-2.0, and is downloaded from its publisher.
"""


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


def ship(source: Path, name: str, encoder: str = ENCODER, **changes) -> None:
    """Put a trained pipeline in the package, in half precision and without its corpora's words."""
    nlp = spacy.load(source)
    for _, pipe in nlp.pipeline:
        for node in pipe.model.walk() if hasattr(pipe, "model") else ():
            for shim in node.shims:
                if isinstance(shim, Backbone):
                    shim.initialize()  # Loading merged the adapters, and this parts them again.
                for weight in (w for w in shim._model.parameters() if w.requires_grad):
                    weight.data = weight.data.half().float()
    changes = {"mixed_precision": False, **changes}
    settings = {f"{encoder}.{key}": value for key, value in changes.items()}
    with atomic_path(ready.folder_of(name)) as draft:
        nlp.to_disk(draft)
        read_config(draft / "config.cfg", settings).to_disk(draft / "config.cfg", interpolate=False)
        shutil.rmtree(draft / "vocab")
        spacy.blank(nlp.lang).vocab.to_disk(draft / "vocab")
        srsly.write_json(draft / "meta.json", nlp.meta | {"name": name})
        card = (source / "README.md").read_text(encoding="utf-8")
        data = card[card.index("## Data and licences") : card.index("## Scores")]
        opening = (
            f"# {name}\n\nA ready model of spacy-argmine. docs/benchmarks.md has its scores.\n\n"
        )
        (draft / "README.md").write_text(opening + data + SHARE_ALIKE.lstrip(), encoding="utf-8")


def train_accurate() -> Path:
    return stage("accurate", labelled("ready-accurate"), config="ready-accurate")


def build_accurate() -> None:
    ship(train_accurate(), "accurate")


def build_fast() -> None:
    """`fast` learns from the labelled texts, and then also from what `accurate` makes of others."""
    data = labelled("ready-fast")
    first = stage("fast-labelled", data, config="ready-fast")
    data = merged(data, distilled(train_accurate(), data))
    second = stage("fast", data, start_from=first, settings=DISTILLATION)
    ship(second, "fast", runtime="onnx-int8")


def build_matcher() -> None:
    encoder = "components.matcher.model.encoder"
    ship(train_matcher(WORK / "matcher"), "matcher", encoder, runtime="onnx-int8")


def build_relate() -> None:
    ship(train_relate(WORK / "relate"), "relate", PAIR_ENCODER)


def build_checker() -> None:
    """It takes most of a summary's time, which bfloat16 halves where the processor has it."""
    starts = train_matcher(WORK / "matcher"), train_relate(WORK / "relate")
    ship(train_checker(WORK / "checker", *starts), "checker", PAIR_ENCODER, mixed_precision=True)


BUILDERS = {
    "accurate": build_accurate,
    "fast": build_fast,
    "matcher": build_matcher,
    "relate": build_relate,
    "checker": build_checker,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"of {', '.join(BUILDERS)}")
    names = parser.parse_args().names or list(BUILDERS)
    if unknown := set(names) - set(BUILDERS):
        parser.error(f"no ready model is called {', '.join(sorted(unknown))}")
    for name in names:
        BUILDERS[name]()


if __name__ == "__main__":
    main()
