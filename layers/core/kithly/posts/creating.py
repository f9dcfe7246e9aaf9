"""Creating a post."""

from kithly import ids, store
from kithly.accounts import lookup
from kithly.http.idempotency import Creation, create_once
from kithly.http.request import Request
from kithly.media import uses
from kithly.parallel import together
from kithly.posts import content, pages, permissions, tagging, views
from kithly.posts.drafts import NewPost, Place
from kithly.posts.items import Post, Reaction, Visibility
from kithly.ranks.items import Contribution
from kithly.scene import Scene
from kithly.visibility import can_see_post


def create_post(request: Request, body: NewPost, place: Place) -> views.PostView:
    scene = Scene(request.viewer, fresh=True)
    post_id = create_once(request, body, lambda: _plan(scene, request.user_id, body, place))
    post = scene.load(posts=[post_id], whole_text=True).post(post_id)
    if post and can_see_post(scene, post_id):
        return views.render(scene, post_id, whole_text=True)
    return views.placeholder(post or Post.key(post_id).new())  # A retry, after its deletion.


def on_profile(scene: Scene, author_id: str, body: NewPost) -> Post:
    return profile_post(scene, author_id, body.visibility or "public")


def profile_post(scene: Scene, author_id: str, audience: Visibility) -> Post:
    if lookup.visible_profile(scene, author_id).private and audience == "public":
        audience = "followers"
    return Post.key(ids.new_post_id(author_id)).new(author_id=author_id, visibility=audience)


def _check_quote(scene: Scene, quote_id: str | None) -> None:
    if quote_id is not None:
        permissions.require_public(scene, pages.visible_post(scene, quote_id).id)


def _plan(scene: Scene, author_id: str, body: NewPost, place: Place) -> Creation:
    whole = content.checked(
        body.text, is_comment=body.parent_id is not None, in_community=body.community is not None
    )
    post, mentions, media, _ = together(
        lambda: place(scene, author_id, body),
        lambda: tagging.mentions(scene, body.title, whole),
        lambda: uses.for_post(author_id, body.media_ids),
        lambda: _check_quote(scene, body.quote_id),
    )
    post.title, post.quote_id = body.title, body.quote_id
    post.hashtags, post.mentions = tagging.hashtags(body.title, whole), mentions
    post.media = tuple(each.attachment for each in media)
    also = [uses.begin(each, post.id) for each in media]
    if not ids.profile_of(post.id):
        # Not left to a worker, so that it shows at once and is never out of its author's reach.
        also.append(store.put(Contribution.of(post)))
    content.require_something_to_show(post, whole)
    items = [post, *content.set_text(post, whole)]
    scene.add(items)
    scene.add_absent([Reaction.key(author_id, post.id)])
    return Creation(post.id, [*(store.put(item, store.absent()) for item in items), *also])
