import pytest

from spacy_argmine.errors import InputError
from spacy_argmine.formats import Report
from spacy_argmine.formats._text import read_text

TEXT = "Zoë said „groß“ – très bien.\r\nNext\rline\n"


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
        (b"one\n\x81\x8d", "line 2: this line is not valid UTF-8"),
        (TEXT.encode("utf-16")[:-1], "not valid UTF-16"),
        (bytes(range(256)), "binary"),
    ],
)
def test_never_guesses_at_a_damaged_file(tmp_path, content, cause):
    (tmp_path / "a").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        read_text(tmp_path / "a")
