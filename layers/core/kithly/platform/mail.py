"""Mail to users, through SES. It is plain text, so nothing in it can be taken for markup."""

from email.utils import formataddr

from botocore.exceptions import ClientError

from kithly.platform import aws, email_addresses
from kithly.platform.logs import logger
from kithly.settings import settings


def send(to: str, subject: str, text: str) -> None:
    sender = settings().sender
    assert sender, "no sender is configured"
    try:
        aws.client("sesv2").send_email(
            FromEmailAddress=formataddr(sender),
            Destination={"ToAddresses": [email_addresses.ascii_form(to)]},
            Content={"Simple": {"Subject": _utf8(subject), "Body": {"Text": _utf8(text)}}},
        )
    except ClientError as error:
        # A user can give an address that SES will never take. Other failures are worth retrying.
        if error.response["Error"]["Code"] != "BadRequestException":
            raise
        logger.warning("SES refused a message as malformed")


def _utf8(text: str) -> dict[str, str]:
    return {"Data": text, "Charset": "UTF-8"}
