"""The committed OpenAPI document, and a client generated from it. `make check` runs these."""

import json
import re
import shutil
import subprocess

import pytest

from kithly.platform.http.problems import Problem
from kithly_functions import catalog
from kithly_functions.system.api.get_openapi import specification
from tests.harness.paths import ROOT
from tests.harness.processes import serving

COMMITTED = ROOT / "docs" / "openapi.json"


@pytest.fixture
def document():
    return json.loads(specification())


@pytest.fixture
def operations(document):
    return [operation for path in document["paths"].values() for operation in path.values()]


def test_the_committed_document_is_current():
    is_current = COMMITTED.read_text() == specification() + "\n"

    assert is_current, "docs/openapi.json is stale: run `make openapi`"


def test_names_are_fit_for_generated_code(document, operations):
    ids = [operation["operationId"] for operation in operations]
    schemas = document["components"]["schemas"]

    assert [id for id in ids if ids.count(id) > 1 or not re.fullmatch("[a-z]+(_[a-z]+)*", id)] == []
    assert [name for name in schemas if not re.fullmatch("[A-Z][A-Za-z]+", name)] == []
    assert [each["operationId"] for each in operations if "summary" not in each] == []


def test_every_operation_names_its_errors(operations):
    assert [each["operationId"] for each in operations if max(each["responses"]) < "400"] == []


def test_every_body_has_an_example_that_its_endpoint_accepts(document):
    faults = {}
    for endpoint in catalog.endpoints().values():
        if body := endpoint.inputs.body:
            operation = document["paths"][endpoint.declared.path][endpoint.declared.method.lower()]
            example = operation["requestBody"]["content"]["application/json"]["example"]
            try:
                body.model_validate_json(json.dumps(example))
            except (ValueError, Problem) as fault:
                faults[endpoint.declared.route] = str(fault)

    assert not faults, f"give these bodies' fields `examples`: {faults}"


def test_a_generated_client_compiles_and_reads_a_feed(tmp_path):
    project = shutil.copytree(ROOT / "tests" / "infra" / "client", tmp_path / "client")
    tools = project / "node_modules" / ".bin"

    def run(*command):
        ran = subprocess.run(command, cwd=project, capture_output=True, text=True)
        assert ran.returncode == 0, ran.stdout + ran.stderr
        return ran.stdout

    run("npm", "install", "--no-package-lock", "--no-audit", "--no-fund", "--ignore-scripts")
    run(tools / "openapi-typescript", COMMITTED, "--output", "kithly.ts")
    run(tools / "tsc", "--strict", "--target", "es2022", "--module", "nodenext", "flow.ts")
    with serving(tmp_path / "data", "--empty") as server:
        printed = run("node", "flow.js", server.url)

    assert json.loads(printed) == {"feed": [["ada", "Hello, Ben"]], "refused": ["visibility"]}
