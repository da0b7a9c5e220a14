"""The lines of each page of a PDF, and what was filled in or typed onto it."""

import ctypes
import math
from collections.abc import Callable, Iterator
from statistics import mode
from typing import Any

import pypdfium2
from pypdfium2 import raw

MAX_PAGES = 5_000
# Past the limit of a document, so that the caller still sees a text as too long.
_ENOUGH_CHARACTERS = 1_500_000
# PDFium ends a line with this in the place of its hyphen.
_HYPHENS = (0x02, 0xFFFE)
# That of `_struck.py`.
_STRUCK = "\ufdd0"
_BOXES = (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON)
_FIELDS = (raw.FPDF_FORMFIELD_TEXTFIELD, raw.FPDF_FORMFIELD_COMBOBOX, raw.FPDF_FORMFIELD_LISTBOX)

# Left, bottom, right and top.
_Box = tuple[float, float, float, float]


def extract(path: str) -> Iterator[Any]:
    """For each page its lower and upper edge, whether it has a picture, its lines and entries."""
    document, characters = pypdfium2.PdfDocument(path), 0
    if len(document) > MAX_PAGES:
        yield {
            "problem": f"it has more than the limit of {MAX_PAGES:,} pages",
            "remedy": "Split it.",
        }
        return
    document.init_forms()
    for page in document:
        text, turn = _upright(page)
        notes = _shown_annotations(page)
        struck = [box for note in notes for box in _struck_boxes(note)]
        lines, entries = list(_lines(text, turn, struck)), list(_entries(page, notes, text, turn))
        _, bottom, _, top = turn.on_rect(*page.get_bbox())
        pictures = page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]) if len(lines) < 3 else ()
        yield bottom, top, any(True for _ in pictures), lines, entries
        page.close()
        characters += sum(len(item[0]) for item in (*lines, *entries))
        if characters > _ENOUGH_CHARACTERS:
            return


