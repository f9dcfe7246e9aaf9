from kithly.http.endpoint import endpoint
from kithly.http.request import Request
from kithly.posts import deleting, pages
from kithly.posts.items import Post, PostBody


@endpoint("DELETE /v1/posts/{id}", refuses=[403], writes=[Post, PostBody])
def handler(request: Request, id: pages.PostId) -> None:
    """Delete your post"""
    deleting.delete_post(request, id)
