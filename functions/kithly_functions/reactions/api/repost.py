from kithly.features.posts import pages
from kithly.features.posts.views import Reacted
from kithly.features.reactions import reacting
from kithly.model import Post, Reaction
from kithly_functions.http import Request, endpoint


@endpoint("PUT /v1/posts/{id}/repost", tag="posts", refuses=[403], writes=[Reaction, Post])
def handler(request: Request, id: pages.PostId) -> Reacted:
    """Repost a post

    Only what everyone can see can be reposted.
    """
    return reacting.repost(request, id)
