import pytest

from tests.communities.garden import GARDEN, admin, found, give, join, moderate, submit
from tests.graph.ties import block
from tests.harness.faults import matching, meanwhile


def logged(moderator):
    return [
        (each["action"], each["moderator"]["username"], each["user"] and each["user"]["username"])
        for each in moderator.walk(f"{GARDEN}/log", limit=3)
    ]


def test_a_removed_post_stays_only_for_its_author_and_moderators(world, ada, ben, cleo):
    found(ada, ben)
    path = f"/v1/posts/{(post_id := submit(ben))}"

    assert moderate(ada, post_id, removed=True)["removed"]
    world.settle()
    assert [user.attempt("GET", path).status for user in (ada, ben, cleo)] == [200, 200, 404]
    assert (cleo.ids(f"{GARDEN}/posts"), cleo.get(GARDEN)["counts"]["posts"]) == ([], 0)

    moderate(ada, post_id, removed=False)
    world.settle()
    assert (cleo.ids(f"{GARDEN}/posts"), cleo.get(GARDEN)["counts"]["posts"]) == ([post_id], 1)


def test_moderators_act_only_in_their_community_and_admins_anywhere(world, ada, ben):
    found(ada)
    found(ben, name="kitchen")
    root = admin(world)

    for post_id in (submit(ben, name="kitchen"), ben.publish()):
        assert (
            ada.attempt("PATCH", f"/v1/posts/{post_id}/moderation", {"removed": True}).status == 403
        )
        moderate(root, post_id, removed=True)
        world.wait(2)
        assert ada.attempt("GET", f"/v1/posts/{post_id}").status == 404


def test_five_posts_can_be_pinned_and_a_removed_or_deleted_one_makes_room(world, ada):
    found(ada)
    posts = [submit(ada) for _ in range(8)]
    for post_id in posts[:5]:
        moderate(ada, post_id, pinned=True)

    refused = ada.attempt("PATCH", f"/v1/posts/{posts[5]}/moderation", {"pinned": True})
    assert refused.problem == (409, "too_many_pins")
    assert not moderate(ada, posts[0], removed=True)["pinned"]
    ada.delete(f"/v1/posts/{posts[1]}")
    for post_id in posts[5:7]:
        moderate(ada, post_id, pinned=True)
    world.settle()
    assert world.visitor.ids(f"{GARDEN}/posts") == [*posts[6:1:-1], posts[7]]


def test_two_pins_at_once_both_hold(world, ada):
    found(ada)
    first, second, third = (submit(ada) for _ in range(3))

    with meanwhile(world, matching("Transact"), lambda: moderate(ada, first, pinned=True)):
        moderate(ada, second, pinned=True)
    world.settle()

    assert ada.ids(f"{GARDEN}/posts") == [second, first, third]


def test_only_a_community_post_can_be_pinned(world, ada):
    found(ada)
    root = admin(world)

    for post_id in (ada.publish(), ada.publish(parent_id=submit(ada))):
        assert (
            root.attempt("PATCH", f"/v1/posts/{post_id}/moderation", {"pinned": True}).status == 422
        )


def test_the_log_has_each_act_once_newest_first(world, ada, ben, cleo):
    found(ada, ben, cleo, private=True)
    give(ada, ben, "moderator")
    post_id = submit(cleo)
    with meanwhile(world, matching("Transact"), lambda: moderate(ada, post_id, removed=True)):
        moderate(ben, post_id, removed=True)
    for _ in range(2):
        moderate(ben, post_id, locked=True)
        give(ben, cleo, "banned")
    ben.delete(f"{GARDEN}/members/@cleo")
    join(cleo)
    ben.delete(f"{GARDEN}/members/@cleo")
    ben.patch(GARDEN, rules="No ads")
    block(cleo, ben)

    assert logged(ben)[::-1] == [
        ("approve", "ada", "ben"),
        ("approve", "ada", "cleo"),
        ("make_moderator", "ada", "ben"),
        ("remove", "ada", "cleo"),
        ("lock", "ben", "cleo"),
        ("ban", "ben", "cleo"),
        ("unban", "ben", "cleo"),
        ("decline", "ben", "cleo"),
        ("edit", "ben", None),
    ]
    assert ben.get(f"{GARDEN}/log")["items"][4]["post_id"] == post_id


def test_reports_reach_the_admins_and_the_moderators_of_their_community(world, ada, ben, cleo):
    found(ada, ben)
    root, post_id = admin(world), submit(ben)
    report = cleo.post("/v1/reports", post_id=post_id, reason="Spam").json
    others = [
        cleo.post("/v1/reports", **subject, reason="Rude")["id"]
        for subject in ({"post_id": ben.publish()}, {"user_id": ben.id})
    ]
    world.settle()

    assert (report["reporter"]["id"], report["user"]["id"]) == (cleo.id, ben.id)
    assert (report["post"]["id"], report["reason"], report["status"]) == (post_id, "Spam", "open")
    (queued,) = ada.walk("/v1/reports", community="garden")
    assert queued | {"snapshot": None} == report
    assert root.ids("/v1/reports", limit=2) == [*others[::-1], report["id"]]
    verdict = ("PATCH", f"/v1/reports/{others[0]}", {"status": "dismissed"})
    assert (ada.attempt(*verdict).status, cleo.attempt(*verdict).status) == (404, 403)


def test_a_resolved_report_leaves_the_open_queues_at_once(world, ada, ben, cleo):
    found(ada, ben)
    root = admin(world)
    report_id = cleo.post("/v1/reports", post_id=submit(ben), reason="Spam")["id"]
    world.settle()

    assert ada.patch(f"/v1/reports/{report_id}", status="actioned")["status"] == "actioned"
    assert ada.ids("/v1/reports", community="garden") == root.ids("/v1/reports") == []
    world.settle()
    assert ada.ids("/v1/reports", community="garden", status="actioned") == [report_id]
    assert root.ids("/v1/reports", status="dismissed") == []


def test_a_block_stops_no_report_and_a_report_shows_nothing_through_it(world, ada, ben):
    root, post_id = admin(world), ben.publish("zebra")
    block(ben, ada)

    for subject in ({"post_id": post_id}, {"user_id": ben.id}):
        report = ada.post("/v1/reports", **subject, reason="Abuse")
        assert (report["post"], report["user"]) == (None, None)
    world.settle()

    of_user, of_post = root.walk("/v1/reports")
    assert (of_user["user"]["id"], of_post["post"]["text"]) == (ben.id, "zebra")


def test_a_report_of_a_deleted_post_still_names_its_author(world, ada, ben):
    root, post_id = admin(world), ben.publish("zebra")
    ada.post("/v1/reports", post_id=post_id, reason="Abuse")
    ben.delete(f"/v1/posts/{post_id}")
    world.settle()

    (report,) = root.walk("/v1/reports")

    assert (report["post"], report["user"]["id"]) == (None, ben.id)
    assert report["snapshot"]["text"] == "zebra"


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ({}, 422),
        ({"user_id": "@ben", "post_id": "0" * 32}, 422),
        ({"user_id": "@ben", "reason": " "}, 422),
        ({"user_id": "@ada"}, 422),
        ({"user_id": "0" * 16}, 404),
        ({"post_id": "junk"}, 404),
    ],
)
def test_a_report_needs_a_reason_and_one_subject(ada, ben, body, status):
    assert ada.attempt("POST", "/v1/reports", {"reason": "Spam"} | body).status == status
