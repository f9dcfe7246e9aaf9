"""Each role against each action. A dot is success, and a number is the refusal."""

import re

import pytest

from tests.communities.garden import GARDEN, admin, found, give, join, submit

ROLES = ["signed out", "outsider", "requested", "member", "banned", "moderator", "owner", "admin"]

PUBLIC = """
                      out outsider requested member banned moderator owner admin
read the community    .   .        .         .      .      .         .     .
list posts            .   .        .         .      .      .         .     .
read a post           .   .        .         .      .      .         .     .
read comments         .   .        .         .      .      .         .     .
list members          .   .        .         .      .      .         .     .
post                  401 403      403       .      403    .         .     403
comment               401 .        .         .      403    .         .     .
like                  401 .        .         .      403    .         .     .
downvote              401 .        .         .      403    .         .     .
repost                401 .        .         .      .      .         .     .
report                401 .        .         .      .      .         .     .
comment when locked   401 403      403       403    403    .         .     .
read a removed post   404 404      404       404    404    .         .     .
remove                401 403      403       403    403    .         .     .
lock                  401 403      403       403    403    .         .     .
pin                   401 403      403       403    403    .         .     .
"""
PRIVATE = """
                      out outsider requested member banned moderator owner admin
read the community    .   .        .         .      .      .         .     .
list posts            403 403      403       .      403    .         .     .
read a post           404 404      404       .      404    .         .     .
read comments         404 404      404       .      404    .         .     .
list members          403 403      403       .      403    .         .     .
post                  401 403      403       .      403    .         .     403
comment               401 404      404       .      404    .         .     .
like                  401 404      404       .      404    .         .     .
downvote              401 404      404       .      404    .         .     .
repost                401 404      404       403    404    403       403   403
report                401 404      404       .      404    .         .     .
comment when locked   401 404      404       403    404    .         .     .
read a removed post   404 404      404       404    404    .         .     .
remove                401 404      404       403    404    .         .     .
lock                  401 404      404       403    404    .         .     .
pin                   401 404      404       403    404    .         .     .
"""
EITHER = """
                      out outsider requested member banned moderator owner admin
list requests         403 403      403       403    403    .         .     .
list bans             403 403      403       403    403    .         .     .
read the log          401 403      403       403    403    .         .     .
read analytics        401 403      403       403    403    .         .     .
read reports          401 403      403       403    403    .         .     .
read all reports      401 403      403       403    403    403       403   .
resolve a report      401 404      404       404    404    .         .     .
edit the rules        401 403      403       403    403    .         .     .
approve               401 403      403       403    403    .         .     .
ban a member          401 403      403       403    403    .         .     .
lift a ban            401 403      403       403    403    .         .     .
make a moderator      401 403      403       403    403    403       .     .
make an owner         401 403      403       403    403    403       .     .
ban a moderator       401 403      403       403    403    403       .     .
expel an owner        401 403      403       403    403    403       .     .
suspend               401 403      403       403    403    403       403   .
join                  401 .        .         .      403    .         .     .
"""
LAST = """
                      out outsider requested member banned moderator owner admin
delete the community  401 403      403       403    403    403       .     .
"""
ONLY_PUBLIC = """
                      out outsider requested member banned moderator owner admin
make it private       401 403      403       403    403    403       .     .
"""


def column(tables, role):
    rows = (re.split(r" {2,}", line, maxsplit=1) for line in "".join(tables).splitlines())
    return {row[0]: row[1].split()[ROLES.index(role)] for row in rows if row[0]}


