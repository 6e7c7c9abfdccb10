PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin

.PHONY: demo test test-all lowest lint bench workbench workbench-build workbench-test workbench-bench

demo: $(VENV)/.base
	@$(BIN)/python examples/tour.py

# `make test QUICK=` runs every case of the slow tests too, as CI does.
QUICK ?= --quick

test: $(VENV)/.dev
	$(BIN)/pytest -q -n auto --dist worksteal $(QUICK)

# `test` takes a fixed sample of each large set of cases. This takes them all.
test-all: $(VENV)/.dev
	SHTML_ALL_ANSWERS=1 $(BIN)/pytest -q -n auto --dist worksteal

# The tests, with the oldest release that we allow of each dependency.
lowest:
	$(PYTHON) -m venv $(VENV)-lowest
	sed -n '/^dependencies/,/^]/s/^ *"\([^>]*\)>=\([0-9.]*\).*/\1==\2/p' pyproject.toml > $(VENV)-lowest/bounds.txt
	$(VENV)-lowest/bin/pip install -q -c $(VENV)-lowest/bounds.txt -e ".[dev]"
	$(VENV)-lowest/bin/pytest -q -n auto --dist worksteal

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

PAGES ?= ../shared/data/pages
FEEDS ?= ../shared/data/feeds

bench: $(VENV)/.bench
	$(BIN)/python benchmarks/pages.py $(PAGES)
	$(BIN)/python benchmarks/queries.py $(PAGES) $(FEEDS)
	$(BIN)/python benchmarks/crawl.py
	$(BIN)/python benchmarks/scheme.py $(PAGES)
	$(BIN)/python benchmarks/listings.py ../shared/data/listings

PORT ?= 8000
NPM = npm --prefix workbench --silent

workbench: workbench-build
	@echo "The workbench is at http://127.0.0.1:$(PORT)/ until Ctrl-C."
	@$(BIN)/python -m http.server $(PORT) --bind 127.0.0.1 --directory workbench/dist >/dev/null

workbench-build: $(VENV)/.base workbench/node_modules/.installed
	node workbench/build/build.mjs $(BIN)/python

workbench-test: workbench-build
	$(NPM) run lint
	PYTHON=$(abspath $(BIN)/python) $(NPM) test

workbench-bench: workbench-build
	PYTHON=$(abspath $(BIN)/python) $(NPM) run bench

workbench/node_modules/.installed: workbench/package-lock.json
	$(NPM) ci
	@touch $@

$(VENV)/.base: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install -q -e .
	@touch $@

$(VENV)/.%: $(VENV)/.base
	$(BIN)/pip install -q -e ".[$*]"
	@touch $@
