"""The OpenAPI document, derived from the endpoints' declarations and signatures."""

import inspect
import json
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaMode, models_json_schema

from kithly.platform.http import examples, idempotency, problems
from kithly.platform.http.endpoint import Auth, Endpoint
from kithly.platform.http.items import IdempotencyClaim
from kithly.platform.http.problems import ProblemView

Json = dict[str, Any]
Models = Mapping[Any, Json]

_REF = "#/components/schemas/{model}"
_BEARER: Json = {"bearer": []}
_SECURITY = {Auth.IGNORED: [], Auth.OPTIONAL: [_BEARER, {}]}
_IDEMPOTENCY_KEY = {
    "name": idempotency.HEADER,
    "in": "header",
    "description": "A retry with the same key within 24 hours creates nothing new.",
    "schema": {"type": "string", "minLength": 1, "maxLength": idempotency.MAX_KEY_LENGTH},
}
_HEADERS = {
    "RateLimit": "What can be spent now (`r`), and the seconds until more is added (`t`).",
    "RateLimit-Policy": "The sustained rate: so many (`q`) in so many seconds (`w`).",
    "Retry-After": "Seconds to wait.",
    "X-Request-Id": "Finds the request in the logs.",
}
_INTRODUCTION = (
    "A social backend: accounts, follows and friends, posts, feeds and communities. Sign up, then"
    " send the access token as a bearer token. A list ends only where `next_cursor` is null."
    " With the service key, the header `Kithly-User: {user}` makes a call act as that user."
    " Errors are RFC 9457 problem details, with a stable `code`."
)


class _Schemas(GenerateJsonSchema):
    def normalize_name(self, name: str) -> str:
        return super().normalize_name(name).replace("View", "")

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


class _Models(_Schemas):
    def default_schema(self, schema: Any) -> Json:
        """States a default in words: given `default`, client generators make a field required."""
        field = super().default_schema(schema)
        default = field.pop("default", None)
        if self.mode == "validation" and default not in (None, "", []):
            said = f"{field.get('description', '')} Default: `{json.dumps(default)}`."
            field["description"] = said.lstrip()
        return field


def document(endpoints: Mapping[str, Endpoint]) -> Json:
    """`endpoints` are keyed by module name: `<feature>.api.<operation id>` at its end."""
    documented = {
        name: each for name, each in endpoints.items() if each.declared.path.startswith("/v1/")
    }
    models: list[tuple[type[BaseModel], JsonSchemaMode]] = [(ProblemView, "serialization")]
    for each in documented.values():
        models += [(each.inputs.body, "validation")] if each.inputs.body else []
        models += [(view, "serialization")] if (view := _view(each)) else []
    refs, schemas = models_json_schema(models, ref_template=_REF, schema_generator=_Models)
    components = schemas["$defs"]
    paths: Json = {}
    for name, each in sorted(
        documented.items(), key=lambda entry: (entry[1].declared.path, _names(*entry))
    ):
        operation = _operation(name, each, refs, components)
        paths.setdefault(each.declared.path, {})[each.declared.method.lower()] = operation
    for name, schema in components.items():
        schema["title"] = name
        for field, definition in schema.get("properties", {}).items():
            if field in examples.BY_FIELD:
                definition.setdefault("examples", [examples.BY_FIELD[field]])
    return {
        "openapi": "3.1.0",
        "info": {"title": "Kithly", "version": "1", "description": _INTRODUCTION},
        "servers": [{"url": "/"}],
        "paths": paths,
        "components": {
            "schemas": components,
            "responses": _error_responses(refs[ProblemView, "serialization"]),
            "headers": {
                name: {"description": meaning, "schema": {"type": "string"}}
                for name, meaning in _HEADERS.items()
            },
            "securitySchemes": {"bearer": {"type": "http", "scheme": "bearer"}},
        },
    }


def _names(module: str, endpoint: Endpoint) -> tuple[str, str]:
    *_, feature, _, operation_id = module.split(".")
    return endpoint.declared.tag or feature, operation_id


def _view(endpoint: Endpoint) -> type[BaseModel] | None:
    view: type[BaseModel] | None = inspect.signature(endpoint.run).return_annotation
    return view


