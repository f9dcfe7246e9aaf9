from kithly.features.graph.views import UserList
from kithly.features.posts import pages
from kithly.features.reactions import lists
from kithly_functions.http import Auth, Page, Request, endpoint


@endpoint("GET /v1/posts/{id}/likes", tag="posts", auth=Auth.OPTIONAL)
def handler(request: Request, id: pages.PostId, page: Page) -> UserList:
    """List who liked a post"""
    return lists.likers(request.viewer, id, page)
