import json
import zipfile

import pytest
import spacy

PIPELINES = ("training/argmine", "training/relation-sss")


def test_missing_corpora_are_named_and_left_out(project):
    said = project.first_run.stdout + project.first_run.stderr
    assert "Not prepared, so left out: mtc, mtc2, cdcp, abstrct." in said
    assert "assets" in said
    summary = project.first_run.stdout.partition("scripts/summary.py")[2]
    assert summary.count("no evidence of quality") == len(PIPELINES)
    assert summary.count("MIT") == 4
    assert "abstrct" not in summary


@pytest.mark.parametrize("pipeline", PIPELINES)
def test_meta_names_what_was_really_trained_on(project, pipeline):
    names = ["starter", "starter2" if pipeline.endswith("argmine") else "ready-maps"]
    meta = json.loads((project.folder / pipeline / "meta.json").read_text())
    assert [(c["name"], c["licence"].split()[-1]) for c in meta["argmine"]["corpora"]] == [
        (name, "MIT") for name in names
    ]
    assert [source["name"] for source in meta["sources"]] == names


def test_the_pools_of_the_pair_models_corpora_are_counted(project):
    pools = json.loads((project.folder / "metrics/pools.json").read_text())
    assert [pool["sampler"] for pool in pools] == 2 * ["ub", "lcs", "scs", "sss"]
    assert {pool["corpus"] for pool in pools} == {"starter", "ready-maps"}


def test_a_second_run_skips_what_is_finished(project):
    said = project.workflow("all").stdout
    for step in ("sample", "train", "train-sss", "evaluate", "evaluate-sss"):
        assert f"Skipping '{step}'" in said


def test_a_named_corpus_is_never_replaced(project):
    done = project.workflow("all", check=False, corpora="mtc")
    assert done.returncode != 0
    assert "mtc" in done.stderr
    assert "spacy_argmine train" not in done.stdout


def test_a_packaged_pipeline_loads_by_name_and_has_its_card(project, tmp_path, monkeypatch):
    project.workflow("package")
    (wheel,) = (project.folder / "packages").iterdir()
    zipfile.ZipFile(wheel).extractall(tmp_path)
    (metadata,) = tmp_path.glob("*.dist-info/METADATA")
    for part in ("Requires-Dist: spacy-argmine", "| starter | 98 | MIT |", "| starter/test | "):
        assert part in metadata.read_text()
    monkeypatch.syspath_prepend(tmp_path)
    assert "relation_classifier" in spacy.load("en_argmine").pipe_names
