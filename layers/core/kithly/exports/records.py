"""What an export says of each kind of item. Each function turns one page into records.

Of other people it holds ids and usernames, where the user may see them, and never their text.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from kithly import clock, ids, store, visibility
from kithly.accounts.items import Profile
from kithly.communities.items import Membership
from kithly.graph.items import Asked, Follower, Pair
from kithly.media.items import Media, id_of
from kithly.notifications import views as inbox
from kithly.notifications.items import Notification, Subscription
from kithly.posts import views as shown
from kithly.posts.items import Post, PostBody, Reaction
from kithly.ranks.items import Contribution
from kithly.reports.items import Report
from kithly.scene import Scene

Record = dict[str, Any]
Records = Callable[[Scene, Sequence[Any]], Iterable[Record]]


def account(_: Scene, profiles: Sequence[Profile]) -> Iterator[Record]:
    for profile in profiles:
        yield {
            **_fields(profile, "id username display_name bio email email_confirmed external_id"),
            **_fields(profile, "private suspended"),
            "role": "admin" if profile.admin else "user",
            "avatar_id": profile.avatar and id_of(profile.id, profile.avatar),
            "counts": _fields(profile, "followers following friends posts"),
            "created_at": _time(profile.created_at),
        }


def posts(scene: Scene, page: Sequence[Post]) -> Iterator[Record]:
    own = [post for post in page if not post.deleted and not post.repost_of]
    scene.load(communities=[post.community_id for post in own if post.community_id])
    bodies = store.get_many(PostBody.key(post.id) for post in own if post.has_body)
    for post in own:
        community = scene.community(post.community_id) if post.community_id else None
        yield {
            **_fields(post, "id title parent_id root_id quote_id visibility removed"),
            "text": bodies.get(PostBody.key(post.id), post).text,
            "community": community and community.name,
            "media_ids": [id_of(post.author_id, each.file) for each in post.media],
            "counts": shown.PostCounts.model_validate(post, from_attributes=True).model_dump(),
            "created_at": _time(post.created_at),
            "edited_at": _time(post.edited_at),
        }


def contributions(scene: Scene, page: Sequence[Contribution]) -> Iterator[Record]:
    found = store.get_many(keys := [Post.key(each.post_id) for each in page])
    return posts(scene, [found[key] for key in keys if key in found])


def reactions(_: Scene, page: Sequence[Reaction]) -> Iterator[Record]:
    for reaction in page:
        yield {
            "post_id": reaction.post_id,
            **shown.reactions(reaction).model_dump(),
            "reposted_at": reaction.repost_id and _time(ids.created_at(reaction.repost_id)),
            "bookmarked_at": _time(reaction.bookmarked_at),
        }


def relationships(scene: Scene, page: Sequence[Pair]) -> Iterator[Record]:
    scene.add(page)
    scene.load(users=[pair.other_id for pair in page])
    for pair in page:
        if visibility.can_see_relationship(scene, pair.other_id):
            yield {
                "user": _user(scene, pair.other_id),
                **_fields(pair, "following friend blocking muting"),
                "following_since": _time(pair.following_since),
                "requested_at": _time(pair.requested_at),
                "friend_requested_at": _time(pair.friend_requested_at),
            }


def followers(scene: Scene, page: Sequence[Follower]) -> Iterator[Record]:
    return _visible_users(scene, [edge.follower_id for edge in page])


def askers(scene: Scene, page: Sequence[Asked]) -> Iterator[Record]:
    return _visible_users(scene, [edge.asker_id for edge in page])


def memberships(scene: Scene, page: Sequence[Membership]) -> Iterator[Record]:
    scene.add(page)
    scene.load(communities=[membership.community_id for membership in page])
    for membership in page:
        if (community := scene.community(membership.community_id)) and not community.deleted:
            yield {
                "community": community.name,
                **_fields(membership, "community_id role"),
                "since": _time(membership.since),
            }


def subscriptions(_: Scene, page: Sequence[Subscription]) -> Iterator[Record]:
    for each in page:
        yield {"kind": each.kind, "id": each.target_id, "created_at": _time(each.since)}


def reports(_: Scene, page: Sequence[Report]) -> Iterator[Record]:
    """Without the verdicts, which are for moderators."""
    for report in page:
        made_at = _time(ids.created_at(report.id))
        yield {**_fields(report, "id user_id post_id reason"), "created_at": made_at}


def notifications(scene: Scene, page: Sequence[Notification]) -> Iterator[Record]:
    inbox.load(scene, page)
    for each in page:
        if inbox.is_visible(scene, each):
            heard = (one for one in each.actor_ids if visibility.hears_from(scene, one))
            yield {
                **_fields(each, "id kind post_id"),
                "actors": [_user(scene, actor_id) for actor_id in heard],
                "created_at": _time(each.created_at),
            }


def media(_: Scene, page: Sequence[Media]) -> Iterator[Record]:
    for each in page:
        yield {
            **_fields(each, "id status reason title alt width height"),
            "file": each.file and path_of(each),
            "created_at": _time(ids.created_at(each.id)),
        }


def path_of(media: Media) -> str:
    return f"media/{media.file}"


def _visible_users(scene: Scene, user_ids: Sequence[str]) -> Iterator[Record]:
    scene.load(users=user_ids)
    return (_user(scene, each) for each in user_ids if visibility.can_see_user(scene, each))


def _user(scene: Scene, user_id: str) -> Record:
    return _fields(scene.profile(user_id), "id username")


def _fields(item: object, names: str) -> Record:
    return {name: getattr(item, name) for name in names.split()}


def _time(moment: int | None) -> str | None:
    return clock.to_datetime(moment).isoformat(timespec="milliseconds") if moment else None
