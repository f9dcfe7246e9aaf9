from kithly.features.posts import pages
from kithly.features.posts.views import PostView
from kithly.reading import ViewerLoader
from kithly_functions.http import Auth, Request, endpoint


@endpoint("GET /v1/posts/{id}", auth=Auth.OPTIONAL)
def handler(request: Request, id: pages.PostId) -> PostView:
    """Read a post"""
    return pages.read_post(ViewerLoader(request.viewer), id)
