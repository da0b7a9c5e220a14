import pytest

from scoring.stand_in import argument, arguments, pipeline
from spacy_argmine.cli._scores import print_scores
from spacy_argmine.scoring.report import evaluate


@pytest.fixture(scope="module")
def nlp():
    return pipeline()


@pytest.fixture(scope="module")
def report(nlp):
    return evaluate(nlp, arguments(3), train=arguments(2, "Tunnel"))


@pytest.fixture
def printed(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")

    def lines(tests, **options):
        print_scores(tests, **options)
        out = capsys.readouterr().out.splitlines()
        assert max(map(len, out)) <= 80
        return [" ".join(line.split()) for line in out]

    return lines


def test_one_pipeline(report, printed):
    lines = printed({"roads/test": {"mine": report}})
    assert lines[0] == "roads/test: 3 documents"
    assert "All pairs, macro-F1 47.2 47.2 - 47.2" in lines
    assert "support 50.0 100.0 66.7 66.7 - 66.7 3" in lines
    assert "majority baseline 26.7 26.7 - 26.7" in lines
    assert "- Gold relations that mine does not know, scored as missed: attack (3)." in lines
    assert "no evidence" not in " ".join(lines)


def test_the_calibration_error_with_its_bins_on_request(report, printed):
    lines = printed({"roads/test": {"mine": report}})
    assert "Links 6 90.0 50.0 40.0" in lines
    assert "0.8 to 0.9 6 90.0 50.0" not in lines

    earlier = {key: value for key, value in report.items() if key != "calibration"}
    lines = printed({"roads/test": {"mine": report, "earlier": earlier}}, reliability=True)
    assert "ECE, links 40.0 -" in lines
    assert "0.8 to 0.9 6 90.0 50.0" in lines


def test_four_pipelines_fit_side_by_side_and_a_fifth_goes_below(report, printed):
    names = [f"relation-{name}" for name in ("ub", "lcs", "scs", "sss", "own")]
    lines = printed({"roads/test": dict.fromkeys(names, report)})
    assert f"F1 (95% interval) {' '.join(names[:3])}" in lines  # Scores of 100 are wider.

    narrow = {**report, "scores": {"pairs": report["scores"]["pairs"]}, "baselines": {}}
    lines = printed({"roads/test": dict.fromkeys(names, narrow)})
    assert f"F1 (95% interval) {' '.join(names[:4])}" in lines
    assert "All pairs, macro-F1" + " 47.2 (47-47)" * 4 in lines
    assert "F1 (95% interval) relation-own" in lines


def test_the_summary_marks_the_starter_corpus(nlp, report, printed):
    lines = printed({"starter": {"mine": report}, "none": {"mine": evaluate(nlp, [])}})
    assert "starter * 47.2 (47-47) 50.0 (50-50) 100.0 (100-100) 100.0 (100-100)" in lines
    assert "none - - - -" in lines
    assert " ".join(lines).count("no evidence of quality") == 2


def test_labels_stay_text(nlp, printed):
    gold = argument("Go.", "Now.", edges=[(1, "[/b]:cat:\x1b[2J", 0)])
    text = "\n".join(printed({"[red]x": {"[/]": evaluate(nlp, [gold])}}))
    assert "[/b]:cat:" in text
    assert "[red]x" in text
    assert "\x1b" not in text
