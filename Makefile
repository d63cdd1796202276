PYTHON ?= python3
HOST ?= 127.0.0.1
PORT ?= 8000
WORKERS ?= 1
JOBS ?= 2
ROUNDS ?= 30
SEED ?= $(shell date +%s)
# The case files and the scorer, which are not part of the repository.
SHARED ?= ../shared

BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt

.PHONY: install install-dev run test fuzz lint score bench wheel-test constraints translations

install: .venv/.installed

install-dev: .venv/.installed-dev

run: install
	$(BIN)/judgecall serve --host $(HOST) --port $(PORT) --workers $(WORKERS)

test: install-dev
	$(BIN)/python -m pytest --numprocesses=$(JOBS) --dist=loadfile $(ARGS)

# The hardening tests, for longer and with a new seed. SEED=N repeats a run; CATALOG=FILE.db uses every card.
fuzz: install-dev
	JUDGECALL_TEST_ROUNDS=$(ROUNDS) JUDGECALL_TEST_SEED=$(SEED) JUDGECALL_TEST_CATALOG=$(CATALOG) \
		$(BIN)/python -m pytest tests/hardening -o faulthandler_timeout=900 -o faulthandler_exit_on_timeout=true $(ARGS)

lint: install-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

score: install
	$(BIN)/python -m tools.score --shared $(SHARED) $(ARGS)

bench: install-dev
	$(BIN)/python -m bench --shared $(SHARED) $(ARGS)

wheel-test: install-dev
	$(BIN)/python -m tools.check_install $(ARGS)

translations: install
	$(BIN)/python -m tools.translations $(ARGS)

# Pins the newest versions that pyproject.toml allows.
constraints:
	$(PYTHON) -m venv --clear build/pins
	build/pins/bin/python -m pip install --quiet --editable ".[postgres,dev]"
	build/pins/bin/python -m pip freeze --exclude-editable > constraints.txt

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit("judgecall needs Python 3.11 or later. Try: make PYTHON=python3.12" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/.installed: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) --editable .
	@$(BIN)/python -m compileall -q app
	@touch $@

.venv/.installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) --editable ".[postgres,dev]"
	@$(BIN)/python -m compileall -q app
	@touch .venv/.installed $@
