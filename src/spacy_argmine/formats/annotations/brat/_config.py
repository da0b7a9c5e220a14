"""The files that configure brat for a folder of annotations."""

from collections import defaultdict
from pathlib import Path

from spacy_argmine.formats._source import Source
from spacy_argmine.formats.annotations._labels import relation_label
from spacy_argmine.formats.annotations.brat._syntax import escape, parse, unescape

_ENDS = "Arg1:<ENTITY>, Arg2:<ENTITY>"


def configure(folder: Path) -> dict[str, str]:
    """Return `annotation.conf`, without which brat offers none of the folder's labels.

    Where labels had to be escaped, `visual.conf` shows them as they were.
    """
    entities: set[str] = set()
    relations: set[str] = set()
    attributes: dict[str, set[str]] = defaultdict(set)
    for path in filter(Path.is_file, folder.rglob("*.ann")):
        entries = parse(Source(path, path.name, path.stem))
        entities.update(escape(span.label) for span in entries.spans)
        relations.update(escape(relation.label) for relation in entries.relations)
        for a in (a for a in entries.attributes if a.id.startswith("A")):
            attributes[escape(a.name)].update([escape(a.value)] if isinstance(a.value, str) else [])
    # A pipeline may have predicted no link of a kind, and the annotator must be able to add one.
    relations |= {"support", "attack"} - set(map(relation_label, relations))

    lines = ["[entities]", *sorted(entities), "[relations]"]
    lines += [f"{label}\t{_ENDS}" for label in sorted(relations)]
    lines += [f"<OVERLAP>\t{_ENDS}, <OVL-TYPE>:<ANY>", "[events]", "[attributes]"]
    for name, values in sorted(attributes.items()):
        choices = f", Value:{'|'.join(sorted(values))}" if values else ""
        lines.append(f"{name}\tArg:<ENTITY>{choices}")
    files = {"annotation.conf": "\n".join(lines) + "\n"}
    names = {name: unescape(name) for name in sorted({*entities, *relations, *attributes})}
    if shown := [f"{n} | {was}\n" for n, was in names.items() if was != n and was.isprintable()]:
        files["visual.conf"] = f"[labels]\n{''.join(shown)}[drawing]\n"
    return files
