"""The resources that functions name in their grants, and the IAM statements for those grants."""

from collections.abc import Mapping
from typing import NamedTuple

from aws_cdk import aws_iam as iam

from kithly.runtime.access import Grant


class Resource(NamedTuple):
    value: str
    """What `settings.resource` returns for it: a name, a URL or an ARN."""
    arn: str


def statement(grant: Grant, resources: Mapping[str, Resource]) -> iam.PolicyStatement:
    actions, arn = list(grant.actions), resources[grant.resource].arn
    if actions == ["s3:ListBucket"]:  # Asked of the bucket itself, not of its objects.
        listed = {"StringLike": {"s3:prefix": [f"{prefix}*" for prefix in grant.within or ("",)]}}
        return iam.PolicyStatement(actions=actions, resources=[arn], conditions=listed)
    if grant.resource == "bucket":
        objects = [f"{arn}/{prefix}*" for prefix in grant.within or ("",)]
        return iam.PolicyStatement(actions=actions, resources=objects)
    limits = {"ForAllValues:StringLike": grant.within, "ForAllValues:StringNotLike": grant.outside}
    conditions = {
        operator: {"dynamodb:LeadingKeys": [f"{prefix}*" for prefix in prefixes]}
        for operator, prefixes in limits.items()
        if prefixes
    }
    return iam.PolicyStatement(actions=actions, resources=[arn], conditions=conditions or None)
