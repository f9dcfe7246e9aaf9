import pytest

pytestmark = pytest.mark.xdist_group("synthesis")


def test_head_is_routed_to_the_integration_of_each_get(stack):
    routes = [
        (*each["RouteKey"].partition(" "), each["Target"])
        for each in stack.properties("ApiGatewayV2::Route")
    ]

    def targets_of(wanted):
        return {path: target for method, _, path, target in routes if method == wanted}

    assert "/v1/health" in targets_of("HEAD")
    assert targets_of("HEAD") == targets_of("GET")
