"""Measure a pipeline's calibration, and what its recall bias does, over several splits pooled.

    python scripts/bench/scores.py training/argmine corpus/mtc/dev.spacy corpus/mtc2/dev.spacy
    python scripts/bench/scores.py training/argmine corpus/mtc/dev.spacy --recall-bias -2 0 2

`argmine evaluate` gives the same figures for one split at a time. This also scores the model's
plain confidence, and encodes each text only once.
"""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

import spacy
from spacy.language import Language

from spacy_argmine import formats
from spacy_argmine.graph import Graph
from spacy_argmine.pipeline.recall import set_recall_bias
from spacy_argmine.scoring.report import Prediction, predict, score


def predict_plainly(nlp: Language, graphs: list[Graph]) -> list[Prediction]:
    """With the model's confidence for scores."""
    fitted = [pipe.cfg for _, pipe in nlp.pipeline if "platt" in getattr(pipe, "cfg", ())]
    maps = [cfg.pop("platt") for cfg in fitted]
    predictions = predict(nlp, graphs)
    for cfg, platt in zip(fitted, maps, strict=True):
        cfg["platt"] = platt
    return predictions


def print_calibration(nlp: Language, splits: dict[Path, list[Graph]]) -> None:
    rows = {
        str(path): (predict_plainly(nlp, graphs), predict(nlp, graphs))
        for path, graphs in splits.items()
    }
    rows["pooled"] = tuple(
        [p for part in side for p in part] for side in zip(*rows.values(), strict=True)
    )
    for name, sides in rows.items():
        before, after = (score(side)["calibration"] for side in sides)
        print(f"{name}: ECE of the confidence, and of the score")
        for kind, x in after.items():
            print(
                f"  {kind:15}{before[kind]['ece']:7.1%}{x['ece']:7.1%}   "
                f"n {x['count']}, mean score {x['mean_score']:.1%}, right {x['share_right']:.1%}"
            )


def print_trade(nlp: Language, graphs: list[Graph], biases: list[float]) -> None:
    print("recall bias: precision / recall")
    for bias in biases:
        set_recall_bias(nlp, bias)
        scores = score(predict(nlp, graphs))["scores"]
        labels = {task: scores[task]["labels"] for task in scores}
        kinds = {
            "claims": [x for label, x in labels.get("claims", {}).items() if label == "claim"],
            "propositions": labels.get("propositions", {}).values(),
            "links": [x for label, x in labels.get("pairs", {}).items() if label != "none"],
            "end to end": labels.get("relations", {}).values(),
        }
        cells = []
        for kind, counts in kinds.items():
            right, given, gold = (
                sum(x[k] for x in counts) for k in ("correct", "predicted", "gold")
            )
            cells.append(f"{kind} {right / max(given, 1):.1%} / {right / max(gold, 1):.1%}")
        print(f"{bias:+5g}", *cells, sep="   ")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("pipeline")
    parser.add_argument("splits", nargs="+", type=Path)
    parser.add_argument("--recall-bias", nargs="+", type=float, default=[])
    parser.add_argument("--cache", help="a folder that keeps a frozen encoder's output")
    parser.add_argument("--limit", type=int, help="take only the first documents of each split")
    args = parser.parse_args()
    nlp = spacy.load(args.pipeline)
    splits = {path: list(formats.read(path))[: args.limit] for path in args.splits}
    with TemporaryDirectory() as scratch:
        nlp.get_pipe("transformer").initialize(list, cache=args.cache or scratch)
        print_calibration(nlp, splits)
        if args.recall_bias:
            print_trade(nlp, [g for graphs in splits.values() for g in graphs], args.recall_bias)


if __name__ == "__main__":
    main()
