"""Statements from public Polis conversations, joined with our model-made labels.

Train, dev and test hold the labelled statements. The split `unlabelled` holds every statement,
those too, as bare text. Its `meta["split"]` is the side that a statement is on, or would be on if
it were labelled: learn only from `train`. Every document has its `meta["conversation"]`.
"""

from dataclasses import replace
from pathlib import Path

import srsly

from scripts.ready.catalogue.splits import hashed_side, split_by_hash
from spacy_argmine.corpora import UNLABELLED, Splits, marked_graph, read_rows
from spacy_argmine.errors import InputError
from spacy_argmine.formats import Report
from spacy_argmine.graph import Graph

LABELS = Path(__file__).with_name("polis.jsonl")


def read(folder: Path, report: Report) -> Splits:
    statements = {
        f"{path.parent.name}/{row['comment-id']}": row["comment-body"]
        for path in sorted(folder.glob("*/comments.csv"))
        for row in read_rows(path)
    }
    labelled = []
    for row in srsly.read_jsonl(LABELS):
        text = statements.get(row["id"], "")
        if len(text) != row["length"]:
            problem = f"the labels of {row['id']} are for another text"
            raise InputError(LABELS, problem, "Correct or remove that line.")
        labelled.append(_named(marked_graph(text, row["spans"]), row["id"]))
    unlabelled = [
        _named(Graph(text, meta={"split": hashed_side(text)}), id_)
        for id_, text in statements.items()
    ]
    return {**split_by_hash(labelled), UNLABELLED: unlabelled}


def _named(graph: Graph, id_: str) -> Graph:
    return replace(graph, id=id_, meta={"conversation": id_.partition("/")[0], **graph.meta})
