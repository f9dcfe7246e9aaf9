"""Following and unfollowing."""

from kithly import clock, store
from kithly.accounts import lookup
from kithly.feeds.items import FeedState
from kithly.graph import views
from kithly.graph.items import Pair
from kithly.http import problems
from kithly.http.request import Request
from kithly.parallel import together
from kithly.scene import Scene

MAX_FOLLOWS = 10_000


def follow(request: Request, user_id: str) -> views.Relationship:
    """Follows a public account, or asks to follow a private one."""
    me = request.user_id
    refuse_oneself(me, user_id)
    scene = Scene(request.viewer, fresh=True).load(users=[me], relationships=[user_id])
    followed, pair = lookup.visible_profile(scene, user_id), scene.pair(user_id)
    if not pair.following:
        if lookup.visible_profile(scene, me).following >= MAX_FOLLOWS:
            detail = f"nobody can follow more than {MAX_FOLLOWS:,} accounts"
            raise problems.invalid("user", detail, "too_many_follows")
        try:
            pair = (_ask if followed.private else _start)(me, user_id)
        except store.ConditionFailed:
            raise problems.not_found("user") from None
    return views.relationship(pair, scene.pair_from(user_id))


def unfollow(follower_id: str, user_id: str) -> None:
    store.clear(
        Pair.key(follower_id, user_id), Pair.following_since, Pair.requested_at, Pair.imported
    )


def refuse_oneself(actor_id: str, user_id: str) -> None:
    if actor_id == user_id:
        raise problems.invalid("user", "must be someone else", "oneself")


def not_blocked() -> store.Condition:
    return store.unset(Pair.blocking) & store.unset(Pair.blocked_by)


def _start(follower_id: str, user_id: str) -> Pair:
    now = clock.now()
    begin = store.update(
        Pair.key(follower_id, user_id),
        Pair.following_since.set(Pair.following_since | now),
        Pair.requested_at.remove(),
        when=not_blocked(),
    )
    pair, _ = together(
        lambda: store.apply(begin),
        lambda: store.commit(FeedState.note_new_follow(follower_id, user_id, now)),
    )
    return pair


def _ask(follower_id: str, user_id: str) -> Pair:
    asked = Pair.requested_at.set(Pair.requested_at | clock.now())
    return store.apply(store.update(Pair.key(follower_id, user_id), asked, when=not_blocked()))
