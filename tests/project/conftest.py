"""One run of the whole project, on a tiny encoder and with no corpus to download."""

import io
import runpy
import shutil
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

import pytest
from weasel.util import split_command

ROOT = Path(__file__).parents[2]


def run_here(command):
    """Run `argmine ...` or `python ...` in this process: a new one takes ten seconds to start."""
    program, *words = split_command(command) if isinstance(command, str) else map(str, command)
    words = ["-m", "spacy_argmine", *words] if program == "argmine" else words
    run, words = (runpy.run_module, words[1:]) if words[0] == "-m" else (runpy.run_path, words)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "argv", words)
        try:
            run(words[0], run_name="__main__")
        except SystemExit as exit:
            if exit.code:
                raise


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

    def run(self, *command, check=True, folder=None):
        """Run a command, and those that it runs, in this process and the project's folder."""
        out, err, code = io.StringIO(), io.StringIO(), 0

        def run_step(step, **_):
            out.write(f"Running {step}\n")
            run_here(step)

        with pytest.MonkeyPatch.context() as patch, redirect_stdout(out), redirect_stderr(err):
            patch.chdir(folder or self.folder)
            patch.setenv("COLUMNS", "200")
            patch.delenv("ARGMINE_ASSETS", raising=False)
            patch.setattr("weasel.cli.run.run_command", run_step)
            try:
                run_here(command)
            except SystemExit as exit:
                code = exit.code
        assert not (check and code), f"{command}: {code}\n{out.getvalue()}{err.getvalue()}"
        return subprocess.CompletedProcess(command, code, out.getvalue(), err.getvalue())

    def run_afresh(self, *arguments):
        """Run Python in a new process, which has not imported the plugin."""
        subprocess.run([sys.executable, *arguments], cwd=self.folder, check=True)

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
