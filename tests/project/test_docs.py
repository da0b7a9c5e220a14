"""The manual's examples run as they stand and print what it shows, and its links hold.

Output is shown below a `$` command, or after `# =>` in Python, and `...` stands for any text.
The project's tiny pipelines stand in for the ready ones, and training stops after two steps.
"""

import csv
import re
import shlex
import shutil
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest
import spacy
import srsly
import typer
from fastapi.testclient import TestClient

from keypoint_fixtures import use_word_models
from spacy_argmine import corpora, formats, ready
from spacy_argmine.cli import app
from spacy_argmine.ready import _load, pairs
from spacy_argmine.training import _fit

ROOT = Path(__file__).parents[2]
PAGES = ["README.md", *sorted(p.relative_to(ROOT).as_posix() for p in ROOT.glob("docs/**/*.md"))]
# These download a corpus or a study's models, so only their options are checked.
NEEDS_DOWNLOADS = re.compile(r" (experiment|auto|mtc|aaec|abstrct|cdcp)\b")
# What these print rests on the real models' scores.
PRINTS_SCORES = re.compile(r"argmine (summarize|relate|evaluate|train|analyze(?!.* -o ))")
FILES = {
    "map.json": '{"text": "Close the road. It is unsafe."}',
    "comments.csv": "id,district,comment\n1,North,Close the road. It is unsafe.\n"
    "2,South,Keep the road open. The shops need it.\n",
    "labels.csv": "text,key_point\nClose it.,Close the bridge\nPlant oaks.,Plant trees\n",
}
ANNOTATIONS = {
    "essays": "brat",
    "my-annotations": "brat",
    "essays.reviewed.jsonl": "jsonl",
    "comments.reviewed.jsonl": "jsonl",
    "corrected.jsonl": "prodigy",
}


def examples(page):
    """Yield a page's Python code and commands, each with the lines that it is shown to print.

    A block with a title is a file.
    """
    text = (ROOT / page).read_text("utf-8")
    for language, code in re.findall(r"^```([^\n]*)\n(.*?)^```", text, re.M | re.S):
        if language == "python":
            yield code, re.findall(r"# => (.*)", code)
        elif language in ("sh", "console"):
            code = code.replace("\\\n", "")
            for step in re.split(r"^\$ " if language == "console" else "\n", code, flags=re.M):
                command, _, shown = step.removeprefix(".venv/bin/").partition("\n")
                if command.startswith(("argmine ", "curl localhost")):
                    yield shlex.split(command, comments=True), shown.splitlines()


def unprinted(shown, *streams):
    """Return the shown lines that no stream has, whole and in that order."""

    def tidy(line):
        # Servers get a free port here.
        return re.sub(r"(?<=127\.0\.0\.1:)\d+", "PORT", " ".join(line.split()))

    missing, rests = [], [list(map(tidy, stream.splitlines())) for stream in streams]
    for line in filter(lambda line: line.strip(". "), shown):
        fits = re.compile(".*".join(map(re.escape, tidy(line).split("...")))).fullmatch
        if rest := next((rest for rest in rests if any(map(fits, rest))), None):
            del rest[: rest.index(next(filter(fits, rest))) + 1]
        else:
            missing.append(line)
    return missing


def curl(app, url, option=None, value=""):
    content = {"content": value, "headers": {"Content-Type": "application/json"}}
    if option == "-F":
        field, name = value.split("=@")
        content = {"files": {field: Path(name).read_bytes()}}
    return TestClient(app).request("POST" if option else "GET", f"http://{url}", **content)


def check_options(words):
    command = typer.main.get_command(app)
    while hasattr(command, "commands"):
        command, words = command.commands[words[1]], words[1:]
    command.make_context(words[0], words[1:])


@pytest.fixture(scope="module")
def readers_folder(project, tmp_path_factory):
    """The files that the manual supposes its reader to have."""
    folder = tmp_path_factory.mktemp("reader")
    for name in ("configs", "docs", "corpus/starter", "training/argmine", "training/relation-sss"):
        shutil.copytree(project.folder / name, folder / name)
    shutil.copytree(folder / "corpus/starter", folder / "corpus/mtc")
    for name, text in FILES.items():
        (folder / name).write_text(text)
    starter = sorted(corpora.load("starter").splits["train"], key=lambda graph: len(graph.text))
    graphs = [replace(g, id=f"d{n}", group=None) for n, g in enumerate(starter) if g.links][:10]
    for name, format in ANNOTATIONS.items():
        formats.write(graphs, folder / name, format=format)
    # A review sets aside the corrections of texts that its input lacks.
    with (folder / "comments.csv").open("a", encoding="utf-8", newline="") as table:
        csv.writer(table, lineterminator="\n").writerows((g.id, "North", g.text) for g in graphs)
    # The reader's own scheme has some labels besides ours.
    for old, new in {"claim": "Thesis", "premise": "Verdict", "attack": "rebuts"}.items():
        pattern = re.compile(rf"(?<=\t){old}(?= )", re.I)
        path = next(p for p in folder.glob("essays/*.ann") if pattern.search(p.read_text("utf-8")))
        path.write_text(pattern.sub(new, path.read_text("utf-8"), 1), "utf-8")
    shutil.make_archive(folder / "reviews", "zip", folder / "essays")
    return folder


