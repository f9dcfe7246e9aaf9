"""A user's comments and community posts."""

from collections import defaultdict

from kithly import clock, ids, store, visibility
from kithly.accounts import lookup
from kithly.http.paging import Page
from kithly.http.request import Viewer
from kithly.parallel import together
from kithly.posts import pages
from kithly.posts.views import PostList
from kithly.ranks.items import Contribution, Kind
from kithly.scene import Scene

_JUST_NOW = 10 * clock.MINUTE
_JUST_MADE = 20


def contributions(viewer: Viewer, user_id: str, kind: Kind, page: Page) -> PostList:
    scene = Scene(viewer, fresh=viewer.id == user_id)
    _, rows, _, _ = together(
        lambda: lookup.visible_profile(scene, user_id),
        lambda: page.read(Contribution, user_id, prefix=Contribution.prefix(kind), descending=True),
        scene.load_pairs_if_few,
        scene.load_memberships_if_few,
    )
    listed, cursor = rows
    # Each may be public where it stands, but together they are a private account's activity.
    if not visibility.can_see_connections(scene, user_id):
        return PostList(items=[], next_cursor=None)
    post_ids = [each.post_id for each in listed]
    pages.load(scene, post_ids, users=filter(None, [viewer.id]))  # They may have written a root.
    return PostList(items=pages.show(scene, post_ids), next_cursor=cursor)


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
