PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready
NPM := PATH="$(CURDIR)/$(BIN):$$PATH" npm --silent --prefix service/web
MODULES := service/web/node_modules/.package-lock.json
PROVIDER := tests/members/openid/node_modules/.package-lock.json
PAGES := service/web/static/built/table.js

# Or every process would compile all that it imports again. pip leaves that to whoever is first.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run ready test long lint soak faults bench peer golden lock

run: $(PAGES)  ## Serve the demo at http://127.0.0.1:8000. ARGS="--port 9000" passes options on.
	$(BIN)/whitecell serve --demo $(ARGS)

ready: $(PAGES) $(PROVIDER)  ## Install and build all that the tests need, but for programs.

test: ready
	$(BIN)/pytest -n auto $(ARGS)

long: ready  ## The tests that CI leaves out, for want of time.
	$(BIN)/pytest -n auto --long -m long $(ARGS)

lint: $(MODULES)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(NPM) run lint

soak: $(PAGES)  ## The long form of the seeded games. ARGS="-k waterloo" picks a scenario.
	$(BIN)/pytest -n auto --soak -m seeded $(ARGS)

faults: $(READY)  ## The long form of the fault suite, on both databases. It prints its figures.
	$(BIN)/pytest --faults --capture=no tests/faults $(ARGS)

bench: $(PAGES)  ## Every benchmark, beside its baseline. ARGS="commands replay" picks some, and ARGS=--quick is rough.
	$(BIN)/python -m tests.benchmarks $(ARGS)

peer: $(READY)  ## The same, beside boardgame.io, which npm installs in a temporary folder.
	$(BIN)/python -m tests.benchmarks --peer $(ARGS)

golden: $(READY)  ## Keep a game of each scenario, ruleset version and schema that has none.
	$(BIN)/python -m tests.record.golden

lock: $(READY)  ## After a change to the dependencies in pyproject.toml.
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --extra dev \
		--no-header --no-annotate pyproject.toml --output-file requirements.lock

$(PAGES): $(MODULES) $(shell find service/web/browser)
	rm -rf $(@D)
	$(NPM) run build

$(MODULES): $(READY) service/web/package.json service/web/package-lock.json
	$(NPM) ci

$(PROVIDER): $(READY) tests/members/openid/package-lock.json
	$(NPM) ci --prefix tests/members/openid

$(READY): requirements.lock pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "whitecell needs Python 3.11 or later. Try: make PYTHON=python3.12")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --no-compile --requirement requirements.lock
	$(BIN)/python -m pip install --quiet --no-deps --editable .
	touch $@
