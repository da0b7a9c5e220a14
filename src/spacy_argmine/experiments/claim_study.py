"""Schaefer et al. 2022: which training corpora let a claim detector cross domains."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product
from typing import Any

from numpy.random import default_rng
from sklearn.metrics import f1_score
from spacy.language import Language

from spacy_argmine.corpora import Splits, corpus_name, folds
from spacy_argmine.errors import ArgmineError
from spacy_argmine.experiments._records import Cell, CellResult, tally_by_document
from spacy_argmine.experiments._schema import ClaimGrid, Matching
from spacy_argmine.experiments._training import Workload, class_scores, train_classifier
from spacy_argmine.experiments._units import Unit, claim_share, largest_sample, sample, units_of
from spacy_argmine.experiments._workspace import Config, Parts, Workspace, held_apart
from spacy_argmine.graph import Graph, Range
from spacy_argmine.scoring import CLAIM, OTHER, claim_baselines

ALL = "all"
_LABELS = OTHER, CLAIM
_TYPICAL_UNITS = 256


def cells(grid: ClaimGrid) -> Iterator[Cell]:
    """Yield the grid's training cells, then its baselines and statistics."""
    rows = list(_rows(grid))
    for model, (axes, config), seed in product(grid.models, rows, grid.seeds):
        row = grid.models[model].model_dump(include={"model", "training"})
        for fold in range(grid.folds):
            repeat = {"seed": seed, "fold": fold}
            settings = {**config, **row, **repeat, "threads": grid.threads}
            yield Cell("claims", "training", {"model": model, **axes, **repeat}, settings)
    yield from (Cell("claims", "baselines", *row) for row in rows if row[1]["matching"] is None)
    for units, source in product(grid.units, grid.corpora):
        name = corpus_name(source)
        config = {**_reading(grid, units), "corpora": {name: source}}
        yield Cell("claims", "statistics", {"units": units, "corpus": name}, config)


def _rows(grid: ClaimGrid) -> Iterator[tuple[dict[str, Any], dict[str, Any]]]:
    """Yield the axes and the config of each row of the paper's tables, for any model and fold."""
    sources = {corpus_name(source): source for source in grid.corpora}
    variants: list[tuple[str, str, Matching | None]] = [(s, s, None) for s in grid.scenarios]
    variants += [(f"S5 {name}", "S5", matching) for name, matching in grid.matched.items()]
    for units, (title, scenario, matching) in product(grid.units, variants):
        peers = (matching and matching.corpora) or list(sources)
        shared = {**_reading(grid, units), **grid.model_dump(include={"folds", "split_seed"})}
        for corpus, train, test in _setups(scenario, list(sources)):
            config = {
                **shared,
                "corpora": {name: sources[name] for name in (*train, *test)},
                "scenario": scenario,
                "train": train,
                "test": test,
                "matching": matching and {**matching.model_dump(), "corpora": peers},
            }
            if not matching or corpus in peers:
                yield {"units": units, "scenario": title, "corpus": corpus}, config


def _reading(grid: ClaimGrid, units: str) -> dict[str, Any]:
    return {"segmenter": grid.units[units], "titled": sorted(grid.titled)}


def _setups(scenario: str, names: list[str]) -> Iterator[tuple[str, list[str], list[str]]]:
    """Yield the corpus that names each row in the paper, and its training and test corpora."""
    for name in [ALL] if scenario == "S2" else names:
        one, others = [name], [other for other in names if other != name]
        sides = {"S1": (one, one), "S3": (others, names), "S4": (others, one), "S5": (one, others)}
        yield name, *sides.get(scenario, (names, names))


def documents(config: Config, workspace: Workspace) -> Parts:
    """Return a fold's documents. Of each corpus's blocks, it holds out its own and the next.

    In S1 to S3 those are test and dev. In S4 and S5 both are dev, and the test is a whole corpus.
    """
    count, seed, across = config["folds"], config["split_seed"], config["scenario"] in ("S4", "S5")
    held = [config["fold"], (config["fold"] + 1) % count]

    def cut(source: str) -> list[list[Graph]]:
        return [f["test"] for f in folds(workspace.documents(source, "claims"), count, seed=seed)]

    def gather(side: str, wanted: Sequence[int]) -> Splits:
        found = {}
        for name, source in ((name, config["corpora"][name]) for name in config[side]):
            blocks = workspace.once(["blocks", source, count, seed], partial(cut, source))
            found[name] = [graph for i in wanted for graph in blocks[i]]
        return found

    return held_apart(
        gather("train", [i for i in range(count) if i not in held]),
        gather("train", held if across else held[1:]),
        gather("test", range(count) if across else held[:1]),
    )


