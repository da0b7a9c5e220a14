"""The small, valid files that fuzz.py starts from."""

import json
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from spacy_argmine import formats
from spacy_argmine.corpora import read_starter

TEXT = "Shut the café. It leaks."
CSV = f'id,comment,ward\n1,"{TEXT}",North\n2,"Keep it, as <b>we</b> eat\nthere.",South\n'
ROWS = [{"id": 1, "text": TEXT, "by": {"ward": "North", "tags": ["a"]}}, {"id": 2, "text": None}]
SHEET = "xl/worksheets/sheet1.xml"
WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
DOCX = {
    "_rels/.rels": f"""<Relationships>
<Relationship Id="a" Type="{RELATIONS}/officeDocument" Target="word/document.xml"/>
</Relationships>""",
    "word/_rels/document.xml.rels": f"""<Relationships>
<Relationship Id="a" Type="{RELATIONS}/styles" Target="styles.xml"/>
<Relationship Id="b" Type="{RELATIONS}/aFChunk" Target="chunk.html"/></Relationships>""",
    "word/document.xml": f"""<w:document {WORD} xmlns:r="{RELATIONS}"><w:body>
<w:p><w:pPr><w:pStyle w:val="a"/><w:numPr><w:ilvl w:val="0"/></w:numPr></w:pPr>
<w:ins><w:r><w:t>{TEXT}</w:t><w:tab/><w:br/><w:sym w:char="F0B7"/></w:r></w:ins>
<w:del><w:r><w:rPr><w:vanish/></w:rPr><w:delText>No.</w:delText></w:r></w:del></w:p>
<w:tbl><w:tr><w:tc><w:p><w:r><w:fldChar w:fldCharType="begin"/><w:t>Yes.</w:t></w:r></w:p>
<w:p><w:r><w:ffData><w:checkBox><w:default w:val="0"/></w:checkBox></w:ffData></w:r>
<w:r><w:ffData><w:ddList><w:result w:val="0"/><w:listEntry w:val="No"/></w:ddList></w:ffData></w:r>
<w:r><w:rPr><w:strike/></w:rPr><w:t>Not.</w:t></w:r></w:p>
</w:tc><w:tc><w:sdt><w:sdtPr><w:checkbox/></w:sdtPr><w:p><w:r><w:t>☒</w:t></w:r></w:p></w:sdt>
</w:tc></w:tr></w:tbl><w:altChunk r:id="b"/></w:body></w:document>""",
    "word/styles.xml": f"""<w:styles {WORD}><w:style w:styleId="a"><w:name w:val="Quote"/>
<w:basedOn w:val="b"/></w:style></w:styles>""",
    "word/chunk.html": f"<html><head><style>p {{}}</style></head><p>{TEXT}<br>&amp;</p></html>",
}
PROSE = {
    "a.md": f"---\na: b\n---\n# Café\n\n- *{TEXT}* [a](b) `c`\n\n> <p>No&amp;</p>\n\n|a|\n|-|\n|b|",
    "a.txt": f"{TEXT}\r\n\r\nKeep it.",
    "a.vtt": f"WEBVTT\n\nNOTE a\n\n1\n00:01.000 --> 00:02.000 line:0\n<v Ann>{TEXT}</v>\n",
    "a.srt": f"1\n00:00:01,000 --> 00:00:02,000\nAnn: <i>{TEXT}</i>\n- [music] No.\n",
}
KIALO = f"Discussion Title: Café\n\n1. {TEXT}\n1.1. Pro: [It](a) leaks.\n1.2. Con: -> See 1.1."
REPLY = {"id": 2, "by": "b", "text": "<blockquote>No.</blockquote><s>Ã©</s>", "replies": []}
LISTING = {"kind": "Listing", "data": {"children": [{"kind": "t1", "data": REPLY}]}}
THREADS = {
    "a.json": json.dumps({"id": 1, "title": "Café", "text": TEXT, "children": [REPLY]}),
    "b.json": json.dumps([LISTING, LISTING]),
    "a.csv": f"id,parent_id,moderated,text\n1,,1,{TEXT}\n2,t1_1,-1,> No.",
    "a.txt": KIALO,
}
FORM = """%PDF-1.4
1 0 obj<</Type/Catalog/Pages 2 0 R/AcroForm<</Fields[5 0 R]>>>>endobj
2 0 obj<</Type/Pages/Count 1/Kids[3 0 R]>>endobj
3 0 obj<</Type/Page/Parent 2 0 R/Rotate 90/Contents 4 0 R/Annots[5 0 R 6 0 R 7 0 R]>>endobj
4 0 obj<<>>stream
BT /F 11 Tf 72 700 Td (1 Shall it) Tj 0 -14 Td (2 shut?) Tj ET
endstream endobj
5 0 obj<</Subtype/Widget/FT/Tx/T(a)/V(It leaks a lot.)/Rect[72 600 400 660]>>endobj
6 0 obj<</Subtype/FreeText/Contents(No.)/Rect[72 500 400 560]>>endobj
7 0 obj<</Subtype/StrikeOut/QuadPoints[70 712 99 712 70 696 99 696]>>endobj
trailer<</Root 1 0 R>>"""
DOCCANO = {
    "text": TEXT,
    "entities": [
        {"id": 4, "label": "Claim", "start_offset": 0, "end_offset": 13},
        {"id": 5, "label": "Premise", "start_offset": 15, "end_offset": 23},
    ],
    "relations": [{"id": 4, "from_id": 5, "to_id": 4, "type": "supports"}],
}
LABEL_STUDIO = """[{"id": 7, "data": {"text": "Shut the café. It leaks."}, "predictions": [],
"annotations": [{"id": 1, "completed_by": 3, "was_cancelled": false, "result": [
{"id": "a", "type": "labels", "from_name": "label", "to_name": "text",
 "value": {"start": 0, "end": 13, "text": "Shut the café", "labels": ["Claim"]}},
{"id": "b", "type": "labels", "from_name": "label", "to_name": "text",
 "value": {"start": 15, "end": 23, "text": "It leaks", "labels": ["Premise"]}},
{"type": "relation", "from_id": "b", "to_id": "a", "direction": "right", "labels": ["Supports"]}
]}]}]"""
XMI = f"""<xmi:XMI xmlns:xmi="http://www.omg.org/XMI" xmlns:cas="http:///uima/cas.ecore"
xmlns:custom="http:///webanno/custom.ecore"><cas:NULL xmi:id="0"/>
<custom:Unit xmi:id="2" sofa="1" begin="0" end="13" kind="Claim"/>
<custom:Unit xmi:id="3" sofa="1" begin="15" end="23" kind="Premise"/>
<custom:Arrow xmi:id="4" sofa="1" end="13" Governor="3" Dependent="2" kind="supports"/>
<cas:Sofa xmi:id="1" sofaID="_InitialView" sofaString="{TEXT}"/></xmi:XMI>"""
ARGGRAPH = """<arggraph id="a" topic_id="cafe" stance="pro">
<edu id="e1">Shut it.</edu><edu id="e2">It leaks</edu><edu id="e3">a lot.</edu><joint id="j1"/>
<edu id="e4" implicit="true">Patch it.</edu>
<adu id="a1" type="pro"/><adu id="a2" type="pro"/><adu id="a3" type="opp"/>
<edge id="s1" src="e1" trg="a1" type="seg"/><edge id="s2" src="e2" trg="j1" type="seg"/>
<edge id="s3" src="e3" trg="j1" type="seg"/><edge id="s4" src="j1" trg="a2" type="seg"/>
<edge id="s5" src="e4" trg="a3" type="seg"/><edge id="c1" src="a2" trg="a1" type="sup"/>
<edge id="c2" src="a3" trg="c1" type="und"/></arggraph>"""
CDCP = {
    "prop_offsets": [[0, 14], [14, 24]],
    "prop_labels": ["policy", "fact"],
    "reasons": [[[1, 1], 0]],
    "evidences": [],
    "url": {},
}


