"""The recipe of the pair models and matchers: a large teacher, and small students of its scores."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from random import Random

import numpy
import spacy
from spacy.language import Language
from spacy.util import fix_random_seed

from scripts.ready import credits
from scripts.ready.pairs import labelled, learning, teacher
from scripts.ready.pairs.proposals import Pair
from scripts.ready.pairs.replies import fit_replies
from scripts.ready.shipping import ship
from spacy_argmine import ready
from spacy_argmine._atomic import atomic_path
from spacy_argmine.keypoints import COUNTING_RULE
from spacy_argmine.ready.pairs import Embedder

TEACHER = "cross-encoder/nli-deberta-v3-large@bab4bc7178836f731dcfd18c06ca9def0a137712"
_MULTILINGUAL = (
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
    "@e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
)
ENCODERS = {
    "pair": "cross-encoder/nli-deberta-v3-xsmall@a150876415327c80daeff35ca6f68f5ed8cf5c24",
    "matcher": "sentence-transformers/all-MiniLM-L6-v2@1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    "pair-multilingual": _MULTILINGUAL,
    "matcher-multilingual": _MULTILINGUAL,
}
NAMES = tuple(ENCODERS)
SOURCES = ("argkp", "perspectrum", "polis", "cdcp", "everyday", *credits.OTHER_SOURCES)

_REHEARSED_ROWS = 200
_METHOD = """\
Adapters on {encoder}, which learned from a teacher's scores on pairs of English texts. The teacher
is {teacher}, fine-tuned on the data below.
"""
_REFINED = "A last pass took sentences under whole codebooks, and other labelled pairs.\n"


@dataclass(frozen=True)
class Recipe:
    """Each stage is kept under `work`, and is not run again while it is there.

    Attributes:
        scores: A folder with the teachers' saved scores and maps, in place of their stages.
        rehearsal: A small encoder for every part. Each stage then takes a few rows, and the models
            are shipped to `work` and not into the package.
    """

    work: Path
    scores: Path | None = None
    rehearsal: str | None = None

    def build(self, name: str) -> None:
        trained, encoder = self.work / name, self.rehearsal or ENCODERS[name]
        is_pair, lang = name.startswith("pair"), "xx" if name.endswith("multilingual") else "en"
        if not trained.exists():
            fix_random_seed(0)
            train = learning.train_pair_model if is_pair else learning.train_matcher
            _save(train(encoder, lang, *self._scores, Random(0)), trained)
        method = _METHOD.format(encoder=encoder.partition("@")[0], teacher=TEACHER.split("@")[0])
        if name == "pair":
            trained, method = self._refined(trained), method + _REFINED
        key = f"components.{'relation_classifier' if is_pair else 'matcher'}.model.encoder"
        settings = {f"{key}.mixed_precision": False, f"{key}.runtime": "onnx-int8"}
        # The coded texts that the rule was fitted to are not ours to keep, so it is carried over.
        shipped = ready.read_meta(str(ready.folder_of(name)))
        meta = {COUNTING_RULE: shipped[COUNTING_RULE]} if is_pair else {}
        ship(trained, self.target(name), credits.card(name, method, SOURCES), settings, meta)
        if is_pair:
            fit_replies(self.target(name), self.most)

    def target(self, name: str) -> Path:
        return self.work / "shipped" / name if self.rehearsal else ready.folder_of(name)

    @property
    def most(self) -> int | None:
        return _REHEARSED_ROWS if self.rehearsal else None

    @property
    def _proposer(self) -> str:
        return self.rehearsal or ENCODERS["matcher"]

    @cached_property
    def _scores(self) -> tuple[list[Pair], numpy.ndarray]:
        folder = self.scores or self.work / "scores"
        if not self.scores and not folder.exists():
            teacher.teach(folder, self.rehearsal or TEACHER, self._proposer, self.most)
        return teacher.read_scores(folder, self.most)

    def _refined(self, trained: Path) -> Path:
        if not (folder := self.work / "pair-refined").exists():
            nlp, random = spacy.load(trained), Random(0)
            embed = Embedder(learning.untrained_matcher(self._proposer, "en")).vectors
            rows = labelled.refining_pairs(embed, random)[: self.most]
            learning.refine_pair_model(nlp, rows, *self._scores, random)
            _save(nlp, folder)
        return folder


def _save(nlp: Language, folder: Path) -> None:
    with atomic_path(folder) as draft:
        nlp.to_disk(draft)
