PYTHON ?= python3
BIN = .venv/bin

.PHONY: install test lint reproduce bench screenshot train

install: .venv/installed

# The exact version lets pip take a CPU build of torch where it has one to hand.
.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet torch==2.13.0
	$(BIN)/pip install --quiet --editable ".[dev]"
	touch $@

test: install
	$(BIN)/pytest

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

reproduce: install
	$(BIN)/python -m eval.reproduce

bench: install
	$(BIN)/python -m eval.bench

screenshot: install
	$(BIN)/python -m docs.screenshot

train: install
	$(BIN)/python -m training.udpipe
	$(BIN)/python -m training.amr.train
	$(BIN)/python -m training.amr.calibration
	$(BIN)/python -m training.discourse.train
	$(BIN)/python -m training.roles
	$(BIN)/python -m training.senses
