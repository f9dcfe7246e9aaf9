"""Walks every operation of the OpenAPI document, so a new endpoint is covered as it is added."""

from itertools import product
from urllib.parse import quote

import pytest

from tests.communities.garden import GARDEN, found, give, join, leave, submit
from tests.graph.ties import befriend

MARKER = "zebra"
SECRET = f"{MARKER} #{MARKER} @outsider"


def operations(document):
    """Reads come before and after the writes. What deletes or hides comes last."""
    every = [
        (method.upper(), path, operation)
        for path, methods in document["paths"].items()
        for method, operation in methods.items()
    ]
    order = ["GET", "PUT", "POST", "PATCH", "GET", "DELETE"]
    walk = [each for method in order for each in every if each[0] == method]
    return sorted(walk, key=lambda each: each[1].endswith(("/block", "/mute")))


def choices(parameter, known):
    schema = parameter["schema"]
    listed = [each for option in schema.get("anyOf", [schema]) for each in option.get("enum", [])]
    values = listed or known.get(parameter["name"], known["id"] if parameter["required"] else [])
    return values if parameter["required"] else [None, *values]


def bodies(document, operation, known):
    """One for each way to name something secret. Other fields take their examples."""
    if "requestBody" not in operation:
        return [None]
    reference = operation["requestBody"]["content"]["application/json"]["schema"]["$ref"]
    schema = document["components"]["schemas"][reference.rpartition("/")[2]]
    fields = schema.get("properties", {})
    plain = {
        name: field.get("examples", field.get("enum", ["x"]))[0]
        for name, field in fields.items()
        if name in schema.get("required", ()) or name == "text"
    }
    named = (name for name in fields if name.endswith("_id"))
    return [plain, *(plain | {name: value} for name in named for value in known["id"])]


def leaks(user, known):
    document, leaked = user.get("/openapi.json").json, set()
    for method, path, operation in operations(document):
        parameters = [each for each in operation.get("parameters", []) if each["in"] != "header"]
        names = [each["name"] for each in parameters]
        statuses = set()
        for values in product(*(choices(each, known) for each in parameters)):
            given = dict(zip(names, values, strict=True))
            inside = {name: quote(given.pop(name)) for name in names if f"{{{name}}}" in path}
            for body in bodies(document, operation, known):
                reply = user.attempt(method, path.format(**inside), body, **given)
                assert reply.status < 500
                statuses.add(reply.status)
                if MARKER in reply.text.lower():
                    leaked.add(f"{method} {path}")
        assert method != "GET" or statuses != {422}, f"teach this test the parameters of {path}"
    return leaked


@pytest.fixture
def outsider(world):
    return world.user("outsider")


@pytest.fixture
def known(world, ada, ben, outsider):
    """The outsider is the author's friend, and held on to a post from before the doors closed."""
    found(ada, ben, outsider)
    befriend(outsider, ben)
    early = submit(ben)
    for reaction in ("like", "repost", "bookmark"):
        outsider.put(f"/v1/posts/{early}/{reaction}")
    quoting = outsider.publish(quote_id=early)
    own_comment = outsider.publish(parent_id=early)
    report = outsider.post("/v1/reports", post_id=early, reason="Spam")["id"]
    leave(outsider)
    ada.patch(GARDEN, private=True)
    world.settle()

    ben.patch(f"/v1/posts/{early}", text=SECRET, title=MARKER)
    late = submit(ben, SECRET, title=MARKER)
    reply = ben.publish(SECRET, parent_id=own_comment)
    ada.put(f"/v1/posts/{late}/like")
    world.settle()
    posts = [early, late, reply, own_comment, quoting]
    return {
        "id": [*posts, report],
        "ids": [",".join(posts), ben.id],
        "user": [ben.id],
        "to": [ben.id],
        "name": ["garden"],
        "community": ["garden"],
        "tag": [MARKER],
        "q": [MARKER, "garden"],
    }


@pytest.mark.parametrize("role", ["signed out", "outsider", "banned"])
def test_no_operation_shows_a_private_community_to_an_outsider(world, ada, outsider, known, role):
    if role == "banned":
        give(ada, outsider, "banned")

    assert leaks(world.visitor if role == "signed out" else outsider, known) == set()


def test_the_same_walk_shows_it_to_a_member(ada, outsider, known):
    join(outsider)
    give(ada, outsider, "member")

    assert leaks(outsider, known) >= {
        "GET /v1/posts",
        "GET /v1/posts/{id}",
        "GET /v1/posts/{id}/comments",
        "GET /v1/communities/{name}/posts",
        "GET /v1/feeds/communities",
        "GET /v1/me/bookmarks",
        "POST /v1/reports",
    }
