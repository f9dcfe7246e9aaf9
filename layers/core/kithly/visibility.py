"""Who sees what. Every read passes through here, and nothing here reads the store."""

from kithly.communities.items import MEMBERS, MODERATORS
from kithly.posts.items import Post
from kithly.scene import Scene


def is_active(scene: Scene, user_id: str) -> bool:
    profile = scene.profile(user_id)
    return profile is not None and profile.active


def can_see_user(scene: Scene, user_id: str) -> bool:
    profile = scene.profile(user_id)
    if profile is None or profile.deleted:
        return False
    hidden = profile.suspended or scene.pair(user_id).blocked
    return not hidden or scene.viewer.is_admin()


def can_see_user_in(scene: Scene, user_id: str, community_id: str | None) -> bool:
    """Blocking the moderators must not put anyone beyond moderation."""
    if can_see_user(scene, user_id):
        return True
    return is_active(scene, user_id) and can_moderate(scene, community_id)


def can_see_relationship(scene: Scene, user_id: str) -> bool:
    """A blocker can still tell whom they have blocked."""
    is_own_block = scene.pair(user_id).blocking and is_active(scene, user_id)
    return is_own_block or can_see_user(scene, user_id)


def can_see_connections(scene: Scene, user_id: str) -> bool:
    """Whom a user follows, is followed by and is friends with."""
    return can_see_user(scene, user_id) and (
        _is_open_to_viewer(scene, user_id) or scene.viewer.is_admin()
    )


def can_moderate(scene: Scene, community_id: str | None) -> bool:
    is_moderator = community_id is not None and scene.role(community_id) in MODERATORS
    return is_moderator or scene.viewer.is_admin()


def can_see_snapshot(scene: Scene, author_id: str, community_id: str | None) -> bool:
    """What a report kept. It outlives its post, but not its author."""
    author = scene.profile(author_id)
    return author is not None and not author.deleted and can_moderate(scene, community_id)


def can_read_community(scene: Scene, community_id: str) -> bool:
    """Its posts and members. That a private community exists is no secret."""
    community = scene.community(community_id)
    if community is None or community.deleted:
        return False
    return not community.private or scene.role(community_id) in MEMBERS or scene.viewer.is_admin()


def can_see_post(scene: Scene, post_id: str) -> bool:
    post = scene.post(post_id)
    if (
        post is None
        or post.deleted
        or not can_see_user_in(scene, post.author_id, post.community_id)
    ):
        return False
    is_own = post.author_id == scene.viewer.id
    if post.removed and not is_own and not can_moderate(scene, post.community_id):
        return False
    if post.root_id:
        return can_see_post(scene, post.root_id)
    if post.community_id:
        return can_read_community(scene, post.community_id)
    return is_own or _is_in_audience(scene, post) or scene.viewer.is_admin()


def is_public(scene: Scene, post_id: str) -> bool:
    """Whether everyone can see the post, the signed-out included, whoever the viewer is."""
    return can_see_post(scene.as_visitor(), post_id)


def is_muted(scene: Scene, user_id: str) -> bool:
    """A mute hides nothing: it only clears the viewer's feeds and notifications."""
    return scene.pair(user_id).muting


def shows_quote(scene: Scene, quoted: Post, *, as_feed: bool) -> bool:
    """Feeds and notifications keep a post that quotes someone muted, but not what it quotes."""
    return can_see_post(scene, quoted.id) and not (as_feed and is_muted(scene, quoted.author_id))


def hears_from(scene: Scene, user_id: str) -> bool:
    """Whether what this user does may be among the viewer's notifications."""
    return can_see_user(scene, user_id) and not is_muted(scene, user_id)


def _is_open_to_viewer(scene: Scene, user_id: str) -> bool:
    profile = scene.profile(user_id)
    is_public = profile is not None and not profile.private
    return is_public or user_id == scene.viewer.id or scene.pair(user_id).following


def _is_in_audience(scene: Scene, post: Post) -> bool:
    pair = scene.pair(post.author_id)
    chosen = {"public": True, "followers": pair.following, "friends": pair.friend}
    return chosen[post.visibility] and _is_open_to_viewer(scene, post.author_id)