def examples(
    config: Config, workspace: Workspace
) -> tuple[list[Unit], list[Unit], dict[str, list[Unit]]]:
    """Return a training cell's train and dev, and its test in each corpus."""
    parts, units = documents(config, workspace), partial(units_of, config, workspace)
    train, dev = units(parts.train), units(parts.dev)
    if not train or not dev:
        raise ArgmineError(
            f"nothing is left of {', '.join(config['train'])} without the copies of test "
            "documents. Take one of the corpora that overlap out of the grid."
        )
    if config["matching"] is not None:
        train, dev = _matched(config, workspace, train, dev)
    return train, dev, {name: units({name: graphs}) for name, graphs in parts.test.items()}


def workload(config: Config, workspace: Workspace) -> Workload:
    train, dev, tests = examples(config, workspace)
    typical = [unit.graph() for unit in train[:: 1 + len(train) // _TYPICAL_UNITS]]
    return Workload(typical, len(train), len(dev), sum(map(len, tests.values())))


def _matched(
    config: Config, workspace: Workspace, train: list[Unit], dev: list[Unit]
) -> tuple[list[Unit], list[Unit]]:
    """Cut train down, and dev in step, or a large corpus would keep an advantage through it."""
    matching = Matching(**config["matching"])
    alone = ({**config, "train": [name], "test": []} for name in matching.corpora or ())
    peers = [units_of(c, workspace, documents(c, workspace).train) for c in alone]
    lowest = matching.claim_share == "lowest"
    share: Any = min(map(claim_share, peers)) if lowest else matching.claim_share

    def most(units: Sequence[Unit]) -> int:
        return len(units) if share is None else largest_sample(units, share)

    size = min(map(most, [train, *peers])) if matching.size == "smallest" else matching.size
    size = size or most(train)
    dev_size = min(most(dev), round(len(dev) * size / len(train))) or 1
    rng = default_rng([config["seed"], config["fold"]])
    return (
        sample(train, size, share or claim_share(train), rng),
        sample(dev, dev_size, share or claim_share(dev), rng),
    )


def training(config: Config, workspace: Workspace) -> CellResult:
    train, dev, tests = examples(config, workspace)
    graphs, score_dev = [unit.graph() for unit in train], partial(_macro_f1, dev)
    nlp = train_classifier(config, graphs, score_dev, len(train), workspace.gpu_id)
    sizes = {"units": {"train": len(train), "dev": len(dev)}, "claim_share": claim_share(train)}
    left_out = documents(config, workspace).left_out
    result = CellResult({"history": nlp.meta["history"], **sizes, "left_out": left_out})
    for name, units in tests.items():
        predicted = class_scores(nlp, [unit.text for unit in units]).argmax(1).tolist()
        ids, gold = [unit.document for unit in units], [int(unit.is_claim) for unit in units]
        right, guessed = ([_LABELS[i] for i in answers] for answers in (gold, predicted))
        result.add_scores(tally_by_document(ids, right, guessed), test=name)
        places = {"test": name, "documents": ids, "extents": [unit.extent for unit in units]}
        result.predictions.append({**places, "gold": gold, "predicted": predicted})
    return result


def _macro_f1(dev: Sequence[Unit], nlp: Language) -> float:
    predicted = class_scores(nlp, [unit.text for unit in dev]).argmax(1)
    return float(f1_score([int(unit.is_claim) for unit in dev], predicted, average="macro"))


def baselines(config: Config, workspace: Workspace) -> CellResult:
    """Score, in each fold, the rule of each family that does best on the training documents."""

    def with_units(corpora: Splits) -> Iterator[tuple[Graph, list[Range]]]:
        for name, graphs in corpora.items():
            for graph in graphs:
                if units := units_of(config, workspace, {name: [graph]}):
                    yield graph, [unit.extent for unit in units]

    result = CellResult()
    for fold in range(config["folds"]):
        parts = documents({**config, "fold": fold}, workspace)
        rules = claim_baselines(list(with_units(parts.train)))
        for name, graphs in parts.test.items():
            found = ((graph, rules(graph, own)) for graph, own in with_units({name: graphs}))
            for family, rule in result.add_baselines(found, test=name, fold=fold).items():
                result.details[f"{family}, fold {fold}"] = rule
    return result


def statistics(config: Config, workspace: Workspace) -> CellResult:
    ((name, source),) = config["corpora"].items()
    graphs = workspace.documents(source, "claims")
    units = units_of(config, workspace, {name: graphs})
    positions = Counter(unit.thirds for unit in units if unit.thirds)
    sizes = {"documents": len(graphs), "units": len(units), "claims": positions.total()}
    return CellResult({**sizes, "positions": dict(positions)})
