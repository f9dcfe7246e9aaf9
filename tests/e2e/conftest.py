import secrets

import pytest

from tests.e2e import config
from tests.e2e.client import Client, User
from tests.e2e.stages import Stage


@pytest.fixture(scope="session")
def stage():
    return Stage(config.STAGE)


@pytest.fixture
def visitor(stage):
    return Client(stage.url)


@pytest.fixture
def service(stage):
    return Client(stage.url, config.SERVICE_KEY)


@pytest.fixture
def unique():
    """A name of this test's own, since all the tests share one stage."""
    return "t" + secrets.token_hex(5)


@pytest.fixture
def new_user(service, unique):
    def create(name):
        path = f"/v1/users/ext:{unique}_{name}"
        service.put(path, username=f"{unique}_{name}")
        return User(service.url, service.post(f"{path}/tokens"))

    return create


@pytest.fixture
def ada(new_user):
    return new_user("ada")


@pytest.fixture
def ben(new_user):
    return new_user("ben")


@pytest.fixture
def cleo(new_user):
    return new_user("cleo")
