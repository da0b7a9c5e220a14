"""The benchmark's records as Markdown tables. A cell is the mean of the seeds that have it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from statistics import fmean

from accuracy.trials import CLAIM_CORPORA, DIALOGUES, RELATION_CORPORA, TRIALS

Records = Mapping[str, Mapping[str, Mapping[str, float]]]
_NOT_RUN = "not run"


def tables(records: Records) -> str:
    found = _Scores(records)
    parts = {
        "Relations": _at_home(found, RELATION_CORPORA, "pairs", ("support", "attack")),
        "Relations across corpora": _across(found, "test"),
        "The same, with the starter corpora and the floor": _across(found, "across"),
        "Claims": _at_home(found, CLAIM_CORPORA, "claims", ("claim",)),
        "Further scores": _further(found),
        "Ablation": _ablation(found),
    }
    return "\n\n".join(f"## {title}\n\n{_markdown(list(rows))}" for title, rows in parts.items())


class _Scores:
    def __init__(self, records: Records) -> None:
        self._records = records

    def each(self, trial: str, key: str) -> list[float]:
        return [run[key] for run in self._records.get(trial, {}).values() if key in run]

    def mean(self, trial: str, key: str) -> float | None:
        return _mean(self.each(trial, key))

    def seeds(self, trial: str, key: str) -> str:
        return ", ".join(map(_cell, self.each(trial, key))) or _NOT_RUN


def _at_home(
    found: _Scores, corpora: Sequence[str], task: str, labels: Sequence[str]
) -> Iterator[list[str]]:
    def row(name: str, key: str) -> list[str]:
        values = [found.mean(f"test/{c}", key.format(c)) for c in corpora]
        return [name, *map(_cell, [*values, _mean(values)])]

    yield ["", *corpora, "mean"]
    yield row("macro-F1", f"{{}}/{task}")
    yield ["by seed", *(found.seeds(f"test/{c}", f"{c}/{task}") for c in corpora), ""]
    for name in (*labels, "majority", "position", *(("similarity",) if task == "pairs" else ())):
        yield row(name, f"{{}}/{task}/{name}")
    yield row("minutes", "minutes")


def _across(found: _Scores, group: str) -> Iterator[list[str]]:
    yield ["trained on", *RELATION_CORPORA, "mean"]
    means = []
    for source in RELATION_CORPORA:
        others = (c for c in RELATION_CORPORA if c != source)
        away = {c: found.mean(f"{group}/{source}", f"{c}/pairs") for c in others}
        means.append(_mean(away.values()))
        cells = (_cell(away[c]) if c in away else "" for c in RELATION_CORPORA)
        yield [source, *cells, _cell(means[-1])]
    yield ["mean", *[""] * len(RELATION_CORPORA), _cell(_mean(means))]


def _further(found: _Scores) -> Iterator[list[str]]:
    yield ["trial", "score", "mean", "by seed"]
    wanted = [
        *((f"test/{c}", f"{c}/drawn-down") for c in DIALOGUES),
        *(("test/aaec", f"aaec/{x}") for x in ("propositions", "types", "relations_no_stance")),
        *((f"without/{c}", f"{c}/claims") for c in CLAIM_CORPORA),
        *((f"without-with-starters/{c}", f"{c}/claims") for c in CLAIM_CORPORA),
        *(("across/starters", f"{c}/pairs") for c in RELATION_CORPORA),
        *((f"folds/cmv/by-{unit}", "cmv/claims") for unit in ("thread", "file")),
        *((f"dev/cmv/{model}", "cmv/claims") for model in ("context", "pooled")),
        *(("test/mtc-alone", f"mtc/{task}") for task in ("pairs", "claims")),
    ]
    for trial, key in wanted:
        yield [trial, key, _cell(found.mean(trial, key)), found.seeds(trial, key)]


def _ablation(found: _Scores) -> Iterator[list[str]]:
    columns = "aaec/pairs", "aaec/ap", "aaec/claims", "us2016/pairs", "us2016/ap"
    yield ["variant", *columns]
    for variant in dict.fromkeys(n.split("/")[1] for n in TRIALS if n.startswith("ablation/")):
        trials = (f"ablation/{variant}/{key.partition('/')[0]}" for key in columns)
        pairs = zip(trials, columns, strict=True)
        yield [variant, *(_cell(found.mean(t, key)) if t in TRIALS else "" for t, key in pairs)]


def _mean(values: Iterable[float | None]) -> float | None:
    """None unless all are there: a mean of some would pass for the mean of all."""
    known = list(values)
    return fmean(x for x in known if x is not None) if known and None not in known else None


def _cell(value: float | None) -> str:
    return _NOT_RUN if value is None else f"{value:.1f}"


def _markdown(rows: list[list[str]]) -> str:
    rule = ["---", *["--:"] * (len(rows[0]) - 1)]
    return "\n".join(f"| {' | '.join(row)} |" for row in (rows[0], rule, *rows[1:]))
