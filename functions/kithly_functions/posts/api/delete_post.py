from kithly.features.posts import deleting, pages
from kithly.model import Post, PostBody
from kithly_functions.http import Request, endpoint


@endpoint("DELETE /v1/posts/{id}", refuses=[403], writes=[Post, PostBody])
def handler(request: Request, id: pages.PostId) -> None:
    """Delete your post"""
    deleting.delete_post(request, id)
