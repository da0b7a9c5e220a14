"""`spacy_argmine.load`: a pipeline that hands on, or turns down, texts in other languages."""

import warnings
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from os import PathLike, fspath
from threading import Lock
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

from spacy_argmine.errors import ArgmineError
from spacy_argmine.graph import get_graph, set_graph
from spacy_argmine.pipeline.recall import set_recall_bias
from spacy_argmine.ready._languages import language_problem
from spacy_argmine.ready._load import DEFAULTS, languages_of, load_saved

_NAME = "argmine_languages"
_loading = Lock()


def load(
    name: str | PathLike[str] | None = None, *, config: Mapping[str, Any] | None = None
) -> Language:
    """Load a pipeline that maps arguments. Its first use downloads its encoder.

    A text in a language that it does not know gets an empty map, a note and a warning.

    Args:
        name: "fast", "accurate", "multilingual", or a trained pipeline's folder or package. By
            default "fast" maps English, and "multilingual" loads for a text in another language.
        config: Settings to change, as for `spacy.load`. `{"vars.backbone": FOLDER}` takes the
            encoder from a folder in place of the hub.

    Returns:
        The pipeline. Threads may share it.

    Raises:
        ArgmineError: There is no such pipeline, or its encoder is neither cached nor in reach.
    """
    first, second = DEFAULTS if name is None else (fspath(name), None)
    nlp = load_saved(first, config=config)
    if (known := languages_of(first)) and _NAME not in nlp.component_names:
        nlp.add_pipe(_NAME, config={"known": sorted(known), "fallback": second})
    return nlp


@Language.factory(_NAME, default_config={"known": ["en"], "fallback": None})
class LanguageCheck:
    """Takes back what was predicted for a text in a language that is not `known`.

    The ready pipeline `fallback` then maps it, if that knows the language.
    """

    def __init__(self, nlp: Language, name: str, known: list[str], fallback: str | None) -> None:
        self.recall_bias: float | None = None
        self._known, self._fallback = frozenset(known), fallback
        self._loaded: Language | str | None = None

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 64) -> Iterator[Doc]:
        for batch in minibatch(docs, batch_size):
            foreign = [doc for doc in batch if self._needs_fallback(doc)]
            if isinstance(self._loaded, Language) and foreign:
                if self.recall_bias is not None:
                    set_recall_bias(self._loaded, self.recall_bias)
                # The components annotate each Doc in place.
                list(self._loaded.pipe(foreign))
            yield from batch

    def _needs_fallback(self, doc: Doc) -> bool:
        text = doc.text
        if not (problem := language_problem(text, self._known)):
            return False
        if self._fallback:
            known = DEFAULTS.get(self._fallback)
            problem = language_problem(text, known) or self._load(self._fallback)
        graph = get_graph(doc)
        given = graph.without(*(key for key, by in graph.layers.items() if by == "predicted"))
        if problem:
            # The layers stay, so that code which reads doc.spans["propositions"] goes on.
            note = {"note": f"not analysed: {problem}"}
            given = replace(given, layers=graph.layers, meta={**graph.meta, **note})
            warnings.warn(f"A Doc was {note['note']}", stacklevel=2)
        set_graph(doc, given)
        return not problem

    def _load(self, name: str) -> str | None:
        """Load the fallback once, and return why that failed, if it did."""
        with _loading:
            try:
                self._loaded = self._loaded or load_saved(name)
            except ArgmineError as error:
                self._loaded = f"the text is not English, and needs {name}. {error}"
        return self._loaded if isinstance(self._loaded, str) else None