def _upright(page: Any) -> tuple[Any, Any]:
    """A page's text, and the turn that sets most of it upright with its corner at the origin."""
    count = (text := page.get_textpage()).count_chars()
    angles = (raw.FPDFText_GetCharAngle(text.raw, n) for n in range(0, count, count // 50 + 1))
    rotation = mode([-90 * round(a / (math.pi / 2)) % 360 for a in angles if a >= 0] or [0])
    if rotation != page.get_rotation():
        # PDFium orders the lines as the page is shown.
        page.set_rotation(rotation)
        text = page.get_textpage()
    turn = pypdfium2.PdfMatrix().rotate(rotation)
    left, bottom, _, _ = turn.on_rect(*page.get_bbox())
    return text, turn.translate(-left, -bottom)


def _shown_annotations(page: Any) -> list[Any]:
    count = raw.FPDFPage_GetAnnotCount(page.raw)
    notes = (raw.FPDFPage_GetAnnot(page.raw, index) for index in range(count))
    return [n for n in notes if n and not raw.FPDFAnnot_GetFlags(n) & raw.FPDF_ANNOT_FLAG_HIDDEN]


def _box_of(note: Any) -> _Box:
    raw.FPDFAnnot_GetRect(note, rect := raw.FS_RECTF())
    return rect.left, rect.bottom, rect.right, rect.top


def _struck_boxes(note: Any) -> Iterator[_Box]:
    """What an annotation strikes out: a box for each line, or else its own."""
    if raw.FPDFAnnot_GetSubtype(note) == raw.FPDF_ANNOT_STRIKEOUT:
        count = raw.FPDFAnnot_CountAttachmentPoints(note)
        for index in range(count):
            raw.FPDFAnnot_GetAttachmentPoints(note, index, quad := raw.FS_QUADPOINTSF())
            xs, ys = (quad.x1, quad.x2, quad.x3, quad.x4), (quad.y1, quad.y2, quad.y3, quad.y4)
            yield min(xs), min(ys), max(xs), max(ys)
        if not count:
            yield _box_of(note)


def _lines(page: Any, turn: Any, struck: list[_Box]) -> Iterator[tuple[Any, ...]]:
    """Each line's text, ends, foot and height, and its ends without its first and last word."""
    count, start = min(page.count_chars(), _ENOUGH_CHARACTERS), 0
    codes = [raw.FPDFText_GetUnicode(page.raw, index) for index in range(count)] + [0x0A]
    for end in (index for index, code in enumerate(codes, 1) if code in (0x0A, *_HYPHENS)):
        text = "".join("-" if code in _HYPHENS else chr(code) for code in codes[start:end])
        if struck:
            text = "".join(_unless_struck(c, page, n, struck) for n, c in enumerate(text, start))
        if inked := [index for index, char in enumerate(text, start) if not char.isspace()]:
            words = text.split()
            inner = inked[len(words[0]) % len(inked)], inked[-1 - len(words[-1]) % len(inked)]
            first, middle, last, second, penult = (
                turn.on_rect(*page.get_charbox(index, loose=True))
                for index in (inked[0], inked[len(inked) // 2], inked[-1], *inner)
            )
            # A character outside the first plane comes as two halves.
            whole = " ".join(words).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            yield whole, first[0], last[2], middle[1], middle[3] - middle[1], second[0], penult[2]
        start = end


def _unless_struck(char: str, page: Any, index: int, struck: list[_Box]) -> str:
    if char.isspace():
        return char
    left, bottom, right, top = page.get_charbox(index, loose=True)
    x, y = (left + right) / 2, (bottom + top) / 2
    return _STRUCK if any(b[0] <= x <= b[2] and b[1] <= y <= b[3] for b in struck) else char


def _entries(page: Any, notes: list[Any], text: Any, turn: Any) -> Iterator[tuple[Any, ...]]:
    """The words, kind, left and top of each field, box, typed text and margin note."""
    form = page.formenv and page.formenv.raw
    types = [raw.FPDFAnnot_GetFormFieldType(form, note) if form else None for note in notes]
    fields = [_box_of(n) for n in notes if raw.FPDFAnnot_GetSubtype(n) == raw.FPDF_ANNOT_WIDGET]
    for note, type_ in zip(notes, types, strict=True):
        left, _, _, top = turn.on_rect(*_box_of(note))
        subtype = raw.FPDFAnnot_GetSubtype(note)
        if type_ in _BOXES:
            label = _label(text, _box_of(note), fields, page.get_bbox())
            label = label or _string(raw.FPDFAnnot_GetFormFieldExportValue, form, note)
            yield f"{'☒' if raw.FPDFAnnot_IsChecked(form, note) else '☐'} {label}", "box", left, top
        elif type_ in _FIELDS:
            yield _value(form, note, type_), "field", left, top
        elif subtype == raw.FPDF_ANNOT_WIDGET and type_ in (None, -1):
            # An editor that joins or splits files may leave the fields without their form.
            if _string(raw.FPDFAnnot_GetStringValue, note, b"FT") == "Tx":
                yield _string(raw.FPDFAnnot_GetStringValue, note, b"V"), "field", left, top
        elif subtype not in (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP, raw.FPDF_ANNOT_WIDGET):
            kind = "typed" if subtype == raw.FPDF_ANNOT_FREETEXT else "note"
            if words := _string(raw.FPDFAnnot_GetStringValue, note, b"Contents"):
                yield words, kind, left, top


def _value(form: Any, field: Any, type_: int) -> str:
    """What a field shows. A list may store a code for each option."""
    options = range(raw.FPDFAnnot_GetOptionCount(form, field) if type_ != _FIELDS[0] else 0)
    chosen = (n for n in options if raw.FPDFAnnot_IsOptionSelected(form, field, n))
    labels = "; ".join(_string(raw.FPDFAnnot_GetOptionLabel, form, field, n) for n in chosen)
    return labels or _string(raw.FPDFAnnot_GetFormFieldValue, form, field)


def _label(text: Any, box: _Box, others: list[_Box], page: _Box) -> str:
    """The printed words beside a box, as far as the next field: after it, if the row starts so."""
    left, bottom, right, top = box
    row = [other for other in others if other[1] < (bottom + top) / 2 < other[3]] or [box]

    def between(start: float, end: float) -> str:
        inset = (top - bottom) / 4
        return " ".join(text.get_text_bounded(start, bottom + inset, end, top - inset).split())

    if between(max(other[2] for other in row), page[2]):
        return between(right, min((other[0] for other in row if other[0] > left), default=page[2]))
    # In a grid the words before the boxes are a statement, and label none of them.
    if len(row) > 1 and not between(min(other[2] for other in row), page[2]):
        return ""
    return between(max((other[2] for other in row if other[0] < left), default=page[0]), left)


def _string(function: Callable[..., int], *arguments: Any) -> str:
    """Call a function of PDFium that fills a buffer with UTF-16."""
    buffer = ctypes.create_string_buffer(size := function(*arguments, None, 0))
    function(*arguments, ctypes.cast(buffer, ctypes.POINTER(raw.FPDF_WCHAR)), size)
    return buffer.raw[:-2].decode("utf-16-le", "replace")
