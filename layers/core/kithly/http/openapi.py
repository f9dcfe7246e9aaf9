"""The OpenAPI document, derived from the endpoints' declarations and signatures."""

import inspect
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaMode, models_json_schema

from kithly.http import idempotency, problems
from kithly.http.endpoint import Auth, Endpoint
from kithly.http.items import IdempotencyClaim
from kithly.http.problems import ProblemView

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


class _Schemas(GenerateJsonSchema):
    def normalize_name(self, name: str) -> str:
        return super().normalize_name(name).replace("View", "")

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def document(endpoints: Mapping[str, Endpoint]) -> Json:
    """`endpoints` are keyed by module name: its last two parts give the tag and operation id."""
    documented = {
        name: each for name, each in endpoints.items() if each.declared.path.startswith("/v1/")
    }
    models: list[tuple[type[BaseModel], JsonSchemaMode]] = [(ProblemView, "serialization")]
    for each in documented.values():
        models += [(each.inputs.body, "validation")] if each.inputs.body else []
        models += [(view, "serialization")] if (view := _view(each)) else []
    refs, schemas = models_json_schema(models, ref_template=_REF, schema_generator=_Schemas)
    components = schemas["$defs"]
    paths: Json = {}
    for name, each in sorted(documented.items(), key=lambda entry: entry[1].declared.path):
        operation = _operation(name, each, refs, components)
        paths.setdefault(each.declared.path, {})[each.declared.method.lower()] = operation
    for name, schema in components.items():
        schema["title"] = name
    return {
        "openapi": "3.1.0",
        "info": {"title": "Kithly", "version": "1"},
        "paths": paths,
        "components": {
            "schemas": components,
            "securitySchemes": {"bearer": {"type": "http", "scheme": "bearer"}},
        },
    }


def _view(endpoint: Endpoint) -> type[BaseModel] | None:
    view: type[BaseModel] | None = inspect.signature(endpoint.run).return_annotation
    return view


def _operation(module: str, endpoint: Endpoint, refs: Models, components: Json) -> Json:
    *_, tag, operation_id = module.split(".")
    summary, _, description = (inspect.getdoc(endpoint.run) or "").partition("\n\n")
    parameters = _parameters(endpoint, components)
    success: Json = {"description": HTTPStatus(endpoint.declared.status).phrase}
    if view := _view(endpoint):
        success["content"] = {"application/json": {"schema": refs[view, "serialization"]}}
    problem = {problems.CONTENT_TYPE: {"schema": refs[ProblemView, "serialization"]}}
    operation: Json = {
        "operationId": operation_id,
        "tags": [tag],
        "summary": summary,
        "description": description,
        "security": _SECURITY.get(endpoint.declared.auth, [_BEARER]),
        "parameters": parameters,
        "responses": {str(endpoint.declared.status): success}
        | {
            str(status): {"description": HTTPStatus(status).phrase, "content": problem}
            for status in _error_statuses(endpoint, parameters)
        },
    }
    if body := endpoint.inputs.body:
        operation["requestBody"] = {
            "required": any(field.is_required() for field in body.model_fields.values()),
            "content": {"application/json": {"schema": refs[body, "validation"]}},
        }
    return operation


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
            "explode": False,
        }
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
        403: declared.auth is Auth.ADMIN,
        404: "{" in declared.path,
        413: takes_body,
        422: takes_body or bool(parameters),
    }
    return sorted({*declared.refuses, *(status for status in implied if implied[status])})
