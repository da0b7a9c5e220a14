"""Word, Markdown, PDF and subtitles."""

import time

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from spacy_argmine.formats import spoken_text, with_speakers
from spacy_argmine.graph import Graph, Proposition, without_quotes
from text_files import as_docx, as_pdf, read


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(*runs, mark=""):
    return f"<w:p><w:pPr><w:rPr>{mark}</w:rPr></w:pPr>{''.join(runs)}</w:p>"


def test_word_files_read_as_with_all_changes_accepted(tmp_path):
    document = docx.Document()
    first = document.add_paragraph("Uniforms are ")
    first.paragraph_format.tab_stops.add_tab_stop(100)
    for tag, inner, text in [
        ("del", "delText", "bad"),
        ("moveFrom", "t", "x"),
        ("ins", "t", "fair"),
    ]:
        xml = f"<w:{tag} {nsdecls('w')}><w:r><w:{inner}>{text}</w:{inner}></w:r></w:{tag}>"
        first._p.append(parse_xml(xml))
    document.add_paragraph("")
    document.add_table(1, 1).cell(0, 0).text = "They\tsave\nmoney."
    document.save(path := tmp_path / "a.docx")
    assert read(path, path.read_bytes()).text == "Uniforms are fair\n\nThey\tsave\nmoney."


GO, GONE = paragraph(run("Go.")), paragraph(run("Gone."))
HIDDEN = run("Secret.", '<w:rStyle w:val="child"/>')
STYLES = (
    '<w:style w:styleId="child"><w:basedOn w:val="hint"/></w:style>'
    '<w:style w:styleId="hint"><w:rPr><w:vanish/></w:rPr></w:style>'
)
MAIL = "Content-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n\n<p>Caf=C3=A9</p>"
BODIES = {
    "deleted mark": (paragraph(run("We "), mark="<w:del/>") + paragraph(run("go.")), "We go."),
    "last mark deleted": (paragraph(run("Go."), mark="<w:moveFrom/>"), "Go."),
    "inserted mark": (paragraph(run("A"), mark="<w:ins/>") + GO, "A\n\nGo."),
    "deleted row": (f"<w:tr><w:trPr><w:del/></w:trPr><w:tc>{GONE}</w:tc></w:tr>{GO}", "Go."),
    "hidden": (paragraph(run("No.", "<w:vanish/>"), run("Go.", '<w:vanish w:val="0"/>')), "Go."),
    "hidden by a style": (paragraph(HIDDEN, run("Go.")), "Go."),
    "placeholder": (f"<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr>{GONE}</w:sdt>{GO}", "Go."),
    "filled form": (f"<w:sdt><w:sdtPr/><w:sdtContent>{GO}</w:sdtContent></w:sdt>", "Go."),
    "symbol": (paragraph('<w:r><w:sym w:font="Symbol" w:char="F0B3"/></w:r>', run("5")), "≥5"),
    "embedded html": ('<w:altChunk r:id="html"/>' + GO, "A & B\n\nC\n\nGo."),
    "embedded mail": ('<w:altChunk r:id="mht"/>', "Café"),
    "embedded docx": ('<w:altChunk r:id="docx"/>' + GO, "Gone.\n\nGo."),
}


@pytest.mark.parametrize("name", BODIES)
def test_word_files_read_as_they_show(tmp_path, name):
    body, text = BODIES[name]
    page = "<html><head><title>T</title></head><body><p>A &amp;\nB</p><section>C</section>"
    content = as_docx(body, STYLES, html=page, mht=MAIL, docx=as_docx(GONE))
    assert read(tmp_path / "a.docx", content).text == text


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (lambda: "<w:sdt>" * 100_000 + "</w:sdt>" * 100_000, "nested"),
        (lambda: "<w:p/>" * 2_000_000, "limit of 1,000,000 tags"),
        (lambda: " " * 110_000_000, "limit of 100 MB"),
        (lambda: '<w:altChunk r:id="rtf"/>', "embedded as RTF. Open it in Word"),
    ],
)
def test_a_word_file_that_cannot_be_read_whole_is_refused_quickly(tmp_path, body, cause):
    content, start = as_docx(body(), rtf=r"{\rtf1 Go.}"), time.process_time()
    assert cause in read(tmp_path / "a.docx", content).text
    assert time.process_time() - start < 5


