import json
from functools import cache

from kithly.http import openapi
from kithly.http.endpoint import Auth, Document, endpoint
from kithly_functions import catalog


@cache
def specification() -> str:
    return json.dumps(openapi.document(catalog.endpoints()), indent=2)


@endpoint("GET /openapi.json", auth=Auth.IGNORED, limit=None)
def handler() -> Document:
    return Document(specification(), "application/json")
