import io
import json
import zipfile
from xml.sax.saxutils import quoteattr

import pytest
from hypothesis import given

from exchange_files import as_people_save, read, sentences
from spacy_argmine.errors import ArgmineError, InputError
from strategies import graphs, round_trip_settings, structure

TEXT = "Shut the café. It leaks."
CLAIM = '<custom:Unit xmi:id="2" sofa="1" begin="0" end="13" kind="Claim" note="check"/>'
PREMISE = '<custom:Unit xmi:id="3" sofa="1" begin="15" end="23" kind="Premise"/>'
ARROW = '<custom:Arrow xmi:id="4" sofa="1" end="13" Governor="3" Dependent="2" kind="supports"/>'
MEANING = [("It leaks", "support", "Shut the café")]


def units(text):
    return len(text.encode("utf-16-le")) // 2


def xmi(*annotations, text=TEXT, length=None):
    """A document whose annotations start on line 3."""
    packages = {
        "cas": "uima/cas",
        "custom": "webanno/custom",
        "meta": "de/tudarmstadt/ukp/dkpro/core/api/metadata/type",
    }
    namespaces = "".join(f' xmlns:{k}="http:///{v}.ecore"' for k, v in packages.items())
    rows = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<xmi:XMI xmlns:xmi="http://www.omg.org/XMI"{namespaces}><cas:NULL xmi:id="0"/>',
        *annotations,
        f'<meta:DocumentMetaData xmi:id="9" sofa="1" begin="0" end="{length or units(text)}"/>',
        f'<cas:Sofa xmi:id="1" sofaID="_InitialView" sofaString={quoteattr(text)}/>',
        "</xmi:XMI>",
    ]
    return "\n".join(rows)


FULL = xmi(CLAIM, PREMISE, ARROW)


def read_xmi(folder, content, **options):
    (folder / "cafe.xmi").write_bytes(content.encode())
    [graph], notes = read(folder, **options)
    return graph, notes


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def export(folder, versions, packed=True, **manifest):
    """A project export with these `FOLDER/DOCUMENT/USER` versions."""
    files = {"exportedproject.json": json.dumps(manifest), "source/cafe.txt": TEXT}
    for name, content in versions.items():
        top, document, user = name.split("/")
        files[f"{top}_ser/{document}/{user}.ser"] = b"\xac\xed\x00\x05"
        if packed:
            files[f"{name}.zip"] = zipped({f"{user}.xmi": content, "TypeSystem.xml": "<types/>"})
        elif content:
            files[f"{name}.xmi"] = content
    (folder / "project.zip").write_bytes(zipped(files))
    return folder / "project.zip"


@round_trip_settings
@given(graphs(fragments=False, linked=False, undercuts=False))
def test_reads_any_graph_that_inception_can_hold(tmp_path, graph):
    spans = (
        f'<custom:Unit xmi:id="{p.id}" sofa="1" begin="{units(graph.text[:start])}" '
        f'end="{units(graph.text[:end])}" label="{p.label}"/>'
        for p in graph.propositions
        for start, end in p.fragments
    )
    arrows = (
        f'<custom:Arrow xmi:id="{link.id}" sofa="1" Governor="{link.sources[0]}" '
        f'Dependent="{link.target}" label="{link.label}"/>'
        for link in graph.links
    )
    again, notes = read_xmi(tmp_path, xmi(*spans, *arrows, text=graph.text))
    assert (structure(again), notes) == (structure(graph), [])


@as_people_save
def test_reads_a_document_however_saved(tmp_path, encode):
    (tmp_path / "Café 1.XMI").write_bytes(encode(FULL))
    [graph], _ = read(tmp_path)
    assert (graph.id, sentences(graph)) == ("Café 1", MEANING)
    assert [(p.label, p.meta) for p in graph.propositions] == [
        ("claim", {"note": "check"}),
        ("premise", {}),
    ]
    assert graph.layers == dict.fromkeys(("claims", "propositions", "types", "relations"), "gold")


