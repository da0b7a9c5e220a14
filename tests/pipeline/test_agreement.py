"""The rules that make a map's parts fit its text and each other."""

import random
import re
from dataclasses import replace
from unittest.mock import Mock

import numpy
import pytest
import spacy
from thinc.api import noop

from spacy_argmine.graph import CLAIM_TYPES, Claim, Proposition, get_graph, overlaps
from spacy_argmine.pipeline import _habits
from spacy_argmine.pipeline._agreement import agreed, usually_agree
from spacy_argmine.pipeline._platt import fit_platt
from spacy_argmine.pipeline._spans import OUT, TAGS, tags_of
from spacy_argmine.pipeline.proposition_finder import PropositionFinder
from toy import GRAPHS, annotated, build, overfit

PROSE = " ".join(["The town has grown a great deal since the mill closed."] * 4)
LABELS = ["claim", "major_claim", "premise"]


def unmarked(marked):
    graph = annotated(marked)
    return graph.text, list(graph.extents.values())


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("IT IS RARE [THEY SWEEP HERE]", ["IT IS RARE THEY SWEEP HERE"]),
        ("Thanks. I don't [like the plan.]", ["I don't like the plan."]),
        ("[Wir brauchen die Brücke] nicht. Danke", ["Wir brauchen die Brücke nicht."]),
        ("[Fix it] but never [close it]", ["Fix it", "but never close it"]),
        ("[I support it] not at all - thanks", ["I support it not at all"]),
        ("non-[essential trips] only", ["non-essential trips only"]),
        ("Dear council, [mend it.] Yours", ["mend it."]),
        ("1) [More bins]\n2 [More seats]", ["More bins", "More seats"]),
        ("a) [More bins] b) [More seats]", ["More bins", "More seats"]),
    ],
)
def test_a_span_takes_the_loose_words_of_its_clause(marked, expected):
    text, spans = unmarked(marked)
    assert [text[a:b] for a, b in _habits.whole_clauses(text, spans)] == expected


@pytest.mark.parametrize("seed", range(20))
def test_grown_spans_hold_the_old_ones_and_never_overlap(seed):
    rng = random.Random(seed)
    text = " ".join(rng.choices(["not", "a", "road,", "-", "(it)", "stop.", "\n", "3"], k=40))
    words = sorted(rng.sample([m.span() for m in re.finditer(r"\S+", text)], 8))
    grown = _habits.whole_clauses(text, words)
    assert all(a <= start and end <= b for (a, b), (start, end) in zip(grown, words, strict=True))
    edges = [edge for span in grown for edge in span]
    assert edges == sorted(edges)


@pytest.mark.parametrize(
    ("first", "is_heading"),
    [
        ("Cars should be banned", True),
        ("## Why cars must go", True),
        ("Should cars be banned?", True),
        ("Cars should be banned.", False),
        ("Ban cars!", False),
    ],
)
def test_a_heading_stands_over_prose(first, is_heading):
    text = "\n\n".join([first, PROSE, PROSE, PROSE])
    assert list(_habits.headings(text)) == [(0, len(first))] * is_heading


def test_a_short_comment_and_a_list_have_no_heading():
    assert not list(_habits.headings(f"More bins\n{PROSE}"))
    assert not list(_habits.headings("\n".join(["Empty the bins on Mill Lane"] * 30)))


def decoded(marked, *type_chances, habits):
    """What a finder makes of sure bounds, and these chances of each type."""
    text, spans = unmarked(marked)
    doc = spacy.blank("en")(text)
    scores = numpy.zeros((len(doc), len(TAGS) + len(LABELS)))
    scores[:, OUT] = 20
    for extent, chances in zip(spans, type_chances, strict=True):
        span = doc.char_span(*extent)
        scores[numpy.arange(span.start, span.end), tags_of(span.start, span.end)] = 40
        scores[span.start : span.end, len(TAGS) :] = numpy.log(chances)
    finder = PropositionFinder(doc.vocab, noop(), "finder")
    finder.thesis_threshold = 0.1
    finder.cfg.update(labels=LABELS, habits=habits)
    found = finder._decode(doc, scores, [], 0.0)
    return [(text[slice(*p.fragments[0])], p.label, round(p.score, 2)) for p in found]


def test_a_finder_keeps_its_habits_and_no_others():
    marked = f"[Ban cars]\n{PROSE}\n{PROSE}\n{PROSE} Nobody thinks [they help.]"
    sure = [0.98, 0.01, 0.01]
    rules = [_habits.WHOLE_CLAUSES, _habits.NO_HEADINGS]
    assert [x[0] for x in decoded(marked, sure, sure, habits=rules)] == ["Nobody thinks they help."]
    assert [x[0] for x in decoded(marked, sure, sure, habits=[])] == ["Ban cars", "they help."]


@pytest.mark.parametrize("denial", ["It is rare", "I don't think", "It's not true that"])
def test_a_denial_is_never_cut_from_its_clause(denial):
    sure = [0.98, 0.01, 0.01]
    found = decoded(f"[{denial}] [they sweep here]", sure, sure, habits=[_habits.WHOLE_CLAUSES])
    assert [x[0] for x in found] == [f"{denial} they sweep here"]


