"""Workbooks in the formats of old Excel and of LibreOffice."""

import io
from datetime import date
from struct import pack
from xml.sax.saxutils import escape
from zipfile import ZipFile

import pytest
import xlwt
from xlsxwriter import Workbook

from spacy_argmine.errors import ArgmineError
from spacy_argmine.formats import read_rows
from text_files import as_zip, read

A, B = "Open the café & pool.\nWe all swim. 😀", "Shut it. It leaks heat."
ROWS = [
    ["id", "day", "member", "share", "comment"],
    [7, date(2026, 4, 1), True, 0.5, A],
    [8, date(2026, 4, 2), False, 2, B],
]


def as_xls(**sheets):
    book, day = xlwt.Workbook(), xlwt.easyxf(num_format_str="YYYY-MM-DD")
    for title, rows in sheets.items():
        sheet = book.add_sheet(title)
        for y, row in enumerate(rows):
            for x, value in enumerate(row):
                if value is not None:
                    sheet.write(y, x, value, *[day] * isinstance(value, date))
    book.save(data := io.BytesIO())
    return data.getvalue()


def ods_cell(value):
    """Bytes are the XML of a text cell's content."""
    match value:
        case None:
            return "<table:table-cell/>"
        case bool():
            return ods_value("boolean", f'office:boolean-value="{str(value).lower()}"')
        case date():
            return ods_value("date", f'office:date-value="{value}"')
        case int() | float():
            return ods_value("float", f'office:value="{value}"')
        case bytes():
            return ods_value("string", content=value.decode())
    lines = (f"<text:p>{escape(line)}</text:p>" for line in value.split("\n"))
    return ods_value("string", content="".join(lines))


def ods_value(kind, attribute="", content=""):
    return f'<table:table-cell office:value-type="{kind}" {attribute}>{content}</table:table-cell>'


def as_ods(**sheets):
    # LibreOffice fills a sheet to its edges with repeated empty cells.
    rest = '<table:table-cell table:number-columns-repeated="16000"/></table:table-row>'
    tables = "".join(
        f'<table:table table:name="{title}">'
        + "".join(f"<table:table-row>{''.join(map(ods_cell, row))}{rest}" for row in rows)
        + f'<table:table-row table:number-rows-repeated="1048000">{rest}</table:table>'
        for title, rows in sheets.items()
    )
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    body = f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
    return as_zip(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {spaces}>{body}</office:document-content>",
        }
    )


in_each_format = pytest.mark.parametrize(("name", "save"), [("t.xls", as_xls), ("t.ods", as_ods)])


@in_each_format
def test_cells_read_as_they_show_wherever_the_table_starts(tmp_path, name, save):
    content = save(empty=[], answers=[[], [], *([None, *row] for row in ROWS)])
    found = read(tmp_path / name, content, keep=["day", "member", "share"])
    assert found.texts == {"7": A, "8": B}
    assert [(d.place[-6:], *d.graph.meta.values()) for d in found.documents] == [
        ("line 4", "2026-04-01", "TRUE", "0.5"),
        ("line 5", "2026-04-02", "FALSE", "2"),
    ]


@in_each_format
def test_several_sheets_need_a_choice(tmp_path, name, save):
    content = save(notes=[["About"]], answers=ROWS)
    with pytest.raises(ArgmineError, match="'notes', 'answers' with --sheet"):
        read(tmp_path / name, content)
    assert read(tmp_path / name, content, sheet="Answers").texts == {"7": A, "8": B}


@in_each_format
def test_an_empty_or_cut_workbook_says_so(tmp_path, name, save):
    assert "the table is empty" in read(tmp_path / name, save(empty=[])).text
    assert "it is damaged" in read(tmp_path / name, save(answers=ROWS)[:600]).text


def test_a_cell_of_libreoffice_keeps_its_spaces_and_links_and_not_its_note(tmp_path):
    cell = (
        b"<office:annotation><text:p>Check this.</text:p></office:annotation>"
        b'<text:p>Shut <text:span>it</text:span>.<text:s text:c="2"/><text:a>See</text:a>'
        b"<text:tab/>this<text:line-break/>plan.</text:p>"
    )
    found = read(tmp_path / "t.ods", as_ods(answers=[["text"], [cell]]))
    assert found.text == "Shut it.  See\tthis\nplan."


