"""Fuzz our readers, guided by coverage: fuzz.py TARGET --seconds N --out DIR

It needs `pip install atheris`. An ArgmineError is a pass. Any other exception, or an input that
takes over 10 seconds, is saved in DIR with its traceback, once for each place, and fuzzing goes
on. A later run with the same DIR starts from the inputs that this one found useful.
"""

import argparse
import copy
import json
import os
import random
import shutil
import signal
import sys
import time
import traceback
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path
from xml.etree import ElementTree

import atheris

with atheris.instrument_imports(include=["spacy_argmine"]):
    from fuzz_seeds import TARGETS, Seed
    from spacy_argmine import formats
    from spacy_argmine.errors import ArgmineError
    from spacy_argmine.graph import quoted_ranges

    formats.readers()  # Imports each format, so that it is instrumented.

MAX_SECONDS = 10
MAX_BYTES = 1 << 16
ODD_VALUES = [None, True, 0, -1, 1.5, 10**20, float("nan"), "", " ", "0", "²", "\0", [], [[]], {}]


class TooSlow(BaseException):
    """No `except Exception` in a reader may catch it."""


def mutate_json(content: bytes, rng: random.Random) -> bytes:
    """Drop, swap or retype one value of a JSON or JSONL file."""
    try:
        records = [json.loads(content)]
    except ValueError:
        records = [json.loads(line) for line in content.splitlines()]
    places = list(places_in(records))
    (parent, key), (other, other_key) = rng.choice(places), rng.choice(places)
    value = parent[key]
    if rng.random() < 0.25:
        del parent[key]
    else:
        choices = [other[other_key], rng.choice(ODD_VALUES), [value], str(value)]
        if isinstance(value, int | str | list):
            choices.append(value + (rng.randint(-3, 3) if isinstance(value, int) else value))
        parent[key] = copy.deepcopy(rng.choice(choices))
    return "\n".join(map(json.dumps, records)).encode()


def places_in(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places_in(value[key])


def mutate_xml(content: bytes, rng: random.Random) -> bytes:
    """Drop, copy or rename one element, or change its text or one of its attributes."""
    root = ElementTree.fromstring(content)
    elements = list(root.iter())
    element, other = rng.choice(elements), rng.choice(elements)
    value = rng.choice([*other.attrib.values(), str(rng.choice(ODD_VALUES))])
    match rng.randrange(6):
        case 0:
            element.remove(rng.choice(element))
        case 1:
            element.append(copy.deepcopy(other))
        case 2:
            element.tag = other.tag
        case 3:
            element.text = value
        case 4:
            del element.attrib[rng.choice(element.keys())]
        case 5:
            element.set(rng.choice(element.keys() + other.keys()), value)
    return ElementTree.tostring(root)


def mutate(data: bytes, max_size: int, seed: int) -> bytes:
    """The first byte names the seed, and stays. Byte noise alone dies in a library's parser."""
    rng, content = random.Random(seed), data[1:]
    if rng.random() < 0.8:
        with suppress(ValueError, LookupError, RecursionError, ElementTree.ParseError):
            change = mutate_xml if content.startswith(b"<") else mutate_json
            return (data[:1] + change(content, rng))[:max_size]
    return data[:1] + atheris.Mutate(content, max_size - 1)


def lay_out(seed: Seed, content: bytes, folder: Path) -> Path:
    """Write the seed's files into an empty folder, with `content` as the one that is mutated."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    files = seed.files | {seed.mutated: content}
    if seed.archive:
        with zipfile.ZipFile(folder / seed.archive, "w") as archive:
            for name, data in files.items():
                archive.writestr(name, data)
    else:
        for name, data in files.items():
            (folder / name).write_bytes(zlib.compress(data) if name.endswith(".spacy") else data)
    return folder / (seed.archive or seed.mutated)


def read(seed: Seed, path: Path) -> None:
    with suppress(ArgmineError):
        if not seed.is_text:
            list(formats.read(path))
            return
        for document in formats.Texts([path]):
            quoted_ranges(document.graph.text)
        if path.suffix == ".json":
            list(formats.Texts([path], formats.Columns(thread=True)))


def save(error: BaseException, folder: Path, out: Path) -> None:
    """Keep the input and the traceback, unless this place in our code has failed so before."""
    frames = traceback.extract_tb(error.__traceback__)
    ours = [frame for frame in frames if "spacy_argmine" in frame.filename] or frames
    place = "-".join(Path(ours[-1].filename).with_suffix("").parts[-2:])
    finding = out / f"{type(error).__name__}-{place}-{ours[-1].lineno}"
    if not finding.exists():
        shutil.copytree(folder, finding / "input")
        (finding / "traceback.txt").write_text("".join(traceback.format_exception(error)), "utf-8")
        print(f"Saved {finding}", flush=True)


def fuzz(target: str, seconds: float, out: Path) -> None:
    corpus, folder = out / "corpus", out / "input"
    corpus.mkdir(parents=True, exist_ok=True)
    seeds = list(TARGETS[target]())
    for number, seed in enumerate(seeds):
        (corpus / f"seed-{number}").write_bytes(bytes([number]) + seed.files[seed.mutated])
    deadline, tried = sum(os.times()[:4]) + seconds, 0

    def interrupt(*_):
        raise TooSlow(f"The input takes over {MAX_SECONDS} seconds.")

    def try_input(data: bytes) -> None:
        nonlocal tried
        start = time.monotonic()
        if sum(os.times()[:4]) > deadline:
            findings = len(list(out.glob("*/traceback.txt")))
            print(f"{target}: {tried} inputs tried, {findings} findings in {out}", flush=True)
            os._exit(findings > 0)  # atheris.Fuzz never returns.
        seed = seeds[data[0] % len(seeds) if data else 0]
        path = lay_out(seed, data[1:], folder)
        tried += 1
        # libFuzzer owns the wall-clock alarm, so this one counts processor time.
        signal.setitimer(signal.ITIMER_PROF, MAX_SECONDS)
        try:
            read(seed, path)
            if time.monotonic() - start > MAX_SECONDS:
                interrupt()
        except (Exception, TooSlow) as error:
            signal.setitimer(signal.ITIMER_PROF, 0)
            save(error, folder, out)

    signal.signal(signal.SIGPROF, interrupt)
    flags = [f"-max_len={MAX_BYTES}", "-verbosity=0", f"-artifact_prefix={out}/"]
    atheris.Setup([sys.argv[0], str(corpus), *flags], try_input, custom_mutator=mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("--seconds", type=float, default=60, help="of processor time")
    parser.add_argument("--out", type=Path, required=True, metavar="DIR")
    args = parser.parse_args()
    fuzz(args.target, args.seconds, args.out / args.target)
