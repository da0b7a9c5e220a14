"""The one way to train: a config and splits of graphs in, a calibrated pipeline out."""

import hashlib
import io
import weakref
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TextIO

import spacy
from confection import Config
from spacy.language import Language
from spacy.tokens import DocBin
from spacy.training.initialize import init_nlp

from spacy_argmine._atomic import scratch_folder
from spacy_argmine.graph import Graph, make_doc
from spacy_argmine.training._examples import in_memory
from spacy_argmine.training._loop import ScoreDev, run_loop


def fit(
    config: Config,
    splits: Mapping[str, Sequence[Graph]],
    *,
    cache: Path | None = None,
    checkpoints: Path | None = None,
    gpu_id: int = -1,
    log: TextIO | None = None,
    calibrate: bool = True,
    score_dev: ScoreDev | None = None,
) -> Language:
    """Train the config's components on spaCy's loop, and return the pipeline unsaved.

    Args:
        config: A training config, with its variables unresolved. Its corpora must read
            `${paths.train}` and `${paths.dev}`. It is not changed.
        splits: `train` is learned from. `dev` chooses the best weights and the thresholds;
            without it, the last weights are kept and nothing is calibrated.
        cache: A folder for the frozen encoder's output, which later runs can share. By default
            it is a temporary one that lasts as long as the pipeline.
        checkpoints: A folder to save progress in. The same call goes on from there.
        gpu_id: What `activate_gpu` returned.
        log: Where the config's logger prints. By default, nowhere.
        calibrate: Whether to call `calibrate(dev examples)` on each component that has it.
        score_dev: Returns the pipeline's scores, in the place of `nlp.evaluate` on `dev`.

    Returns:
        The pipeline. `meta["history"]` has the step, epoch, losses and score of each evaluation.
    """
    given, config = config, config.copy()
    run = repr([config.to_str(), splits["train"], splits.get("dev")]).encode(errors="replace")
    name = hashlib.sha256(run).hexdigest()[:16]
    with ExitStack() as stack:
        scratch = stack.enter_context(scratch_folder())
        corpora = {split: scratch / f"{split}.spacy" for split in ("train", "dev")}
        config["paths"].update({split: str(path) for split, path in corpora.items()})
        graphs = {str(path): splits.get(split, ()) for split, path in corpora.items()}
        _write_for_other_readers(config, graphs)
        if "cache" in config["paths"]:
            config["paths"]["cache"] = str(cache or scratch / "cache")
        with in_memory(graphs):
            nlp = init_nlp(config, use_gpu=gpu_id)
            checkpoint = checkpoints and checkpoints / f"{name}.checkpoint"
            nlp = run_loop(
                nlp, checkpoint, log or io.StringIO(), calibrate=calibrate, score_dev=score_dev
            )
        if cache is None:
            weakref.finalize(nlp, stack.pop_all().close)
    nlp.config["paths"].update(given["paths"])
    return nlp


def _write_for_other_readers(config: Config, graphs: Mapping[str, Sequence[Graph]]) -> None:
    """Write the DocBins, unless only our reader would read them: a DocBin is slow to fill."""
    readers = [
        config.get("corpora", {}).get(split, {}).get("@readers") for split in ("train", "dev")
    ]
    if readers != ["argmine.Corpus.v1"] * 2:
        blank = spacy.blank(config["nlp"]["lang"])
        for path, each in graphs.items():
            DocBin(docs=(make_doc(blank, graph) for graph in each)).to_disk(path)
