"""`spacy_argmine.train`: from annotations to a saved pipeline and its scores."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple, TextIO

from confection import ConfigValidationError
from spacy.language import Language

from spacy_argmine._privacy import as_private_as
from spacy_argmine.corpora import CATALOGUE, MAIN_SPLITS, Corpus, load, split, split_commas
from spacy_argmine.corpora import folds as make_folds
from spacy_argmine.errors import ArgmineError
from spacy_argmine.formats import Report
from spacy_argmine.models import activate_gpu, backbones_in
from spacy_argmine.ready import config_path
from spacy_argmine.training._config import common_language, expand, read_config, record_paths
from spacy_argmine.training._corrections import FEW_DOCUMENTS, CorrectionTrainer
from spacy_argmine.training._export import export, provenance, reserved
from spacy_argmine.training._trainer import Trainer, documents, moved_to_train

Source = str | PathLike[str] | Corpus
Notify = Callable[[str], None]

_CHECKING_FOLDS = 4


class TrainingResult(NamedTuple):
    """The pipeline that was saved, and its report on each test, by a name such as `mtc/test`."""

    nlp: Language
    scores: dict[str, Any]


def train(
    corpora: Source | Iterable[Source],
    output: str | PathLike[str],
    *,
    config: str | PathLike[str] | None = None,
    start_from: str | PathLike[str] | None = None,
    backbone: str | None = None,
    sampler: str | None = None,
    lang: str | None = None,
    settings: Mapping[str, Any] | None = None,
    folds: int | None = None,
    test: bool = True,
    seed: int | None = None,
    split_seed: int = 0,
    gpu_id: int | str = "auto",
    cache: str | PathLike[str] | None = None,
    labels: Mapping[str, str] | None = None,
    claim_labels: Collection[str] | None = None,
    format: str | None = None,
    skip_broken: bool = False,
    options: Mapping[str, Any] | None = None,
    report: Report | None = None,
    notify: Notify | None = None,
    log: TextIO | None = None,
) -> TrainingResult:
    """Split, train, calibrate, score and save a pipeline, as `argmine train` does.

    A call that was interrupted goes on from its last checkpoint when it is repeated.

    Args:
        corpora: Annotation files, a prepared folder, a catalogue name or a `Corpus`; or several.
        output: The pipeline's folder. Only an earlier pipeline is ever replaced.
        config: A config file, or a shipped config's name. By default it follows from the
            language and the device.
        start_from: A pipeline to go on from: `fast`, `accurate`, a folder or a package. With up
            to 100 documents, training stays close to it and learns from them all.
        backbone: An encoder's hub name or folder, in place of the config's.
        sampler: A pair model's sampler, such as `scs`, in place of the config's.
        lang: The texts' language, such as `de`.
        settings: Changes to the config, such as `{"vars.epochs": 20}`.
        folds: Cross-validate in this many folds, then train on the test documents too.
        test: Whether to score the pipeline. `folds` scores it in any case.
        seed: Seeds the weights and the batches.
        split_seed: Decides the splits that a corpus lacks.
        gpu_id: `auto`, a GPU's number, or -1 for the CPU.
        cache: A folder that keeps the frozen encoder's output for later runs.
        labels: New names for proposition and relation labels, by their old ones.
        claim_labels: The proposition labels that count as claims.
        format: The annotations' format, if the files do not show it.
        skip_broken: Skip broken files, instead of stopping at the first.
        options: Options for the readers, such as `layer`.
        report: Collects what reading repaired or left out.
        notify: Is called with each message, such as the size of each split.
        log: Where the config's logger prints, such as `sys.stderr`. By default, nowhere.

    Returns:
        The pipeline as `nlp`, and its `scores`. With `start_from`, each report also has the
        start's as `before`, the `gains`, and a `verdict`.

    Raises:
        ArgmineError: An argument, the config or the data is wrong.
    """
    notify, start = notify or (lambda _: None), str(start_from) if start_from else None
    if start and (config or backbone):
        raise ArgmineError("--start-from brings its own config. Leave out --config and --backbone.")
    given = [corpora] if isinstance(corpora, str | PathLike | Corpus) else list(corpora)
    names = split_commas([str(name) for name in given if not isinstance(name, Corpus)])
    # The weights, and far more the encoder's cached output, can give the texts away.
    with reserved(Path(output)) as checkpoints, as_private_as(names, Path(output), checkpoints):
        gpu = activate_gpu(gpu_id, notify)
        source = config_path(start) if start else config
        reading: dict[str, Any] = {"format": format, "skip_broken": skip_broken, "report": report}
        read = partial(load, seed=split_seed, divide=not start, **reading | dict(options or {}))
        renaming = {"labels": labels, "claim_labels": claim_labels}
        names = expand(names, read_config(source or "argmine", {}), notify)
        loaded = [c for c in given if isinstance(c, Corpus)] + _load(names, read, renaming)
        few = bool(start) and len(documents(loaded, ["train", "dev"])) <= FEW_DOCUMENTS
        loaded = [_divided(corpus, few, split_seed, notify) for corpus in loaded]

        lang = lang or common_language(loaded)
        chosen = {"nlp.lang": lang, "system.seed": seed, "vars.backbone": backbone}
        overrides = {k: v for k, v in chosen.items() if v is not None} | dict(settings or {})
        english = "argmine" if gpu < 0 else "argmine-gpu"
        source = source or (english if lang in (None, "en") else "multilingual")
        recipe = read_config(source, overrides, refit=bool(start), sampler=sampler)
        record_paths(recipe, loaded, as_prepared=not (labels or claim_labels or split_seed))
        notify(f"Config: {source}, on {'the CPU' if gpu < 0 else f'GPU {gpu}'}")

        make_trainer = partial(CorrectionTrainer, overrides=overrides) if few else Trainer
        cache = Path(cache or checkpoints / "cache")
        trainer = make_trainer(recipe, notify, start, cache, checkpoints, gpu, log)
        if few and test and not folds and not all(c.splits.get("test") for c in loaded):
            loaded = [replace(c, splits={"train": c.splits["train"]}) for c in loaded]
            folds = _checking_folds(loaded, split_seed, notify)
        try:
            scores = trainer.cross_validate(loaded, folds, split_seed) if folds else {}
            if folds:
                loaded = [moved_to_train(corpus, "test") for corpus in loaded]
                notify("The final pipeline")
            nlp = trainer.fit(loaded)
        except ConfigValidationError as error:
            raise ArgmineError(f"{source}: {error}") from error
        origin = provenance(loaded, trainer.start.meta.get("argmine", {}))
        # Saved first, so that a failure in scoring does not cost the training.
        export(nlp, Path(output), origin, scores)
        if test and not folds and (scores := trainer.test(nlp, loaded)):
            export(nlp, Path(output), origin, scores)
    # The caller's own texts must not end up in the run's cache.
    for encoder in (b for _, pipe in nlp.components for b in backbones_in(pipe)):
        encoder.close_cache()
    return TrainingResult(nlp, scores)


def _load(names: list[str], read: Callable[..., Corpus], renaming: dict[str, Any]) -> list[Corpus]:
    """Return the corpora. Beside a user's own, one from the catalogue keeps its labels."""
    own = [name for name in names if len(names) == 1 or Path(name).name not in CATALOGUE]
    return [read(name, **renaming) if name in own else read(name) for name in names]


def _divided(corpus: Corpus, few: bool, seed: int, notify: Notify) -> Corpus:
    """Split many documents. Few are all learned from, but for a test that came with them."""
    if few:
        corpus = moved_to_train(corpus, "dev")
    elif not documents([corpus], ["dev", "test"]):
        corpus = replace(corpus, splits=split(documents([corpus], ["train"]), seed=seed))
    sizes = ", ".join(f"{name} {len(graphs):,}" for name, graphs in corpus.splits.items() if graphs)
    notify(f"{corpus.name} ({sizes}). Licence: {corpus.licence}")
    return corpus


def _checking_folds(corpora: Sequence[Corpus], seed: int, notify: Notify) -> int | None:
    """Return the most folds that every corpus can fill."""
    for k in range(_CHECKING_FOLDS, 1, -1):
        try:
            for corpus in corpora:
                make_folds(documents([corpus], MAIN_SPLITS), k, seed=seed)
        except ArgmineError:
            continue
        return k
    notify("Whether the result is any better is not checked: that takes three documents or more.")
    return None
