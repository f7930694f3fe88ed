PYTHON ?= python3
BIN := .venv/bin
DEMO_DB ?= demo.duckdb
# Releases that BI drivers embed; the tests open a database with each.
OLD_CLIENTS := .venv/duckdb-1.1.3 .venv/duckdb-1.4.4

.PHONY: install demo test lint docs perf

install: .venv/installed

demo: install
	$(BIN)/citesql demo --db $(DEMO_DB)
	$(BIN)/citesql query scholar_percentiles --benchmark tenured --db $(DEMO_DB)

# Without cached bytecode, each process that the tests start would compile the project anew.
test: .venv/installed-dev $(OLD_CLIENTS)
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -n auto

# mypy and import-linter cannot follow package-dir, so they read the package as it is once installed.
lint: .venv/installed-dev .venv/installed-spark
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/python .ci/lint_sql.py
	rm -rf build
	$(BIN)/pip install --quiet --no-deps --no-compile --target build/installed .
	cd build/installed && ../../$(BIN)/mypy --config-file ../../pyproject.toml --cache-dir ../../.mypy_cache -p citesql
	cd build/installed && ../../$(BIN)/lint-imports --no-cache ../../pyproject.toml
	rm -rf build

docs: install
	$(BIN)/python docs/write_reference.py

perf: install .venv/pyscisci/installed
	$(BIN)/pip install --quiet --editable '.[perf,studies]'
	$(BIN)/python perf/perf.py $(ARGS)

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@ .venv/installed

.venv/installed-spark: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[spark]'
	touch $@

# A rival, kept apart because it brings numba and dask.
.venv/pyscisci/installed: | $(BIN)/pip
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/pip install --quiet pyscisci
	touch $@

# An old release has no wheel for a newer Python; its test then skips and says so.
.venv/duckdb-%: | $(BIN)/pip
	-$(BIN)/pip install --quiet --no-deps --only-binary :all: --target $@ duckdb==$*
