"""Exceptions to cdk-nag's AWS Solutions rules. Each stands beside the resource that needs it."""

from aws_cdk import Acknowledgment, Validations
from constructs import IConstruct


def excuse(scope: IConstruct, rule: str, reason: str) -> None:
    """Excuses `scope`, and everything inside it, from a rule such as "S1"."""
    Validations.of(scope).acknowledge(Acknowledgment(id=f"AwsSolutions-{rule}", reason=reason))
