"""What OIDC, the secrets and mail add to a stack."""

import json
import os
import subprocess
import sys

import pytest

from kithly.platform.http.endpoint import Auth
from kithly.settings import Settings
from kithly_functions import catalog
from tests.harness.issuer import AUDIENCE, running_issuer

pytestmark = pytest.mark.xdist_group("synthesis")


def functions_granted(stack, text):
    modules = (name.removeprefix("kithly_functions.") for name in catalog.functions())
    return {module for module in modules if text in json.dumps(stack.statements(module))}


def test_only_functions_that_take_tokens_can_read_the_service_key(stack):
    assert functions_granted(stack, "kithly/service-key") == {
        name.removeprefix("kithly_functions.")
        for name, endpoint in catalog.endpoints().items()
        if endpoint.declared.auth is not Auth.IGNORED
    }
    assert "KITHLY_SERVICE_KEY" not in json.dumps(stack.resources())


def test_only_the_mail_worker_sends_mail_and_only_as_the_sender(stack):
    (sending,) = (each for each in stack.statements("workers.mail") if "ses:" in str(each))

    assert functions_granted(stack, "ses:SendEmail") == {"workers.mail"}
    assert sending["Condition"] == {
        "StringLike": {"ses:FromAddress": ["hello@example.com", "*<hello@example.com>"]}
    }


def test_a_default_stack_has_no_cryptography_and_no_access_for_options_it_lacks(target, tmp_path):
    from aws_cdk import App, NestedStack, Stack
    from aws_cdk.assertions import Template
    from aws_cdk.aws_logs import RetentionDays

    from kithly_infra.cdk import assets
    from kithly_infra.cdk.cdn import Cdn
    from kithly_infra.cdk.data import DataStack
    from kithly_infra.cdk.lambdas import Lambdas

    root = Stack(App(outdir=str(tmp_path), context={"aws:cdk:disable-asset-staging": True}), "Test")
    data = DataStack(root)
    resources = data.resources | Cdn(data.bucket).resources
    lambdas = Lambdas(root, resources, Settings(), target, RetentionDays.ONE_DAY)
    feature = NestedStack(root, "Feature")
    for module in ("kithly_functions.accounts.api.get_me", "kithly_functions.workers.mail"):
        lambdas.create(feature, module, module, catalog.functions()[module])

    templates = json.dumps([Template.from_stack(each).to_json() for each in (root, feature)])
    assert "Kithly core" in templates
    for absent in ("Kithly oidc", "EXTERNAL#", "ses:", "SERVICE_KEY"):
        assert absent not in templates
    assert not list(assets.libraries("core", target).glob("python/cryptography*"))


@pytest.mark.skipif(sys.platform != "linux", reason="the layers hold Linux wheels")
def test_an_endpoints_own_layers_can_verify_an_oidc_token(stack, target):
    from kithly_infra.cdk.assets import find_python

    layers = {
        layer["Properties"]["Description"]: stack.folder / layer["Metadata"]["aws:asset:path"]
        for layer in stack.resources("Lambda::LayerVersion")
    }
    with_oidc = {
        function["Description"].split(".")[-1]
        for function in stack.properties("Lambda::Function")
        if "oidc" in json.dumps(function.get("Layers"))
    }
    path = (str(layers[f"Kithly {name}"] / "python") for name in ("core", "kithly", "oidc"))
    script = (
        "import sys; from kithly.platform.http import oidc; print(oidc.verify(sys.argv[1]).subject)"
    )
    with running_issuer() as issuer:
        environment = Settings(oidc_issuer=issuer.url, oidc_audience=AUDIENCE).as_environment()
        ran = subprocess.run(
            [find_python(target.python), "-S", "-P", "-c", script, issuer.token("u-7")],
            env=environment | {"PYTHONPATH": os.pathsep.join(path)},
            capture_output=True,
            text=True,
        )

    assert ran.stdout == "u-7\n", ran.stderr
    assert "get_me" in with_oidc
    assert with_oidc.isdisjoint({"sign_in", "get_health", "router", "mail"})
