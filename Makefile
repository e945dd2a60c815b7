PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: build test lint pictures bench constraints clean

# For example: make ARGS="orbitfall --profile print"
build: .venv/has-rulepress
	$(BIN)/rulepress build $(ARGS)

test: .venv/has-dev-tools
	$(BIN)/python -m pytest -n auto $(ARGS)

lint: .venv/has-dev-tools
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

# For example: make bench ARGS=odds
bench: .venv/has-rulepress
	$(INSTALL) -e '.[bench]'
	$(BIN)/python -m benchmarks $(ARGS)

# Redraws the README's pictures.
pictures: .venv/has-dev-tools
	$(BIN)/rulepress build --to pdf,sheets
	$(BIN)/python docs/pictures/make.py build

# Pins the newest versions that pyproject.toml allows.
constraints:
	set -e; env=$$(mktemp -d); trap 'rm -rf "$$env"' EXIT; \
	$(PYTHON) -m venv "$$env"; \
	"$$env/bin/pip" install --quiet --disable-pip-version-check -e '.[dev,bench]'; \
	"$$env/bin/pip" list --format freeze --exclude-editable --exclude pip --exclude setuptools \
		--disable-pip-version-check > "$$env/pins"; \
	cp "$$env/pins" constraints.txt

clean:
	rm -rf build dist

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 15) or sys.exit("rulepress needs Python 3.15 or newer: try make PYTHON=python3.15")'
	$(PYTHON) -m venv .venv

.venv/has-rulepress: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) -e .
	@touch $@

.venv/has-dev-tools: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) -e '.[dev]'
	@touch .venv/has-rulepress $@
