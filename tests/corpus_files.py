"""Small corpora of our own texts, in the shapes that downloads and users' folders have."""

import io
import tarfile
import zipfile

from spacy_argmine.corpora._source import Source, content_hash


def brat(name, number, claim="Claim", premise="Premise", relation="supports"):
    first, second = f"Line {number} should run at night", "nurses finish late"
    start = len(first) + len(", as ")
    annotations = (
        f"T1\t{claim} 0 {len(first)}\t{first}\n"
        f"T2\t{premise} {start} {start + len(second)}\t{second}\n"
        f"R1\t{relation} Arg1:T2 Arg2:T1\n"
    )
    return {f"{name}.txt": f"{first}, as {second}.".encode(), f"{name}.ann": annotations.encode()}


def brat_files(numbers, folder="", **labels):
    pairs = (brat(f"{folder}{n}", n, **labels) for n in numbers)
    return {name: data for pair in pairs for name, data in pair.items()}


def under(folder, files):
    return {f"{folder}/{name}": data for name, data in files.items()}


def save(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


def tarred(files):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        for name, data in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return buffer.getvalue()


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


BUSES = brat_files(range(10))


def buses_source(url, name="buses"):
    return Source(
        name, url, (f"{name}-1a2b.tar.gz",), r"data/(\d+\.(?:txt|ann))", content_hash(BUSES)
    )
