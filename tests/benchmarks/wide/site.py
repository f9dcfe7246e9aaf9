"""A site on which every list of one user's is `crowd` long."""

from dataclasses import dataclass

from kithly.features.accounts import account_status, profiles
from kithly.features.feeds import publishing
from kithly.model.pairs import Pair
from kithly.platform import clock, store
from tests.benchmarks.day.site import preload
from tests.harness.client import Client
from tests.harness.planting import plant

GARDEN = "/v1/communities/garden"
TEXT = "Something to say about #gardens, at about the length of a real post. " * 2


@dataclass
class Site:
    me: Client
    crowd: list[Client]
    post_id: str
    """Liked and answered by the whole crowd."""
    deepest_id: str
    their_post_ids: list[str]


def build(world, crowd, follows):
    me, people = world.user("the_user"), world.users(crowd)
    account_status.change(me.id, admin=True)
    me.post("/v1/communities", name="garden")
    post_id = parent_id = me.publish(TEXT, community="garden", title="A thread")
    _follow_strangers(world, me, follows - crowd)
    me.publish_many(crowd)
    their_post_ids = []
    for number, person in enumerate(people):
        person.get("/v1/feeds/home")  # So that posts are pushed to them.
        person.put(f"/v1/users/{me.id}/friend")
        me.put(f"/v1/users/{person.id}/friend")
        person.follow(*(people[number - step] for step in (1, 2, 3)))
        person.put(f"{GARDEN}/membership")
        person.put(f"/v1/posts/{post_id}/like")
        comment_id = person.publish(TEXT, parent_id=post_id)
        if number < crowd // 5:
            parent_id = person.publish(TEXT, parent_id=parent_id)
        people[number - 1].publish(TEXT, parent_id=comment_id)
        submitted = person.publish(TEXT, community="garden", title="A title")
        their_post_ids.append(person.publish(TEXT[:140]))
        me.put(f"/v1/posts/{their_post_ids[-1]}/like")
        me.put(f"/v1/posts/{their_post_ids[-1]}/bookmark")
        me.put(f"/v1/subscriptions/users/{person.id}")
        me.patch(f"/v1/posts/{submitted}/moderation", locked=True)
        people[number - 1].post("/v1/reports", post_id=submitted, reason="Off topic")
        person.post("/v1/communities", name=f"club_{number}")
        me.put(f"/v1/communities/club_{number}/membership")
    world.settle()
    _fill_private_lists(world, me, crowd)
    world.settle()
    return Site(me, people, post_id, parent_id, their_post_ids)


def _follow_strangers(world, me, count):
    """Each with one post, all within the last day."""
    strangers = [profiles.new_profile(f"far_{number}") for number in range(count)]
    preload(world, strangers)
    preload(world, (plant(each, age=index + 1) for index, each in enumerate(strangers)))
    for each in strangers:
        publishing.refresh_outbox(each.id)
    store.put_many(
        Pair.key(me.id, each.id).new(following_since=clock.now(), imported=True)
        for each in strangers
    )
    world.settle()


def _fill_private_lists(world, me, count):
    me.patch("/v1/me", private=True)
    for number, person in enumerate(world.users(2 * count, "other")):
        if number % 2:
            me.put(f"/v1/users/{person.id}/block")
        else:
            me.put(f"/v1/users/{person.id}/mute")
            person.follow(me)
            person.put(f"/v1/users/{me.id}/friend")
