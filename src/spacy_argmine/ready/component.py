"""`nlp.add_pipe("argmine")`: a whole ready pipeline as one component of another."""

from collections.abc import Iterable, Iterator

from spacy.language import Language
from spacy.tokens import Doc

from spacy_argmine.pipeline.recall import set_recall_bias
from spacy_argmine.ready._load import load


@Language.factory(
    "argmine",
    default_config={"pipeline": "fast", "recall_bias": 0.0},
    assigns=["doc.spans", "doc._.arg_relations", "span._.is_claim", "span._.claim_score"],
)
def make_argmine(nlp: Language, name: str, pipeline: str, recall_bias: float) -> "ArgumentMiner":
    """Return a component that runs `pipeline`: "fast", "accurate" or a trained one's folder."""
    inner = load(pipeline)
    if recall_bias:
        set_recall_bias(inner, recall_bias)
    return ArgumentMiner(inner)


class ArgumentMiner:
    """Maps a Doc's arguments, on the tokens and any sentences that it already has.

    Saving the outer pipeline saves only the name of the inner one.
    """

    def __init__(self, nlp: Language) -> None:
        self.nlp = nlp

    def __call__(self, doc: Doc) -> Doc:
        return self.nlp(doc)

    def pipe(self, docs: Iterable[Doc], *, batch_size: int | None = None) -> Iterator[Doc]:
        """Map a stream of Docs, in batches of at most the inner pipeline's size."""
        size = self.nlp.batch_size
        return self.nlp.pipe(docs, batch_size=min(batch_size or size, size))
