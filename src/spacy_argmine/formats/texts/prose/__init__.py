"""Files that each hold one text: plain, Markdown, Word, PDF and subtitles."""

from spacy_argmine.formats._registry import Format
from spacy_argmine.formats.texts.prose._docx import read_docx
from spacy_argmine.formats.texts.prose._pdf import read_pdf
from spacy_argmine.formats.texts.prose._plain import read_markdown, read_plain
from spacy_argmine.formats.texts.prose._subtitles import (
    TURNS,
    read_subtitles,
    spoken_text,
    with_speakers,
)

FORMATS = (
    Format("txt", (".txt", ".text"), read_plain),
    Format("md", (".md", ".markdown"), read_markdown),
    Format("docx", (".docx",), read_docx),
    Format("pdf", (".pdf",), read_pdf),
    Format("vtt", (".vtt",), read_subtitles),
    Format("srt", (".srt",), read_subtitles),
)
