"""Build a wheel of a pipeline, with its scores in its model card: package.py PIPELINE FOLDER"""

import shutil
import sys
import tempfile
from importlib import import_module
from pathlib import Path

import spacy
import srsly
from build import ProjectBuilder
from pyproject_hooks import quiet_subprocess_runner

from spacy_argmine._atomic import atomic_path
from spacy_argmine.training._export import write_card
from summary import measured


def build_wheel(pipeline: Path, folder: Path) -> Path:
    with tempfile.TemporaryDirectory(prefix="argmine-") as name:
        copy = Path(shutil.copytree(pipeline, Path(name, "pipeline")))
        config = spacy.util.load_config(copy / "config.cfg")
        write_card(copy, srsly.read_json(copy / "meta.json"), config, measured(pipeline))
        (sources := Path(name, "sources")).mkdir()
        import_module("spacy.cli.package").package(copy, sources, create_sdist=False)
        # Built here, since spaCy's own build would download its tools again.
        builder = ProjectBuilder(next(sources.iterdir()), runner=quiet_subprocess_runner)
        wheel = Path(builder.build("wheel", name))
        with atomic_path(folder / wheel.name) as draft:
            shutil.move(wheel, draft)
    return folder / wheel.name


if __name__ == "__main__":
    wheel = build_wheel(*map(Path, sys.argv[1:]))
    package = wheel.name.partition("-")[0]
    print(f'Built {wheel}. Install it with pip, then spacy.load("{package}").')
