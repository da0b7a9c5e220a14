"""Which documents each of the claim paper's scenarios trains on, stops on and is tested on."""

from collections.abc import Sequence
from typing import NamedTuple

from spacy_argmine.corpora import Splits, folds
from spacy_argmine.experiments._cell import Config
from spacy_argmine.experiments._workspace import Workspace, unseen
from spacy_argmine.graph import Graph

ALL = "all"


class Parts(NamedTuple):
    """The documents of one fold, each by corpus."""

    train: Splits
    dev: Splits
    test: Splits
    left_out: int


def setups(scenario: str, names: list[str]) -> dict[str, tuple[list[str], list[str]]]:
    """Return each row's training and test corpora, by the corpus that names it in the paper."""
    if scenario == "S2":
        return {ALL: (names, names)}
    rows = {}
    for name in names:
        one, others = [name], [other for other in names if other != name]
        sides = {"S1": (one, one), "S3": (others, names), "S4": (others, one), "S5": (one, others)}
        rows[name] = sides[scenario]
    return rows


def parts(config: Config, workspace: Workspace, fold: int) -> Parts:
    """Return a fold's documents. Of each corpus's blocks, it holds out its own and the next.

    In S1 to S3 those are test and dev. In S4 and S5 both are dev, and the test is a whole corpus.
    """
    count, across = config["folds"], config["scenario"] in ("S4", "S5")
    held = [fold, (fold + 1) % count]

    def gather(names: Sequence[str], wanted: Sequence[int]) -> Splits:
        blocks = {name: _blocks(config, workspace, name) for name in names}
        return {name: [graph for i in wanted for graph in blocks[name][i]] for name in names}

    test = gather(config["test"], range(count) if across else held[:1])
    dev = gather(config["train"], held if across else held[1:])
    train = gather(config["train"], [i for i in range(count) if i not in held])
    tested = [graph for graphs in test.values() for graph in graphs]
    left_out = 0
    for side in (train, dev):
        for name, graphs in side.items():
            side[name] = unseen(graphs, tested)
            left_out += len(graphs) - len(side[name])
    return Parts(train, dev, test, left_out)


def _blocks(config: Config, workspace: Workspace, name: str) -> list[list[Graph]]:
    source, count, seed = config["corpora"][name], config["folds"], config["split_seed"]

    def cut() -> list[list[Graph]]:
        graphs = workspace.documents(source, "claims")
        return [fold["test"] for fold in folds(graphs, count, seed=seed)]

    return workspace.once(["blocks", source, count, seed], cut)
