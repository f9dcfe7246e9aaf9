PYTHON ?= python3
BIN := .venv/bin
LAYER_PINS := infra/kithly_infra/cdk/pins.txt
export JSII_SILENCE_WARNING_DEPRECATED_NODE_VERSION := 1

.PHONY: install run test lint synth pins

install: .venv/.installed

.venv/.installed: requirements.txt pyproject.toml
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet "$$(grep '^uv==' requirements.txt)"
	$(BIN)/uv pip install --quiet --compile-bytecode --python $(BIN)/python -r requirements.txt -e .
	touch $@

run: install
	$(BIN)/kithly serve

test: install
	$(BIN)/pytest -n 2 --dist loadgroup

lint: install
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

synth: install
	rm -rf cdk.out
	CDK_OUTDIR=cdk.out $(BIN)/python -m kithly_infra.cdk.app

# Run after changing a dependency. The layers are built from the same versions as the tests.
pins:
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate \
		--all-extras --group dev pyproject.toml -o requirements.txt
	cp requirements.txt $(LAYER_PINS)
