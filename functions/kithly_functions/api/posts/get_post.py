from kithly.http.endpoint import Auth, endpoint
from kithly.http.request import Request
from kithly.posts import pages
from kithly.posts.views import PostView
from kithly.scene import Scene


@endpoint("GET /v1/posts/{id}", auth=Auth.OPTIONAL)
def handler(request: Request, id: pages.PostId) -> PostView:
    """Read a post"""
    return pages.read_post(Scene(request.viewer), id)
