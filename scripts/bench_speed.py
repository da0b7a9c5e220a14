"""Compare a pipeline's speed with its bare encoder's, with int8, and with the pair model's.

    python scripts/bench_speed.py training/argmine mtc2 -o results/speed.json
    python scripts/bench_speed.py training/argmine cdcp --case loss --split dev

Rivals take turns on each part of a seeded sample, so that a busy machine slows them alike. Loading
and a warm-up are not timed. Targets are judged by CPU time with one thread, and else by wall time.
The exit status is 1 if a case misses its target.
"""

import argparse
import platform
import random
import re
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial
from importlib.metadata import version
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import Any

import numpy
import spacy
import srsly
import torch
from spacy.language import Language
from spacy.training import Example

from spacy_argmine import corpora
from spacy_argmine._atomic import atomic_path
from spacy_argmine.corpora._starter import read_starter
from spacy_argmine.errors import ArgmineError
from spacy_argmine.graph import Graph, make_doc
from spacy_argmine.models.encoder._onnx._session import import_runtime
from spacy_argmine.pipeline._links import candidate_pairs
from spacy_argmine.scoring import report

MIN_TORCH_RATIO, MIN_INT8_RATIO, MIN_CONTEXT_RATIO, MAX_LOSS = 0.8, 1.4, 15, 1
CLOCKS = {"cpu": time.process_time, "wall": time.perf_counter}
SCORES = {"pairs": "macro_f1", "propositions": "f", "claims": "macro_f1"}
LIBRARIES = ("torch", "transformers", "onnxruntime")

Result = dict[str, Any]
Seconds = dict[str, list[float]]  # For each clock, the time of each round.


def race(rivals: Mapping[str, Callable], rounds: Sequence, warm_up: Any) -> dict[str, Seconds]:
    seconds: dict[str, Seconds] = {name: {clock: [] for clock in CLOCKS} for name in rivals}
    order = list(rivals)
    for run in rivals.values():
        run(warm_up)
    for work in rounds:
        for name in order:
            starts = {clock: read() for clock, read in CLOCKS.items()}
            rivals[name](work)
            for clock, read in CLOCKS.items():
                seconds[name][clock].append(round(read() - starts[clock], 4))
        order.append(order.pop(0))
    return seconds


def ratio(seconds: Mapping[str, Seconds], name: str, rival: str, target: float | None) -> Result:
    """How many times as fast `name` is as `rival`, over all rounds and in each."""
    found: Result = {}
    for clock in CLOCKS:
        ours, theirs = (numpy.array(seconds[n][clock]) for n in (name, rival))
        found[clock] = round(float(theirs.sum() / ours.sum()), 2)
        found[f"{clock}_by_round"] = (theirs / ours).round(2).tolist()
    if target is not None:
        judged = found["cpu" if torch.get_num_threads() == 1 else "wall"]
        found |= {"target": target, "met": bool(judged >= target)}
    return found


