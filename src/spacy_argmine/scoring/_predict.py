"""Running a pipeline on gold documents: on the raw text, and again on the gold propositions."""

import time
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, nullcontext
from dataclasses import dataclass
from itertools import accumulate, groupby

from spacy.language import Language
from spacy.tokens import Doc
from tqdm import tqdm

from spacy_argmine.errors import ArgmineError
from spacy_argmine.graph import Graph, Range, get_graph, make_doc, segment, set_graph
from spacy_argmine.scoring._baselines import BaselineResult, claim_baselines, pair_baselines

_BATCH_CHARACTERS = 30_000  # The encoder's output for a batch stays in memory.


@dataclass(frozen=True)
class Prediction:
    """All that scoring needs of one document, so that predictions of several models can pool.

    `raw` was predicted from the text alone, in `seconds`; `paired` from the gold propositions.
    `known_labels` holds the pipeline's "types" and "relations", where it lists them.
    """

    gold: Graph
    raw: Graph
    paired: Graph
    baselines: Mapping[str, Mapping[str, BaselineResult]]
    known_labels: Mapping[str, Collection[str]]
    words: int
    seconds: float


def predict(
    nlp: Language, graphs: Iterable[Graph], *, train: Iterable[Graph] = (), title: str = "Scoring"
) -> list[Prediction]:
    """Predict each graph, in order, with the pipeline and with baselines fitted on `train`.

    A training document whose text is also in `graphs` is not used. `title` heads the progress bar.
    """
    graphs = list(graphs)
    for number, graph in enumerate(graphs, start=1):
        if len(graph.text) > nlp.max_length:
            raise ArgmineError(
                f"document {graph.id or number!r} has {len(graph.text):,} characters, and the "
                f"pipeline takes {nlp.max_length:,}. Split the document."
            )
    texts = {graph.text for graph in graphs}
    train = [graph for graph in train if graph.text not in texts]
    on_pairs = pair_baselines(train)
    on_claims = claim_baselines([(g, _sentences(nlp, g)) for g in train if "claims" in g.layers])
    labels, predictions = _known_labels(nlp), []
    ends = zip(accumulate(len(graph.text) for graph in graphs), graphs, strict=True)
    with tqdm(total=len(graphs), desc=title, unit="doc", leave=False, disable=None) as progress:
        for _, batch in groupby(ends, key=lambda each: each[0] // _BATCH_CHARACTERS):
            for gold, raw, paired, words, seconds in _run(nlp, [graph for _, graph in batch]):
                sentences = [(claim.start, claim.end) for claim in raw.claims]
                rules = {"pairs": on_pairs(gold), "claims": on_claims(gold, sentences)}
                predictions.append(Prediction(gold, raw, paired, rules, labels, words, seconds))
                progress.update()
    return predictions


def _run(nlp: Language, batch: Sequence[Graph]) -> Iterator[tuple[Graph, Graph, Graph, int, float]]:
    with ExitStack() as stack:
        # The second prediction, on the gold propositions, reads the same batch's vectors.
        for _, pipe in nlp.pipeline:
            stack.enter_context(getattr(pipe, "keeping_vectors", nullcontext)())
        start = time.perf_counter()
        docs = list(nlp.pipe((gold.text for gold in batch), batch_size=len(batch)))
        seconds = time.perf_counter() - start
        raw = [get_graph(doc) for doc in docs]
        paired = _relate(nlp, batch, docs, raw)
    words = [sum(not (token.is_space or token.is_punct) for token in doc) for doc in docs]
    shares = [seconds * count / max(sum(words), 1) for count in words]
    yield from zip(batch, raw, paired, words, shares, strict=True)


def _relate(
    nlp: Language, batch: Sequence[Graph], docs: Sequence[Doc], raw: Sequence[Graph]
) -> list[Graph]:
    """The relations that the pipeline predicts between the gold propositions."""
    classifiers = _pipes(nlp, "relation_classifier")
    graphs = [gold.without("relations", "claims") for gold in batch]
    if not classifiers and not any("relations" in graph.layers for graph in raw):
        return graphs
    encoded, fresh = {}, {}
    for i, (gold, doc) in enumerate(zip(batch, docs, strict=True)):
        if "relations" not in gold.layers or len(gold.extents) < 2:
            continue
        if classifiers and _breaks_at_edges(doc, gold):
            set_graph(doc, graphs[i])
            encoded[i] = doc
        else:
            fresh[i] = make_doc(nlp, graphs[i])
    all_but_classifiers = [name for name in nlp.pipe_names if name not in classifiers]
    other_heads = _pipes(nlp, "proposition_finder") + _pipes(nlp, "claim_classifier")
    for given, disable in ((encoded, all_but_classifiers), (fresh, other_heads)):
        for i, doc in zip(given, nlp.pipe(given.values(), disable=disable), strict=True):
            graphs[i] = get_graph(doc)
    return graphs


def _pipes(nlp: Language, role: str) -> list[str]:
    """The enabled pipes that have this role, by their name or by their factory's."""
    factories = role, f"argmine_{role}"
    return [n for n in nlp.pipe_names if n == role or nlp.get_pipe_meta(n).factory in factories]


def _known_labels(nlp: Language) -> dict[str, Collection[str]]:
    known: dict[str, Collection[str]] = {}
    for layer, role in (("types", "proposition_finder"), ("relations", "relation_classifier")):
        pipes = map(nlp.get_pipe, _pipes(nlp, role))
        if labels := {label for pipe in pipes for label in getattr(pipe, "labels", ())}:
            known[layer] = labels
    return known


def _breaks_at_edges(doc: Doc, gold: Graph) -> bool:
    breaks = {len(gold.text)}
    breaks.update(edge for token in doc for edge in (token.idx, token.idx + len(token)))
    return all(breaks.issuperset(fragment) for p in gold.propositions for fragment in p.fragments)


def _sentences(nlp: Language, graph: Graph) -> list[Range]:
    return [(s.start_char, s.end_char) for s in segment(nlp, nlp.tokenizer(graph.text)).sents]
