import pytest

from kithly_cli import event_queries
from tests.events.receiver import SECRET, receiving


@pytest.fixture
def query(tmp_path_factory):
    def run(sql, since=None, until=None):
        folder = tmp_path_factory.mktemp("log")
        event_queries.copy(event_queries.files(since, until), folder)
        return event_queries.database(folder).execute(sql).fetchall()

    return run


@pytest.fixture
def receiver(world, ada, ben):
    """Hears of all that happens once Ada and Ben exist."""
    world.settle()
    with receiving() as receiver:
        world.configure(webhook_url=receiver.url, webhook_secret=SECRET)
        yield receiver