@pytest.fixture(scope="module")
def stand_ins(project, tiny_encoder, tmp_path_factory):
    folder = tmp_path_factory.mktemp("ready")
    for name, tiny in {"fast": "argmine", "accurate": "argmine", "pair": "relation-sss"}.items():
        shutil.copytree(project.folder / "training" / tiny, folder / name)
    # A summary reads its counting rule from the pair model's meta.json.
    meta = ready.read_meta("pair") | ready.read_meta(str(folder / "pair"))
    srsly.write_json(folder / "pair/meta.json", meta)
    matcher = spacy.blank("en")
    matcher.add_pipe("argmine_matcher", config={"model": {"encoder": {"name": tiny_encoder}}})
    matcher.initialize()
    matcher.to_disk(folder / "matcher")
    return folder


@pytest.fixture
def folder(readers_folder, stand_ins, tiny_encoder, tmp_path, monkeypatch):
    def init_tiny(config, init_nlp=_fit.init_nlp, **settings):
        config["vars"]["backbone"] = tiny_encoder
        config["training"].update(max_steps=2, eval_frequency=2)
        return init_nlp(config, **settings)

    monkeypatch.setattr(_fit, "init_nlp", init_tiny)
    monkeypatch.setattr(_load, "__file__", str(stand_ins / "_load.py"))
    # The stand-in must not stay loaded for other tests.
    monkeypatch.setattr(pairs, "_loaded", cache(pairs._loaded.__wrapped__))
    use_word_models(monkeypatch)
    monkeypatch.setattr("uvicorn.Server.run", lambda *_: None)
    # What an example registers is forgotten after its page.
    monkeypatch.setattr("spacy_argmine.formats._registry._registered", {})
    monkeypatch.setattr("spacy_argmine.corpora._registry._registered", {})
    monkeypatch.delenv("ARGMINE_ASSETS", raising=False)
    monkeypatch.chdir(shutil.copytree(readers_folder, tmp_path / "reader"))
    return Path.cwd()


@pytest.mark.parametrize("page", [page for page in PAGES if any(examples(page))])
def test_examples_run_and_print_what_is_shown(project, folder, page, monkeypatch, capsys):
    names, apps = {}, []
    monkeypatch.setattr("uvicorn.Server.run", lambda server, _: apps.append(server.config.app))
    for example, shown in examples(page):
        if isinstance(example, str):
            capsys.readouterr()
            exec(compile(example, page, "exec"), names)
            printed = capsys.readouterr()
        elif example[0] == "curl":
            printed = [curl(apps[-1], *example[1:]).raise_for_status().text]
        elif NEEDS_DOWNLOADS.search(command := " ".join(example)):
            check_options(example)
            continue
        else:
            free_port = ["--port", "0"] if example[1] in ("review", "serve") else []
            done = project.run(*example, *free_port, folder=folder, check=False)
            printed = done.stdout, done.stderr
            fails = any(line.startswith("Error:") for line in shown)
            assert (done.returncode or 0) == fails, "\n".join([command, *printed])
            assert fails or "-o" not in example or Path(example[example.index("-o") + 1]).exists()
            shown = [] if PRINTS_SCORES.match(command) else shown
        assert not unprinted(shown, *printed), "\n".join(printed)


@pytest.mark.parametrize(
    ("shown", "missing"),
    [
        (["3 texts", "...", "Saved.", "Wrote ... files."], []),
        (["4 texts", "3"], ["4 texts", "3"]),
        (["Wrote 2 files.", "3 texts"], ["3 texts"]),
        (["Saved.", "Saved."], ["Saved."]),
    ],
)
def test_output_that_differs_is_seen(shown, missing):
    assert unprinted(shown, "3   texts\nMore\nWrote 2 files.\n", "Saved.\n") == missing


def test_the_demo_maps_the_example_with_no_training(project, folder):
    shutil.copy(ROOT / "project.yml", folder)
    shutil.rmtree("training")
    project.run("python", "-m", "spacy", "project", "run", "demo", ".", folder=folder)
    opening = Path("docs/example.txt").read_text("utf-8")[:12]
    assert opening in Path("demo.html").read_text("utf-8")


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    path, broken = ROOT / page, []
    prose = re.sub(r"```.*?```|`.*?`", "", path.read_text("utf-8"), flags=re.S)
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = path.parent / file if file else path
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(f"{file}#{anchor}")
    assert not broken, " ".join(broken)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_the_manual_names_every_command():
    manual = "".join((ROOT / page).read_text("utf-8") for page in PAGES)
    commands = typer.main.get_command(app).commands
    assert [name for name in commands if f"argmine {name}" not in manual] == []
