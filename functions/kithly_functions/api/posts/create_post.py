from kithly.http.endpoint import endpoint
from kithly.http.items import IdempotencyClaim
from kithly.http.request import Request
from kithly.posts import creating
from kithly.posts.items import Post, PostBody
from kithly.posts.views import PostView


@endpoint("POST /v1/posts", writes=[Post, PostBody, IdempotencyClaim])
def handler(request: Request, body: creating.NewPost) -> PostView:
    """Create a post"""
    return creating.create_post(request, body)
