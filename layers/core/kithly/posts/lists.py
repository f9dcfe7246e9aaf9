"""Who liked a post, what a user has bookmarked, and posts by id."""

from collections.abc import Sequence
from functools import partial

from kithly import ids, store, visibility
from kithly.graph import people
from kithly.graph.views import UserList
from kithly.http.paging import Page
from kithly.http.request import Request, Viewer
from kithly.parallel import together
from kithly.posts import pages
from kithly.posts.items import LIKE, Bookmark, Reactor
from kithly.posts.views import PostList
from kithly.scene import Scene

_FEW_POSTS = 10


def likers(viewer: Viewer, post_id: str, page: Page) -> UserList:
    scene, post_id = Scene(viewer), pages.required_id(post_id)
    edges = people.read_page(
        scene,
        page,
        partial(store.query, Reactor, post_id, where=Reactor.vote == LIKE),
        partial(visibility.can_see_user, scene),
        require_access=lambda: pages.accessible_post(scene, post_id),
    )
    return people.render(scene, page, edges)


def bookmarks(request: Request, page: Page) -> PostList:
    scene = Scene(request.viewer)
    (marks, cursor), _, _ = together(
        lambda: page.read(Bookmark, request.user_id, descending=True),
        scene.load_pairs_if_few,
        scene.load_memberships_if_few,
    )
    posts = pages.show(scene, [mark.post_id for mark in marks])
    return PostList(items=posts, next_cursor=cursor)


def by_id(viewer: Viewer, asked: Sequence[str], page: Page) -> PostList:
    scene, (post_ids, cursor) = Scene(viewer), page.slice(list(dict.fromkeys(asked)))
    if len(post_ids) > _FEW_POSTS:
        together(scene.load_pairs_if_few, scene.load_memberships_if_few)
    posts = pages.show(scene, list(filter(ids.is_post_id, post_ids)))
    return PostList(items=posts, next_cursor=cursor)
