import pytest

from spacy_argmine.errors import InputError
from spacy_argmine.formats import Reading, Report, Source, _text

TEXT = "Zoë said „groß“ – très bien.\r\nNext\rline\n"


def read_text(path, report=None):
    return Source(path, "a", "a", Reading(report or Report())).text()


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_decodes_and_keeps_line_ends(tmp_path, encoding):
    (tmp_path / "a").write_bytes(TEXT.encode(encoding))
    report = Report()
    assert read_text(tmp_path / "a", report) == TEXT
    assert len(report.notes) == (encoding == "cp1252")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (TEXT.encode() + b"caf\xe9", "line 3: this line is not valid UTF-8"),
        (TEXT.encode() + b"caf\xe9 au lait", "line 3: this line is not valid UTF-8"),
        (bytes(4096), "binary"),
        (b"one\n\x81\x8d", "line 2: this line is not valid UTF-8"),
        (TEXT.encode("utf-16")[:-1], "not valid UTF-16"),
        (bytes(range(256)), "binary"),
    ],
)
def test_never_guesses_at_a_damaged_file(tmp_path, content, cause):
    (tmp_path / "a").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        read_text(tmp_path / "a")


@pytest.mark.parametrize(
    "text", ["Go.\n", "£5 is ok.", "x“y”", "É À Ç", "…", "A \x07 \x1b[1m\0", ""]
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_few_words_are_not_taken_for_another_script(tmp_path, text, encoding):
    (tmp_path / "a").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "a") == text


@pytest.mark.parametrize("control", "\0\x02\x0b\x1a\x1b")
def test_a_control_character_in_a_file_from_windows_changes_nothing_else(tmp_path, control):
    text = f"id,comment\r\n0,We don’t{control} pay £5\r\n"
    (tmp_path / "a").write_bytes(text.encode("cp1252"))
    assert read_text(tmp_path / "a") == text


def test_ascii_with_a_control_character_needs_no_repair(tmp_path):
    (tmp_path / "a").write_text("Shut the pool. " * 20 + "\x1b[2J")
    read_text(tmp_path / "a", report := Report())
    assert report.notes == []


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_charset_that_a_cell_of_html_names_is_not_the_files(tmp_path, encoding):
    text = 'id,text\n1,<meta charset="windows-1252">Shut the café.\n'
    (tmp_path / "a").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "a") == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_may_be_longer_than_the_sample(tmp_path, monkeypatch, encoding):
    monkeypatch.setattr(_text, "_SAMPLE_BYTES", 8)
    (tmp_path / "a").write_bytes(("Да, мост. " * 9).encode(encoding))
    assert read_text(tmp_path / "a") == "Да, мост. " * 9
    (tmp_path / "a").write_bytes(b"plain at first\nand then caf\xe9")
    with pytest.raises(InputError, match="line 2: this line is not valid UTF-8"):
        read_text(tmp_path / "a")
