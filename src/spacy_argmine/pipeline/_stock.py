"""Listening to spaCy's own encoders: its `tok2vec`, and spacy-transformers' `transformer`.

Their listeners read what the encoder left on a Doc, and give zeros where it left nothing.
"""

import os
from dataclasses import replace
from typing import Any

from spacy.language import Language
from spacy.pipeline.tok2vec import Tok2VecListener
from spacy.tokens import Doc
from thinc.api import Model

from spacy_argmine.errors import ArgmineError
from spacy_argmine.models import Query
from spacy_argmine.models.listener import stock_listeners_in


def forbid_kernels(model: Model) -> None:
    """On a GPU, Transformers fetches code from the hub. The stock loader takes no flag."""
    if stock_listeners_in(model):
        os.environ.setdefault("USE_HUB_KERNELS", "0")


def with_vectors(nlp: Language | None, model: Model, queries: list[Query]) -> list[Query]:
    """Return the queries, with an encoded copy of each Doc that its encoder has not read."""
    for listener in stock_listeners_in(model):
        if docs := dict.fromkeys(q.doc for q in queries if not _is_encoded(listener, q.doc)):
            encoded = _upstream(nlp, listener).pipe([doc.copy() for doc in docs])
            copies = dict(zip(docs, encoded, strict=True))
            queries = [replace(query, doc=copies.get(query.doc, query.doc)) for query in queries]
    return queries


def _is_encoded(listener: Model, doc: Doc) -> bool:
    if isinstance(listener, Tok2VecListener):
        return doc.tensor.size > 0
    return getattr(doc._, "trf_data", None) is not None


def _upstream(nlp: Language | None, listener: Model) -> Any:
    for _, pipe in nlp.components if nlp else ():
        if listener in getattr(pipe, "listeners", ()):
            return pipe
    raise ArgmineError(
        f"this component's {listener.name} has nothing to listen to: put a 'transformer' or "
        "'tok2vec' before it in the pipeline"
    )
