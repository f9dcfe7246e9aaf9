from kithly.features.emoji import reacting
from kithly.features.graph.views import UserList
from kithly.features.posts import pages
from kithly_functions.http import Auth, Page, Request, endpoint


@endpoint("GET /v1/posts/{id}/reactions/{emoji}", tag="posts", auth=Auth.OPTIONAL)
def handler(request: Request, id: pages.PostId, emoji: reacting.Emoji, page: Page) -> UserList:
    """List who reacted to a post with an emoji"""
    return reacting.reactors(request.viewer, id, emoji, page)
