from kithly.features.communities import posting
from kithly.features.media.items import Media
from kithly.features.posts import creating
from kithly.features.posts.drafts import NewPost, Place
from kithly.features.posts.views import PostView
from kithly.features.threads import commenting
from kithly.model import Contribution, Post, PostBody
from kithly.platform.http.items import IdempotencyClaim
from kithly_functions.http import Request, endpoint


@endpoint(
    "POST /v1/posts",
    refuses=[403, 404],
    writes=[Post, Contribution, PostBody, Media, IdempotencyClaim],
)
def handler(request: Request, body: NewPost) -> PostView:
    """Create a post, a community post or a comment"""
    return creating.create_post(request, body, _place(body))


def _place(body: NewPost) -> Place:
    if body.parent_id is not None:
        return commenting.in_thread
    if body.community is not None:
        return posting.in_community
    return creating.on_profile
