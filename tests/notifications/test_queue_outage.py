"""Reading notifications does not depend on the queue that tidies them."""

from kithly.features.notifications import inbox
from tests.harness import faults


def test_the_list_is_served_while_the_queue_does_not_answer(world, ada, ben, cleo, monkeypatch):
    monkeypatch.setattr(inbox, "_SHELVE_AT", 1)
    ben.follow(ada)
    cleo.follow(ada)
    world.settle()
    ada.put(f"/v1/users/{cleo.id}/mute")
    sending = faults.matching("SendMessageBatch", "list_notifications")

    with faults.intercepting(world, sending, faults.lose_the_answer, times=3):
        page = ada.get("/v1/notifications")

    assert [each["actors"][0]["id"] for each in page["items"]] == [ben.id]
