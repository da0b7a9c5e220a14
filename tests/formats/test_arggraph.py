import pytest

from spacy_argmine import formats
from spacy_argmine.errors import InputError

XML = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE arggraph SYSTEM "arggraph.dtd">
<arggraph id="ferry" topic_id="night_ferry" stance="pro">
  <edu id="e1"><![CDATA[Few ride the ferry]]></edu>
  <edu id="e2">after ten,</edu>
  <edu id="e3">but nurses work nights</edu>
  <edu id="e4">&amp; no café bus runs then.</edu>
  <edu id="e5">Thanks for reading.</edu>
  <edu id="e6">Yes, nurses do.</edu>
  <edu id="e7" implicit="true">Keep the night ferry.</edu>
  <joint id="j1"/>
  <adu id="a1" type="opp"/><adu id="a2" type="pro"/><adu id="a3" type="pro"/>
  <adu id="a4" type="pro"/>
  <edge id="s1" src="e1" trg="j1" type="seg"/><edge id="s2" src="e2" trg="j1" type="seg"/>
  <edge id="s3" src="j1" trg="a1" type="seg"/><edge id="s4" src="e3" trg="a2" type="seg"/>
  <edge id="s5" src="e4" trg="a3" type="seg"/><edge id="s6" src="e6" trg="a2" type="seg"/>
  <edge id="s7" src="e7" trg="a4" type="seg"/>
  <edge id="c1" src="a1" trg="a4" type="reb"/>
  <edge id="c2" src="a2" trg="c1" type="und"/>
  <edge id="c3" src="a3" trg="c2" type="add"/>
</arggraph>
"""


def read(folder, xml=XML, encoding="utf-8"):
    (folder / "a.xml").write_bytes(xml.encode(encoding))
    return list(formats.read(folder / "a.xml"))


def test_reads_joints_restatements_and_implicit_claims(tmp_path):
    [graph] = read(tmp_path)
    assert [
        (p.label, p.source_label, len(p.fragments), graph.text_of(p)) for p in graph.propositions
    ] == [
        ("premise", "opp", 1, "Few ride the ferry after ten,"),
        ("premise", "pro", 2, "but nurses work nights Yes, nurses do."),
        ("premise", "pro", 1, "& no café bus runs then."),
        ("claim", "pro", 0, "Keep the night ferry."),
    ]
    assert graph.text.endswith("then. Thanks for reading. Yes, nurses do.")
    assert (graph.id, graph.meta) == ("ferry", {"topic_id": "night_ferry", "stance": "pro"})


@pytest.mark.parametrize("added_to", ["c2", "a2"])
def test_an_added_premise_joins_the_link_unpaired(tmp_path, added_to):
    [graph] = read(tmp_path, XML.replace('trg="c2"', f'trg="{added_to}"'))
    assert [(x.sources, x.unpaired, x.label, x.source_label, x.target) for x in graph.links] == [
        (("a1",), (), "attack", "reb", "a4"),
        (("a2", "a3"), ("a3",), "attack", "und", "c1"),
    ]


def test_an_added_premise_may_name_the_conclusion(tmp_path):
    [graph] = read(tmp_path, XML.replace('trg="c2"', 'trg="a4"'))
    assert [link.sources for link in graph.links] == [("a1", "a3"), ("a2",)]


def test_further_attributes_are_kept(tmp_path):
    xml = XML.replace('type="reb"', 'type="reb" scheme="cost"').replace('"opp"', '"opp" by="B"')
    [graph] = read(tmp_path, xml)
    assert (graph.links[0].meta, graph.propositions[0].meta) == ({"scheme": "cost"}, {"by": "B"})


@pytest.mark.parametrize(("encoding", "word"), [("windows-1251", "кафе"), ("Shift_JIS", "喫茶")])
def test_a_declared_encoding_is_believed(tmp_path, encoding, word):
    xml = XML.replace("café", word)
    assert read(tmp_path, xml.replace("UTF-8", encoding), encoding) == read(tmp_path, xml)


@pytest.mark.parametrize(
    ("xml", "encoding"),
    [
        (XML, "utf-16"),
        (XML, "utf-8-sig"),
        (XML, "cp1252"),
        ("\n\n" + XML.replace("\n", "\r\n"), "utf-8"),
        (XML.replace('"seg"', '"SEG"').replace("<adu", "<ADU").replace("src=", "Src="), "utf-8"),
        (XML.replace("after ten,", "\n    after ten,\n  "), "utf-8"),
    ],
)
def test_files_as_people_save_them_give_the_same_graph(tmp_path, xml, encoding):
    assert read(tmp_path, xml, encoding) == read(tmp_path)


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("&amp;", "&", 7, "not well-formed"),
        ('trg="a4" type="reb"', 'trg="a9" type="reb"', 18, "'a9', which does not exist"),
        ('trg="a4" type="reb"', 'trg="e1" type="reb"', 18, "no argument"),
        ('src="e7" trg="a4"', 'src="a4" trg="e7"', 17, "from <adu> to <edu>"),
        ('id="e5"', 'id="e4"', 8, "used twice"),
        ('trg="c2"', 'trg="c3"', 20, "joins no single support or attack"),
        ('SYSTEM "arggraph.dtd"', '[<!ENTITY a "aa"><!ENTITY b "&a;&a;">]', 2, "entities"),
        ('SYSTEM "arggraph.dtd"', '[<!ENTITY a SYSTEM "a.xml">]', 2, "entities"),
    ],
)
def test_a_broken_file_names_its_line(tmp_path, old, new, line, cause):
    with pytest.raises(InputError, match=cause) as caught:
        read(tmp_path, XML.replace(old, new))
    assert caught.value.line == line
