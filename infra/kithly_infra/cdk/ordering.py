"""The order in which CloudFormation makes, changes and deletes resources."""

from collections.abc import Iterable
from itertools import pairwise

from aws_cdk import CfnResource, NestedStack
from constructs import IConstruct


def one_at_a_time(constructs: Iterable[IConstruct]) -> None:
    """Each waits for the one before. Only its own resource does, not others that it holds."""
    for earlier, later in pairwise(map(_own_resource, constructs)):
        later.node.add_dependency(earlier)


def gateway_resources(scope: IConstruct) -> list[CfnResource]:
    """API Gateway answers many changes at once with 429s, which fail a stack."""
    resources = (each for each in scope.node.find_all() if isinstance(each, CfnResource))
    return [each for each in resources if each.cfn_resource_type.startswith("AWS::ApiGatewayV2::")]


def _own_resource(construct: IConstruct) -> IConstruct:
    if isinstance(construct, NestedStack):
        return construct.nested_stack_resource or construct
    return construct.node.default_child or construct
