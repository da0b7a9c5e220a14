"""Exports that are not read are named, with the export to ask for."""

import json

import pytest

from brat_files import save
from exchange_files import read
from spacy_argmine import formats
from spacy_argmine.errors import InputError

STATEMENT = {"type": "equivalence-class", "relations": [], "members": [{"text": "Shut it."}]}
ARGDOWN = {"arguments": {}, "statements": {"Pool": STATEMENT}, "relations": []}
TSV = "#FORMAT=WebAnno TSV 3.3\n\n\n#Text=Shut it\n1-1\t0-4\tShut\t_\n1-2\t5-7\tit\t_\n"
OLD_DOCCANO = {"text": "Shut it.", "annotations": [{"label": 2, "start_offset": 0}]}
EXPORTS = [
    ("a.tsv", TSV, "WebAnno TSV.*UIMA CAS XMI of INCEpTION"),
    ("a.json", '{"%TYPES": {}, "%FEATURE_STRUCTURES": []}', "CAS JSON.*UIMA CAS XMI of INCEpTION"),
    ("a.json", '{"_context": {"_types": {}}, "_views": {}}', "CAS JSON.*UIMA CAS XMI"),
    ("a.json", json.dumps(ARGDOWN), "Argdown JSON.*AIF"),
    ("a.json", json.dumps(ARGDOWN, indent=2), "Argdown JSON.*AIF"),
    ("a.jsonl", json.dumps(OLD_DOCCANO), "doccano.*Text-Labels"),
]


@pytest.mark.parametrize(("name", "content", "message"), EXPORTS)
def test_names_the_tool_and_the_export(tmp_path, name, content, message):
    (tmp_path / name).write_text(content)
    for path, format in ((tmp_path, None), (tmp_path / name, None), (tmp_path / name, "prodigy")):
        with pytest.raises(InputError, match=message):
            read(path, format=format)
    [document] = formats.Texts([tmp_path / name])
    assert "which is not read" in document.problem


def test_one_beside_annotations_is_only_reported(tmp_path):
    (save(tmp_path) / "a.tsv").write_text(TSV)
    [graph], notes = read(tmp_path)
    assert (graph.id, notes) == ("square", ["file in no format that is read"])
