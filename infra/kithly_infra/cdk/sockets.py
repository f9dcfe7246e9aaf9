"""The WebSocket API, which pushes notifications."""

from aws_cdk import NestedStack, Stack
from aws_cdk import aws_apigatewayv2 as gateway
from aws_cdk.aws_apigatewayv2_integrations import WebSocketLambdaIntegration
from constructs import Construct

from kithly.platform.runtime import sockets
from kithly_functions import catalog
from kithly_infra.cdk.lambdas import Lambdas
from kithly_infra.cdk.nag import excuse
from kithly_infra.cdk.ordering import gateway_resources, one_at_a_time
from kithly_infra.cdk.resources import Resource

_STAGE = "live"


class Sockets(Construct):
    """Its routes come later, since their functions are given its address."""

    def __init__(self, scope: Construct, throttle: gateway.ThrottleSettings) -> None:
        super().__init__(scope, "Sockets")
        self.api = gateway.WebSocketApi(self, "Api", api_name=self.node.path)
        self._stage = gateway.WebSocketStage(
            self,
            "Stage",
            web_socket_api=self.api,
            stage_name=_STAGE,
            auto_deploy=True,
            throttle=throttle,
        )
        self.parts = [self.api, self._stage]
        arn = Stack.of(self).format_arn(
            service="execute-api", resource=self.api.api_id, resource_name=_STAGE
        )
        self.resources = {
            sockets.MANAGE.resource: Resource(self._stage.callback_url, arn),
            sockets.ADDRESS.resource: Resource(self._stage.url, arn),
        }
        excuse(self, "APIG1", "Its logs need a role that every API in the Region would share.")
        excuse(self, "APIG4", "The function behind $connect checks a single-use ticket.")

    def add_routes(self, lambdas: Lambdas) -> NestedStack:
        stack = NestedStack(self, "Routes")
        for module, declared in catalog.of_kind(sockets.SocketFunction).items():
            function = lambdas.create(stack, declared.route.lstrip("$"), module, declared)
            gateway.WebSocketRoute(
                function,
                "Route",
                web_socket_api=self.api,
                route_key=declared.route,
                integration=WebSocketLambdaIntegration("Integration", function),
            )
        self._ignore_messages(Construct(stack, "Messages"))
        one_at_a_time(gateway_resources(stack))
        return stack

    def _ignore_messages(self, scope: Construct) -> None:
        """Clients send messages only to keep a connection open, and that invokes nothing."""
        api_id = self.api.api_id
        mock = gateway.CfnIntegration(
            scope,
            "Integration",
            api_id=api_id,
            integration_type="MOCK",
            request_templates={"any": '{"statusCode": 200}'},
            template_selection_expression="any",
        )
        gateway.CfnRoute(
            scope, "Route", api_id=api_id, route_key="$default", target=f"integrations/{mock.ref}"
        )
        gateway.CfnIntegrationResponse(
            scope,
            "Response",
            api_id=api_id,
            integration_id=mock.ref,
            integration_response_key="$default",
        )
