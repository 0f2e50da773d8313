PYTHON ?= python3
BIN := .venv/bin
COMMA := ,

.PHONY: demo test lint bench

demo: .venv/installed
	$(BIN)/harness run --problem 5025

# The tests start the command hundreds of times, and an editable install comes with no bytecode.
test: .venv/developing
	$(BIN)/python -m compileall -q harness generators
	$(BIN)/pytest --numprocesses auto --dist worksteal

lint: .venv/developing
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# online-judge-tools installs a top-level package named `tests`, so it gets an environment of its own.
bench: .venv/installed
	$(PYTHON) -m venv .venv/oj
	.venv/oj/bin/pip install --quiet online-judge-tools setuptools
	$(BIN)/python -m benchmarks.speed --oj-python $(abspath .venv/oj/bin/python)

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/developing: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable '.[cluster,dev$(if $(shell command -v g++),$(COMMA)icpc-tests)]'
	touch $@ .venv/installed
