from kithly.http.endpoint import endpoint
from kithly.http.request import Request
from kithly.posts import editing, pages
from kithly.posts.items import Post, PostBody
from kithly.posts.views import PostView


@endpoint("PATCH /v1/posts/{id}", refuses=[403], writes=[Post, PostBody])
def handler(request: Request, id: pages.PostId, body: editing.PostEdit) -> PostView:
    """Edit your post

    Hashtags and mentions follow the new text. No earlier version is kept.
    """
    return editing.edit_post(request, id, body)
