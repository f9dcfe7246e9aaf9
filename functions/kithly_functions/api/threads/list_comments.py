from typing import Annotated, Literal

from pydantic import Field

from kithly.http.endpoint import Auth, endpoint
from kithly.http.paging import Cursor, Page, PageLimit
from kithly.http.request import Request
from kithly.posts import pages
from kithly.threads.tree import Tree
from kithly.threads.views import CommentList

Depth = Annotated[int, Field(ge=1, le=10, description="How many levels of replies to load.")]


@endpoint("GET /v1/posts/{id}/comments", auth=Auth.OPTIONAL)
def handler(
    request: Request,
    id: pages.PostId,
    sort: Literal["best", "top", "new", "controversial"] = "best",
    depth: Depth = 3,
    limit: PageLimit = Page.DEFAULT_LIMIT,
    cursor: Cursor = None,
) -> CommentList:
    """Read the comments on a post, or the replies to a comment

    At most 100 comments or 1 MB. A deleted or hidden comment that has replies stays as a
    placeholder.
    """
    return Tree(request.viewer, sort).read(pages.required_id(id), limit, depth, cursor)
