"""Small documents and tables for the tests of the readers, and one way to read them."""

import csv
import io
import zipfile
from typing import NamedTuple

from spacy_argmine.formats import Columns, Texts

_WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
_RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


class Read(NamedTuple):
    documents: list
    said: str
    notes: list

    @property
    def texts(self):
        return {d.graph.id: d.problem or d.graph.text for d in self.documents}

    @property
    def text(self):
        (text,) = self.texts.values()
        return text


def read(path, content, **columns):
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    said = []
    texts = Texts([path], Columns(**columns), notify=said.append)
    return Read(list(texts), " ".join(said), [note.kind for note in texts.report])


def as_csv(rows, delimiter=",", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, **{"lineterminator": "\n", **options}).writerows(rows)
    return text.getvalue()


def as_xlsx(rows):
    from xlsxwriter import Workbook

    with Workbook(data := io.BytesIO(), {"in_memory": True, "strings_to_urls": False}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
    return data.getvalue()


def as_zip(parts):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return data.getvalue()


def as_docx(body, styles="", **embedded):
    """Each of the `embedded` parts has its suffix as its id."""

    def listing(targets):
        links = (
            f'<Relationship Id="{id_}" Type="{_RELATIONS}/{id_}" Target="{target}"/>'
            for id_, target in targets.items()
        )
        return f"<Relationships>{''.join(links)}</Relationships>"

    spaces = f'xmlns:w="{_WORD}" xmlns:r="{_RELATIONS}"'
    chunks = {suffix: f"chunk.{suffix}" for suffix in embedded}
    return as_zip(
        {
            "_rels/.rels": listing({"officeDocument": "/word/document.xml"}),
            "word/_rels/document.xml.rels": listing({"styles": "styles.xml", **chunks}),
            "word/document.xml": f"<w:document {spaces}><w:body>{body}</w:body></w:document>",
            "word/styles.xml": f"<w:styles {spaces}>{styles}</w:styles>",
            **{f"word/chunk.{suffix}": content for suffix, content in embedded.items()},
        }
    )


def as_pdf(*pages, locked=False, turn="1 0 0 1 0 0", notes=()):
    """Each page lists its lines as (x, y, text) or (x, y, text, size). None is a scanned page.

    `turn` is the matrix that places them, and `notes` are the annotations of every page.
    """
    font = "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>"
    kids = " ".join(f"{4 + 2 * n} 0 R" for n in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>"]
    objects.append(font)
    annotations = " ".join(f"{4 + 2 * len(pages) + n} 0 R" for n in range(len(notes)))
    if notes:
        objects[0] = f"{objects[0][:-2]}/AcroForm<</Fields[{annotations}]>>>>"
    paper = "792 612" if turn.startswith("0") else "612 792"
    for lines in pages:
        drawn = "q 600 0 0 800 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q" if lines is None else ""
        drawn += f" {turn} cm "
        for x, y, text, size, *_ in ((*line, 11) for line in lines or ()):
            drawn += f"BT /F {size} Tf {x} {y} Td <{text.encode('cp1252').hex()}> Tj ET\n"
        page = f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 {paper}]/Resources<</Font<</F 3 0 R>>>>"
        objects.append(f"{page}/Annots[{annotations}]/Contents {len(objects) + 2} 0 R>>")
        objects.append(f"<</Length {len(drawn)}>>stream\n{drawn}\nendstream")
    objects += [f"<</Type/Annot{note}>>" for note in notes]
    lock = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'ab' * 32}>/U<{'cd' * 32}>>>/ID[<01><01>]"
    body = "".join(f"{n} 0 obj\n{content}\nendobj\n" for n, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R{lock * locked}>>\n%%EOF".encode()
