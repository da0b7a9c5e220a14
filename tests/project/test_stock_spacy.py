"""spaCy's own functions and commands, which need no import of the plugin."""

import json

import pytest

USE = """
import multiprocessing, sys
import spacy
from spacy.tokens import DocBin

def view(doc):
    claims = [sent._.is_claim for sent in doc.sents]
    spans = [(span.text, span.label_) for span in doc.spans["propositions"]]
    return claims, spans, [(r.source.text, r.label, r.target.text) for r in doc._.arg_relations]

if __name__ == "__main__":
    multiprocessing.set_start_method(sys.argv[2])
    nlp = spacy.load(sys.argv[1])
    gold = DocBin().from_disk("corpus/starter/train.spacy").get_docs(nlp.vocab)
    texts = ["", *(doc.text for doc in gold)][:12]
    docs = list(nlp.pipe(texts, batch_size=3))
    views = [view(doc) for doc in docs]
    assert views[0] == ([], [], [])
    assert any(relations for _, _, relations in views)
    assert [view(doc) for doc in nlp.pipe(texts, batch_size=3, n_process=2)] == views
    stored = DocBin().from_bytes(DocBin(docs=docs).to_bytes())
    assert [view(doc) for doc in stored.get_docs(spacy.blank("en").vocab)] == views
"""


@pytest.mark.parametrize(("name", "start"), [("argmine", "spawn"), ("relation-sss", "fork")])
def test_a_saved_pipeline_needs_no_import_and_no_hub(project, name, start, tmp_path):
    (script := tmp_path / "use.py").write_text(USE)
    project.run_afresh(script, f"training/{name}", start)


def test_spacy_evaluate_prints_every_task(project):
    test = "corpus/starter/test.spacy"
    table = project.run("python", "-m", "spacy", "evaluate", "training/relation-sss", test).stdout
    for row in ("claims F", "SPAN F", "support (all pairs)", "attack (all pairs)"):
        assert row in table


def test_spacy_train_gives_a_calibrated_pipeline(project, tiny_encoder, tmp_path):
    settings = {
        "paths.train": "corpus/starter/train.spacy",
        "paths.dev": "corpus/starter/dev.spacy",
        "vars.backbone": tiny_encoder,
        "training.max_steps": 30,
        "training.eval_frequency": 30,
    }
    flags = (f"--{key}={value}" for key, value in settings.items())
    project.run_afresh("-m", "spacy", "train", "configs/argmine.cfg", "-o", tmp_path, *flags)
    saved = json.loads((tmp_path / "model-best/relation_classifier/cfg").read_text())
    assert set(saved["bias"]) == {"support", "attack"}
