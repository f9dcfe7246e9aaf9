from kithly.features.posts import pages
from kithly.features.posts.views import Reacted
from kithly.features.reactions import reacting
from kithly.features.reactions.items import Bookmark
from kithly.model import Reaction
from kithly_functions.http import Request, endpoint


@endpoint("PUT /v1/posts/{id}/bookmark", tag="posts", writes=[Reaction, Bookmark])
def handler(request: Request, id: pages.PostId) -> Reacted:
    """Bookmark a post"""
    return reacting.bookmark(request, id)