def test_markdown_loses_its_marks_and_keeps_its_words(tmp_path):
    source = "--- \ntitle: x\n--- \n# Plan\n\nSee [the *map*](u)\nand <b>act</b>.\n\n- One\n- Two\n"
    assert (
        read(tmp_path / "a.md", source).text == "Plan\n\nSee the map and <b>act</b>.\n\nOne\n\nTwo"
    )


def test_markdown_resolves_references_and_gives_up_on_open_brackets(tmp_path):
    source = "See [the map][m], ~~not~~ &amp; \\*.\n\n[m]: u\n\n" + "[a " * 300
    assert read(tmp_path / "a.md", source).text == "See the map, & *.\n\n" + ("[a " * 300).strip()


def test_a_deep_markdown_list_is_read_whole_or_refused(tmp_path):
    def text_of(levels):
        lines = "".join(f"{'  ' * n}- Point {n}.\n" for n in range(levels))
        return read(tmp_path / "a.md", lines + "\nThe end.").text

    assert text_of(50).endswith("Point 48.\n\nPoint 49.\n\nThe end.")
    assert "past the limit of 50 levels" in text_of(51)


def page(number, *lines):
    return [(72, 750, "Swimmers on the pool plan", 9), *lines, (300, 40, f"Page {number} of 2", 9)]


def test_a_pdf_gives_its_paragraphs_without_the_running_heads(tmp_path):
    first = page(
        1,
        (72, 700, "Our view", 16),
        (72, 670, "The pool should open earlier, because those who have no other trans-"),
        (72, 656, "port walk there before work, and the bus is late. That is a fact well-"),
        (72, 642, "known in the town."),
        (72, 628, "• It would cost little"),
        (72, 614, "• It would help many"),
        (72, 586, "The council says that heating is dear, and that it cannot pay more in"),
        (72, 110, "1 See last year's accounts.", 8),
    )
    found = read(tmp_path / "a.pdf", as_pdf(first, page(2, (72, 700, "January. We disagree."))))
    assert found.text.split("\n\n") == [
        "Our view",
        "The pool should open earlier, because those who have no other transport walk there "
        "before work, and the bus is late. That is a fact well-known in the town.",
        "It would cost little",
        "It would help many",
        "The council says that heating is dear, and that it cannot pay more in January. "
        "We disagree.",
        "1 See last year's accounts.",
    ]
    assert found.notes == ["running heads and page numbers"]


def test_a_double_spaced_pdf_breaks_at_its_indents(tmp_path):
    lines = [
        (108, 700, "The pool should open earlier on every day of the week and"),
        (72, 672, "should stay open for longer, since many of us swim before work."),
        (72, 644, "Nobody can do so now, and the town is the poorer for it all year."),
        (108, 616, "Heating is dear."),
    ]
    assert read(tmp_path / "a.pdf", as_pdf(lines)).text.endswith("all year.\n\nHeating is dear.")
    assert "work. Nobody" in read(tmp_path / "a.pdf", as_pdf(lines)).text


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (as_pdf(None, None), "it is a scan, or its pages are blank. Run it through text recog"),
        (as_pdf([(72, 700, "Go.")], locked=True), "it has a password"),
        (b"%PDF-1.4 and no more", "no PDF, or it is damaged"),
    ],
    ids=["scan", "password", "damaged"],
)
def test_a_pdf_without_readable_text_says_why(tmp_path, content, cause):
    assert cause in read(tmp_path / "a.pdf", content).text


