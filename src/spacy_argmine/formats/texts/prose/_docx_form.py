"""The fields and check boxes among a Word file's paragraphs."""

import re
from collections.abc import Iterator

from spacy_argmine.formats.texts.prose._forms import Part, is_particular

# Noncharacters that mark where a form's field starts, and a control, which templates have too.
FIELD, CONTROL = "\ufdd1", "\ufdd2"

_ENTRY = re.compile(f"[{FIELD}{CONTROL}☐☒☑]")
_UNMARKED = str.maketrans("", "", FIELD + CONTROL)
# The paragraphs of each cell in a table's row.
Row = list[list[str]]


def parts_of(paragraphs: list[str]) -> Iterator[Part]:
    """The paragraphs, with each question set apart from an entry on its line."""
    has_ticks = any(re.search("[☒☑]", paragraph) for paragraph in paragraphs)
    for paragraph in paragraphs:
        text, entry = paragraph.translate(_UNMARKED), _ENTRY.search(paragraph)
        # Where nothing is ticked, a box that is only a character may be a bullet.
        if not entry or (text == paragraph and not has_ticks):
            yield from [Part(text)] if text.strip() else []
            continue
        lead = paragraph[: entry.start()]
        kind = "box" if re.search("[☐☒☑]", text) else "field" if FIELD in paragraph else "typed"
        # A statement before options is their question, unless each box follows its label.
        ends = "?:." if kind == "box" and text.rstrip()[-1] not in "☐☒☑" else "?:"
        cut = max(map(lead.rfind, ends)) + 1
        if is_particular(lead) and kind != "box":
            yield Part(text, "particular")
        elif cut:
            yield from (Part(text[:cut]), Part(text[cut:].strip(), kind))
        else:
            yield Part(text, kind)


def with_labels(rows: list[Row]) -> Iterator[str]:
    """A table's paragraphs. A box that is alone in its cell joins the label beside or above it."""
    heads: list[str] = []
    for row in rows:
        texts = [" ".join(cell).translate(_UNMARKED).strip() for cell in row]
        boxes = [n for n, text in enumerate(texts) if text in ("☐", "☒", "☑")]
        filled = [n for n, text in enumerate(texts) if text]
        side = -1 if boxes and boxes[-1] == filled[-1] else 1
        is_grid = any(n + side in boxes for n in boxes) or boxes == filled
        for n in boxes:
            box = "".join(row[n]).strip()
            if is_grid:
                # Counted from the right, since a heading often spans the first columns.
                row[n] = [f"{box} {heads[n - len(row)]}" if len(row) - n <= len(heads) else box]
            elif beside := [other for other in filled[::side] if (other - n) * side > 0]:
                row[n], row[beside[0]] = [f"{box} {texts[beside[0]]}"], []
        heads = heads if boxes or len(filled) < 2 else texts
        yield from (paragraph for cell in row for paragraph in cell)
