from kithly.communities import posting
from kithly.http.endpoint import endpoint
from kithly.http.items import IdempotencyClaim
from kithly.http.request import Request
from kithly.media.items import Media
from kithly.posts import creating
from kithly.posts.drafts import NewPost, Place
from kithly.posts.items import Post, PostBody
from kithly.posts.views import PostView
from kithly.ranks.items import Contribution
from kithly.threads import commenting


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
