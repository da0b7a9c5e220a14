"""A Word document with the report's styles, and the tables that it is built from."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

from docx import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Cm, Pt, RGBColor

from spacy_argmine.display._text import one_line

ACCENT, PALE, _INK, _SOFT, _RULE = "1F4E9C", "A9C2EA", "1C2430", "525D6D", "D8DDE5"
WIDTH = 17.0  # What the margins leave of A4, in centimetres.
_PADDING = 0.4  # Of a cell, on both sides together.
_UNBROKEN = 12  # A table of so few rows stays on one page.

# The size, colour, and space before and after of each style, in points.
_STYLES = {
    "Normal": (10.5, _INK, 0, 6),
    "Title": (26, _INK, 0, 10),
    "Subtitle": (13, _SOFT, 0, 4),
    "Heading 1": (17, ACCENT, 20, 6),
    "Heading 2": (13.5, ACCENT, 18, 4),
    "Heading 3": (11, _INK, 12, 2),
    "List Bullet": (10.5, _INK, 0, 4),
    "Quote": (10, _SOFT, 2, 4),
    "Caption": (9, _SOFT, 5, 8),
    "Table Text": (9.5, _INK, 2.5, 2.5),
    "Bar": (7, _INK, 0, 0),
}


class Word:
    """All text goes in as text, and all looks are styles, so that the user can change them."""

    def __init__(self, title: str) -> None:
        self.document = document = Document()
        properties = document.core_properties
        properties.title, properties.author, properties.comments = title, "", ""
        properties.created = properties.modified = datetime.now(UTC)
        page = document.sections[0]
        page.page_width, page.page_height = Cm(21), Cm(29.7)
        page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Cm(2)
        for name in ("Table Text", "Bar"):
            added = document.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
            added.base_style = document.styles["Normal"]
        for name, (size, colour, before, after) in _STYLES.items():
            style = document.styles[name]
            style.font.size, style.font.color.rgb = Pt(size), RGBColor.from_string(colour)
            spacing = style.paragraph_format
            spacing.space_before, spacing.space_after = Pt(before), Pt(after)
            spacing.line_spacing = 1.08
        document.styles["Normal"].font.name = "Calibri"
        document.styles["Caption"].font.bold = document.styles["Subtitle"].font.italic = False
        quote = document.styles["Quote"]
        rule = f'<w:left w:val="single" w:sz="12" w:space="6" w:color="{PALE}"/>'
        quote.element.pPr.insert(0, _xml(f"<w:pBdr >{rule}</w:pBdr>"))
        quote.paragraph_format.left_indent = Cm(0.65)
        footer = page.footer.paragraphs[0]
        footer.style, footer.alignment = "Caption", WD_ALIGN_PARAGRAPH.RIGHT
        footer._p.append(_xml('<w:fldSimple w:instr="PAGE"><w:r><w:t>1</w:t></w:r></w:fldSimple>'))
        self.add(title, "Title")

    def add(
        self, text: str, style: str | None = None, *, lead: str = "", keep: bool = False
    ) -> Any:
        """Add a paragraph after its bold `lead`. To `keep` is to stay on the next one's page."""
        paragraph = self.document.add_paragraph(style=style)
        if lead:
            paragraph.add_run(f"{one_line(lead)} ").bold = True
        paragraph.add_run(one_line(text))
        paragraph.paragraph_format.keep_with_next = keep or None
        return paragraph

    def table(
        self, header: Sequence[str], rows: Sequence[Sequence[str]], widths: Sequence[float]
    ) -> list[Sequence[Any]]:
        """Add a table whose header repeats on each page, and return the cells of its other rows."""
        table = self.document.add_table(0, len(header))
        table.autofit = False
        rules = (
            f'<w:{e} w:val="single" w:sz="4" w:color="{_RULE}"/>' for e in ("bottom", "insideH")
        )
        layout = table._tbl.tblPr.xpath("w:tblLayout")[0]
        layout.addprevious(_xml(f"<w:tblBorders >{''.join(rules)}</w:tblBorders>"))
        for column, width in zip(table.columns, widths, strict=True):
            column.width = Cm(width)
        added = []
        for texts in (header, *rows):
            row = table.add_row()
            row._tr.get_or_add_trPr().append(_xml("<w:cantSplit />"))
            if texts is header:
                row._tr.trPr.append(_xml("<w:tblHeader />"))
            stays = texts is header or (len(rows) <= _UNBROKEN and texts is not rows[-1])
            added.append(cells := row.cells)
            for number, (cell, text) in enumerate(zip(cells, texts, strict=True)):
                cell._tc.get_or_add_tcPr().append(_xml('<w:vAlign w:val="center"/>'))
                paragraph = cell.paragraphs[0]
                paragraph.style = "Table Text"
                paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT if number else None
                paragraph.paragraph_format.keep_with_next = stays or None
                paragraph.add_run(one_line(text)).bold = texts is header or None
        return added[1:]


def draw_bar(cell: Any, length: float, colour: str) -> None:
    """Fill a share of an empty cell's width. The bar is a shaded paragraph, which Word can edit."""
    paragraph = cell.paragraphs[0]
    paragraph.style, paragraph.alignment = "Bar", None
    if length:
        paragraph._p.pPr.append(_xml(f'<w:shd w:val="clear" w:color="auto" w:fill="{colour}"/>'))
        room = cell.width.cm - _PADDING
        paragraph.paragraph_format.right_indent = Cm(room - max(room * length, 0.1))


def _xml(markup: str) -> Any:
    return parse_xml(markup.replace(" ", f" {nsdecls('w')} ", 1))
