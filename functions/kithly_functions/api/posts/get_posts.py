from typing import Annotated

from pydantic import Field

from kithly.http.endpoint import Auth, endpoint
from kithly.http.inputs import comma_separated
from kithly.http.paging import WholePage
from kithly.http.request import Request
from kithly.posts import lists
from kithly.posts.views import PostList

PostIds = Annotated[list[str], Field(max_length=100, description="Up to 100."), comma_separated]


@endpoint("GET /v1/posts", auth=Auth.OPTIONAL)
def handler(request: Request, ids: PostIds, page: WholePage) -> PostList:
    """Read posts by id

    They come in the order asked for. Absent and hidden ones are left out.
    """
    return lists.by_id(request.viewer, ids, page)
