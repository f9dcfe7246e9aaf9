from kithly.http.endpoint import endpoint
from kithly.http.request import Request
from kithly.posts import pages, reacting
from kithly.posts.items import Bookmark, Reaction
from kithly.posts.views import Reacted


@endpoint("PUT /v1/posts/{id}/bookmark", writes=[Reaction, Bookmark])
def handler(request: Request, id: pages.PostId) -> Reacted:
    """Bookmark a post"""
    return reacting.bookmark(request, id)
