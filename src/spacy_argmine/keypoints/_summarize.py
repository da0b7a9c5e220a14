"""From inputs to a saved summary: the function behind `argmine summarize`."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from spacy_argmine._privacy import as_private_as
from spacy_argmine.analysis import PipelineChoice, Store, as_list
from spacy_argmine.errors import ArgmineError, InputError
from spacy_argmine.formats import Columns, Input, Notify, Report, Texts
from spacy_argmine.keypoints._campaigns import find_campaigns
from spacy_argmine.keypoints._counting import Counter
from spacy_argmine.keypoints._documents import by_language, find_filler, read_documents
from spacy_argmine.keypoints._files import check_outputs, save
from spacy_argmine.keypoints._finding import find_points
from spacy_argmine.keypoints._matching import check_detail
from spacy_argmine.keypoints._models import CACHE_NAME, READY_MATCHER, load_models
from spacy_argmine.keypoints._summary import Document, KeyPoint, Settings, Summary, id_for
from spacy_argmine.keypoints._themes import find_themes
from spacy_argmine.keypoints.codebook import Codebook, GivenPoints, read_codebook

AnyPath = str | PathLike[str]


def summarize(
    inputs: Input | Iterable[Input],
    *,
    output: AnyPath | Sequence[AnyPath] | None = None,
    topic: str | None = None,
    by: str | Sequence[str] = (),
    key_points: GivenPoints | None = None,
    detail: float = 0,
    pipeline: AnyPath | None = None,
    matcher: AnyPath = READY_MATCHER,
    code: Sequence[AnyPath] = (),
    gpu_id: int | str = -1,
    text_columns: Sequence[str] = (),
    id_column: str | None = None,
    keep_columns: Sequence[str] = (),
    sheet: str | None = None,
    format: str | None = None,
    options: Mapping[str, Any] | None = None,
    report: Report | None = None,
    notify: Notify | None = None,
) -> Summary:
    """Find what many texts say, how many say it, and why, as `argmine summarize` does.

    The arguments that are not listed say how to read and mine the inputs, as in `analyze`.

    Args:
        inputs: A list of comments, or whatever `analyze` takes, saved or returned. Graphs are not
            mined again.
        output: One or more files to write: .html, .xlsx, .docx, .json or .txt. The models' results
            are kept beside the first, so that a call resumes, and a later one takes seconds.
        topic: A statement. Each point is then for it, against it or neither.
        by: One or more columns whose groups are compared.
        key_points: The codebook to count, in place of the points that would be found: a list of
            lines, a `Summary`, or a file.
        detail: From -3, for broad points and loose matches, to 3, for narrow and strict ones.
        matcher: The folder of a matcher of your own.
        keep_columns: Further columns for the workbook and the JSON to hold.

    Returns:
        The `Summary`, with its `themes` and `key_points`, largest first.

    Raises:
        ArgmineError: An argument is wrong, or the input is unreadable.
    """
    inputs, by, keep = as_list(inputs), as_list(by), as_list(keep_columns)
    outputs = [Path(path) for path in as_list(output or ())]
    notify, report = notify or (lambda message: None), report or Report()
    check_outputs(outputs, [*inputs, key_points, *as_list(code)])
    check_detail(detail)
    miner = PipelineChoice.find(pipeline, as_list(code), gpu_id=gpu_id)
    codebook = None if key_points is None else read_codebook(key_points, report, notify)
    for path in outputs:
        _protect_review(path, codebook)
    columns = Columns(as_list(text_columns), id_column, [*by, *keep], sheet, whole_texts=True)
    texts = Texts(inputs, columns, format, options or {}, notify, report, terse=True)
    documents = read_documents(texts, by, keep)
    if codebook:
        codebook = codebook.with_verdicts_on(documents, notify)

    folder = outputs[0].parent if outputs else None
    with closing(Store(folder and folder / CACHE_NAME)) as store:
        own = None if matcher == READY_MATCHER else str(Path(matcher).resolve())
        settings = Settings(detail, miner.name, own)
        counter = start_counting(documents, codebook, settings, store, miner, folder, notify)
        topic, question = " ".join((topic or "").split()), " / ".join(texts.headings)
        counter.summary = replace(counter.summary, topic=topic or None, question=question or None)
        codebook = codebook or _find_codebook(counter)
        summary = counter.recount(codebook.points, codebook.themes)
    data = summary.to_dict() if outputs else {}
    with as_private_as(inputs, *outputs):
        for path in outputs:
            save(data, path, report)
    return summary


def start_counting(
    documents: Sequence[Document],
    codebook: Codebook | None,
    settings: Settings,
    store: Store,
    miner: PipelineChoice,
    folder: Path | None,
    notify: Notify,
) -> Counter:
    """Choose the models, and sort out filler and campaigns. No point is counted yet."""
    if miner.gpu_id != "-1":
        from spacy_argmine.models import activate_gpu

        activate_gpu(miner.gpu_id, warnings.warn)
    wordings = [w for point in codebook.points for w in point.counted] if codebook else []
    documents, multilingual = by_language(documents, wordings, miner.name, notify)
    settings = replace(settings, multilingual=multilingual)
    models = load_models(settings, store, folder, miner.code, notify)
    filler = find_filler(documents, models)
    hollow = set(filler)
    campaigns = find_campaigns([d for d in documents if d.id not in hollow], models)
    summary = Summary(None, [], [], filler, campaigns, {}, documents, settings=settings)
    return Counter(summary, models=models)


def _find_codebook(counter: Counter) -> Codebook:
    found = find_points(counter.matcher, counter.maps) if counter.texts else []
    points = [KeyPoint(text, id=id_for(text), wordings=others) for text, *others in found]
    return Codebook(points, find_themes(points, counter.matcher))


def _protect_review(path: Path, codebook: Codebook | None) -> None:
    """Refuse to replace a summary that holds a person's work."""
    earlier = None
    if path.suffix.lower() == ".json" and path.is_file():
        with suppress(ArgmineError):
            earlier = Summary.load(path)
    is_carried = codebook and any(point.verdicts for point in codebook.points)
    if earlier and (
        earlier.edited or (not is_carried and any(p.verdicts for p in earlier.key_points))
    ):
        remedy = "Give -o another name. To keep its points and verdicts, give it as --key-points."
        raise InputError(path, "this summary has been reviewed, and would be lost", remedy)
