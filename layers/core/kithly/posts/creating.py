"""Creating a post."""

from pydantic import Field

from kithly import ids, store, text
from kithly.accounts import lookup
from kithly.http import problems
from kithly.http.idempotency import Creation, create_once
from kithly.http.request import Request
from kithly.http.schema import Body
from kithly.posts import content, views
from kithly.posts.items import Post, Reaction, Visibility
from kithly.scene import Scene
from kithly.settings import settings
from kithly.visibility import can_see_post


class NewPost(Body):
    text: str = Field(description="Up to 140 characters, by default.", examples=["Hello, world"])
    visibility: Visibility | None = Field(
        None, description="Public by default, and at most for followers on a private account."
    )


def create_post(request: Request, body: NewPost) -> views.PostView:
    scene = Scene(request.viewer, fresh=True)
    post_id = create_once(request, body, lambda: _plan(scene, request.user_id, body))
    post = scene.load(posts=[post_id], whole_text=True).post(post_id)
    if post and can_see_post(scene, post_id):
        return views.render(scene, post_id, whole_text=True)
    return views.placeholder(post or Post.key(post_id).new())  # A retry, after its deletion.


def _plan(scene: Scene, author_id: str, body: NewPost) -> Creation:
    whole = content.checked(body.text, settings().post_max_chars)
    if text.is_blank(whole):
        raise problems.invalid("text", "must contain a visible character")
    author = lookup.visible_profile(scene, author_id)
    audience = body.visibility or "public"
    if author.private and audience == "public":
        audience = "followers"
    post = Post.key(ids.new_post_id(author_id)).new(author_id=author_id, visibility=audience)
    items = [post, *content.set_text(post, whole)]
    scene.add(items)
    scene.add_absent([Reaction.key(author_id, post.id)])
    return Creation(post.id, [store.put(item, store.absent()) for item in items])
