import pytest

from kithly.platform.http.endpoint import Document
from kithly_functions import catalog
from kithly_functions.http import Auth, endpoint
from kithly_local.gateway import Gateway, HttpRequest


def serve(world, body):
    @endpoint("GET /large", auth=Auth.IGNORED, limit=None)
    def large():
        return Document(body, "text/plain")

    world.runtime.functions["large"] = large
    world.runtime.gateway = Gateway(world.runtime.functions)
    return world.visitor.attempt("GET", "/large")


def test_a_response_just_within_lambdas_limit_is_served(world):
    assert serve(world, "é" * (3 * 2**20 - 500)).status == 200


@pytest.mark.parametrize("character", ["é", '"'], ids=["two bytes", "escaped"])
def test_a_response_over_lambdas_limit_fails_as_on_aws(world, character):
    reply = serve(world, character * 3 * 2**20)

    assert (reply.status, reply.text[:50]) == (500, '{"message":"Internal Server Error"}')
    assert "6 MB" in world.runtime.cloud.violations.pop()


def test_head_of_health_is_200(world):
    assert world.visitor.attempt("HEAD", "/v1/health").status == 200


def test_head_reaches_the_function_that_get_does_and_no_other(world):
    def function_for(method, path):
        return world.runtime.gateway.route(HttpRequest(method, path))[0]

    for each in catalog.endpoints().values():
        path = each.declared.path.replace("{", "").replace("}", "")
        assert function_for("HEAD", path) == function_for("GET", path)


def test_head_needs_what_get_needs(world, ada):
    assert world.visitor.attempt("HEAD", "/v1/me").status == 401
    assert ada.attempt("HEAD", "/v1/me").status == 200
