import pytest

from tests.harness.client import Client
from tests.harness.issuer import AUDIENCE, running_issuer

SERVICE_KEY = "a-service-key-for-tests"


@pytest.fixture
def service(world):
    world.configure(service_key=SERVICE_KEY)
    return Client(world, token=SERVICE_KEY)


@pytest.fixture
def issuer(world):
    with running_issuer() as issuer:
        world.configure(oidc_issuer=issuer.url, oidc_audience=f"another-app,{AUDIENCE}")
        yield issuer
