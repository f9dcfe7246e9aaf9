"""The way into the bucket: browsers upload, and each new file wakes a worker."""

from aws_cdk import Aws
from aws_cdk import aws_iam as iam
from aws_cdk import aws_s3 as s3

from kithly.platform.runtime.worker import Worker
from kithly_functions import catalog
from kithly_infra.cdk.queues import Queues


def receive_uploads(bucket: s3.Bucket, queues: Queues) -> None:
    """Lets browsers upload, and tells each worker of new files under the prefixes it watches."""
    # The signature in the form is what admits an upload, whichever page sends it.
    bucket.add_cors_rule(
        allowed_methods=[s3.HttpMethods.POST, s3.HttpMethods.GET],
        allowed_origins=["*"],
        allowed_headers=["*"],
    )
    notifications = []
    for worker in catalog.of_kind(Worker).values():
        for prefix in worker.watched:
            queue = queues.live[worker.queue.name]
            queue.add_to_resource_policy(
                iam.PolicyStatement(
                    principals=[iam.ServicePrincipal("s3.amazonaws.com")],
                    actions=["sqs:SendMessage"],
                    resources=[queue.queue_arn],
                    # Not by the bucket's ARN: the policy must exist before the bucket does.
                    conditions={"StringEquals": {"aws:SourceAccount": Aws.ACCOUNT_ID}},
                )
            )
            notifications.append(_notification(queue.queue_arn, prefix))
    # Set directly, since CDK's own way deploys a function to do it.
    definition = bucket.node.default_child
    assert isinstance(definition, s3.CfnBucket)
    definition.notification_configuration = s3.CfnBucket.NotificationConfigurationProperty(
        queue_configurations=notifications
    )


def _notification(queue_arn: str, prefix: str) -> s3.CfnBucket.QueueConfigurationProperty:
    rule = s3.CfnBucket.FilterRuleProperty(name="prefix", value=prefix)
    keys = s3.CfnBucket.S3KeyFilterProperty(rules=[rule])
    return s3.CfnBucket.QueueConfigurationProperty(
        event="s3:ObjectCreated:*",
        queue=queue_arn,
        filter=s3.CfnBucket.NotificationFilterProperty(s3_key=keys),
    )
