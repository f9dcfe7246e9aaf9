"""The work behind requests: the stream's router, and a queue in front of each worker."""

from aws_cdk import Duration, NestedStack, RemovalPolicy
from aws_cdk import aws_dynamodb as dynamodb
from aws_cdk import aws_lambda as lambda_
from aws_cdk import aws_lambda_event_sources as sources
from aws_cdk import aws_s3 as s3
from aws_cdk import aws_sqs as sqs
from constructs import Construct

from kithly.runtime.messages import BULK
from kithly.runtime.router import Router
from kithly.runtime.worker import Worker
from kithly_functions import catalog
from kithly_infra.cdk.lambdas import Lambdas
from kithly_infra.cdk.resources import Resource


class Queues(NestedStack):
    def __init__(self, scope: Construct) -> None:
        super().__init__(scope, "Queues")
        self.live: dict[str, sqs.Queue] = {}
        self.dead: dict[str, sqs.Queue] = {}
        self.resources: dict[str, Resource] = {}
        for worker in catalog.functions().values():
            if isinstance(worker, Worker):
                self._add(worker)
        # In S3, since a queue would be told which records failed, but not what they held.
        self.stream_failures = s3.Bucket(
            self,
            "StreamFailures",
            block_public_access=s3.BlockPublicAccess.BLOCK_ALL,
            enforce_ssl=True,
            lifecycle_rules=[s3.LifecycleRule(expiration=Duration.days(14))],
            removal_policy=RemovalPolicy.RETAIN,
        )
        failures = self.stream_failures
        self.resources["stream-failures"] = Resource(failures.bucket_name, failures.bucket_arn)

    def _add(self, worker: Worker) -> None:
        name = worker.queue.name
        dead = self.dead[name] = sqs.Queue(
            self, f"{name}-dead", retention_period=Duration.days(14), enforce_ssl=True
        )
        live = self.live[name] = sqs.Queue(
            self,
            name,
            visibility_timeout=Duration.seconds(6 * worker.timeout_seconds),
            retention_period=Duration.days(7),
            dead_letter_queue=sqs.DeadLetterQueue(
                queue=dead, max_receive_count=worker.queue.max_receives
            ),
            enforce_ssl=True,
        )
        self.resources[worker.queue.resource] = Resource(live.queue_url, live.queue_arn)
        self.resources[f"{worker.queue.resource}-dead"] = Resource(dead.queue_url, dead.queue_arn)


class Workers(NestedStack):
    def __init__(
        self, scope: Construct, lambdas: Lambdas, table: dynamodb.ITableV2, queues: Queues
    ) -> None:
        super().__init__(scope, "Workers")
        self.functions: dict[str, lambda_.Function] = {}
        for module, declared in catalog.functions().items():
            if isinstance(declared, Router):
                function = self.functions[module] = lambdas.create(self, module, declared)
                function.add_event_source(_stream_source(declared, table, queues.stream_failures))
            elif isinstance(declared, Worker):
                function = self.functions[module] = lambdas.create(self, module, declared)
                _feed_from(queues.live[declared.queue.name], function, declared)


def _stream_source(
    router: Router, table: dynamodb.ITableV2, failures: s3.IBucket
) -> lambda_.IEventSource:
    routed = [{"prefix": prefix} for prefix in router.sort_key_prefixes]
    return sources.DynamoEventSource(
        table,
        starting_position=lambda_.StartingPosition.TRIM_HORIZON,
        filters=[lambda_.FilterCriteria.filter({"dynamodb": {"Keys": {"sk": {"S": routed}}}})],
        batch_size=Router.BATCH_SIZE,
        retry_attempts=Router.MAX_ATTEMPTS - 1,
        bisect_batch_on_error=True,
        report_batch_item_failures=True,
        on_failure=sources.S3OnFailureDestination(failures),
    )


def _feed_from(queue: sqs.IQueue, function: lambda_.Function, worker: Worker) -> None:
    function.add_event_source(
        sources.SqsEventSource(
            queue,
            batch_size=worker.queue.batch_size,
            # Reserved concurrency would fail to deploy on a new account's quota.
            max_concurrency=worker.queue.max_concurrency,
            report_batch_item_failures=True,
        )
    )
    if worker.queue is BULK:
        # Each page sends the next, and Lambda would stop that chain after 16. The data bounds it.
        definition = function.node.default_child
        assert isinstance(definition, lambda_.CfnFunction)
        definition.recursive_loop = "Allow"