def test_a_merged_cell_names_the_group_of_each_row_and_is_one_answer(tmp_path):
    with Workbook(data := io.BytesIO(), {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["ward", "text", "day"])
        sheet.merge_range("A2:A4", "North")
        sheet.write("B2", A)
        sheet.merge_range("B3:B4", B)
        sheet.write_column("C2", [1, 2, 3, 4])
        sheet.write("B5", A)
    found = read(tmp_path / "t.xlsx", data.getvalue(), keep=["ward"])
    wards = [(graph.text, graph.meta["ward"]) for graph, _, _ in found.documents]
    assert wards == [(A, "North"), (B, "North"), (A, "")]
    assert [row[0] for row in read_rows(tmp_path / "t.xlsx")] == ["ward", *["North"] * 3, ""]


def test_an_error_gives_the_words_that_were_typed_or_else_itself(tmp_path):
    with Workbook(data := io.BytesIO(), {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        sheet.write_column(0, 0, ["text", B])
        sheet.write_formula("A3", "=+ warmer water", None, "#NAME?")
        sheet.write_formula("A4", "=LOOKUP(C1, D1)", None, "#N/A")
    found = read(tmp_path / "t.xlsx", data.getvalue())
    assert (list(found.texts.values()), len(found.notes)) == ([B, "+ warmer water", "#N/A"], 2)


def test_libreoffice_has_merged_cells_and_errors_too(tmp_path):
    content = as_ods(notes=[], answers=[["ward", "text"], ["North", B], [None, b"#NAME?"]])
    with ZipFile(io.BytesIO(content)) as book:
        parts = {name: book.read(name).decode() for name in book.namelist()}
    error = 'xmlns:c="c" c:value-type="error" table:formula="of:=- warmer water"'
    marked = parts["content.xml"].replace(">#NAME?", f"{error}>#NAME?")
    marked = marked.replace("><text:p>North", 'table:number-rows-spanned="2"><text:p>North')
    found = read(tmp_path / "t.ods", as_zip(parts | {"content.xml": marked}), keep=["ward"])
    wards = [(graph.text, graph.meta["ward"]) for graph, _, _ in found.documents]
    assert wards == [(B, "North"), ("- warmer water", "North")]


def test_an_error_in_old_excel_is_not_an_empty_cell(tmp_path):
    book = xlwt.Workbook()
    sheet = book.add_sheet("answers")
    sheet.write(1, 1, "text")
    sheet.write(2, 1, B)
    sheet.row(3).set_cell_error(1, "#NAME?")
    book.save(data := io.BytesIO())
    found = read(tmp_path / "t.xls", data.getvalue())
    assert list(found.texts.values()) == [B, "#NAME?"] and "error in a cell" in found.notes[0]


def record(kind, data=b""):
    def number(n):
        return bytes([n]) if n < 128 else bytes([n % 128 + 128]) + number(n // 128)

    return number(kind) + number(len(data)) + data


def as_xlsb(rows, merged=()):
    """A cell is a text, or the type of an error's record and its code. It is the second sheet."""

    def wide(text):
        return pack("<I", len(units := text.encode("utf-16-le")) // 2) + units

    def cell(x, value):
        if isinstance(value, str):
            return record(6, pack("<II", x, 0) + wide(value))
        return record(value[0], pack("<IIB", x, 0, value[1]) + bytes(10) * (value[0] == 11))

    def sheet(rows, merged):
        parts = [record(129), record(148, pack("<4I", 0, len(rows), 0, 3)), record(145)]
        for y, row in enumerate(rows):
            parts.append(record(0, pack("<IIH", y, 0, 300) + bytes(7)))
            parts += [cell(x, value) for x, value in enumerate(row) if value]
        parts += [record(146), record(177, pack("<I", len(merged)))]
        parts += [record(176, pack("<4I", *box)) for box in merged]
        return b"".join([*parts, record(178), record(130)])

    names = ["notes", "Réponses"]
    listed = (record(156, pack("<II", 0, n) + wide(x[0]) + wide(x)) for n, x in enumerate(names, 1))
    links = (f'<Relationship Id="{x[0]}" Target="worksheets/{x[0]}.bin"/>' for x in names)
    root = '<Relationship Id="a" Type="{}" Target="xl/workbook.bin"/>'.format(
        "http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument"
    )
    return as_zip(
        {
            "_rels/.rels": f"<Relationships>{root}</Relationships>",
            "xl/_rels/workbook.bin.rels": f"<Relationships>{''.join(links)}</Relationships>",
            "xl/workbook.bin": b"".join(
                [record(131), record(143), *listed, record(144), record(157), record(132)]
            ),
            "xl/worksheets/n.bin": sheet([], [(0, 9, 0, 0)]),
            "xl/worksheets/R.bin": sheet(rows, merged),
        }
    )


def test_a_binary_workbook_has_merged_cells_and_errors_too(tmp_path):
    rows = [["ward", "text"], ["North", A * 3], [None, (3, 0x2A)], ["South", B], [None, None]]
    # An error that a formula gave, and in the last row.
    content = as_xlsb(
        [*rows, [None, (11, 0x1D)]], merged=[(1, 2, 0, 0), (3, 5, 0, 0), (3, 4, 1, 1)]
    )
    found = read(tmp_path / "t.xlsb", content, keep=["ward"])
    wards = [(graph.text, graph.meta["ward"]) for graph, _, _ in found.documents]
    assert wards == [(A * 3, "North"), ("#N/A", "North"), (B, "South"), ("#NAME?", "South")]
    assert ["error in a cell" in note for note in found.notes] == [True, True]
