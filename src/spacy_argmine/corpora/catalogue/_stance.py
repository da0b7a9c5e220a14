"""ArgKP and Perspectrum: arguments for and against a topic, in their official splits.

Each document is one pair. Its text is assembled from two propositions: `topic`, a claim, and
`argument`, a premise that supports or attacks it. The documents of a topic share their `group`,
so unrelated pairs must be drawn across groups. `meta` repeats the pair as `topic`, `argument` and
`stance` (`support` or `attack`), and adds:

- in argkp, `key_points`: every key point of the same topic and stance, as `id`, `text` and `match`.
  `match` is True, False, or None where the annotators were undecided.
- in perspectrum, `cluster`: a name that the equivalent perspectives on one claim share.
"""

from collections import defaultdict
from pathlib import Path
from typing import Any

import srsly

from spacy_argmine.corpora._corpus import MAIN_SPLITS, Splits
from spacy_argmine.corpora.catalogue._plain import read_rows
from spacy_argmine.formats import Report
from spacy_argmine.graph import Graph, Link, Proposition, normalize_text

_STANCES = {"1": "support", "-1": "attack", "SUPPORT": "support", "UNDERMINE": "attack"}


def read_argkp(folder: Path, report: Report) -> Splits:
    return {
        split: _argkp_split(folder / ("test_data" if split == "test" else "kpm_data"), split)
        for split in MAIN_SPLITS
    }


def _argkp_split(folder: Path, split: str) -> list[Graph]:
    matches = {
        (row["arg_id"], row["key_point_id"]): row["label"] == "1"
        for row in read_rows(folder / f"labels_{split}.csv")
    }
    points: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)
    for row in read_rows(folder / f"key_points_{split}.csv"):
        points[row["topic"], row["stance"]][row["key_point_id"]] = row["key_point"]
    graphs = []
    for row in read_rows(folder / f"arguments_{split}.csv"):
        key_points = [
            {"id": id_, "text": text, "match": matches.get((row["arg_id"], id_))}
            for id_, text in points[row["topic"], row["stance"]].items()
        ]
        # The test's ids repeat those of train.
        id_ = f"{split}/{row['arg_id']}"
        graphs.append(
            _pair(id_, row["topic"], row["argument"], row["stance"], key_points=key_points)
        )
    return graphs


def read_perspectrum(folder: Path, report: Report) -> Splits:
    texts = {p["pId"]: p["text"] for p in srsly.read_json(folder / "perspective_pool_v1.0.json")}
    sides = srsly.read_json(folder / "dataset_split_v1.0.json")
    splits: Splits = {split: [] for split in MAIN_SPLITS}
    for claim in srsly.read_json(folder / "perspectrum_with_answers_v1.0.json"):
        for number, cluster in enumerate(claim["perspectives"], 1):
            name, stance = f"{claim['cId']}/{number}", cluster["stance_label_3"]
            splits[sides[str(claim["cId"])]] += [
                _pair(f"{name}/{id_}", claim["text"], texts[id_], stance, cluster=name)
                for id_ in dict.fromkeys(cluster["pids"])
            ]
    return splits


def _pair(id_: str, topic: str, argument: str, stance: str, **meta: Any) -> Graph:
    topic, argument, label = topic.strip(), argument.strip(), _STANCES[stance]
    text = f"{topic}\n\n{argument}"
    return Graph(
        text,
        (
            Proposition("topic", ((0, len(topic)),), "claim"),
            Proposition("argument", ((len(text) - len(argument), len(text)),), "premise"),
        ),
        (Link("stance", ("argument",), "topic", label),),
        layers={"propositions": "gold", "types": "gold", "relations": "gold"},
        id=id_,
        group=normalize_text(topic),
        assembled=True,
        meta={"topic": topic, "argument": argument, "stance": label, **meta},
    )
