"""The usual feed function: boto3, Powertools with validation, and PyJWT.

It has none of the feed's logic to load or run. It makes Kithly's calls, on one connection, and
returns Kithly's page, so the comparison errs in its favour.
"""

import json
import os
from pathlib import Path
from typing import Any

import boto3
import jwt
from aws_lambda_powertools import Logger
from aws_lambda_powertools.event_handler import APIGatewayHttpResolver
from pydantic import BaseModel

script = json.loads(Path(os.environ["SCRIPT"]).read_text())
logger = Logger(service="usual")
app = APIGatewayHttpResolver(enable_validation=True)
dynamodb = boto3.client("dynamodb")
boto3.client("secretsmanager").get_secret_value(SecretId="secret-signing")


class Page(BaseModel):
    items: list[dict[str, Any]]
    next_cursor: str | None


@app.get("/v1/feeds/home")
def home(limit: int = 20, cursor: str | None = None) -> Page:
    token = app.current_event.headers["authorization"].removeprefix("Bearer ")
    jwt.decode(token, options={"verify_signature": False})
    for operation, parameters in script["calls"]:
        getattr(dynamodb, operation)(**parameters)
    logger.info("request")
    return Page(**script["page"])


def handler(event, context):
    return app.resolve(event, context)
