"""What pyproject.toml cannot say: which machines are ruled out, and packages in two places."""

import platform
import sys

from setuptools import find_packages, setup

if (sys.platform, platform.machine()) == ("darwin", "x86_64"):
    sys.exit(
        "spacy-argmine cannot be installed on an Intel Mac, as PyTorch has no builds for one. "
        "Use the Dockerfile. On Apple silicon, use an arm64 Python."
    )

setup(packages=[*find_packages("src"), "spacy_argmine.configs"])
