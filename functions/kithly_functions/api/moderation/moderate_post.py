from kithly.communities import moderating
from kithly.communities.items import Community, LogEntry
from kithly.http.endpoint import endpoint
from kithly.http.request import Request
from kithly.posts.items import Post
from kithly.posts.pages import PostId
from kithly.posts.views import PostView


@endpoint("PATCH /v1/posts/{id}/moderation", refuses=[403, 409], writes=[Post, Community, LogEntry])
def handler(request: Request, id: PostId, body: moderating.Moderation) -> PostView:
    """Remove, lock or pin a post

    For its community's moderators, and for admins anywhere. They and its author still see a
    removed post. A community can pin five.
    """
    return moderating.moderate(request.viewer, id, body)
