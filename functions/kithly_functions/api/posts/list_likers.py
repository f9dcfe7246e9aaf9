from kithly.graph.views import UserList
from kithly.http.endpoint import Auth, endpoint
from kithly.http.paging import Page
from kithly.http.request import Request
from kithly.posts import lists, pages


@endpoint("GET /v1/posts/{id}/likes", auth=Auth.OPTIONAL)
def handler(request: Request, id: pages.PostId, page: Page) -> UserList:
    """List who liked a post"""
    return lists.likers(request.viewer, id, page)
