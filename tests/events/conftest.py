import pytest

from tests.events.receiver import SECRET, receiving


@pytest.fixture
def receiver(world, ada, ben):
    """Hears of all that happens once Ada and Ben exist."""
    world.settle()
    with receiving() as receiver:
        world.configure(webhook_url=receiver.url, webhook_secret=SECRET)
        yield receiver
