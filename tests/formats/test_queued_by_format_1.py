"""An upgrade finds messages of the first release in every queue, and must finish their work."""

import shutil
from pathlib import Path

import pytest

from kithly.features.accounts import lookup
from kithly.platform import bucket
from kithly_local.backlog import STREAM
from kithly_local.runtime import Runtime
from tests.events.receiver import SECRET, receiving
from tests.harness.client import Client
from tests.harness.commands import commands_on
from tests.lifecycle.erase.lives import finish

STORED = Path(__file__).parent / "1" / "queued"
KINDS_OF_MESSAGE = 45
"""The jobs that the first release's workers had. S3's notification is one."""
ROUNDS = range(4)


@pytest.fixture
def queued(world, tmp_path):
    world.wait(1400)  # To just after they were written.
    world.runtime = Runtime(Path(shutil.copytree(STORED, tmp_path / "data")))


@pytest.fixture
def heard(world, queued):
    """What the webhook receives while the queues drain."""
    with receiving() as receiver:
        world.configure(webhook_url=receiver.url, webhook_secret=SECRET)
        finish(world)
        world.settle()
        yield receiver.attempts


def user(world, name):
    return Client(world, lookup.user_id(f"@{name}"))


def test_the_fixture_holds_every_kind(world, queued):
    bodies = [body for _, queue, body in world.runtime.journal.parcels() if queue != STREAM]

    assert (
        len({line.split()[0] for body in bodies for line in body.split("\n")}) == KINDS_OF_MESSAGE
    )


def test_no_message_is_left_or_fails_and_all_that_derives_is_right(world, heard, monkeypatch):
    assert list(world.runtime.journal.parcels()) == []

    code, printed = commands_on(world, monkeypatch)("verify")
    assert (code, printed.startswith("No differences")) == (0, True), printed


def test_posts_reach_followers_and_subscribers(world, heard):
    news = ["Still in the stream", *(f"News {number}" for number in reversed(ROUNDS))]

    assert [post["text"] for post in user(world, "fan_0").walk("/v1/feeds/home")] == news
    for number in range(12):
        told = user(world, f"fan_{number}").walk("/v1/notifications")
        assert [each["kind"] for each in told] == ["post"] * len(news)


def test_mail_webhooks_uploads_and_the_event_log_go_on(world, heard):
    assert "new_0@example.com" in [mail.to for mail in world.runtime.ses.recent]
    assert {"post.created", "notification.created"} <= {event["type"] for event in heard}
    assert not list(bucket.files(bucket.UPLOADS))
    assert list(bucket.files(bucket.EVENTS))


def test_long_jobs_reach_their_end(world, heard):
    exported = {file.key for file in bucket.files(bucket.EXPORTS)}

    for number in ROUNDS:
        ada, ben = user(world, f"ada_{number}"), user(world, f"ben_{number}")
        assert any(ada.id in key for key in exported)
        assert ben.ids(f"/v1/users/{ben.id}/following") == [user(world, f"shy_{number}").id]
        assert ada.get(f"/v1/communities/garden_{number}")["counts"]["members"] == 2
        assert ada.attempt("GET", f"/v1/users/@leaver_{number}").status == 404
    assert "A comment" not in world.stored_text()
    assert world.stored_text().count("Hello #tulips") == len(ROUNDS)  # The suspended keep theirs.
