"""The HTTP API: a route and a function for each endpoint, in a nested stack for each feature."""

import json
from collections.abc import Mapping, Sequence
from itertools import pairwise

import jsii
from aws_cdk import Duration, NestedStack
from aws_cdk import aws_apigatewayv2 as gateway
from aws_cdk import aws_lambda as lambda_
from aws_cdk import aws_logs as logs
from aws_cdk.aws_apigateway import AccessLogFormat
from aws_cdk.aws_apigatewayv2_integrations import HttpLambdaIntegration
from constructs import Construct

from kithly.http.endpoint import DEFAULT_ROUTE
from kithly_functions import catalog
from kithly_infra import cors
from kithly_infra.cdk.domain import Domain, mapping
from kithly_infra.cdk.lambdas import Lambdas
from kithly_infra.cdk.nag import excuse
from kithly_infra.routes import routes_of

# The route, never the path, query or headers: those hold tokens, emails and external ids.
_ACCESS_LOG = {
    "request_id": "$context.requestId",
    "time": "$context.requestTimeEpoch",
    "address": "$context.identity.sourceIp",
    "route": "$context.routeKey",
    "status": "$context.status",
    "latency_ms": "$context.responseLatency",
    "bytes": "$context.responseLength",
    "error": "$context.integrationErrorMessage",
}


class Api(Construct):
    def __init__(
        self,
        scope: Construct,
        lambdas: Lambdas,
        *,
        domain: Domain | None,
        cors_origins: Sequence[str],
        provisioned_concurrency: Mapping[str, int],
    ) -> None:
        super().__init__(scope, "Api")
        self.http_api = gateway.HttpApi(
            self,
            "Http",
            api_name=self.node.path,
            cors_preflight=_cors(cors_origins) if cors_origins else None,
            create_default_stage=False,
        )
        # Any other prefix takes room in the Region's log resource policy, of 5,120 characters.
        log_name = f"/aws/vendedlogs/kithly/{self.http_api.api_id}"
        self.access_logs = lambdas.log_group(self, log_name)
        self.http_api.add_stage(
            "Stage",
            auto_deploy=True,
            domain_mapping=mapping(self, domain) if domain else None,
            access_log_settings=_AccessLog(self.access_logs),
        )
        self.url = f"https://{domain.name}" if domain else self.http_api.api_endpoint
        self.functions: dict[str, lambda_.Function] = {}
        self._add_endpoints(lambdas, dict(provisioned_concurrency))
        excuse(
            self, "APIG4", "Functions verify tokens, since the JWT authorizer is never optional."
        )

    def _add_endpoints(self, lambdas: Lambdas, kept_warm: dict[str, int]) -> None:
        features: dict[str, NestedStack] = {}
        for module, endpoint in catalog.endpoints().items():
            feature = module.split(".")[-2]
            if feature not in features:
                features[feature] = NestedStack(self, feature)
            function = self.functions[module] = lambdas.create(features[feature], module, endpoint)
            containers = kept_warm.pop(endpoint.declared.route, 0)
            target = lambdas.keep_warm(function, containers) if containers else function
            # Beside the function: `add_routes` would fill the API's own stack.
            integration = HttpLambdaIntegration("Integration", target)
            for route in routes_of(endpoint.declared):
                gateway.HttpRoute(
                    function,
                    "Route" if route == endpoint.declared.route else "HeadRoute",
                    http_api=self.http_api,
                    route_key=_route_key(route),
                    integration=integration,
                )
        if kept_warm:
            raise ValueError(f"provisioned_concurrency names no route: {', '.join(kept_warm)}")
        # One at a time: API Gateway answers many changes at once with 429s, which fail a stack.
        for earlier, later in pairwise(features.values()):
            later.add_stack_dependency(earlier)


@jsii.implements(gateway.IAccessLogSettings)
class _AccessLog:
    def __init__(self, log_group: logs.ILogGroup) -> None:
        self._log_group = log_group

    @property
    def destination(self) -> gateway.IAccessLogDestination:
        return gateway.LogGroupLogDestination(self._log_group)

    @property
    def format(self) -> AccessLogFormat:
        return AccessLogFormat.custom(json.dumps(_ACCESS_LOG))


def _cors(origins: Sequence[str]) -> gateway.CorsPreflightOptions:
    return gateway.CorsPreflightOptions(
        allow_origins=list(origins),
        allow_methods=[gateway.CorsHttpMethod(method) for method in cors.METHODS],
        allow_headers=cors.REQUEST_HEADERS,
        expose_headers=cors.RESPONSE_HEADERS,
        max_age=Duration.seconds(cors.MAX_AGE_SECONDS),
    )


def _route_key(route: str) -> gateway.HttpRouteKey:
    if route == DEFAULT_ROUTE:
        return gateway.HttpRouteKey.DEFAULT
    method, path = route.split()
    return gateway.HttpRouteKey.with_(path, gateway.HttpMethod(method))
