"""What the simulation leaves out for speed: signing calls, and the cost of hashing passwords."""

import json
from base64 import b64encode
from types import SimpleNamespace

from argon2 import PasswordHasher
from botocore.exceptions import ClientError

from kithly import aws
from kithly.accounts import passwords
from kithly.aws import direct
from kithly_infra.local.calls import AwsError, Call
from kithly_infra.local.services import ses


def install(patch, cloud):
    def send(service, operation, parameters):
        body = json.dumps(parameters, default=lambda binary: b64encode(binary).decode())
        try:
            return cloud._answer(Call(service, operation, json.loads(body)))
        except AwsError as error:
            if error.code in ("AccessDeniedException", "ValidationException"):
                cloud.violations.append(f"{operation}: {error.message}")
            metadata = {"HTTPStatusCode": error.status}
            refusal = {"Error": {"Code": error.code}, "ResponseMetadata": metadata}
            raise ClientError(refusal | error.details, operation) from error

    client = aws.client
    sqs = SimpleNamespace(send_message_batch=lambda **batch: send("sqs", "SendMessageBatch", batch))
    patch.setattr(aws, "client", lambda name, *more: sqs if name == "sqs" else client(name, *more))
    patch.setattr(direct.Service, "call", lambda service, *call: send(service.name, *call))
    patch.setattr(passwords, "_hasher", PasswordHasher(time_cost=1, memory_cost=8, parallelism=1))
    patch.setattr(ses, "print", lambda *_, **__: None, raising=False)
