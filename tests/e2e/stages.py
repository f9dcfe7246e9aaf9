"""A deployed stage as its operator sees it: through AWS's APIs and the stack's outputs."""

import re
import time
from functools import cache, cached_property
from urllib.parse import urlsplit

import boto3

from tests.e2e.client import eventually

aws = cache(boto3.client)


def pages(service, operation, key, **parameters):
    found = aws(service).get_paginator(operation).paginate(**parameters)
    return [each for page in found for each in page.get(key, ())]


class Stage:
    def __init__(self, name):
        self.name = name
        self.stack = f"Kithly-{name}"

    @cached_property
    def outputs(self):
        (stack,) = aws("cloudformation").describe_stacks(StackName=self.stack)["Stacks"]
        return {each["OutputKey"]: each["OutputValue"] for each in stack["Outputs"]}

    def output(self, name):
        """By its name in the construct, such as `KITHLY_TABLE`, to which CDK adds a hash."""
        pattern = f"Kithly{name.replace('_', '')}[0-9A-F]{{8}}"
        (value,) = (value for key, value in self.outputs.items() if re.fullmatch(pattern, key))
        return value

    @cached_property
    def url(self):
        return self.output("Url")

    @cached_property
    def functions(self):
        configuration = aws("lambda").get_function_configuration
        return [configuration(FunctionName=name) for name in self._ids("AWS::Lambda::Function")]

    def backlog(self):
        """Messages that wait or are being worked on. Those put off until later do not count."""
        return self._messages(lambda queue: "RedrivePolicy" in queue)

    def dead_letters(self):
        """Messages and batches of the stream that were given up on."""
        bucket = self.output("KITHLY_STREAM_FAILURES")
        batches = pages("s3", "list_objects_v2", "Contents", Bucket=bucket)
        messages = self._messages(lambda queue: "RedrivePolicy" not in queue)
        return messages + [f"s3://{bucket}/{batch['Key']}" for batch in batches]

    def wait_for_workers(self):
        def idle():
            # Several looks, since the queues are also empty while the router has a record.
            for _ in range(6):
                if self.backlog():
                    return False
                time.sleep(0.5)
            return True

        eventually(idle, f"the workers of {self.name}")

    def hosts(self):
        """Each host that an output or a function's environment names."""
        values = [*self.outputs.values()]
        for function in self.functions:
            values += function["Environment"]["Variables"].values()
        return {urlsplit(value).hostname for value in values if "://" in value}

    def _messages(self, chosen):
        counts = {
            url: int(queue["ApproximateNumberOfMessages"])
            + int(queue["ApproximateNumberOfMessagesNotVisible"])
            for url in self._ids("AWS::SQS::Queue")
            if chosen(queue := _attributes(url))
        }
        return [f"{count} in {url}" for url, count in counts.items() if count]

    def _ids(self, resource_type):
        return [
            each["PhysicalResourceId"]
            for each in self._resources
            if each["ResourceType"] == resource_type
        ]

    @cached_property
    def _resources(self):
        return list(_resources_under(self.stack))


def _resources_under(stack):
    listed = ("cloudformation", "list_stack_resources", "StackResourceSummaries")
    for resource in pages(*listed, StackName=stack):
        yield resource
        if resource["ResourceType"] == "AWS::CloudFormation::Stack":
            yield from _resources_under(resource["PhysicalResourceId"])


def _attributes(queue):
    return aws("sqs").get_queue_attributes(QueueUrl=queue, AttributeNames=["All"])["Attributes"]
