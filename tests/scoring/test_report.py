import json
from dataclasses import replace

import pytest

from scoring.stand_in import argument, arguments, pipeline
from spacy_argmine.errors import ArgmineError
from spacy_argmine.graph import Graph
from spacy_argmine.scoring import _predict
from spacy_argmine.scoring.report import compare, evaluate, predict, score
from toy import GRAPHS, build, examples_of


@pytest.fixture(scope="module")
def shared():
    return pipeline()


@pytest.fixture
def nlp(shared):
    shared.get_pipe("encoder").texts.clear()
    return shared


def test_the_report_is_plain_data_with_every_score(nlp):
    report = evaluate(nlp, arguments(3), train=arguments(2, "Tunnel"))
    assert json.loads(json.dumps(report, allow_nan=False)) == report
    assert (report["version"], report["documents"], report["words"]) == (1, 3, 36)
    assert report["words_per_second"] > 0
    assert {task: scores["f"] for task, scores in report["scores"].items()} == pytest.approx(
        dict.fromkeys(["claims", "propositions", "propositions_overlap"], 1)
        | dict.fromkeys(["types", "types_overlap"], 1)
        | {"relations": 0.5, "relations_overlap": 0.5, "pairs": 4 / 6}
    )
    pairs = report["scores"]["pairs"]
    assert pairs["macro_f1"] == pytest.approx((3 / 4 + 2 / 3 + 0) / 3)
    support = pairs["labels"]["support"]
    assert (support["gold"], support["predicted"], support["correct"]) == (3, 6, 3)
    assert list(report["baselines"]["pairs"]) == ["majority", "position", "similarity"]
    assert report["baselines"]["pairs"]["majority"]["macro_f1"] == pytest.approx(0.8 / 3)
    assert report["unknown_labels"] == {"types": {}, "relations": {"attack": 3}}


def test_each_text_is_encoded_once_and_the_pipeline_is_left_as_it_was(nlp, monkeypatch):
    monkeypatch.setattr(_predict, "_BATCH_CHARACTERS", 150)
    graphs = arguments(5)
    predictions = predict(nlp, graphs)
    assert nlp.get_pipe("encoder").texts == [graph.text for graph in graphs]
    assert [p.paired.text for p in predictions] == [graph.text for graph in graphs]
    assert not nlp.disabled


def test_the_real_encoder_reads_each_text_once_for_both_predictions(tiny_encoder, monkeypatch):
    nlp = build(tiny_encoder)
    nlp.initialize(lambda: examples_of(nlp))
    nlp.batch_size = 1
    model, encoded = nlp.get_pipe("transformer").model, []
    forward = model._func

    def counting(model, docs, is_train):
        encoded.extend(doc.text for doc in docs)
        return forward(model, docs, is_train)

    monkeypatch.setattr(model, "_func", counting)
    predictions = predict(nlp, GRAPHS)
    assert encoded == [graph.text for graph in GRAPHS]
    assert [p.paired.extents for p in predictions] == [graph.extents for graph in GRAPHS]
    assert score(predictions)["scores"]["pairs"]["gold"] == 2 + 2 + 6


def test_gold_propositions_survive_tokens_that_do_not_break_at_their_edges(nlp):
    gold = argument("Close it.", "because it leaks", joiner="")
    assert "it.because" in [token.text for token in nlp.tokenizer(gold.text)]
    scores = evaluate(nlp, [gold])["scores"]
    assert scores["pairs"]["macro_f1"] == 1
    assert scores["propositions"]["gold"] == 2
    assert scores["relations"]["r"] == 0
    assert len(nlp.get_pipe("encoder").texts) == 2


def test_a_pipe_is_known_by_its_factory(monkeypatch):
    nlp = pipeline(relater="links")
    expected = evaluate(nlp, arguments(2))["scores"]
    assert expected["pairs"]["labels"]["support"]["correct"] == 2
    assert len(nlp.get_pipe("encoder").texts) == 4

    monkeypatch.setattr(nlp.get_pipe_meta("links"), "factory", "argmine_relation_classifier")
    assert evaluate(nlp, arguments(2))["scores"] == expected
    assert len(nlp.get_pipe("encoder").texts) == 4 + 2


