"""Which posts a thread can be read from."""

from kithly import visibility
from kithly.http import problems
from kithly.posts.items import Post
from kithly.scene import Scene


def stored_post(scene: Scene, post_id: str) -> Post:
    """Loads the post alone, so that what hangs on it can load beside what `require_shown` needs."""
    post = scene.load(also=[Post.key(post_id)]).post(post_id)
    if post is None or post.repost_of:
        raise problems.not_found("post")
    return post


def require_shown(scene: Scene, post: Post) -> None:
    """404 unless the viewer sees the post, or sees a placeholder for it in its thread."""
    scene.load(access_to=[post.id])
    holds_replies = post.root_id and post.branches and visibility.can_see_post(scene, post.root_id)
    if not holds_replies and not visibility.can_see_post(scene, post.id):
        raise problems.not_found("post")
