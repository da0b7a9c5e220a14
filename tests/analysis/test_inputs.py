import gzip
import shutil
import sys
import time
from pathlib import Path

import docx
import pytest
import spacy

from spacy_argmine.errors import ArgmineError
from spacy_argmine.formats import MAX_CHARACTERS, classify

TEXT = "Build the bridge. It saves an hour. But it floods the meadow."


def save_docx(path, *paragraphs):
    document = docx.Document()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    document.save(path)


def test_a_text_is_the_same_from_the_command_line_standard_input_and_a_file(analyze):
    tree = analyze(TEXT).stdout
    claim, reason, objection = tree.splitlines()
    assert "Build the bridge." in claim
    assert "+" in reason and "It saves an hour." in reason
    assert "-" in objection and "But it floods the meadow." in objection
    Path("a.txt").write_bytes(TEXT.encode("utf-16"))
    Path("a.md").write_text(TEXT.replace("bridge", "**bridge**"))
    save_docx("a.docx", TEXT)
    assert analyze(stdin=TEXT).stdout == analyze("-", stdin=TEXT).stdout == tree
    assert [analyze(name).stdout for name in ("a.txt", "a.md", "a.docx")] == [tree] * 3


@pytest.mark.parametrize(
    "name",
    [
        "coments.csv",
        "esays",
        "My Essays",
        "notes on the new bridge.docx",
        "notes on the new bridge.dcox",
        "data/the essays of year 9",
        "essays of year nine 2025",
        "./what now?",
        "*.txt",
        "essay?.md",
        "https://localhost/essay",
    ],
)
def test_a_mistyped_name_is_never_taken_for_a_text(analyze, name):
    Path("essays of year nine 2026").mkdir()
    with pytest.raises(ArgmineError, match="no such file or folder"):
        analyze(name)


@pytest.mark.parametrize(
    "text", ["No.", "Cut it by 2.5", "Use the and/or rule.", "我们应该建桥。", "Go on. " * 2000]
)
def test_a_text_is_not_taken_for_a_name(text):
    assert classify(text) == text


def test_a_text_without_a_full_stop_is_announced(analyze):
    assert "read as a text" in analyze("we should build the bridge").stderr


@pytest.mark.parametrize("packed", [False, True])
def test_every_file_of_a_folder_is_accounted_for(analyze, rows_of, packed):
    Path("in/late").mkdir(parents=True)
    Path("in/essay10.txt").write_text("Ten is best.")
    Path("in/essay2.TXT").write_text("Two is best.")
    Path("in/broken.docx").write_text("not a zip")
    Path("in/blank.md").write_text("\n")
    Path("in/scan.png").write_bytes(b"PNG")
    Path("in/~$open.docx").write_bytes(b"lock")
    Path("in/views.csv").write_text("comment\nAll are good.\n")
    save_docx("in/late/essay2.docx", "Late is best.")
    name = shutil.make_archive("all", "zip", "in") if packed else "in"
    rows = {row["document_id"]: row["text"] or row["note"] for row in rows_of(name)}
    assert rows.pop("broken").startswith("not analysed: this is no .docx file")
    assert list(rows.items()) == [
        ("blank", "the text is empty"),
        ("essay2", "Two is best."),
        ("essay10", "Ten is best."),
        ("late/essay2", "Late is best."),
        ("views/1", "All are good."),
    ]
    messages = analyze(name).stderr
    assert "scan.png" in messages
    assert "6 documents: 4 analysed, 1 empty, 1 not analysed." in messages


def test_a_fault_in_piped_or_compressed_annotations_names_the_users_input(analyze):
    analyze(TEXT, "-o", "saved.jsonl")
    content = Path("saved.jsonl").read_bytes() + b'{"cut'
    Path("a.jsonl.gz").write_bytes(gzip.compress(content))
    assert "a.jsonl.gz, line 2" in analyze("a.jsonl.gz").stderr
    assert "standard input, line 2" in analyze("--from", "jsonl", stdin=content).stderr


def test_a_format_may_be_named_in_capitals(analyze, rows_of):
    Path("in").mkdir()
    for name in "ab":
        analyze(f"{TEXT} {name}.", "-o", f"in/{name}.jsonl")
    assert rows_of("in", "--from", "JSONL") == rows_of("in", "--from", "jsonl")