@pytest.mark.parametrize("shift", [0, 1, 3], ids=["code-points", "utf-16", "bytes"])
def test_the_length_of_the_document_tells_how_offsets_count(tmp_path, shift):
    span = f'<custom:Claim xmi:id="2" sofa="1" begin="{2 + shift}" end="{10 + shift}"/>'
    graph, _ = read_xmi(tmp_path, xmi(span, text="🚌 It leaks badly", length=16 + shift))
    assert graph.extents == {"2": (2, 10)}


def test_reads_the_control_codes_of_xml_1_1(tmp_path):
    content = FULL.replace('"1.0"', '"1.1"').replace(". It", ".&#12;It")
    graph, notes = read_xmi(tmp_path, content)
    assert (graph.text, notes) == (TEXT, ["control codes, read as spaces"])


def test_reads_a_layer_for_each_type_and_link_features(tmp_path):
    content = xmi(
        '<custom:Claim xmi:id="2" sofa="1" begin="0" end="13"/>',
        '<custom:Premise xmi:id="3" sofa="1" begin="14" end="23" aims="4"/>',
        '<custom:PremiseAimsLink xmi:id="4" role="support" target="2"/>',
        '<custom:Claim xmi:id="5" sofa="1" begin="24" end="24"/>',
    )
    graph, _ = read_xmi(tmp_path, content)
    assert sentences(graph) == MEANING
    assert [(p.label, len(p.fragments)) for p in graph.propositions] == [
        ("claim", 1),
        ("premise", 1),
        ("claim", 0),
    ]


def test_asks_for_the_layer_and_the_feature_where_it_cannot_tell(tmp_path):
    content = xmi(
        '<custom:Movetype xmi:id="2" sofa="1" begin="0" end="13" act="Demand" tone="Calm"/>',
        '<custom:Topic xmi:id="3" sofa="1" begin="9" end="13"/>',
    )
    with pytest.raises(ArgmineError, match=r"--layer.*Movetype \(1\), Topic \(1\)"):
        read_xmi(tmp_path, content)
    with pytest.raises(ArgmineError, match="Movetype:act or Movetype:tone"):
        read_xmi(tmp_path, content, layer="Move type")
    with pytest.raises(ArgmineError, match="No file has annotations on the layer 'Moves'"):
        read_xmi(tmp_path, content, layer="Moves")
    graph, notes = read_xmi(tmp_path, content, layer="Move type:act")
    assert [p.label for p in graph.propositions] == ["Demand"]
    assert (set(graph.layers), notes) == ({"propositions", "types"}, ["the layer Topic"])


@pytest.mark.parametrize("packed", [True, False])
def test_an_export_gives_each_document_once(tmp_path, packed):
    versions = {
        "annotation/cafe.txt/INITIAL_CAS": xmi(),
        "annotation/cafe.txt/one": xmi(CLAIM),
        "annotation/cafe.txt/two": xmi(CLAIM, PREMISE),
        "curation/cafe.txt/CURATION_USER": FULL,
        "annotation/solo.txt/INITIAL_CAS": xmi(),
        "annotation/solo.txt/ab_16405719629333389288": xmi(PREMISE),
        "annotation/unread.txt/INITIAL_CAS": xmi(text="Nobody opened this."),
    }
    path = export(tmp_path, versions, packed)

    def found(**options):
        graphs, _ = read(path, **options)
        return sorted((g.id, g.meta.get("annotator"), len(g.propositions)) for g in graphs)

    unread = ("unread", None, 0)
    assert found() == [("cafe", "CURATION_USER", 2), ("solo", "ab", 1), unread]
    assert found(annotator="One") == [("cafe", "one", 1), ("solo", None, 0), unread]
    assert found(annotator="two,ab") == [("cafe", "two", 2), ("solo", "ab", 1), unread]
    with pytest.raises(ArgmineError, match="no annotator 'three'"):
        found(annotator="three")


