"""spaCy's DocBin: Docs that carry a graph, or plain ones that only have a span group."""

import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

import spacy
from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from spacy_argmine.errors import ArgmineError, InputError
from spacy_argmine.formats._archives import Allowance
from spacy_argmine.formats._registry import Format
from spacy_argmine.formats._source import Source, Target
from spacy_argmine.formats.annotations._records import Span, make_graph
from spacy_argmine.graph import (
    SPANS_KEY,
    UNTYPED,
    Graph,
    GraphError,
    get_graph,
    make_doc,
    stored_data,
)

_SPANCAT_KEY, _ENTITIES = "sc", "ents"
_LEFT_BEHIND: dict[str, Callable[[Doc], object]] = {
    "tags, lemmas and parses": lambda doc: (
        len(doc) and any(map(doc.has_annotation, ("TAG", "POS", "LEMMA", "DEP")))
    ),
    "text categories": lambda doc: doc.cats,
    "extension attributes": lambda doc: doc.user_data,
}


def read(source: Source, *, spans_key: str | None = None) -> Iterator[Graph]:
    docs = _load(source)
    plain = [] if source._reading.texts_only else [doc for doc in docs if not stored_data(doc)]
    key = _choose_key(plain, spans_key, source)
    with _explained(source):
        types = {span.label_ or UNTYPED for doc in plain for span in _groups(doc).get(key, ())}
    for kind, is_on in _LEFT_BEHIND.items():
        if any(map(is_on, docs)):
            source.dropped(kind)
    for n, doc in enumerate(docs, 1):
        with source.record():
            if stored_data(doc):
                with _explained(source, n):
                    graph = get_graph(doc)
                yield graph
            elif key in _groups(doc):
                spans = list(_spans(doc, key, source))
                yield make_graph(doc.text, spans, None, types, id=f"{source.id}-{n}")
            else:
                yield Graph(doc.text, id=f"{source.id}-{n}")


def write(graphs: Iterable[Graph], target: Target) -> None:
    nlp, docs = blank(target.lang), DocBin()
    for number, graph in enumerate(graphs, 1):
        try:
            docs.add(make_doc(nlp, graph))
        except OverflowError:
            problem = f"document {graph.id or number} has a number too large for a DocBin"
            raise InputError(target.name, problem, "Put it in quotes in its `meta`.") from None
    docs.to_disk(target.path)


def blank(lang: str) -> Language:
    """Return a blank pipeline, for its tokenizer."""
    try:
        return spacy.blank(lang)
    except ImportError as error:
        raise ArgmineError(
            f"spaCy cannot make a tokenizer for the language {lang!r}. Use a code such as en or "
            f"de, or xx for any language. spaCy says: {str(error).splitlines()[0]}"
        ) from None


def _load(source: Source) -> list[Doc]:
    try:
        _check_expansion(source)
        return list(DocBin(store_user_data=True).from_disk(source.path).get_docs(Vocab()))
    except ArgmineError:
        raise
    except (ValueError, TypeError, LookupError, zlib.error):
        problem = "this is no DocBin, or it is cut short"
        raise source.error(problem, "Save or copy the file again.") from None


def _check_expansion(source: Source) -> None:
    """Refuse a DocBin that expands too far, before spaCy inflates it whole."""
    limit, size, inflater = Allowance.of(source.path).limit, 0, zlib.decompressobj()
    with source.path.open("rb") as file:
        while chunk := file.read(1 << 14):
            if (size := size + len(inflater.decompress(chunk))) > limit:
                problem = f"the DocBin expands past its limit of {limit >> 20} MB"
                raise source.error(problem, "Save its Docs as several files, in one folder.")


@contextmanager
def _explained(source: Source, number: int = 0) -> Iterator[None]:
    """spaCy checks a span's label and tokens only when it is used."""
    try:
        yield
    except GraphError as error:
        raise source.error(f"in Doc {number}, {error}", "Correct it, and save again.") from None
    except LookupError:
        problem = "a span is damaged: its label is lost, or its tokens lie outside its Doc"
        raise source.error(problem, "Set the spans again, and save the Docs.") from None


def _groups(doc: Doc) -> dict[str, Iterable[spacy.tokens.Span]]:
    """Return the span groups, with the entities as a further one."""
    return {_ENTITIES: doc.ents, **doc.spans} if doc.ents else dict(doc.spans)


def _choose_key(docs: Sequence[Doc], wanted: str | None, source: Source) -> str:
    keys = sorted({key for doc in docs for key in _groups(doc)})
    usual = [key for key in (SPANS_KEY, _SPANCAT_KEY) if key in keys]
    # Entities are mostly names, so they are read only on request.
    choices = [wanted] if wanted else usual[:1] or [key for key in keys if key != _ENTITIES]
    if keys and (len(choices) > 1 or not set(choices) <= set(keys)):
        problem = f"the Docs have the span groups {', '.join(map(repr, keys))}"
        raise source.error(problem, "Say which holds the propositions: --option spans_key=NAME.")
    for key in keys:
        if key not in choices:
            source.dropped("other spans", detail=f"--option spans_key={key} reads them")
    return choices[0] if choices else SPANS_KEY


def _spans(doc: Doc, key: str, source: Source) -> Iterator[Span]:
    for n, span in enumerate(_groups(doc)[key], 1):
        if len(span):
            yield Span(f"p{n}", span.label_ or UNTYPED, [(span.start_char, span.end_char)])
        else:
            source.dropped("span without words", detail=doc.text[:40])


FORMAT = Format("docbin", (".spacy",), read, write=write)
