from kithly.features.communities import moderating
from kithly.features.communities.items import LogEntry
from kithly.features.posts.pages import PostId
from kithly.features.posts.views import PostView
from kithly.model import Community, Post
from kithly_functions.http import Request, endpoint


@endpoint(
    "PATCH /v1/posts/{id}/moderation",
    tag="moderation",
    refuses=[403, 409],
    writes=[Post, Community, LogEntry],
)
def handler(request: Request, id: PostId, body: moderating.Moderation) -> PostView:
    """Remove, lock or pin a post

    For its community's moderators, and for admins anywhere. They and its author still see a
    removed post. A community can pin five.
    """
    return moderating.moderate(request.viewer, id, body)
