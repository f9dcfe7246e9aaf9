"""The HTTP API: a route and a function for each endpoint, in a nested stack for each feature."""

from aws_cdk import NestedStack
from aws_cdk import aws_apigatewayv2 as gateway
from aws_cdk import aws_lambda as lambda_
from aws_cdk.aws_apigatewayv2_integrations import HttpLambdaIntegration
from constructs import Construct

from kithly.http.endpoint import DEFAULT_ROUTE, Declaration
from kithly_functions import catalog
from kithly_infra.cdk.lambdas import Lambdas


class Api(Construct):
    def __init__(self, scope: Construct, lambdas: Lambdas) -> None:
        super().__init__(scope, "Api")
        self.http_api = gateway.HttpApi(self, "Http", api_name=self.node.path)
        self.functions: dict[str, lambda_.Function] = {}
        features: dict[str, NestedStack] = {}
        for module, endpoint in catalog.endpoints().items():
            feature = module.split(".")[-2]
            if feature not in features:
                features[feature] = NestedStack(self, feature)
            function = self.functions[module] = lambdas.create(features[feature], module, endpoint)
            # Beside the function: `add_routes` would fill the API's own stack.
            gateway.HttpRoute(
                function,
                "Route",
                http_api=self.http_api,
                route_key=_route_key(endpoint.declared),
                integration=HttpLambdaIntegration("Integration", function),
            )


def _route_key(declared: Declaration) -> gateway.HttpRouteKey:
    if declared.route == DEFAULT_ROUTE:
        return gateway.HttpRouteKey.DEFAULT
    return gateway.HttpRouteKey.with_(declared.path, gateway.HttpMethod(declared.method))
