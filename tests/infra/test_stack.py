"""The synthesized templates and assets. One file, so that the stack is synthesized once."""

import json
import os
import platform
import subprocess
import sys

import pytest

from kithly_functions import catalog

pytestmark = pytest.mark.xdist_group("synthesis")


@pytest.fixture(scope="module")
def target():
    """This machine's platform, so that the assets can be run here."""
    from kithly_infra.cdk.assets import Platform, find_python

    version = "3.13" if find_python("3.13") else "{}.{}".format(*sys.version_info)
    return Platform(version, "x86_64" if platform.machine() == "x86_64" else "aarch64")


@pytest.fixture(scope="module")
def assembly(tmp_path_factory, target):
    from aws_cdk import App, Stack

    from kithly.settings import Settings
    from kithly_infra.cdk.construct import Kithly

    folder = tmp_path_factory.mktemp("cdk")
    app = App(outdir=str(folder), context={"aws:cdk:enable-asset-metadata": True})
    Kithly(Stack(app, "Test"), "Kithly", settings=Settings(post_max_chars=280), platform=target)
    app.synth()
    return folder


@pytest.fixture(scope="module")
def templates(assembly):
    return [json.loads(path.read_text())["Resources"] for path in assembly.glob("*.template.json")]


def resources(templates, kind):
    return [
        each for stack in templates for each in stack.values() if each["Type"] == f"AWS::{kind}"
    ]


def properties(templates, kind):
    return [resource["Properties"] for resource in resources(templates, kind)]


def role_of(templates, module):
    (role,) = (
        stack[each["Properties"]["Role"]["Fn::GetAtt"][0]]
        for stack in templates
        for each in stack.values()
        if each.get("Properties", {}).get("Handler") == f"kithly_functions.{module}.handler"
    )
    return role["Properties"]["Policies"][0]["PolicyDocument"]["Statement"]


def test_every_declaration_has_a_function_and_every_endpoint_a_route(templates):
    handlers = {function["Handler"] for function in properties(templates, "Lambda::Function")}
    routes = {route["RouteKey"] for route in properties(templates, "ApiGatewayV2::Route")}

    assert handlers >= {f"{module}.handler" for module in catalog.functions()}
    assert routes >= {endpoint.declared.route for endpoint in catalog.endpoints().values()}
    assert max(map(len, templates)) < 400


def test_a_reading_function_writes_only_its_gate_and_cannot_read_passwords(templates):
    statements = role_of(templates, "api.posts.get_post")
    conditions = {
        each["Action"][0]: each["Condition"] for each in statements if "Condition" in each
    }

    assert conditions == {
        "dynamodb:GetItem": {"ForAllValues:StringNotLike": {"dynamodb:LeadingKeys": ["AUTH#*"]}},
        "dynamodb:PutItem": {"ForAllValues:StringLike": {"dynamodb:LeadingKeys": ["GATE#*"]}},
    }
    assert "dynamodb:Scan" not in json.dumps(statements)


def test_data_survives_the_stacks_deletion(templates):
    for kind in ("DynamoDB::GlobalTable", "S3::Bucket"):
        assert {resource["DeletionPolicy"] for resource in resources(templates, kind)} == {"Retain"}


def test_the_stream_is_filtered_and_sets_bad_records_aside(templates):
    mappings = properties(templates, "Lambda::EventSourceMapping")
    (stream,) = (mapping for mapping in mappings if "StartingPosition" in mapping)
    (only,) = stream["FilterCriteria"]["Filters"]

    prefixes = json.loads(only["Pattern"])["dynamodb"]["Keys"]["sk"]["S"]
    assert {"prefix": "PAIR#"} in prefixes
    assert {"prefix": "DELIVERY#"} not in prefixes
    assert stream["BisectBatchOnFunctionError"]
    assert 0 < stream["MaximumRetryAttempts"] < 100
    assert "StreamFailures" in json.dumps(stream["DestinationConfig"])
    assert all(each["FunctionResponseTypes"] == ["ReportBatchItemFailures"] for each in mappings)


def test_every_queue_has_a_dead_letter_queue_that_outlasts_it(templates):
    queues = properties(templates, "SQS::Queue")
    live = [each["MessageRetentionPeriod"] for each in queues if "RedrivePolicy" in each]
    dead = [each["MessageRetentionPeriod"] for each in queues if "RedrivePolicy" not in each]

    assert len(live) == len(dead)
    assert max(live) < min(dead)


def test_settings_reach_the_functions(templates):
    functions = properties(templates, "Lambda::Function")
    (create,) = (each for each in functions if each["Handler"].endswith(".create_post.handler"))

    assert create["Environment"]["Variables"]["KITHLY_POST_MAX_CHARS"] == "280"


@pytest.mark.skipif(sys.platform != "linux", reason="the layers hold Linux wheels")
def test_every_handler_imports_from_the_assets_alone(assembly, templates, target):
    from kithly_infra.cdk.assets import find_python

    def folder(resource):
        return assembly / resource["Metadata"]["aws:asset:path"]

    layers = {
        layer["Properties"]["Description"].removeprefix("Kithly "): folder(layer) / "python"
        for layer in resources(templates, "Lambda::LayerVersion")
    }
    code = {
        function["Properties"]["Handler"]: folder(function)
        for function in resources(templates, "Lambda::Function")
        if function["Properties"]["Handler"].startswith("kithly_functions")
    }
    by_path = {}
    for module, declared in catalog.functions().items():
        names = ("core", "kithly", *declared.layers)
        path = os.pathsep.join(map(str, [code[f"{module}.handler"], *map(layers.get, names)]))
        by_path.setdefault(path, []).append(module)

    script = (
        "import importlib, sys\nfor m in sys.argv[1:]: assert importlib.import_module(m).handler"
    )
    for path, modules in by_path.items():
        command = [find_python(target.python), "-S", "-P", "-v", "-c", script, *modules]
        ran = subprocess.run(command, env={"PYTHONPATH": path}, capture_output=True, text=True)
        assert ran.returncode == 0, ran.stderr[-2000:]
        assert f"code object from {assembly}" not in ran.stderr, "compiled, for want of bytecode"