def _operation(module: str, endpoint: Endpoint, refs: Models, components: Json) -> Json:
    tag, operation_id = _names(module, endpoint)
    summary, _, description = (inspect.getdoc(endpoint.run) or "").partition("\n\n")
    parameters = _parameters(endpoint, components)
    success: Json = {"description": HTTPStatus(endpoint.declared.status).phrase}
    if endpoint.declared.limit:
        success["headers"] = _headers("RateLimit", "RateLimit-Policy", "X-Request-Id")
    if view := _view(endpoint):
        success["content"] = {"application/json": {"schema": refs[view, "serialization"]}}
    operation: Json = {
        "operationId": operation_id,
        "tags": [tag],
        "summary": summary,
        "description": description,
        "security": _SECURITY.get(endpoint.declared.auth, [_BEARER]),
        "parameters": parameters,
        "responses": {str(endpoint.declared.status): success}
        | ({"201": success | {"description": "Created"}} if endpoint.declared.may_create else {})
        | {
            str(status): {"$ref": f"#/components/responses/{_error_name(status)}"}
            for status in _error_statuses(endpoint, parameters)
        },
    }
    if body := endpoint.inputs.body:
        schema = refs[body, "validation"]
        example = _example(components[schema["$ref"].rpartition("/")[2]])
        operation["requestBody"] = {
            "required": any(field.is_required() for field in body.model_fields.values()),
            "content": {"application/json": {"schema": schema, "example": example}},
        }
    return {name: part for name, part in operation.items() if part or name == "security"}


def _example(body: Json) -> Json:
    """The body's own; else its required fields; else the first field that has an example."""
    if own := body.get("examples"):
        return dict(own[0])
    fields = body.get("properties", {})
    known = {name: found[0] for name in fields if (found := _examples(name, fields[name]))}
    wanted = body.get("required", list(known)[:1])
    return {name: known[name] for name in wanted if name in known}


def _examples(name: str, field: Json) -> list[Any]:
    field = field.get("anyOf", [{}])[0] | field
    usual = [examples.BY_FIELD[name]] if name in examples.BY_FIELD else []
    either = [True] if field.get("type") == "boolean" else []
    return field.get("examples") or field.get("enum") or usual or either


def _headers(*names: str) -> Json:
    return {name: {"$ref": f"#/components/headers/{name}"} for name in names}


def _error_name(status: int) -> str:
    return examples.PROBLEMS[status][1].view.title.replace(" ", "")


def _error_responses(schema: Json) -> Json:
    return {
        _error_name(status): {
            "description": meaning,
            "headers": _headers("X-Request-Id", *["Retry-After"] * (status in (429, 503))),
            "content": {
                problems.CONTENT_TYPE: {"schema": schema, "example": problem.view.model_dump()}
            },
        }
        for status, (meaning, problem) in examples.PROBLEMS.items()
    }


def _parameters(endpoint: Endpoint, components: Json) -> list[Json]:
    model = endpoint.inputs.parameters
    schema = model.model_json_schema(ref_template=_REF, schema_generator=_Schemas)
    components.update(schema.get("$defs", {}))
    parameters = [
        {
            "name": name,
            "in": "path" if f"{{{name}}}" in endpoint.declared.path else "query",
            "required": name in schema.get("required", ()),
            "description": field.pop("description", ""),
            "schema": _never_null(field),
        }
        | ({"explode": False} if _never_null(field).get("type") == "array" else {})
        for name, field in schema["properties"].items()
    ]
    claims = f"{IdempotencyClaim.PARTITION}#"
    takes_key = any(claims in grant.within for grant in endpoint.grants)
    return [*parameters, _IDEMPOTENCY_KEY] if takes_key else parameters


def _never_null(field: Json) -> Json:
    """A query has no null: an optional parameter is left out."""
    if field.get("default", ...) is not None:
        return field
    (kind,) = (each for each in field["anyOf"] if each != {"type": "null"})
    return dict(kind)


def _error_statuses(endpoint: Endpoint, parameters: list[Json]) -> list[int]:
    declared, takes_body = endpoint.declared, endpoint.inputs.body is not None
    implied = {
        401: declared.auth is not Auth.IGNORED,
        403: declared.auth not in (Auth.IGNORED, Auth.OPTIONAL),
        404: "{" in declared.path,
        413: takes_body,
        422: takes_body or bool(parameters),
    }
    return sorted({*declared.refuses, *(status for status in implied if implied[status])})
