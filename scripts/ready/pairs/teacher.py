"""The teacher's stage: from our labels to its scores on some 800,000 pairs. It wants a GPU.

A folder of scores holds texts.json.xz, a list of texts, and pairs.npz. In that, `pairs` has the
numbers of a text and a statement in each row, and `scores` the four probabilities.
"""

import json
import lzma
from collections.abc import Sequence
from pathlib import Path
from random import Random

import numpy

from scripts.ready import credits, texts
from scripts.ready.pairs import learning
from scripts.ready.pairs.labelled import labelled_pairs
from scripts.ready.pairs.proposals import Material, Pair, gather, propose
from spacy_argmine._atomic import atomic_path
from spacy_argmine.ready.pairs import Embedder, PairModel


def teach(folder: Path, teacher: str, proposer: str, most: int | None) -> None:
    """Train the teacher and save its scores. With `most`, each step takes only so many rows."""
    random = Random(0)

    def some(rows: list) -> list:
        return random.sample(rows, most) if most and most < len(rows) else rows

    mapped = [credits.open_corpus("everyday").splits["train"], texts.labelled_maps()]
    labelled = labelled_pairs(mapped, random)
    material = Material(*map(some, gather(labelled, random)))
    embed = Embedder(learning.untrained_matcher(proposer, "en")).vectors
    pairs = some(propose(material, embed, random))
    model = PairModel(learning.train_teacher(teacher, some(labelled), random))
    write_scores(folder, pairs, model.probabilities(pairs))


def write_scores(folder: Path, pairs: Sequence[Pair], scores: numpy.ndarray) -> None:
    numbers: dict[str, int] = {}
    rows = [[numbers.setdefault(text, len(numbers)) for text in pair] for pair in pairs]
    with atomic_path(folder) as draft:
        draft.mkdir(exist_ok=True)
        (draft / "texts.json.xz").write_bytes(lzma.compress(json.dumps(list(numbers)).encode()))
        arrays = {"pairs": numpy.array(rows, "int32"), "scores": scores.astype("float16")}
        numpy.savez_compressed(draft / "pairs.npz", **arrays)


def read_scores(folder: Path, most: int | None = None) -> tuple[list[Pair], numpy.ndarray]:
    """Return the pairs and the teacher's probabilities, or about `most` of them."""
    if not all((folder / name).is_file() for name in ("texts.json.xz", "pairs.npz")):
        raise SystemExit(f"{folder} lacks texts.json.xz or pairs.npz, the teacher's scores.")
    known = json.loads(lzma.decompress((folder / "texts.json.xz").read_bytes()))
    with numpy.load(folder / "pairs.npz") as saved:
        rows, scores = saved["pairs"], saved["scores"].astype("float32")
    step = max(len(rows) // most, 1) if most else 1
    return [(known[a], known[b]) for a, b in rows[::step].tolist()], scores[::step]
