"""Each command that runs a model hands on `--gpu-id`."""

from pathlib import Path

import pytest
from typer.testing import CliRunner

from spacy_argmine.cli import app
from spacy_argmine.errors import ArgmineError


@pytest.mark.parametrize(
    "command",
    [
        "serve --port 0",
        "summarize coded.csv --text-column text",
        "evaluate matcher coded.csv",
        "review coded.csv --text-column text --port 0",
        "review summary.json --port 0",
    ],
)
def test_a_gpu_that_is_not_there_is_refused(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("coded.csv").write_text("text,key_point\nWe need a bus.,Buses\nFix the road.,Roads\n")
    Path("summary.json").write_text('{"version": 2, "key_points": []}')
    with pytest.raises(ArgmineError, match="there is no GPU 99"):
        CliRunner().invoke(app, [*command.split(), "--gpu-id", "99"], catch_exceptions=False)