@pytest.mark.parametrize(("annotator", "warnings"), [("one", 0), ("two", 1), (None, 1)])
def test_says_which_versions_are_unfinished(tmp_path, annotator, warnings):
    names = ["annotation/a.txt/one", "annotation/a.txt/two", "curation/a.txt/CURATION_USER"]
    path = export(
        tmp_path,
        dict.fromkeys(names, FULL),
        annotation_documents=[
            {"name": "a.txt", "user": "one", "state": "FINISHED"},
            {"name": "a.txt", "user": "two", "state": "IN_PROGRESS"},
        ],
        source_documents=[{"name": "a.txt", "state": "CURATION_IN_PROGRESS"}],
    )
    _, notes = read(path, annotator=annotator)
    assert notes.count("version not marked as finished, read as it stands") == warnings


def test_asks_whose_version_to_read(tmp_path):
    path = export(tmp_path, {"annotation/cafe.txt/one": FULL, "annotation/cafe.txt/two": FULL})
    with pytest.raises(ArgmineError, match=r"annotated by one, two\. Choose with --annotator"):
        read(path)


def test_an_export_without_xmi_says_how_to_make_one(tmp_path):
    with pytest.raises(InputError, match="UIMA CAS XMI as secondary format"):
        read(export(tmp_path, {"annotation/cafe.txt/one": None}, packed=False))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (FULL[:400], "line 4: this is not well-formed XML"),
        (FULL.replace('end="23"', 'end="99"'), "line 4: the offsets 15-99 lie outside"),
        (FULL.replace('end="23"', 'end="x"'), "line 4: the offsets '15' and 'x' are not"),
        (FULL.replace('id="3"', 'id="2"'), "line 4: the xmi:id 2 is used twice"),
        (FULL.replace("Shut", "Now close"), "line 6: the text is 29 units long, but 24"),
        (FULL.replace("?>", '?><!DOCTYPE x [<!ENTITY a "b">]>'), "line 1: the XML declares"),
    ],
    ids=["cut", "range", "number", "twins", "edited", "entity"],
)
def test_a_broken_document_is_named_or_skipped(tmp_path, content, message):
    (tmp_path / "bad.xmi").write_bytes(content.encode())
    with pytest.raises(InputError, match=f"bad.xmi, {message}"):
        read_xmi(tmp_path, FULL)
    graph, notes = read_xmi(tmp_path, FULL, skip_broken=True)
    assert (sentences(graph), notes) == (MEANING, ["broken file"])


@pytest.mark.parametrize("feature", ["kind", "label"])
def test_a_label_beats_the_name_of_its_layer(tmp_path, feature):
    content = FULL.replace(":Unit", ":Claim").replace(":Arrow", ":Attack")
    graph, notes = read_xmi(tmp_path, content.replace("kind=", f"{feature}="))
    assert ([p.label for p in graph.propositions], notes) == (["claim", "premise"], [])
    assert sentences(graph) == MEANING


@pytest.mark.parametrize(
    ("feature", "label"),
    [('label="Thesis"', "Thesis"), ('stance="support"', "claim"), ('type="Policy"', "claim")],
)
def test_only_a_feature_that_holds_a_type_beats_the_name(tmp_path, feature, label):
    graph, _ = read_xmi(tmp_path, xmi(f'<custom:Claim xmi:id="2" sofa="1" end="13" {feature}/>'))
    assert [p.label for p in graph.propositions] == [label]


def test_the_texts_alone_need_no_layer_and_no_annotator(tmp_path):
    unclear = xmi('<custom:Move xmi:id="2" sofa="1" end="13" act="Demand" tone="Calm"/>')
    path = export(
        tmp_path, dict.fromkeys(("annotation/a.txt/one", "annotation/a.txt/two"), unclear)
    )
    [graph], _ = read(path, texts_only=True)
    assert (graph.id, graph.text) == ("a", TEXT)