class Seed(NamedTuple):
    """Files that lie in a folder, or in the zip file `archive`. One of them is `mutated`."""

    files: dict[str, bytes]
    mutated: str
    is_text: bool = False
    archive: str | None = None


def each(files: dict[str, str], **how) -> Iterator[Seed]:
    """A seed for each of these files, with the others beside it."""
    encoded = {name: content.encode() for name, content in files.items()}
    return (Seed(encoded, name, **how) for name in files)


def alone(files: dict[str, str], **how) -> Iterator[Seed]:
    return (Seed({name: content.encode()}, name, **how) for name, content in files.items())


def written(format: str, name: str) -> Iterator[Seed]:
    """The two shortest starter graphs that have several links, as our writer gives them."""
    graphs = (graph for graph in read_starter() if len(graph.links) > 1)
    for graph in sorted(graphs, key=lambda graph: len(graph.text))[:2]:
        with TemporaryDirectory() as folder:
            path = Path(folder, name)
            formats.write([graph], path, format=format, lang="xx")
            if format == "brat":
                paths = [*path.glob("*.ann"), *path.glob("*.txt")]
                yield from each({path.name: path.read_text("utf-8") for path in paths})
            else:
                content = path.read_bytes()
                yield Seed(
                    {name: zlib.decompress(content) if format == "docbin" else content}, name
                )


def workbook() -> Seed:
    with TemporaryDirectory() as folder:
        formats.write_table([["id", "comment"], [1, TEXT]], path := Path(folder, "a.xlsx"))
        with zipfile.ZipFile(path) as book:
            parts = {part: book.read(part) for part in book.namelist()}
    marks = b'<row r="3"><c r="B3" t="e"><f>- no way</f><v>#NAME?</v></c></row></sheetData>'
    marks += b'<mergeCells><mergeCell ref="A2:A3"/></mergeCells>'
    parts[SHEET] = parts[SHEET].replace(b"</sheetData>", marks)
    return Seed(parts, SHEET, is_text=True, archive=path.name)


TABLES = {
    "a.csv": CSV,
    "b.csv": "sep=;\nA survey\n\n" + CSV.replace(",", ";"),
    "a.tsv": CSV.replace(",", "\t"),
    "a.json": json.dumps({"data": ROWS}),
    "a.jsonl": "\n".join(map(json.dumps, ROWS)),
}
TARGETS = {
    "tables": lambda: alone(TABLES, is_text=True),
    "threads": lambda: alone(THREADS, is_text=True),
    # These are read in a process of their own, which is slow and gives no coverage.
    "isolated": lambda: [workbook(), *alone({"a.pdf": FORM}, is_text=True)],
    "prose": lambda: [*alone(PROSE, is_text=True), *each(DOCX, is_text=True, archive="a.docx")],
    "brat": lambda: written("brat", "a"),
    "aif": lambda: [*written("aif", "a.json"), *written("xaif", "a.json")],
    "tasks": lambda: [
        *written("prodigy", "a.jsonl"),
        *alone({"a.jsonl": json.dumps(DOCCANO), "a.json": LABEL_STUDIO}),
    ],
    "corpora": lambda: [
        *alone({"a.xmi": XMI, "a.xml": ARGGRAPH}),
        *each({"a.ann.json": json.dumps(CDCP), "a.txt": TEXT}),
    ],
    "native": lambda: [*written("jsonl", "a.jsonl"), *written("docbin", "a.spacy")],
}
