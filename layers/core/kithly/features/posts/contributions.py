"""A user's comments and community posts."""

from collections import defaultdict

from kithly.features.accounts import lookup
from kithly.features.posts import pages
from kithly.features.posts.views import PostList
from kithly.model import Contribution
from kithly.model.listing import Kind
from kithly.platform import clock, ids, store
from kithly.platform.http import Page, Viewer
from kithly.platform.parallel import together
from kithly.reading import ViewerLoader, visibility

_JUST_NOW = 10 * clock.MINUTE
_JUST_MADE = 20


def contributions(viewer: Viewer, user_id: str, kind: Kind, page: Page) -> PostList:
    loader = ViewerLoader(viewer, fresh=viewer.id == user_id)
    _, rows, _, _ = together(
        lambda: lookup.visible_profile(loader, user_id),
        lambda: page.read(Contribution, user_id, prefix=Contribution.prefix(kind), descending=True),
        loader.load_pairs_if_few,
        loader.load_memberships_if_few,
    )
    listed, cursor = rows
    # Each post may be public, but the list as a whole is a private account's activity.
    if not visibility.can_see_connections(loader, user_id):
        return PostList(items=[], next_cursor=None)
    post_ids = [each.post_id for each in listed]
    pages.load(loader, post_ids, users=filter(None, [viewer.id]))  # They may have written a root.
    return PostList(items=pages.show(loader, post_ids), next_cursor=cursor)


def just_made(viewer: Viewer, kind: Kind) -> dict[str, list[str]]:
    """The viewer's newest posts of a kind, by place. Workers may not have listed them there yet."""
    made: dict[str, list[str]] = defaultdict(list)
    if viewer.id:
        rows = store.query(
            Contribution,
            viewer.id,
            prefix=Contribution.prefix(kind),
            low=ids.time_prefix(clock.now() - _JUST_NOW),
            limit=_JUST_MADE,
            descending=True,
        )
        for each in rows.items:
            made[each.place_id].append(each.post_id)
    return dict(made)
