"""The pipeline behind every read of posts: ids, batch load, filter, render."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from pydantic import Field

from kithly import clock, ids, visibility
from kithly.accounts.views import card
from kithly.http import problems
from kithly.posts.entries import is_repost, own_id, shown_id
from kithly.posts.items import Post
from kithly.posts.views import PostView, render
from kithly.scene import Scene

PostId = Annotated[str, Field(description="A post's id.")]


def required_id(given: str) -> str:
    if ids.is_post_id(given):
        return given
    raise problems.not_found("post")


def accessible_post(scene: Scene, post_id: str) -> Post:
    """Loads a post that the viewer may see, or raises 404."""
    post = scene.load(access_to=[required_id(post_id)]).post(post_id)
    if post and not post.repost_of and visibility.can_see_post(scene, post_id):
        return post
    raise problems.not_found("post")


def visible_post(scene: Scene, post_id: str, *, whole_text: bool = False) -> Post:
    """Like `accessible_post`, and also loads what it takes to render the post."""
    scene.load(posts=[required_id(post_id)], whole_text=whole_text)
    return accessible_post(scene, post_id)


def read_post(scene: Scene, post_id: str) -> PostView:
    return render(scene, visible_post(scene, post_id, whole_text=True).id, whole_text=True)


def load(
    scene: Scene,
    entries: Sequence[str],
    *,
    users: Iterable[str] = (),
    communities: Iterable[str] = (),
) -> None:
    """Loads ahead of `show`, with `users` and `communities` as hints for `Scene.load`."""
    reposts = [entry for entry in entries if is_repost(entry)]
    scene.load(
        posts=[entry for entry in entries if not is_repost(entry)],
        scattered_posts=map(shown_id, reposts),
        users=[*users, *filter(None, map(ids.profile_of, reposts))],
        communities=communities,
        also=[Post.key(own_id(entry)) for entry in reposts],
    )


def show(scene: Scene, entries: Sequence[str], *, as_feed: bool = False) -> list[PostView]:
    """The visible posts among `entries`, in order and once each. Feeds leave out muted authors."""
    load(scene, entries)
    shown: dict[str, PostView] = {}
    for entry in entries:
        if shown_id(entry) not in shown and is_shown(scene, entry, as_feed=as_feed):
            shown[shown_id(entry)] = _render_entry(scene, entry, as_feed=as_feed)
    return list(shown.values())


def is_shown(scene: Scene, entry: str, *, as_feed: bool) -> bool:
    posts = [scene.post(post_id) for post_id in (own_id(entry), shown_id(entry))]
    if posts[-1] and posts[-1].repost_of:
        return False
    return all(
        post
        and visibility.can_see_post(scene, post.id)
        and not (as_feed and visibility.is_muted(scene, post.author_id))
        for post in posts
    )


def _render_entry(scene: Scene, entry: str, *, as_feed: bool) -> PostView:
    shown = render(scene, shown_id(entry), as_feed=as_feed)
    if is_repost(entry) and (reposter := scene.profile(Post.key(own_id(entry)).owner)):
        shown.reposted_by = card(reposter)
        shown.reposted_at = clock.to_datetime(ids.created_at(entry))
    return shown
