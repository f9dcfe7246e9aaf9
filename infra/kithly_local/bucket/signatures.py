"""Checks signed requests as S3 and the CDN do."""

import hmac
import json
from base64 import b64decode
from collections.abc import Mapping
from datetime import datetime
from urllib.parse import parse_qsl

from botocore.auth import S3SigV4QueryAuth
from botocore.awsrequest import AWSRequest

from kithly.features.media import links
from kithly.platform import aws, clock
from kithly_local.calls import AwsError
from kithly_local.cloud import REGION

_UNSIGNED_FIELDS = ("policy", "x-amz-signature")


def denial(reason: str) -> AwsError:
    return AwsError("AccessDenied", reason, 403)


def check_link(path: str, query: Mapping[str, str]) -> None:
    _check_signature(links.signature(path, query.get("expires", "")), query.get("signature", ""))
    if int(query["expires"]) * clock.SECOND <= clock.now():
        raise denial("The link has expired.")


def check_download(url: str) -> None:
    signed, _, signature = url.partition("&X-Amz-Signature=")
    query = dict(parse_qsl(signed.partition("?")[2]))
    request, signer = _signing(query.get("X-Amz-Date", ""), signed)
    text = signer.string_to_sign(request, signer.canonical_request(request))
    _check_signature(signer.signature(text, request), signature)
    _check_time(query["X-Amz-Date"], plus_seconds=int(query["X-Amz-Expires"]))


def check_upload(fields: Mapping[str, str], size: int) -> None:
    """`fields` has lower-case names, and holds the bucket's too."""
    request, signer = _signing(fields.get("x-amz-date", ""))
    expected = signer.signature(fields.get("policy", ""), request)
    _check_signature(expected, fields.get("x-amz-signature", ""))
    policy = json.loads(b64decode(fields["policy"]))
    _check_time(policy["expiration"])
    allowed = {}
    for condition in policy["conditions"]:
        match condition:
            case ["content-length-range", smallest, largest]:
                if not smallest <= size <= largest:
                    code = "EntityTooLarge" if size > largest else "EntityTooSmall"
                    raise AwsError(code, f"The file must have {smallest} to {largest} bytes.")
            case _:
                allowed.update({name.lower(): value for name, value in condition.items()})
    for name in sorted({*fields, *allowed}.difference(_UNSIGNED_FIELDS)):
        if fields.get(name) != allowed.get(name):
            raise denial(f"The field {name} does not match the policy.")


def _signing(date: str, url: str = "") -> tuple[AWSRequest, S3SigV4QueryAuth]:
    request = AWSRequest("GET", url)
    request.context["timestamp"] = date
    return request, S3SigV4QueryAuth(aws.session().get_credentials(), "s3", REGION)


def _check_signature(expected: str, given: str) -> None:
    if not hmac.compare_digest(expected.encode(), given.encode()):
        raise AwsError("SignatureDoesNotMatch", "The signature is missing or wrong.", 403)


def _check_time(moment: str, plus_seconds: int = 0) -> None:
    if clock.now() > (datetime.fromisoformat(moment).timestamp() + plus_seconds) * clock.SECOND:
        raise denial("The request has expired.")
