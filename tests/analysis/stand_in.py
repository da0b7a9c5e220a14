"""A rule-based component in place of a trained pipeline. Commands load it with `--code`.

Like a real encoder's, its scores depend a little on the rest of the batch.
"""

import os
import signal
import time
import zlib
from dataclasses import replace
from pathlib import Path

from spacy.language import Language
from spacy.util import minibatch

from spacy_argmine.graph import Claim, Link, Proposition, get_graph, set_graph


class StandIn:
    """The first sentence is the claim. Later ones support it, or attack it with "But"."""

    def __init__(self, claim):
        self.claim = claim

    def __call__(self, doc):
        return self.annotate(doc, 0)

    def pipe(self, docs, batch_size=32):
        for batch in minibatch(docs, batch_size):
            padding = sum(len(doc.text) for doc in batch) % 97 / 10_000
            yield from (self.annotate(doc, padding) for doc in batch)

    def annotate(self, doc, padding):
        text = doc.text
        if log := os.environ.get("STAND_IN_LOG"):
            with Path(log).open("a", encoding="utf-8") as file:
                file.write(f"{os.getpid()} {text!r}\n")
            _wait_for_company(Path(log))
        if "POISON" in text:
            raise RuntimeError("cannot digest this")
        if "HUGE" in text:
            raise MemoryError
        if text == os.environ.get("STAND_IN_INTERRUPT"):
            raise KeyboardInterrupt
        if text == os.environ.get("STAND_IN_KILL"):
            os.kill(os.getpid(), signal.SIGKILL)
        base = 0.51 if "Perhaps" in text else 0.8 + zlib.crc32(text.encode()) % 10 / 100
        score = round(base + padding, 4)
        graph = get_graph(doc)
        ranges = [r for r in (_trimmed(text, s) for s in doc.sents) if r[0] < r[1]]
        layers = {"propositions": "predicted", "types": "predicted", **graph.layers}
        propositions = graph.propositions or tuple(
            Proposition(f"p{n}", (extent,), self.claim if n == 1 else "premise", score)
            for n, extent in enumerate(ranges, 1)
            if not text.startswith(("Hello", "Surely"), extent[0])
        )
        links = tuple(
            Link(f"r{n}", (p.id,), propositions[0].id, _relation(text, p), score)
            for n, p in enumerate(propositions[1:], 1)
        )
        claims = tuple(
            Claim(start, end, is_claim, score if is_claim else round(1 - score, 4))
            for n, (start, end) in enumerate(ranges)
            for is_claim in [text.startswith("Surely", start) or not (n or "Hello" in text)]
        )
        layers |= {"claims": "predicted", "relations": "predicted"}
        found = replace(graph, propositions=propositions, links=links, claims=claims, layers=layers)
        set_graph(doc, found)
        return doc


def _wait_for_company(log):
    """Otherwise the first of several workers to start might do all the work."""
    wanted, deadline = int(os.environ.get("STAND_IN_PROCESSES", 0)), time.monotonic() + 120
    while wanted and time.monotonic() < deadline:
        if len({line.split()[0] for line in log.read_text("utf-8").splitlines()}) >= wanted:
            return
        time.sleep(0.05)


def _trimmed(text, sentence):
    part = text[sentence.start_char : sentence.end_char]
    start = sentence.start_char + len(part) - len(part.lstrip())
    return start, start + len(part.strip())


def _relation(text, proposition):
    return "attack" if text.startswith("But", proposition.fragments[0][0]) else "support"


if not Language.has_factory("stand_in"):
    Language.factory(
        "stand_in", default_config={"claim": "claim"}, func=lambda nlp, name, claim: StandIn(claim)
    )
