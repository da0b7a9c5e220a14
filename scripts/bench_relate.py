"""Score a pair pipeline on perspectrum, argkp, forum posts, and our own model-labelled checks.

    python scripts/bench_relate.py --most 1000
    python scripts/bench_relate.py --pipeline training/relation-sss --split dev

`label` is the share of pairs with the right one of support, attack and none. `sign` is the share
of related pairs in which the higher of support and attack is the right one.
"""

import argparse
import re
from itertools import groupby
from statistics import fmean

import spacy_argmine
from relate.pairs import LabelledPair, crossed, linked_pairs, sample, written_pairs
from spacy_argmine import corpora


def short_sets(split: str, most: int | None) -> dict[str, list[LabelledPair]]:
    sets = {
        name: sample(list(linked_pairs(corpora.load(name).splits[split])), most)
        for name in ("perspectrum", "argkp")
    }
    both = [*sets["perspectrum"], *sets["argkp"]]
    checks = [pair for pairs in written_pairs("check") for pair in pairs]
    return sets | {
        "across topics": sample(crossed(both), 500),
        "negated": sample(list(filter(None, (pair.negated() for pair in both))), 300),
        "survey comments": [pair for pair in checks if pair.label != "none"],
        "same topic, no side": [pair for pair in checks if pair.label == "none"],
    }


def forum_sets() -> dict[str, list[LabelledPair]]:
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
            openings[graph.group] = LabelledPair(posts[0], view, "support", graph.group)
            replies[graph.group] = LabelledPair(posts[1], view, "attack", graph.group)
    return {
        "opening posts": list(openings.values()),
        "replies": list(replies.values()),
        "replies across threads": crossed(list(replies.values())),
    }


def accuracy(pairs: list[LabelledPair], pipeline) -> dict[str, float]:
    answers = spacy_argmine.relate([pair[:2] for pair in pairs], pipeline)
    signs = [
        (answer.scores["support"] > answer.scores["attack"]) == (pair.label == "support")
        for pair, answer in zip(pairs, answers, strict=True)
        if pair.label != "none"
    ]
    right = fmean(pair.label == answer.label for pair, answer in zip(pairs, answers, strict=True))
    found = {"pairs": len(pairs), "label": right} | ({"sign": fmean(signs)} if signs else {})
    return {key: round(value, 3) for key, value in found.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--pipeline", help="by default, the ready one")
    parser.add_argument("--split", default="test")
    parser.add_argument("--most", type=int, help="score a seeded sample of each larger test")
    options = parser.parse_args()
    for name, pairs in (short_sets(options.split, options.most) | forum_sets()).items():
        print(name, accuracy(pairs, options.pipeline), flush=True)


if __name__ == "__main__":
    main()
