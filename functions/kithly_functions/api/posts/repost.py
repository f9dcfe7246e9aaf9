from kithly.http.endpoint import endpoint
from kithly.http.request import Request
from kithly.posts import pages, reacting
from kithly.posts.items import Post, Reaction
from kithly.posts.views import Reacted


@endpoint("PUT /v1/posts/{id}/repost", refuses=[403], writes=[Reaction, Post])
def handler(request: Request, id: pages.PostId) -> Reacted:
    """Repost a post

    Only what everyone can see can be reposted.
    """
    return reacting.repost(request, id)
