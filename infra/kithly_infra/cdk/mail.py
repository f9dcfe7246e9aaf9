"""Mail goes through the account's SES, from an address or a domain that the team has verified."""

from aws_cdk import Aws

from kithly.platform.runtime.access import SEND_MAIL
from kithly.settings import Settings
from kithly_infra.cdk.resources import Resource


def mail_resources(settings: Settings) -> dict[str, Resource]:
    if settings.sender is None:
        return {}
    _, address = settings.sender
    all_of_ses = f"arn:{Aws.PARTITION}:ses:{Aws.REGION}:{Aws.ACCOUNT_ID}:"
    return {SEND_MAIL.resource: Resource(address, all_of_ses)}
