"""How comments are shown."""

from pydantic import Field

from kithly import visibility
from kithly.http.paging import Listing
from kithly.posts import views
from kithly.posts.items import Post
from kithly.posts.views import PostView
from kithly.scene import Scene


class Comment(PostView):
    replies: "CommentList | None" = Field(
        default=None, description="Null where not loaded. Go on by listing this comment's comments."
    )


class CommentList(Listing[Comment]):
    pass


def post_or_placeholder(scene: Scene, post: Post, *, whole_text: bool = False) -> PostView:
    if visibility.can_see_post(scene, post.id):
        return views.render(scene, post.id, whole_text=whole_text)
    shown = views.placeholder(post)
    shown.counts.comments = post.comments
    return shown
