PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint bench

run: .venv/.ready
	$(BIN)/python -m core $(ARGS)

test: lint
	$(BIN)/pytest $(ARGS)

# mypy and import-linter read the package as the wheel lays it out, under the name `ventana`.
lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	rm -rf .venv/wheel
	$(BIN)/pip install --quiet --no-deps --target .venv/wheel .
	cd .venv/wheel && ../bin/mypy --config-file ../../pyproject.toml --cache-dir ../mypy \
		--explicit-package-bases ventana ../../scripts/*.py
	cd .venv/wheel && ../bin/lint-imports --config ../../pyproject.toml --no-cache

bench: .venv/.dev
	for name in trainer browser classroom lists; do $(BIN)/python -m benchmarks.$$name || exit; done

# On Linux, PyPI's torch brings gigabytes of GPU libraries, so ask first for the CPU build.
ifeq ($(shell uname -s),Linux)
TORCH ?= torch --index-url https://download.pytorch.org/whl/cpu
else
TORCH ?= torch
endif

.venv/.ready: requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --upgrade pip
	$(BIN)/pip install --quiet --retries 1 $(TORCH) || $(BIN)/pip install --quiet torch==2.13.0
	$(BIN)/pip install --quiet -r requirements.txt
	touch $@

.venv/.dev: .venv/.ready pyproject.toml
	$(BIN)/pip install --quiet --group dev
	touch $@