def test_annotations_and_plain_files_share_a_folder(rows_of):
    Path("in").mkdir()
    Path("in/a.txt").write_text(TEXT)
    Path("in/a.ann").write_text("T1\tClaim 0 5\tBuild\n")
    Path("in/b.txt").write_text("Go.")
    Path("in/b.ann").write_text("T1\tClaim 0\n")
    save_docx("in/c.docx", "Stay.")
    rows = rows_of("in", "--keep-propositions")
    assert [(row["text"], "not analysed" in row["note"]) for row in rows] == [
        ("Build", False),
        ("", True),
        ("Stay.", False),
    ]


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("a.txt", "word " * (MAX_CHARACTERS // 5 + 1), "limit of 1,000,000 characters"),
        ("a.md", "word " * (MAX_CHARACTERS * 2), "limit of 1,000,000 characters"),
        ("a.csv", "text\n" + "word " * MAX_CHARACTERS, "limit of 1,000,000 characters"),
        ("a.txt", "!" * 500_000, "symbols without a space"),
    ],
    ids=["txt", "md", "csv", "symbols"],
)
def test_a_text_past_the_limit_is_refused_quickly(analyze, rows_of, name, content, reason):
    Path(name).write_text(content)
    start = time.process_time()
    with pytest.raises(ArgmineError, match=reason):
        analyze(name)
    assert time.process_time() - start < 2
    refused, analysed = rows_of(name, "Go on.")
    assert reason in refused["note"]
    assert analysed["text"] == "Go on."


def test_a_wrong_pipeline_is_named(analyze, stand_in):
    shutil.copytree(stand_in, "training/model-best")
    shutil.copytree(stand_in, "damaged")
    Path("damaged/config.cfg").write_text("[nlp")
    spacy.blank("en").to_disk("blank")
    for name, message in {
        "trainig": "no such pipeline is installed. Did you mean training",
        "training/model-bset": "no such pipeline is installed",
        "acurate": "Did you mean accurate",
        "json": "no such pipeline is installed",
        "training/model-best/config.cfg": "neither a pipeline's folder nor an installed one",
        "training": r"Did you mean training.model-best\?",
        "damaged": "does not load",
        "blank": "no component that finds arguments",
    }.items():
        with pytest.raises(ArgmineError, match=message):
            analyze(TEXT, pipeline=name)
    with pytest.raises(ArgmineError, match="before the inputs"):
        analyze(stand_in, pipeline=TEXT * 9)


def test_an_installed_pipeline_is_found_by_name(analyze, stand_in, monkeypatch, request):
    meta = '{"lang": "en", "name": "views", "version": "1.0"}'
    shutil.copytree(stand_in, "site/en_views/en_views-1.0")
    Path("site/en_views/meta.json").write_text(meta)
    Path("site/en_views/__init__.py").write_text(
        "from spacy.util import load_model_from_init_py\n"
        "def load(**overrides): return load_model_from_init_py(__file__, **overrides)\n"
    )
    Path("site/en_views-1.0.dist-info").mkdir()
    Path("site/en_views-1.0.dist-info/METADATA").write_text("Name: en_views\nVersion: 1.0\n")
    monkeypatch.syspath_prepend(Path("site").resolve())
    request.addfinalizer(lambda: sys.modules.pop("en_views", None))
    assert analyze(TEXT, pipeline="en-views").stdout == analyze(TEXT).stdout


def test_the_text_of_annotations_needs_no_choice_of_layer(rows_of):
    Path("a.xmi").write_text(
        '<xmi:XMI xmlns:xmi="http://www.omg.org/XMI" xmlns:cas="http:///uima/cas.ecore">'
        '<Move xmi:id="2" end="4" act="Demand" tone="Calm"/>'
        '<cas:Sofa xmi:id="1" sofaString="Shut the pool."/></xmi:XMI>'
    )
    assert len(rows_of("a.xmi")) == 1
    with pytest.raises(ArgmineError, match="--layer"):
        rows_of("a.xmi", "--keep-propositions")
