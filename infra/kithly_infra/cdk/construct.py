"""The whole backend, as one construct."""

from aws_cdk import CfnOutput
from aws_cdk.aws_secretsmanager import ISecret
from constructs import Construct

from kithly.settings import Settings
from kithly_infra.cdk.api import Api
from kithly_infra.cdk.assets import Platform
from kithly_infra.cdk.data import DataStack
from kithly_infra.cdk.lambdas import Lambdas
from kithly_infra.cdk.pipeline import Queues, Workers
from kithly_infra.cdk.secrets import secret_resources
from kithly_infra.outputs import RESOURCE_OUTPUT


class Kithly(Construct):
    def __init__(
        self,
        scope: Construct,
        id: str,
        *,
        settings: Settings | None = None,
        service_key: ISecret | None = None,
        webhook_secret: ISecret | None = None,
        platform: Platform | None = None,
    ) -> None:
        super().__init__(scope, id)
        settings = settings or Settings()
        self.data = DataStack(self)
        self.queues = Queues(self)
        resources = self.data.resources | self.queues.resources
        resources |= secret_resources(settings, service_key, webhook_secret)
        lambdas = Lambdas(self, resources, settings, platform or Platform())
        self.api = Api(self, lambdas)
        self.workers = Workers(self, lambdas, self.data.table, self.queues)
        self.url = self.api.http_api.api_endpoint
        CfnOutput(self, "Url", value=self.url, description="The API's address")
        for name, resource in resources.items():
            CfnOutput(self, name, value=resource.value, description=RESOURCE_OUTPUT + name)
