PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin

.PHONY: demo test lowest lint bench

demo: $(VENV)/.base
	@$(BIN)/python examples/tour.py

test: $(VENV)/.dev
	$(BIN)/pytest -q -n auto

# The tests, with the oldest release that we allow of each dependency.
lowest:
	$(PYTHON) -m venv $(VENV)-lowest
	sed -n '/^dependencies/,/^]/s/^ *"\([^>]*\)>=\([0-9.]*\).*/\1==\2/p' pyproject.toml > $(VENV)-lowest/bounds.txt
	$(VENV)-lowest/bin/pip install -q -c $(VENV)-lowest/bounds.txt -e ".[dev]"
	$(VENV)-lowest/bin/pytest -q -n auto

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

PAGES ?= ../shared/data/pages

bench: $(VENV)/.bench
	$(BIN)/python benchmarks/pages.py $(PAGES)
	$(BIN)/python benchmarks/queries.py $(PAGES)
	$(BIN)/python benchmarks/listings.py ../shared/data/listings

$(VENV)/.base: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install -q -e .
	@touch $@

$(VENV)/.%: $(VENV)/.base
	$(BIN)/pip install -q -e ".[$*]"
	@touch $@
