"""Score and time `relate` on perspectrum, argkp, forum posts, and our own model-labelled checks.

    python -m scripts.bench.relate --most 1000
    python -m scripts.bench.relate perspectrum --pipeline training/relation-sss --split dev
    python -m scripts.bench.relate --replies FILE.json

`label` is the share of pairs with the right one of support, attack and none. `sign` is the share
of related pairs in which the higher of support and attack is the right one, and `sign if given`
that share among those that got one of the two labels. A pair with no label counts as wrong.
"""

import argparse
import hashlib
import json
import re
import subprocess
import sys
import time
from itertools import groupby
from pathlib import Path
from random import Random
from statistics import fmean
from tempfile import TemporaryDirectory

import spacy_argmine
from scripts.ready.pairs.written import Side, sides
from spacy_argmine import corpora
from spacy_argmine.formats import write_table

CHECKS = Path(__file__).with_name("relate_checks.yml")


def sample(pairs: list[Side], most: int | None) -> list[Side]:
    return Random(0).sample(pairs, most) if most and most < len(pairs) else pairs


def crossed(pairs: list[Side]) -> list[Side]:
    """Return each text with the statement of a random other pair."""
    others = zip(pairs, Random(0).sample(pairs, len(pairs)), strict=True)
    return [Side(a.text, b.statement, "none") for a, b in others if a.statement != b.statement]


def short_sets(split: str) -> dict[str, list[Side]]:
    sets = {
        name: [
            Side(graph.meta["argument"], graph.meta["topic"], graph.meta["stance"])
            for graph in corpora.load(name).splits[split]
        ]
        for name in ("perspectrum", "argkp")
    }
    both = [*sets["perspectrum"], *sets["argkp"]]
    checks = [side for own in sides(CHECKS) for side in own]
    return sets | {
        "across-topics": sample(crossed(both), 500),
        "negated": sample(list(filter(None, map(Side.negated, both))), 300),
        "survey-comments": [side for side in checks if side.label != "none"],
        "same-topic-no-side": [side for side in checks if side.label == "none"],
    }


def forum_sets() -> dict[str, list[Side]]:
    """Return each Change My View title with its opening post, and with its longest first reply.

    The forum's rules have the one argue for the title, and the other against it.
    """
    openings, replies = {}, {}
    graphs = (graph for split in corpora.load("cmv").splits.values() for graph in split)
    for graph in sorted(graphs, key=lambda graph: graph.id):
        title, *rest = sorted(graph.propositions, key=lambda p: p.fragments)
        turns = [list(turn) for _, turn in groupby(rest, lambda p: p.speaker)]
        posts = [graph.text[own[0].fragments[0][0] : own[-1].fragments[-1][1]] for own in turns]
        view = re.sub(r"(?i)\W*\bCMV\b\W*", " ", graph.text_of(title)).strip()
        if len(posts) > 1 and len(posts[1]) > len(replies.get(graph.group, [""])[0]):
            openings[graph.group] = Side(posts[0], view, "support")
            replies[graph.group] = Side(posts[1], view, "attack")
    return {"long-openings": list(openings.values()), "long-replies": list(replies.values())}


def labelled_replies(path: Path, split: str) -> list[Side]:
    """Return a half of a list of `reply`, `post` and `label`, by a hash of the reply."""
    return [
        Side(row["reply"], row["post"], row["label"])
        for row in json.loads(path.read_bytes())
        if hashlib.sha256(row["reply"].encode()).digest()[-1] % 2 == (split == "test")
    ]


def score(pairs: list[Side], pipeline: str | None, replies: bool = False) -> dict[str, float]:
    spacy_argmine.relate([("It has", "loaded.")], pipeline)
    start = time.process_time()
    answers = spacy_argmine.relate([pair[:2] for pair in pairs], pipeline, replies=replies)
    seconds = time.process_time() - start
    both = [(pair.label, answer) for pair, answer in zip(pairs, answers, strict=True)]
    related = [(label, answer) for label, answer in both if label != "none"]
    shares = {
        "label": [label == answer.label for label, answer in both],
        "sign": [
            bool(answer.label) and label == max(("support", "attack"), key=answer.scores.get)
            for label, answer in related
        ],
        "sign if given": [
            a.label == label for label, a in related if a.label not in ("none", None)
        ],
        "no label": [not answer.label for answer in answers],
    }
    found = {name: round(100 * fmean(own), 1) for name, own in shares.items() if own}
    return {"pairs": len(pairs), **found, "pairs a CPU second": round(len(pairs) / seconds, 1)}


def time_command(pairs: list[Side]) -> dict[str, float]:
    """Time `argmine relate` from a table of pairs to a workbook, start-up included."""
    import resource

    with TemporaryDirectory() as folder:
        write_table([("source", "target"), *(pair[:2] for pair in pairs)], Path(folder, "in.csv"))
        command = [sys.executable, "-m", "spacy_argmine", "relate", "in.csv", "-o", "out.xlsx"]
        subprocess.run(command, cwd=folder, check=True)
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return {"pairs": len(pairs), "CPU seconds": round(used.ru_utime + used.ru_stime, 1)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sets", nargs="*", help="by default all, and then `command`")
    parser.add_argument("--pipeline", help="by default, the ready ones")
    parser.add_argument("--split", choices=("dev", "test"), default="test")
    parser.add_argument("--most", type=int, help="score a seeded sample of each larger set")
    parser.add_argument("--replies", type=Path, help="score these labelled replies instead")
    options = parser.parse_args()
    if options.replies:
        pairs = sample(labelled_replies(options.replies, options.split), options.most)
        return print("replies", score(pairs, options.pipeline, replies=True))
    sets = short_sets(options.split) | forum_sets()
    for name in options.sets or [*sets, "command"]:
        if name == "command":
            print(name, time_command(sample(sets["perspectrum"], options.most)))
        else:
            print(name, score(sample(sets[name], options.most), options.pipeline), flush=True)


if __name__ == "__main__":
    main()
