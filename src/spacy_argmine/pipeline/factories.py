"""The factories and their default settings.

Every `Language()` on the machine imports this module, so each component's own code is imported
only when one is made.
"""

from collections.abc import Callable
from typing import Any, Literal

from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from thinc.api import Model

import spacy_argmine.pipeline._retired
import spacy_argmine.sampling  # noqa: F401  Creates the registry that configs name.
from spacy_argmine.graph import set_sentences
from spacy_argmine.pipeline._language import adopt

_SMALL_ENCODER = {"@misc": "argmine.Encoder.v1", "name": "sentence-transformers/all-MiniLM-L6-v2"}


def _head_config(architecture: str, scorer: str, **settings: Any) -> dict[str, Any]:
    listener = {"@architectures": "argmine.TransformerListener.v1"}
    model = {"@architectures": architecture, "tok2vec": listener}
    return {**settings, "scorer": {"@scorers": scorer}, "model": model, "recall_bias": 0.0}


@Language.factory("argmine_sentencizer", assigns=["token.is_sent_start", "doc.sents"])
def make_sentencizer(nlp: Language, name: str) -> Callable[[Doc], Doc]:
    return set_sentences


@Language.factory("argmine_discourse_segmenter", assigns=["token.is_sent_start", "doc.sents"])
def make_discourse_segmenter(nlp: Language, name: str) -> Callable[[Doc], Doc]:
    from spacy_argmine.pipeline.discourse_segmenter import build_segmenter

    return build_segmenter(nlp)


@Language.factory(
    "argmine_transformer",
    default_config={
        "frozen": True,
        "model": {"@architectures": "argmine.WindowedTransformer.v2", "encoder": _SMALL_ENCODER},
    },
)
def make_transformer(nlp: Language, name: str, model: Model, frozen: bool) -> TrainablePipe:
    from spacy_argmine.pipeline.transformer import Transformer

    return Transformer(nlp.vocab, model, name, frozen=frozen)


@Language.factory(
    "argmine_claim_classifier",
    assigns=["span._.is_claim", "span._.claim_score"],
    default_config=_head_config("argmine.ContextClaimModel.v2", "argmine.ClaimScorer.v1"),
    default_score_weights={"claims_f": 1.0},
)
def make_claim_classifier(
    nlp: Language, name: str, model: Model, scorer: Callable | None, recall_bias: float = 0.0
) -> TrainablePipe:
    from spacy_argmine.pipeline.claim_classifier import ClaimClassifier

    pipe = ClaimClassifier(nlp.vocab, model, name, scorer=scorer, recall_bias=recall_bias)
    return adopt(nlp, pipe)


@Language.factory(
    "argmine_proposition_finder",
    assigns=["doc.spans"],
    default_config=_head_config(
        "argmine.PropositionTagger.v1", "argmine.PropositionScorer.v1", thesis_threshold=None
    ),
    default_score_weights={"propositions_f": 1.0},
)
def make_proposition_finder(
    nlp: Language,
    name: str,
    model: Model,
    scorer: Callable | None,
    recall_bias: float = 0.0,
    thesis_threshold: float | None = None,
) -> TrainablePipe:
    from spacy_argmine.pipeline.proposition_finder import PropositionFinder

    pipe = PropositionFinder(nlp.vocab, model, name, scorer=scorer, recall_bias=recall_bias)
    pipe.thesis_threshold = thesis_threshold
    return adopt(nlp, pipe)


@Language.factory(
    "argmine_relation_classifier",
    requires=["doc.spans"],
    assigns=["doc._.arg_relations"],
    default_config=_head_config(
        "argmine.ContextRelationModel.v2",
        "argmine.RelationScorer.v1",
        max_distance=24,
        structure="auto",
        min_links=0.0,
    ),
    default_score_weights={"relations_ap": 1.0, "relations_macro_f": 0.0, "relations_f": 0.0},
)
def make_relation_classifier(
    nlp: Language,
    name: str,
    model: Model,
    max_distance: int | None,
    structure: Literal["auto", "forest", "acyclic", "any"],
    scorer: Callable | None,
    recall_bias: float = 0.0,
    min_links: float | Literal["auto"] = 0.0,
) -> TrainablePipe:
    from spacy_argmine.pipeline.relation_classifier import RelationClassifier

    pipe = RelationClassifier(
        nlp.vocab,
        model,
        name,
        max_distance=max_distance,
        structure=structure,
        scorer=scorer,
        recall_bias=recall_bias,
        min_links=min_links,
    )
    return adopt(nlp, pipe)


@Language.factory(
    "argmine_matcher",
    default_config={
        "threshold": 0.6,
        "model": {"@architectures": "argmine.SentenceVectors.v1", "encoder": _SMALL_ENCODER},
    },
    default_score_weights={"matches_ap": 1.0},
)
def make_matcher(nlp: Language, name: str, model: Model, threshold: float) -> TrainablePipe:
    from spacy_argmine.pipeline.matcher import Vectorizer

    return adopt(nlp, Vectorizer(nlp.vocab, model, name, threshold=threshold))