def test_a_line_without_a_place_is_still_read(tmp_path, monkeypatch):
    pages = [(0, 792, False, [(text, *[float("nan")] * 4) for text in ("Open", "it now.")], [])]
    monkeypatch.setattr("spacy_argmine.formats.texts.prose._pdf.extract", lambda *_: lambda: pages)
    assert read(tmp_path / "a.pdf", b"").text == "Open it now."


def test_a_scanned_page_among_others_is_reported(tmp_path):
    found = read(tmp_path / "a.pdf", as_pdf([(72, 600, "See the letter.")], None))
    assert (found.text, found.notes) == ("See the letter.", ["scanned pages, which have no text"])


def cues(*texts, head="WEBVTT\n\nNOTE made by hand\n\n", point=".", name="{}"):
    return head + "".join(
        f"{name.format(n)}\n00:00:0{n}{point}000 --> 00:00:0{n + 1}{point}000\n{text}\n\n"
        for n, text in enumerate(texts, 1)
    )


TRANSCRIPTS = {
    "teams.vtt": cues(
        "<v Mayor>Open the pool,</v>",
        "<v Mayor>as we\nall swim.</v>",
        "<v.loud Clerk>Heat &amp; light cost.</v>",
        name="a7f3/{}-0",
    ),
    "zoom.vtt": cues(
        "Mayor: Open the pool,", "Mayor: as we all swim.", "Clerk: Heat & light cost."
    ),
    "film.srt": cues(
        r"{\an8}Mayor: Open <i>the</i> pool,",
        "[applause]",
        "as we all swim.\n- Clerk: Heat & light cost.",
        head="",
        point=",",
    ),
    "rolling.vtt": cues(
        ">> Mayor: Open the pool,",
        ">> Mayor: Open the pool,\nas<00:00:02.500><c> we all swim.</c>",
        "as we all swim.\n>> Clerk: Heat & light cost.",
    ),
}


@pytest.mark.parametrize("name", TRANSCRIPTS)
@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8", "\n"), ("utf-16", "\r\n")])
def test_a_transcript_gives_a_paragraph_for_each_turn(tmp_path, name, encoding, line_end):
    content = TRANSCRIPTS[name].replace("\n", line_end).encode(encoding)
    ((graph, _, _),) = read(tmp_path / name, content).documents
    assert graph.text == "Mayor: Open the pool, as we all swim.\n\nClerk: Heat & light cost."
    assert [(t["speaker"], graph.text[t["start"] : t["end"]]) for t in graph.meta["turns"]] == [
        ("Mayor", "Open the pool, as we all swim."),
        ("Clerk", "Heat & light cost."),
    ]
    assert spoken_text(graph) == graph.text.replace("Mayor:", " " * 6).replace("Clerk:", " " * 6)
    propositions = (Proposition("p1", ((7, 20),)), Proposition("p2", ((46, 63),)))
    mined = Graph(graph.text, propositions, layers={"propositions": "predicted"}, meta=graph.meta)
    assert [p.speaker for p in with_speakers(mined).propositions] == ["Mayor", "Clerk"]


def test_a_colon_in_speech_names_no_speaker_and_bad_times_are_named(tmp_path):
    content = cues("Here is the problem: it leaks,", "and it is cold.", head="", point=",")
    assert (
        read(tmp_path / "a.srt", content).text == "Here is the problem: it leaks, and it is cold."
    )
    assert "times cannot be read" in read(tmp_path / "a.srt", "1\n00:xx --> 00:02\nGo.").text
    assert "no cues" in read(tmp_path / "a.vtt", "WEBVTT\n").text


def field(data):
    return f"<w:r><w:fldChar><w:ffData>{data}</w:ffData></w:fldChar></w:r>"


