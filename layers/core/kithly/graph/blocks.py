"""Blocks and mutes."""

from kithly import visibility
from kithly.accounts import lookup
from kithly.graph import pairs, views
from kithly.graph.items import Pair
from kithly.http import problems
from kithly.http.request import Request
from kithly.scene import Scene


def block(request: Request, user_id: str) -> views.Relationship:
    scene = Scene(request.viewer.without_powers(), fresh=True).load(users=[user_id])
    if not visibility.can_see_relationship(scene, user_id):
        raise problems.not_found("user")

    def rule(mine: Pair, theirs: Pair) -> None:
        pairs.end_friendship(mine, theirs)
        pairs.end_follow(mine)
        pairs.end_follow(theirs)
        mine.blocking = theirs.blocked_by = True

    return views.relationship(*pairs.change(request.user_id, user_id, rule))


def unblock(actor_id: str, user_id: str) -> None:
    def rule(mine: Pair, theirs: Pair) -> None:
        mine.blocking = theirs.blocked_by = False

    pairs.change(actor_id, user_id, rule)


def mute(request: Request, user_id: str) -> views.Relationship:
    lookup.visible_profile(Scene(request.viewer.without_powers(), fresh=True), user_id)

    def rule(mine: Pair, _: Pair) -> None:
        mine.muting = True

    return views.relationship(*pairs.change(request.user_id, user_id, rule))


def unmute(actor_id: str, user_id: str) -> None:
    def rule(mine: Pair, _: Pair) -> None:
        mine.muting = False

    pairs.change(actor_id, user_id, rule)
