from typing import Literal

from kithly.accounts import lookup
from kithly.http.endpoint import Auth, endpoint
from kithly.http.paging import Page
from kithly.http.request import Request
from kithly.posts.profile_posts import profile_posts
from kithly.posts.views import PostList
from kithly.ranks import history
from kithly.ranks.items import Kind


@endpoint("GET /v1/users/{user}/posts", auth=Auth.OPTIONAL)
def handler(
    request: Request, user: lookup.UserRef, page: Page, kind: Literal["posts", Kind] = "posts"
) -> PostList:
    """List a user's posts

    `posts` are those outside communities, and reposts.
    """
    user_id = lookup.required_id(user)
    if kind == "posts":
        return profile_posts(request.viewer, user_id, page)
    return history.contributions(request.viewer, user_id, kind, page)
