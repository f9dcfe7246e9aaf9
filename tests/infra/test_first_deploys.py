"""What a first deploy needs of the templates."""

import json

import pytest
from aws_cdk import App, Aws, CfnParameter, Stack
from aws_cdk import aws_cloudfront as cloudfront
from aws_cdk import aws_cognito as cognito
from aws_cdk import aws_lambda as lambda_
from aws_cdk.aws_cloudfront_origins import HttpOrigin
from aws_cdk.aws_secretsmanager import Secret
from pydantic import ValidationError

from kithly_infra.cdk import Kithly, Settings
from tests.infra.assembly import Assembly, waited_for
from tests.infra.identities import lost

pytestmark = pytest.mark.xdist_group("synthesis")


def test_no_two_gateway_resources_are_made_at_once(stack):
    stacks = stack.by_stack()
    holding = {id for id, each in stacks.items() if "AWS::ApiGatewayV2::" in json.dumps(each)}

    for template in map(stacks.get, holding):
        changes = {
            id
            for id, each in template["Resources"].items()
            if each["Type"].startswith("AWS::ApiGatewayV2::") or id in holding
        }
        ahead = sorted(len(waited_for(template, id) & changes) for id in changes)
        assert ahead == list(range(len(changes)))


def test_every_name_that_regions_share_holds_the_region(stack):
    (control,) = stack.properties("CloudFront::OriginAccessControl")
    (headers,) = stack.properties("CloudFront::ResponseHeadersPolicy")
    (function,) = stack.properties("CloudFront::Function")

    for each in (
        control["OriginAccessControlConfig"],
        headers["ResponseHeadersPolicyConfig"],
        function,
    ):
        region, rest = each["Name"]["Fn::Join"][1]
        assert region == {"Ref": "AWS::Region"}
        assert len("ap-southeast-1" + rest) <= 64
    for kind in ("IAM::Role", "S3::Bucket", "CloudWatch::Dashboard"):
        name = kind.partition("::")[2] + "Name"
        assert not any(name in each for each in stack.properties(kind))


def test_no_feature_flag_is_left_for_cdk_to_warn_of(stack):
    artifacts = json.loads((stack.folder / "manifest.json").read_text())["artifacts"].values()
    (report,) = (each for each in artifacts if each["type"] == "cdk:feature-flag-report")

    assert [
        name
        for name, flag in report["properties"]["flags"].items()
        if "userValue" not in flag
        and flag.get("unconfiguredBehavesLike", {}).get("v2", False) != flag["recommendedValue"]
    ] == []


@pytest.fixture(scope="module")
def own_app(tmp_path_factory):
    """A team's own app, with no feature flags, whose settings refer to its other resources."""
    folder = tmp_path_factory.mktemp("own")
    app = App(outdir=str(folder), context={"aws:cdk:disable-asset-staging": True})
    stack = Stack(app, "Kithly-dev")
    pool = cognito.UserPool(stack, "Pool")
    behavior = cloudfront.BehaviorOptions(origin=HttpOrigin("example.com"))
    site = cloudfront.Distribution(stack, "Site", default_behavior=behavior)
    hook = lambda_.Function.from_function_name(stack, "Hook", "hook").add_function_url()
    address = CfnParameter(stack, "Address").value_as_string
    settings = Settings(
        oidc_issuer=pool.user_pool_provider_url,
        oidc_audience=(pool.add_client("Web").user_pool_client_id,),
        webhook_url=hook.url,
        cors_origins=(f"https://{site.domain_name}", site.distribution_domain_name),
        email_from=f"Kithly <{address}>",
        alarm_email=address,
    )
    warm = {"GET /v1/feeds/home": 1}
    secret = Secret(stack, "HookSecret")
    Kithly(stack, "Kithly", settings=settings, webhook_secret=secret, provisioned_concurrency=warm)
    app.synth()
    return Assembly(folder)


def test_references_in_settings_reach_the_functions_and_the_gateway(own_app):
    variables = own_app.properties("Lambda::Function")[0]["Environment"]["Variables"]
    apis = own_app.properties("ApiGatewayV2::Api")
    (cors,) = (api["CorsConfiguration"] for api in apis if api["ProtocolType"] == "HTTP")

    assert variables["KITHLY_OIDC_ISSUER"]["Ref"].endswith("ProviderURL")
    assert variables["KITHLY_WEBHOOK_URL"]["Ref"].endswith("FunctionUrl")
    assert json.dumps(variables["KITHLY_CORS_ORIGINS"]).count("https://") == 2
    for origin in cors["AllowOrigins"]:
        scheme, domain = origin["Fn::Join"][1]
        assert (scheme, domain["Fn::GetAtt"][1]) == ("https://", "DomainName")
    assert "token[" not in json.dumps(own_app.resources()).lower()


def test_a_warm_route_gets_a_new_version_when_the_issuer_takes_a_new_value(own_app):
    (version,) = own_app.properties("Lambda::Version")

    assert "ProviderURL" in json.dumps(version["Description"])


def test_a_teams_own_app_keeps_its_resources_too(own_app):
    assert lost(own_app, "dev") == []


@pytest.mark.parametrize(
    "given", [{"cors_origins": "https://{}/app"}, {"webhook_url": "http://{}/hook"}]
)
def test_the_text_around_a_reference_is_still_checked(given):
    with pytest.raises(ValidationError, match="should be"):
        Settings(**{name: text.format(Aws.URL_SUFFIX) for name, text in given.items()})
