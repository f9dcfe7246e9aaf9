from kithly.accounts import lookup
from kithly.http.endpoint import Auth, endpoint
from kithly.http.paging import Page
from kithly.http.request import Request
from kithly.posts.profile_posts import profile_posts
from kithly.posts.views import PostList


@endpoint("GET /v1/users/{user}/posts", auth=Auth.OPTIONAL)
def handler(request: Request, user: lookup.UserRef, page: Page) -> PostList:
    """List a user's posts"""
    return profile_posts(request.viewer, lookup.required_id(user), page)
