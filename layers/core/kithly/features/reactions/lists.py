"""Who liked a post, and what a user has bookmarked."""

from functools import partial

from kithly.features.graph import people
from kithly.features.graph.views import UserList
from kithly.features.posts import pages
from kithly.features.posts.views import PostList
from kithly.features.reactions.items import Bookmark, Reactor
from kithly.model import LIKE
from kithly.platform import store
from kithly.platform.http import Page, Request, Viewer
from kithly.platform.parallel import together
from kithly.reading import ViewerLoader, visibility


def likers(viewer: Viewer, post_id: str, page: Page) -> UserList:
    loader, post_id = ViewerLoader(viewer), pages.required_id(post_id)
    edges = people.read_page(
        loader,
        page,
        partial(store.query, Reactor, post_id, where=Reactor.vote == LIKE),
        partial(visibility.can_see_user, loader),
        require_access=lambda: pages.accessible_post(loader, post_id),
    )
    return people.render(loader, page, edges)


def bookmarks(request: Request, page: Page) -> PostList:
    loader = ViewerLoader(request.viewer)
    (marks, cursor), _, _ = together(
        lambda: page.read(Bookmark, request.user_id, descending=True),
        loader.load_pairs_if_few,
        loader.load_memberships_if_few,
    )
    posts = pages.show(loader, [mark.post_id for mark in marks])
    return PostList(items=posts, next_cursor=cursor)
