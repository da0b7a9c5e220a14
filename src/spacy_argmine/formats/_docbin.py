"""spaCy's DocBin: Docs that carry a graph, or plain ones that only have a span group."""

import zlib
from collections.abc import Iterable, Iterator

import spacy
from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from spacy_argmine.errors import ArgmineError
from spacy_argmine.formats._archives import Allowance
from spacy_argmine.formats._labels import gold_layers, proposition_label
from spacy_argmine.formats._registry import Format
from spacy_argmine.formats._source import Source, Target
from spacy_argmine.graph import Graph, Proposition, get_graph, make_doc
from spacy_argmine.graph._model import UNTYPED
from spacy_argmine.graph._storage import SPANS_KEY, stored_data

_SPANCAT_KEY = "sc"
_CHUNK = 1 << 14


def read(source: Source, *, spans_key: str | None = None) -> Iterator[Graph]:
    docs = _load(source)
    # The labels of the whole file say which layers were annotated.
    plain = [doc for doc in docs if not stored_data(doc)]
    key = _choose_key(plain, spans_key, source)
    labels = {span.label_ or UNTYPED for doc in plain for span in doc.spans.get(key, ())}
    layers = gold_layers((proposition_label(label)[0] for label in labels), relations=False)
    for n, doc in enumerate(docs):
        with source.record():
            if stored_data(doc):
                yield get_graph(doc)
            elif key not in doc.spans:
                yield Graph(doc.text, id=f"{source.id}-{n + 1}")
            else:
                propositions = tuple(_propositions(doc, key, source))
                graph = Graph(doc.text, propositions, layers=layers, id=f"{source.id}-{n + 1}")
                yield graph.with_claims() if "claims" in layers else graph


def write(graphs: Iterable[Graph], target: Target) -> None:
    nlp = blank(target.lang)
    DocBin(docs=(make_doc(nlp, graph) for graph in graphs)).to_disk(target.path)


def blank(lang: str) -> Language:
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
        return list(DocBin().from_disk(source.path).get_docs(Vocab()))
    except ArgmineError:
        raise
    except (ValueError, TypeError, LookupError, zlib.error):
        problem = "this is no DocBin, or it is cut short"
        raise source.error(problem, "Save or copy the file again.") from None


def _check_expansion(source: Source) -> None:
    """A DocBin is compressed, and spaCy inflates it whole."""
    limit, size, inflater = Allowance.of(source.path).limit, 0, zlib.decompressobj()
    with source.path.open("rb") as file:
        while chunk := file.read(_CHUNK):
            if (size := size + len(inflater.decompress(chunk))) > limit:
                problem = f"the DocBin expands past its limit of {limit >> 20} MB"
                raise source.error(problem, "Save its Docs as several files, in one folder.")


def _choose_key(docs: Iterable[Doc], wanted: str | None, source: Source) -> str:
    keys = sorted({key for doc in docs for key in doc.spans})
    usual = [key for key in (SPANS_KEY, _SPANCAT_KEY) if key in keys]
    choices = [wanted] if wanted else usual[:1] or keys
    if keys and (len(choices) > 1 or choices[0] not in keys):
        problem = f"the Docs have the span groups {', '.join(map(repr, keys))}"
        raise source.error(problem, "Say which holds the propositions: --option spans_key=NAME.")
    for key in keys:
        if key != choices[0]:
            source.dropped("other span group", detail=key)
    return choices[0] if keys else SPANS_KEY


def _propositions(doc: Doc, key: str, source: Source) -> Iterator[Proposition]:
    for n, span in enumerate(doc.spans[key], 1):
        if not len(span):
            source.dropped("span without words", detail=doc.text[:40])
            continue
        label, spelling = proposition_label(span.label_ or UNTYPED)
        extent = (span.start_char, span.end_char)
        yield Proposition(f"p{n}", (extent,), label, source_label=spelling)


FORMAT = Format("docbin", (".spacy",), read=read, write=write)
