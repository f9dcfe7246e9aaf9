from kithly.http.endpoint import Auth, endpoint
from kithly.http.paging import WholePage
from kithly.http.request import Request
from kithly.posts import pages
from kithly.posts.views import PostList
from kithly.threads.ancestors import ancestors


@endpoint("GET /v1/posts/{id}/ancestors", auth=Auth.OPTIONAL)
def handler(request: Request, id: pages.PostId, page: WholePage) -> PostList:
    """List a comment's parents, from the root down

    Those that are deleted or hidden appear as placeholders.
    """
    return ancestors(request.viewer, pages.required_id(id), page)