@pytest.mark.parametrize(
    ("without", "tasks"),
    [
        (["proposition_finder", "relation_classifier"], {"claims"}),
        (["proposition_finder", "claim_classifier"], {"pairs"}),
    ],
)
def test_a_task_that_the_pipeline_lacks_is_left_out(without, tasks):
    report = evaluate(pipeline(without=without), arguments(2))
    assert set(report["scores"]) == set(report["baselines"]) == tasks


def test_a_task_that_gold_lacks_is_left_out(nlp):
    claims_only = [graph.without("propositions") for graph in arguments(2)]
    assert set(evaluate(nlp, claims_only)["scores"]) == {"claims"}
    assembled = [replace(graph.without("claims"), assembled=True) for graph in arguments(2)]
    assert set(evaluate(nlp, assembled)["scores"]) == {"pairs"}


def test_no_documents_and_empty_ones(nlp):
    assert evaluate(nlp, [])["scores"] == {}
    assert evaluate(nlp, [Graph(""), argument(edges=())])["scores"] == {}


def test_unknown_types_are_counted_where_types_are_scored(nlp, monkeypatch):
    monkeypatch.setattr(nlp.get_pipe("proposition_finder"), "labels", ["claim"], raising=False)
    graphs = [*arguments(1), replace(arguments(1)[0], assembled=True)]
    assert evaluate(nlp, graphs)["unknown_labels"]["types"] == {"premise": 2}


def test_links_that_gold_cannot_judge_are_counted():
    gold = argument("Buses should be free.", "Air would clear.", relation_labels=("support",))
    report = evaluate(pipeline(label="attack"), [gold])
    assert report["unjudged_links"] == {"attack": 1}
    assert set(report["scores"]["pairs"]["labels"]) == {"none", "support"}


def test_predictions_given_as_gold_are_counted(nlp):
    earlier = [p.raw for p in predict(nlp, arguments(2))]
    assert evaluate(nlp, earlier)["predicted_gold"] == 2


def test_rows_without_stances_appear_only_where_gold_has_stances(nlp):
    gold = arguments(1)[0]
    major = replace(gold.propositions[0], label="major_claim")
    gold = replace(gold, propositions=(major, *gold.propositions[1:]))
    assert "relations_no_stance" not in evaluate(nlp, [gold])["scores"]
    stances = tuple(replace(link, source_label="For") for link in gold.links)
    scores = evaluate(nlp, [replace(gold, links=stances)])["scores"]
    assert (scores["relations"]["gold"], scores["relations_no_stance"]["gold"]) == (2, 0)


def test_baselines_never_learn_from_the_test_texts(nlp):
    baselines = evaluate(nlp, arguments(3), train=arguments(3))["baselines"]
    assert list(baselines["pairs"]) == ["majority"]
    assert baselines["claims"] == {}


def test_folds_pool_with_their_own_baselines(nlp):
    backward = [argument("Fares should fall.", "Seats are empty.")]
    forward = [argument("Rents rose.", "Wages should rise.", edges=[(0, "support", 1)])]
    pooled = predict(nlp, backward, train=forward) + predict(nlp, forward, train=backward)
    position = score(pooled)["baselines"]["pairs"]["position"]
    assert len(position["rules"]) == 2
    assert position["macro_f1"] == 0


def test_a_paired_comparison(nlp):
    graphs = [*arguments(3), argument("Fares should fall.", "Seats are empty.")]
    ours, theirs = predict(nlp, graphs), predict(pipeline(label="attack"), graphs)
    assert compare(ours, ours) == {"macro_f1": 0, "macro_f1_interval": [0, 0]}
    difference = compare(ours, theirs)
    f1 = [score(side)["scores"]["pairs"]["macro_f1"] for side in (ours, theirs)]
    assert difference["macro_f1"] == pytest.approx(f1[0] - f1[1])
    assert 0 < difference["macro_f1_interval"][0] <= difference["macro_f1"]
    with pytest.raises(ValueError, match="same documents"):
        compare(ours, theirs[::-1])


def test_a_text_over_the_limit_is_refused_before_any_work(nlp, monkeypatch):
    monkeypatch.setattr(nlp, "max_length", 100)
    with pytest.raises(ArgmineError, match="'long' has 101 characters"):
        predict(nlp, [*arguments(1), Graph("x" * 101, id="long")])
    assert not nlp.get_pipe("encoder").texts