def test_a_word_form_shows_its_choices_and_only_the_ticked_one_is_the_writers(tmp_path):
    entries = '<w:listEntry w:val="support"/><w:listEntry w:val="oppose"/>'
    choice = field(f'<w:ddList><w:result w:val="1"/>{entries}</w:ddList>')
    off = field('<w:checkBox><w:default w:val="1"/><w:checked w:val="0"/></w:checkBox>')
    on = field('<w:checkBox><w:default w:val="1"/></w:checkBox>')
    body = paragraph(run("I "), choice, run(" it.")) + paragraph(
        off, run(" Shut "), on, run(" Keep")
    )
    text = read(
        tmp_path / "a.docx", as_docx(body + paragraph(run("Yes "), on, run(" No "), off))
    ).text
    assert text == "I oppose it.\n\n☐ Shut ☒ Keep\n\nYes ☒ No ☐"
    assert without_quotes(text).split() == ["I", "oppose", "it.", "☒", "Keep", "Yes", "☒"]


def test_struck_out_words_are_left_out_and_reported(tmp_path):
    struck = run("may ", "<w:strike/>") + run("not", '<w:rStyle w:val="gone"/>')
    style = '<w:style w:styleId="gone"><w:rPr><w:dstrike/></w:rPr></w:style>'
    body = paragraph(run("We "), struck, run(" must go.", '<w:strike w:val="0"/>'))
    for name, content in {
        "a.docx": as_docx(body, style),
        "a.md": "We ~~may *not*~~ must go.",
        "a.csv": "text\n<p>We <del>may <b>not</b></del> must go.</p>",
    }.items():
        found = read(tmp_path / name, content)
        assert found.text == "We must go." and "words that are struck out" in found.notes


def test_text_that_was_misread_and_saved_again_is_mended(tmp_path):
    meant = "The café isn’t open – naïve."
    saved = meant.encode().decode("cp1252")
    assert read(tmp_path / "a.txt", saved).text == read(tmp_path / "a.txt", meant).text == meant
    table = f"ï»¿Ã©tÃ©,text\nZÃ¼rich,{saved}"
    [(graph, _, _)] = read(tmp_path / "a.csv", table, keep=["été"]).documents
    assert (graph.text, graph.meta) == (meant, {"été": "Zürich"})


LINES = [
    "The pool should open earlier, because those who work",
    "cannot swim at noon, and the bus",
    "is late.",
]
WHOLE = " ".join(LINES)


@pytest.mark.parametrize("x", [40, 560])
@pytest.mark.parametrize("apart", [False, True])
def test_line_numbers_are_left_out(tmp_path, x, apart):
    body = [(72, 600 - 14 * n, line) for n, line in enumerate(LINES)]
    numbers = [(x, y, str(n)) for n, (_, y, _) in enumerate(body, 9)]
    drawn = numbers + body if apart else sorted(numbers + body, key=lambda n: (-n[1], n[0]))
    found = read(tmp_path / "a.pdf", as_pdf(drawn))
    assert (found.text, found.notes) == (WHOLE, ["line numbers"])


def test_a_numbered_list_keeps_its_numbers(tmp_path):
    items = [(72, 600 - 30 * n, f"{n} Open on day {n}.") for n in (1, 2, 3)]
    assert read(tmp_path / "a.pdf", as_pdf(items)).text.startswith("1 Open on day 1.\n\n2 Open")


@pytest.mark.parametrize(
    "turn", ["0 1 -1 0 792 0", "-1 0 0 -1 612 792", "0 -1 1 0 0 612"], ids=["90", "180", "270"]
)
def test_a_page_on_its_side_reads_as_an_upright_one(tmp_path, turn):
    pages = [page(1, (72, 600, LINES[0])), page(2, (72, 600, LINES[1]), (72, 586, LINES[2]))]
    assert read(tmp_path / "a.pdf", as_pdf(*pages, turn=turn)).text == WHOLE


