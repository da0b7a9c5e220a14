"""Start-up stays fast as long as nothing heavy is imported early."""

import subprocess
import sys


def imported_by(code):
    code += "\nimport sys; print(*sys.modules, file=sys.stderr)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    return set(done.stderr.split())


def test_help_imports_no_heavy_library():
    modules = imported_by(
        "from spacy_argmine.cli import app; app(['--help'], standalone_mode=False)"
    )
    assert "spacy_argmine.cli.train" in modules
    assert modules.isdisjoint({"spacy", "thinc", "torch", "numpy", "pydantic"})


def test_an_unrelated_pipeline_imports_only_the_light_parts():
    modules = imported_by("import spacy; spacy.blank('en')")
    ours = {name.split(".")[1] for name in modules if name.startswith("spacy_argmine.")}
    assert "pipeline" in ours
    assert ours <= {"_atomic", "_transformers", "errors", "graph", "pipeline", "ready", "sampling"}
    assert modules.isdisjoint({"sentence_transformers", "spacy_argmine.pipeline.transformer"})
