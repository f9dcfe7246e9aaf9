from typing import Annotated, Literal

from pydantic import Field

from kithly.features.posts import pages
from kithly.features.threads.tree import Tree
from kithly.features.threads.views import CommentList
from kithly.platform.http.paging import Cursor, PageLimit
from kithly_functions.http import Auth, Page, Request, endpoint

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
