"""Posting in a community."""

from kithly import ids
from kithly.accounts.lookup import visible_profile
from kithly.communities import lookup
from kithly.posts import permissions
from kithly.posts.drafts import NewPost
from kithly.posts.items import Post
from kithly.scene import Scene


def in_community(scene: Scene, author_id: str, body: NewPost) -> Post:
    community_id = lookup.required_id(body.community or "")
    scene.load(communities=[community_id], users=[author_id])
    visible_profile(scene, author_id)
    lookup.existing(scene, community_id)
    permissions.require_voice(scene, community_id, as_member=True)
    return Post.key(ids.new_post_id(None)).new(author_id=author_id, community_id=community_id)