def staged(world, owner):
    """Each action, with people and posts to act on."""
    author, plain, deputy, partner = (world.user(n) for n in ("author", "plain", "deputy", "pal"))
    roles = {author: "member", plain: "member", deputy: "moderator", partner: "owner"}
    for user, role in roles.items():
        join(user)
        give(owner, user, role)
    join(world.user("asking"))
    give(owner, world.user("barred"), "banned")
    post, locked, removed = (submit(author) for _ in range(3))
    owner.patch(f"/v1/posts/{locked}/moderation", locked=True)
    owner.patch(f"/v1/posts/{removed}/moderation", removed=True)
    report = owner.post("/v1/reports", post_id=post, reason="Spam")["id"]
    members = f"{GARDEN}/members"
    return {
        "read the community": ("GET", GARDEN),
        "list posts": ("GET", f"{GARDEN}/posts"),
        "read a post": ("GET", f"/v1/posts/{post}"),
        "read comments": ("GET", f"/v1/posts/{post}/comments"),
        "list members": ("GET", members),
        "post": ("POST", "/v1/posts", {"community": "garden", "title": "Hi"}),
        "comment": ("POST", "/v1/posts", {"parent_id": post, "text": "Hi"}),
        "like": ("PUT", f"/v1/posts/{post}/like"),
        "downvote": ("PUT", f"/v1/posts/{post}/downvote"),
        "repost": ("PUT", f"/v1/posts/{post}/repost"),
        "report": ("POST", "/v1/reports", {"post_id": post, "reason": "Spam"}),
        "comment when locked": ("POST", "/v1/posts", {"parent_id": locked, "text": "Hi"}),
        "read a removed post": ("GET", f"/v1/posts/{removed}"),
        "remove": ("PATCH", f"/v1/posts/{locked}/moderation", {"removed": True}),
        "lock": ("PATCH", f"/v1/posts/{post}/moderation", {"locked": True}),
        "pin": ("PATCH", f"/v1/posts/{post}/moderation", {"pinned": True}),
        "list requests": ("GET", f"{members}?role=requested"),
        "list bans": ("GET", f"{members}?role=banned"),
        "read the log": ("GET", f"{GARDEN}/log"),
        "read analytics": ("GET", f"{GARDEN}/analytics"),
        "read reports": ("GET", "/v1/reports?community=garden"),
        "read all reports": ("GET", "/v1/reports"),
        "resolve a report": ("PATCH", f"/v1/reports/{report}", {"status": "dismissed"}),
        "edit the rules": ("PATCH", GARDEN, {"rules": "Be kind"}),
        "approve": ("PUT", f"{members}/@asking", {"role": "member"}),
        "ban a member": ("PUT", f"{members}/@plain", {"role": "banned"}),
        "lift a ban": ("DELETE", f"{members}/@barred"),
        "make a moderator": ("PUT", f"{members}/@author", {"role": "moderator"}),
        "make an owner": ("PUT", f"{members}/@author", {"role": "owner"}),
        "ban a moderator": ("PUT", f"{members}/@deputy", {"role": "banned"}),
        "expel an owner": ("DELETE", f"{members}/@pal"),
        "suspend": ("PATCH", "/v1/users/@plain", {"suspended": True}),
        "join": ("PUT", f"{GARDEN}/membership"),
        "make it private": ("PATCH", GARDEN, {"private": True}),
        "delete the community": ("DELETE", GARDEN),
    }


def someone_who_is(world, owner, role):
    if role == "signed out":
        return world.visitor
    user = admin(world) if role == "admin" else world.user("actor")
    if role == "requested":
        # A public community has no requests, so there this one has been made elsewhere.
        found(owner, name="elsewhere", private=True)
        join(user, "garden" if owner.get(GARDEN)["private"] else "elsewhere")
    elif role not in ("outsider", "admin"):
        join(user)
        give(owner, user, role)
    return user


@pytest.mark.parametrize("role", ROLES)
@pytest.mark.parametrize("kind", ["public", "private"])
def test_each_role_may_do_what_the_table_says(world, ada, kind, role):
    found(ada, private=kind == "private")
    actions, actor = staged(world, ada), someone_who_is(world, ada, role)
    tables = [PRIVATE, EITHER, LAST] if kind == "private" else [PUBLIC, EITHER, ONLY_PUBLIC, LAST]
    expected = column(tables, role)

    statuses = {name: actor.attempt(*actions[name]).status for name in expected}

    assert {name: str(got) if got >= 400 else "." for name, got in statuses.items()} == expected