def test_letters_keep_the_opening_that_they_share(tmp_path):
    opening = [(72, 730, "We ask you to keep the pool open, as we"), (72, 716, "all swim there.")]
    letters = [[(72, 765, "Petition", 9), *opening, (72, 680, f"I am {n}.")] for n in (7, 8, 9)]
    paragraphs = read(tmp_path / "a.pdf", as_pdf(*letters)).text.split("\n\n")
    assert paragraphs[::2] == ["We ask you to keep the pool open, as we all swim there."] * 3
    assert paragraphs[1::2] == ["I am 7.", "I am 8.", "I am 9."]


def widget(rect, more):
    return f"/Subtype/Widget/T(f{rect.replace(' ', '')})/Rect[{rect}]{more}"


def box(x, state):
    looks = "/AP<</N<</On 3 0 R/Off 3 0 R>>>>"
    return widget(f"{x} 598 {x + 12} 610", f"/FT/Btn/V/{state}/AS/{state}{looks}")


FORM = [(72, 700, "The pool should shut."), (72, 670, "What is your view?")]


def test_a_forms_answers_are_the_writers_and_its_print_is_not(tmp_path):
    notes = [
        widget("72 500 200 520", "/FT/Ch/Ff 131072/Opt[[(1)(Daily)][(2)(Never)]]/V(1)"),
        widget("72 630 400 660", "/FT/Tx/V(Keep it.\\rWe swim.)"),
        widget("72 400 400 420", "/FT/Tx/F 2/V(Hidden.)"),
        *(box(72, "Off"), box(200, "On")),
    ]
    printed = [*FORM, (90, 600, "Agree"), (218, 600, "Disagree")]
    text = read(tmp_path / "a.pdf", as_pdf(printed, notes=notes)).text
    assert text.startswith("> The pool should shut.\n\n> What is your view?\n\nKeep it.\nWe swim.")
    assert " ".join(without_quotes(text).split()) == "Keep it. We swim. ☒ Disagree Daily"


def test_a_ticked_box_makes_a_form_without_any_question(tmp_path):
    printed, notes = [(30, 600, "Shut"), (150, 600, "Keep")], [box(72, "Off"), box(200, "On")]
    text = read(tmp_path / "a.pdf", as_pdf(printed, notes=notes)).text
    assert without_quotes(text).strip() == "☒ Keep"


def test_text_typed_onto_a_page_is_read_and_makes_no_form_of_a_letter(tmp_path):
    typed = ["/Subtype/FreeText/Rect[72 630 400 660]/Contents(Keep it.)"]
    text = read(tmp_path / "a.pdf", as_pdf(FORM, notes=typed)).text
    assert without_quotes(text).strip() == "Keep it."
    notes = [*typed, "/Subtype/Text/Rect[9 9 20 20]/Contents(Check this.)"]
    found = read(tmp_path / "a.pdf", as_pdf(FORM[:1], notes=notes))
    assert found.text == "The pool should shut.\n\nKeep it."
    assert found.notes == ["comment in the margin"]


def own_words(path, content):
    return " ".join(without_quotes(read(path, content).text).split())


VIEW = "The pool must stay open. Where else can the children learn to swim?"
CLOSINGS = {
    "consent": ([(90, 600, "I agree to my name being published.")], [box(72, "On")]),
    "a lone box": ([(72, 630, "Thanks"), (90, 600, "Resident")], [box(72, "On")]),
    "yes or no": (
        [(72, 630, "May we publish your name?"), (90, 600, "Yes"), (218, 600, "No")],
        [box(72, "On"), box(200, "Off")],
    ),
    "signature": ([], [widget("72 600 200 620", "/FT/Tx/V(Swimming Club)")]),
    "a name with full stops": ([], [widget("72 600 200 620", "/FT/Tx/V(Lido Friends Ltd.)")]),
    "date": ([], [widget("72 600 200 620", "/FT/Tx/V(4 May 2026)")]),
    "address": (
        [(72, 630, "Address:")],
        [widget("72 600 400 620", "/FT/Tx/V(The hut by the weir, Mill Lane.)")],
    ),
}