def test_a_thesis_is_scored_as_one_and_likelier_in_the_conclusion():
    marked = f"{PROSE} [Some want cars.]\n{PROSE}\n{PROSE} [Cars must go.]"
    found = decoded(marked, [0.3, 0.6, 0.1], [0.5, 0.4, 0.1], habits=[_habits.CLOSING_THESIS])
    assert found == [
        ("Some want cars.", "major_claim", 0.25),
        ("Cars must go.", "major_claim", 0.75),
    ]


def test_habits_come_from_the_training_data():
    assert _habits.habits_of(GRAPHS) == [_habits.WHOLE_CLAUSES]
    assert _habits.habits_of([annotated("I think that [cars must go].")]) == []
    assert usually_agree(GRAPHS)
    assert not usually_agree([annotated("[Cars must go.] {It rained.}")])


def predicted(marked, *links, sentence_scores):
    graph = annotated(marked, *links)
    sentences = zip(graph.extents.values(), sentence_scores, strict=True)
    return replace(
        graph,
        propositions=tuple(replace(p, score=0.9) for p in graph.propositions),
        claims=tuple(Claim(*extent, score > 0.5, score) for extent, score in sentences),
        layers=dict.fromkeys(graph.layers, "predicted"),
    )


def test_types_follow_the_links_and_claims_the_types():
    links = (1, "support", 0), (2, "support", 1)
    graph = predicted(
        "{Close it.} {It is old.} [It cracks.]", *links, sentence_scores=[0.2, 0, 0.8]
    )
    found = agreed(graph)
    assert [(p.label, p.score) for p in found.propositions] == [
        ("claim", 0.5),
        ("premise", 0.9),
        ("premise", 0.5),
    ]
    assert [(c.is_claim, c.score > 0.5) for c in found.claims] == [(x, x) for x in (1, 0, 0)]
    assert found.links == graph.links
    assert agreed(found) == found


def test_the_callers_types_and_what_a_recall_bias_moved_stay():
    graph = predicted("[Close it.] {It is old.}", sentence_scores=[0.9, 0.1])
    claim, premise = graph.propositions
    graph = replace(
        graph,
        propositions=(claim, replace(premise, score=None)),
        claims=(graph.claims[0], graph.claims[1]._replace(is_claim=True)),
    )
    assert agreed(graph) == graph


def test_a_trained_pipeline_never_contradicts_itself(tiny_encoder):
    nlp, rng = overfit(build(tiny_encoder), steps=15), random.Random(0)
    sentences = [s for graph in GRAPHS for s in re.findall(r"[^.]+\. ?", graph.text)]
    graphs = [get_graph(nlp(" ".join(rng.sample(sentences, 4)))) for _ in range(15)]
    assert any(graph.links for graph in graphs)
    for graph in graphs:
        sources = {pair.source for pair in graph.pairs}
        assert all(p.id in sources for p in graph.propositions if p.label == "premise")
        claims = [p.fragments[0] for p in graph.propositions if p.label in CLAIM_TYPES]
        assert all(c.is_claim == overlaps(claims)(c[:2]) for c in graph.claims)


def test_a_length_bonus_links_only_long_texts_more_readily(tiny_encoder):
    pipe = overfit(build(tiny_encoder), steps=1).get_pipe("relation_classifier")

    def links(count):
        graph = annotated(" ".join(["[Cars must go.]"] * count))
        query = pipe._gold_query(spacy.blank("en")(graph.text), graph)
        return len(pipe._links(graph, query, numpy.tile([1.0, -9, 0], (len(query.pairs), 1)), 0))

    assert (links(2), links(9)) == (0, 0)
    pipe.cfg["length_bonus"] = 0.6
    assert (links(2), links(9)) == (0, 8)


def test_a_link_among_many_rivals_gets_a_lower_score():
    outcomes = [(0.9, n < 45) for n in range(50)] + [(0.9, n < 20) for n in range(50)]
    platt = fit_platt(outcomes, [1] * 50 + [12] * 50)
    assert [platt(0.9, 1), platt(0.9, 12)] == pytest.approx([0.9, 0.4], abs=0.05)


def test_a_thesis_keeps_its_chance_under_the_fitted_scores():
    finder = PropositionFinder(spacy.blank("en").vocab, noop(), "finder")
    finder.cfg.update(habits=[_habits.CLOSING_THESIS], platt={"slope": 1, "intercept": -2})
    thesis, claim = (Proposition("p", ((0, 1),), label, 0.5) for label in ("major_claim", "claim"))
    assert (finder._scored(thesis).score, finder._scored(claim).score) == (0.5, 0.1192)


def test_a_thesis_has_no_say_in_the_scores_of_other_propositions():
    gold = annotated("[We need a bus.] {It is far.}")
    first, second = gold.propositions
    found = [replace(first, label="major_claim", score=0.99), replace(second, score=0.6)]
    finder = PropositionFinder(spacy.blank("en").vocab, noop(), "finder")
    finder.cfg.update(habits=[_habits.CLOSING_THESIS], labels=LABELS)
    finder._held_out = Mock(return_value=[(gold, Mock(), None)])
    finder._decode = Mock(return_value=found)
    finder.calibrate([])
    assert finder.cfg["platt"] == fit_platt([(0.6, True)])._asdict()
