# `make demo` maps an example, `make` trains the pipelines, and `make test` checks the code.
# Each sets up .venv first.
# Project variables go in VARS: make VARS="--vars.corpora mtc,mtc2 --vars.seed 1"
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --disable-pip-version-check -c constraints.txt
EXTRAS := $(shell nvidia-smi -L >/dev/null 2>&1 && echo ",cuda13x")

WORKFLOWS := all demo ready compare package
GRIDS := $(addprefix sampling-,paper laptop mtc) claims-paper claims-laptop accuracy accuracy-laptop

.PHONY: $(WORKFLOWS) $(GRIDS) test setup

$(WORKFLOWS): setup
	$(BIN)/python -m spacy project run $@ . $(VARS)

$(GRIDS): setup
	$(BIN)/python -m spacy project run study . --vars.grid $@ $(VARS)

test: .venv/test-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/pytest -n 2 --dist loadgroup --no-loadscope-reorder

setup: .venv/installed

.venv/installed: pyproject.toml constraints.txt
	@$(PYTHON) -c "import sys; (3, 11) <= sys.version_info < (3, 15) or sys.exit('Python 3.11 to 3.14 is needed. Name one: make PYTHON=python3.11')"
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(INSTALL) -e ".[package,plots$(EXTRAS)]"
	touch $@

.venv/test-installed: .venv/installed
	$(INSTALL) -e ".[test]"
	touch $@
