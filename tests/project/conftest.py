"""One run of the whole project, on a tiny encoder and with no corpus to download."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


class Project:
    def __init__(self, folder, encoder):
        self.folder = folder
        short = "--set training.max_steps={0} --set training.eval_frequency={0}".format
        sampler = {"encoder": encoder, "alpha": 0.97, "beta": 0.9}
        self.variables = {
            "backbone": encoder,
            "pair_backbone": encoder,
            "gpu": "-1",
            "train_args": f"{short(120)} --set training.optimizer.learn_rate.initial_rate=0.003",
            "pair_args": " ".join(
                [
                    short(40),
                    *(f"--set training.batcher.sampler.{k}={v}" for k, v in sampler.items()),
                ]
            ),
            "sample_args": " ".join(f"--set {k}={v}" for k, v in sampler.items()),
        }

    def run(self, *command, check=True):
        """A command in the project's folder, as one who has activated the environment."""
        path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
        env = {**os.environ, "PATH": path, "COLUMNS": "200"}
        env.pop("ARGMINE_ASSETS", None)
        done = subprocess.run(command, cwd=self.folder, env=env, capture_output=True, text=True)
        assert not check or done.returncode == 0, done.stdout + done.stderr
        return done

    def workflow(self, name, check=True, **variables):
        given = {**self.variables, **variables}.items()
        settings = (x for k, v in given for x in (f"--vars.{k}", v.replace("--", " --")))
        return self.run(
            "python", "-m", "spacy", "project", "run", name, ".", *settings, check=check
        )


@pytest.fixture(scope="session")
def project(tmp_path_factory, tiny_encoder):
    folder = tmp_path_factory.mktemp("project")
    shutil.copy(ROOT / "project.yml", folder)
    for name in ("configs", "docs", "scripts"):
        shutil.copytree(ROOT / name, folder / name)
    project = Project(folder, tiny_encoder)
    project.first_run = project.workflow("all")
    return project
