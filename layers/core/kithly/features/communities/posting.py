"""Posting in a community."""

from kithly.features.accounts.lookup import visible_profile
from kithly.features.communities import lookup
from kithly.features.posts import permissions
from kithly.features.posts.drafts import NewPost
from kithly.model import Post
from kithly.platform import ids
from kithly.reading import ViewerLoader


def in_community(loader: ViewerLoader, author_id: str, body: NewPost) -> Post:
    community_id = lookup.required_id(body.community or "")
    loader.load(communities=[community_id], users=[author_id])
    visible_profile(loader, author_id)
    lookup.existing(loader, community_id)
    permissions.require_can_participate(loader, community_id, as_member=True)
    return Post.key(ids.new_post_id(None)).new(author_id=author_id, community_id=community_id)
