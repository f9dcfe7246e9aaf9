"""What keeps a new attribute, stage or message from going wrong unnoticed."""

from io import BytesIO
from zipfile import ZipFile

import pytest
from pynamodb.attributes import UnicodeAttribute

from kithly.lifecycle import registry
from kithly.lifecycle.erase.items import Erasure
from kithly.lifecycle.erase.stages import Stage
from kithly.lifecycle.export.items import Export
from kithly.lifecycle.places import Place
from kithly.platform import store
from kithly.platform.runtime.worker import Worker
from kithly.platform.store.attributes import Integer, count, kept
from kithly.platform.store.edges import Counted
from kithly_functions import catalog
from tests.lifecycle.erase.lives import finish
from tests.lifecycle.upkeep.damage import alter


def test_an_attribute_must_say_whether_deletion_clears_it():
    with pytest.raises(TypeError, match=r"Note\.text as a count, content or kept"):

        class Note(Counted):
            text = UnicodeAttribute()


def test_only_a_declared_count_is_one():
    class Note(Counted):
        views = count()
        colour = kept(Integer(default=0))

    assert Note.counts() == ["views"]


def test_a_job_goes_on_in_its_own_stage_and_still_does_one_that_was_added_before_it():
    added, first, second = (Stage(name, None, ()) for name in ("added", "first", "second"))

    remaining = Place(("first",), "second", "past").remaining([added, first, second])

    assert [(stage.name, place.past) for stage, place in remaining] == [
        ("second", "past"),
        ("added", None),
    ]


def test_saved_names_are_unique():
    declared = registry.declared()
    messages = {
        job.message for each in catalog.of_kind(Worker).values() for job in each.jobs.values()
    }

    for steps in (declared.account_stages, declared.community_stages, declared.sections):
        assert len({step.name for step in steps}) == len(steps)
    assert len({message.NAME for message in messages}) == len(messages)


def test_an_erasure_whose_place_is_a_number_starts_again(world, ada):
    ada.publish("zebra")
    world.settle()
    ada.delete("/v1/me")
    world.runtime.backlog.remove(world.runtime.backlog.due("stream"))
    store.commit(store.put(Erasure.key(ada.id).new(last_pass_at=1)))
    alter(world, Erasure.key(ada.id), stage={"N": "20"}, past={"S": "z"})
    world.runtime.backlog.add("queue-bulk", [f'ContinueErasure {{"user_id":"{ada.id}"}}'])
    finish(world)

    assert "zebra" not in world.stored_text()


def test_an_export_whose_place_is_a_number_starts_again(world, ada):
    ada.publish("zebra")
    export_id = ada.post(f"/v1/users/{ada.id}/exports")["id"]
    alter(world, Export.key(export_id), section={"N": "9"}, parts={"S": '[["old.zip", 5]]'})
    world.settle()

    (part,) = ada.get(f"/v1/exports/{export_id}")["parts"]
    with ZipFile(BytesIO(world.browser.get(part["url"]).content)) as archive:
        assert b"zebra" in archive.read("posts-1.jsonl")


def test_a_community_sweep_whose_place_is_a_number_starts_again(world, ada):
    community_id = ada.post("/v1/communities", name="birds")["id"]
    ada.post("/v1/posts", community="birds", title="zebra", text="zebra")
    world.settle()
    ada.delete("/v1/communities/birds")
    world.runtime.backlog.remove(world.runtime.backlog.due("stream"))
    message = f'SweepCommunity {{"community_id":"{community_id}","stage":5,"past":"z"}}'
    world.runtime.backlog.add("queue-bulk", [message])
    world.settle()

    assert "zebra" not in world.stored_text()
