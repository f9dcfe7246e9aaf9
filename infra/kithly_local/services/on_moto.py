"""A service that moto answers as it is."""

from botocore.awsrequest import AWSResponse
from moto.core.botocore_stubber import BotocoreStubber

from kithly_local.calls import Call, refusal
from kithly_local.cloud import response

_STUBBER = BotocoreStubber()


def answer(call: Call) -> AWSResponse:
    if (answered := _STUBBER.process_request(call.request)) is None:
        raise refusal(f"moto does not answer {call.operation}")
    status, headers, body = answered
    return response(status, headers, body.encode() if isinstance(body, str) else body)