def bare_encoder(backbone: Any, window: int, pieces_at_once: int, graphs: list[Graph]) -> None:
    """Transformers alone: windows that do not overlap, with those of like length together."""
    tokenizer, model = backbone.tokenizer, backbone._model.eval()
    windows = tokenizer(
        [graph.text for graph in graphs],
        truncation=True,
        max_length=min(window, backbone.max_length),
        return_overflowing_tokens=True,
    )["input_ids"]
    windows.sort(key=len, reverse=True)
    with torch.inference_mode():
        while windows:
            size = max(1, pieces_at_once // len(windows[0]))
            batch, windows = windows[:size], windows[size:]
            model(**tokenizer.pad({"input_ids": batch}, return_tensors="pt").to(model.device))


def documents(corpus: str, split: str) -> list[Graph]:
    splits = corpora.load(corpus).splits
    if not splits.get(split):
        raise ArgmineError(f"{corpus} has no split {split!r}, only {', '.join(splits)}")
    return list(splits[split])


def analyse(nlp: Language, graphs: list[Graph]) -> None:
    list(nlp.pipe(graph.text for graph in graphs))


def relate(nlp: Language, graphs: list[Graph]) -> None:
    docs = (make_doc(nlp, graph.without("relations", "claims")) for graph in graphs)
    others = [n for n in nlp.pipe_names if n not in ("transformer", "relation_classifier")]
    list(nlp.pipe(docs, disable=others))


class Bench:
    """Each public method is a case."""

    def __init__(self, options: argparse.Namespace) -> None:
        self._options = options
        self._torch = self._load("torch")
        self._encoder = self._torch.get_pipe("transformer").model
        self._backbone = self._encoder.shims[0]
        self._small = min((g for g in read_starter() if g.pairs), key=lambda g: len(g.extents))

    def throughput(self) -> Result:
        """Raw text through the whole pipeline, against its encoder alone."""
        options, window = self._options, self._encoder.attrs["window"]
        graphs, rounds = self._sample(documents(options.corpus, options.split), options.documents)
        rivals = {
            "bare": partial(bare_encoder, self._backbone, window, options.bare_pieces),
            "torch": partial(analyse, self._torch),
            "int8": partial(analyse, self._int8),
        }
        seconds = race(rivals, rounds, [self._small])
        docs = (self._torch.make_doc(graph.text) for graph in graphs)
        words = sum(not (token.is_space or token.is_punct) for doc in docs for token in doc)
        return {
            "documents": len(graphs),
            "words": words,
            "seconds": seconds,
            "words_per_second": {
                name: {clock: round(words / sum(each)) for clock, each in clocks.items()}
                for name, clocks in seconds.items()
            },
            "torch_over_bare": ratio(seconds, "torch", "bare", MIN_TORCH_RATIO),
            "int8_over_bare": ratio(seconds, "int8", "bare", MIN_INT8_RATIO),
        }

    def products(self) -> Result:
        """One of the encoder's matrix products alone: what this processor gains from int8."""
        runtime = import_runtime()
        from onnx import numpy_helper, parser

        rng, width = numpy.random.default_rng(0), self._backbone.width
        inputs = rng.integers(0, 256, (512, width), "uint8")
        weights = rng.integers(-64, 64, (width, 4 * width), "int8")
        model = parser.parse_model(
            '<ir_version: 9, opset_import: ["": 20]>'
            "product (uint8[N, K] x) => (int32[N, M] y) { y = MatMulInteger(x, w) }"
        )
        model.graph.initializer.append(numpy_helper.from_array(weights, "w"))
        settings = runtime.SessionOptions()
        settings.intra_op_num_threads = torch.get_num_threads()
        session = runtime.InferenceSession(model.SerializeToString(), settings)
        floats = torch.tensor(inputs).float(), torch.tensor(weights.T.copy()).float()
        rivals = {
            "torch": lambda times: [torch.nn.functional.linear(*floats) for _ in range(times)],
            "int8": lambda times: [session.run(None, {"x": inputs}) for _ in range(times)],
        }
        seconds = race(rivals, [10] * self._options.rounds, 1)
        return {"seconds": seconds, "int8_over_torch": ratio(seconds, "int8", "torch", None)}

    def relations(self) -> Result:
        """Gold propositions through the encoder and the context model, against the pair model."""
        essays = documents(self._options.relation_corpus, "test")
        graphs, rounds = self._sample(essays, self._options.essays)
        reach = self._torch.get_pipe("relation_classifier").max_distance
        rivals = {"context": self._torch, "pair": self._pair_pipeline(reach)}
        seconds = race({n: partial(relate, p) for n, p in rivals.items()}, rounds, [self._small])
        return {
            "corpus": self._options.relation_corpus,
            "documents": len(graphs),
            "pairs_per_document": {
                name: round(fmean(len(candidate_pairs(len(g.extents), reach)) for g in each))
                for name, each in (("sample", graphs), ("split", essays))
            },
            "seconds": seconds,
            "context_over_pair": ratio(seconds, "context", "pair", MIN_CONTEXT_RATIO),
        }

    def loss(self) -> Result:
        """The points of F1 that int8 costs, on the whole split."""
        graphs = documents(self._options.corpus, self._options.split)
        exact, rounded = (report.predict(nlp, graphs) for nlp in (self._torch, self._int8))
        before, after = (report.score(each)["scores"] for each in (exact, rounded))
        found: Result = {"documents": len(graphs)}
        for task, key in SCORES.items():
            if task in before:
                old, new = 100 * before[task][key], 100 * after[task][key]
                points = {"torch": old, "int8": new, "loss": old - new}
                found[task] = {name: round(value, 2) for name, value in points.items()}
                found[task] |= {"target": MAX_LOSS, "met": old - new <= MAX_LOSS}
        if paired := report.compare(exact, rounded):
            ends = paired["macro_f1_interval"]
            found["pairs"]["loss_interval"] = ends and [round(100 * end, 2) for end in ends]
        return found

    @cached_property
    def _int8(self) -> Language:
        return self._load("onnx-int8")

    def _load(self, runtime: str) -> Language:
        config = {"components.transformer.model.runtime": runtime}
        return spacy.load(self._options.pipeline, config=config)

    def _pair_pipeline(self, max_distance: int | None) -> Language:
        """On the very layers that the context model has. Its head is untrained."""
        nlp = spacy.blank(self._torch.lang)
        with TemporaryDirectory(prefix="argmine-") as folder:
            self._backbone._model.save_pretrained(folder)
            self._backbone.tokenizer.save_pretrained(folder)
            model = {"@architectures": "argmine.PairRelationModel.v1", "name": folder}
            config = {"model": model, "max_distance": max_distance}
            nlp.add_pipe("argmine_relation_classifier", "relation_classifier", config=config)
            example = Example(nlp.make_doc(self._small.text), make_doc(nlp, self._small))
            nlp.initialize(lambda: [example])
        return nlp

    def _sample(self, graphs: list[Graph], count: int) -> tuple[list[Graph], list[list[Graph]]]:
        """Some documents, and the same ones in rounds of like length, which need little padding."""
        graphs = random.Random(self._options.seed).sample(graphs, min(count, len(graphs)))
        graphs.sort(key=lambda graph: len(graph.text))
        parts = numpy.array_split(range(len(graphs)), min(self._options.rounds, len(graphs)))
        return graphs, [[graphs[i] for i in part] for part in parts]


CASES = ("throughput", "products", "relations", "loss")


def setting(options: argparse.Namespace) -> Result:
    cpuinfo = Path("/proc/cpuinfo")
    names = re.findall(r"model name\s*: (.*)", cpuinfo.read_text()) if cpuinfo.exists() else []
    return {
        **{key: value for key, value in vars(options).items() if key not in ("case", "output")},
        "processor": names[0] if names else platform.processor(),
        "instructions": torch.backends.cpu.get_cpu_capability(),
        "threads": torch.get_num_threads(),
        "libraries": {name: version(name) for name in LIBRARIES},
    }


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("give 1 or more")
    return int(text)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    add = parser.add_argument
    add("pipeline", metavar="PIPELINE", help="one with the components of configs/argmine.cfg")
    add("corpus", metavar="CORPUS")
    add("--case", action="append", choices=CASES, help="repeatable; default: all")
    add("--split", default="test", help="of CORPUS")
    add("--rounds", type=positive, default=3)
    add("--documents", type=positive, default=24, help="throughput: the sample's size")
    add("--bare-pieces", type=positive, default=768, help="throughput: the bare encoder's batch")
    add("--relation-corpus", default="aaec", metavar="CORPUS", help="relations: their corpus")
    add("--essays", type=positive, default=2, help="relations: the sample's size")
    add("--seed", type=int, default=0, help="of the samples")
    add("-o", "--output", type=Path, help="a JSON file for every measurement")
    options = parser.parse_args()
    import_runtime()
    bench, results, missed = Bench(options), {"setting": setting(options)}, 0
    for case in options.case or CASES:
        results[case] = getattr(bench, case)()
        for name, found in results[case].items():
            verdict = found.get("met") if isinstance(found, dict) else None
            missed += verdict is False
            if name != "seconds":
                mark = {True: "met", False: "MISSED", None: ""}[verdict]
                print(f"{case:10}  {name:18}  {mark:6}  {found}", flush=True)
    if options.output:
        with atomic_path(options.output) as draft:
            srsly.write_json(draft, results)
    return 1 if missed else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except ArgmineError as error:
        sys.exit(f"Error: {error}")
