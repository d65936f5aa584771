# Each target sets up what it needs in .venv. Pass options as in: make match ARGS="--map badlands"
PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: match test lint docs

match: .venv/.installed
	@$(BIN)/fireteam match $(ARGS)

test: .venv/.installed-dev
	$(BIN)/python -m pytest --numprocesses auto --dist loadfile $(ARGS)

lint: .venv/.installed-dev .venv/node_modules/typescript
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	.venv/node_modules/.bin/tsc -p src/fireteam/studio

docs: .venv/.installed-docs
	$(BIN)/sphinx-build --quiet --fail-on-warning --fresh-env --write-all --doctree-dir build/doctrees docs build/docs
	@echo "Open build/docs/index.html"

.venv/pyvenv.cfg:
	@$(PYTHON) -c "import sys; sys.exit(sys.version_info < (3, 11) and 'Fireteam needs Python 3.11 or later. Name one: make PYTHON=python3.12')"
	$(PYTHON) -m venv .venv

# Node.js is needed only here, to check the types of the studio's JavaScript.
.venv/node_modules/typescript: | .venv/pyvenv.cfg
	npm install --silent --no-save --no-package-lock --prefix .venv typescript@5.9.3

.venv/.installed: .venv/pyvenv.cfg pyproject.toml constraints.txt
	@echo "Installing Fireteam into .venv" >&2
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable . >&2
	@touch $@

.venv/.installed-dev: .venv/pyvenv.cfg pyproject.toml constraints.txt
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable ".[dev]"
	@touch $@ .venv/.installed

.venv/.installed-docs: .venv/pyvenv.cfg pyproject.toml constraints.txt
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable ".[docs]"
	@touch $@ .venv/.installed
