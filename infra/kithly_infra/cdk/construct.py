"""The whole backend, as one construct."""

from aws_cdk import CfnOutput
from constructs import Construct

from kithly.settings import Settings
from kithly_infra.cdk.api import Api
from kithly_infra.cdk.assets import Platform
from kithly_infra.cdk.data import DataStack
from kithly_infra.cdk.lambdas import Lambdas
from kithly_infra.cdk.pipeline import Queues, Workers
from kithly_infra.outputs import RESOURCE_OUTPUT


class Kithly(Construct):
    def __init__(
        self,
        scope: Construct,
        id: str,
        *,
        settings: Settings | None = None,
        platform: Platform | None = None,
    ) -> None:
        super().__init__(scope, id)
        self.data = DataStack(self)
        self.queues = Queues(self)
        resources = self.data.resources | self.queues.resources
        lambdas = Lambdas(self, resources, settings or Settings(), platform or Platform())
        self.api = Api(self, lambdas)
        self.workers = Workers(self, lambdas, self.data.table, self.queues)
        self.url = self.api.http_api.api_endpoint
        CfnOutput(self, "Url", value=self.url, description="The API's address")
        for name, resource in resources.items():
            CfnOutput(self, name, value=resource.value, description=RESOURCE_OUTPUT + name)
