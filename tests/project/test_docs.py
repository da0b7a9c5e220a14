"""The examples of the README and the Python guide run as they stand."""

import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(), re.M | re.S)


@pytest.mark.parametrize("page", ["README.md", "docs/reference/graph.md"])
def test_python_examples(project, page):
    assert blocks(page, "python")
    project.run("python", "-c", "\n".join(blocks(page, "python")))


def test_the_readmes_commands(project):
    (project.folder / "comments.csv").write_text("id,comment\n1,Close the road. It is unsafe.\n")
    project.run("argmine", "convert", "corpus/starter/dev.spacy", "my-annotations", "--to", "brat")
    lines = (line for block in blocks("README.md", "sh") for line in block.splitlines())
    commands = [shlex.split(line, comments=True) for line in lines if line.startswith("argmine")]
    assert commands
    tiny = ["--backbone", project.variables["backbone"], "--set", "vars.min_steps=5"]
    for command in commands:
        project.run(*command, *(tiny if command[1] == "train" else ()))
        if "-o" in command:
            assert (project.folder / command[command.index("-o") + 1]).exists()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`.*?`", "", page.read_text(), flags=re.S)
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