@pytest.mark.parametrize("name", CLOSINGS)
def test_a_letter_with_a_box_or_a_field_stays_its_writers(tmp_path, name):
    lines, notes = CLOSINGS[name]
    own = own_words(tmp_path / "a.pdf", as_pdf([(72, 700, VIEW), *lines], notes=notes))
    assert own.startswith(VIEW) and "May we" not in own and "No" not in own


@pytest.mark.parametrize(("opening", "is_own"), [("I swim daily.", True), ("It is dear.", False)])
def test_the_print_above_a_ticked_answer_is_the_forms_but_in_a_letter(tmp_path, opening, is_own):
    lines = [(72, 700, opening), (72, 650, "Should it shut?"), (90, 600, "Yes"), (218, 600, "No")]
    content = as_pdf(lines, notes=[box(72, "Off"), box(200, "On")])
    assert own_words(tmp_path / "a.pdf", content) == f"{opening} " * is_own + "☒ No"


def test_words_that_an_annotation_strikes_out_are_left_out(tmp_path):
    lines = [(72, 700, "We"), (92, 700, "support"), (134, 700, "oppose it."), (72, 600, "Shut it.")]
    notes = [
        "/Subtype/StrikeOut/Rect[0 0 600 790]/QuadPoints[91 711 131 711 91 697 131 697]",
        "/Subtype/StrikeOut/Rect[70 597 200 611]",
        "/Subtype/Highlight/Rect[70 697 200 711]",
    ]
    found = read(tmp_path / "a.pdf", as_pdf(lines, notes=notes))
    assert found.text == "We oppose it." and set(found.notes) == {"words that are struck out"}


def control(content, kind="<w:text/>"):
    return f"<w:sdt><w:sdtPr>{kind}</w:sdtPr><w:sdtContent>{content}</w:sdtContent></w:sdt>"


def says(*texts):
    return "".join(paragraph(run(text)) for text in texts)


def table(*rows):
    cells = ("".join(f"<w:tc>{says(text)}</w:tc>" for text in row) for row in rows)
    return f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>"


PLAN, ASK, KEEP = "The pool should shut.", "What is your view?", "Keep it for the club."
END = '<w:r><w:fldChar w:fldCharType="end"/></w:r>'
WORD_FORMS = {
    "control": (says(PLAN, ASK) + control(says(KEEP, "We swim.")) + GO, f"{KEEP} We swim."),
    "field on the question's line": (
        says(PLAN) + paragraph(run(ASK), field("<w:textInput/>"), run(KEEP), END) + GO,
        KEEP,
    ),
    "typed below": (says(PLAN, "Do you agree? ☐ Yes ☒ No", "Why?", KEEP), f"☒ No {KEEP}"),
    "nothing ticked": (paragraph(field("<w:checkBox/>"), run(PLAN)) + says(KEEP), KEEP),
    "box before": (table(["☐", PLAN], ["☒", KEEP]), f"☒ {KEEP}"),
    "box after": (table([PLAN, "☐"], [KEEP, "☒"]), f"☒ {KEEP}"),
    "grid": (table(["", "Agree", "Disagree"], [PLAN, "☐", "☒"]), "☒ Disagree"),
    "letter": (
        says(VIEW, "☒ You may contact me") + paragraph(run("Date: "), control(run("4 May"))),
        f"{VIEW} ☒ You may contact me Date: 4 May",
    ),
    "template": (says("Dear Clerk:") + control(says(KEEP)) + GO, f"Dear Clerk: {KEEP} Go."),
    "citation": (says(VIEW) + control(says(KEEP), "<w:citation/>"), f"{VIEW} {KEEP}"),
    "bullets": (says(f"☐ {KEEP}"), f"☐ {KEEP}"),
}


@pytest.mark.parametrize("name", WORD_FORMS)
def test_only_the_answers_in_a_word_form_are_the_writers(tmp_path, name):
    body, own = WORD_FORMS[name]
    assert own_words(tmp_path / "a.docx", as_docx(body)) == own
