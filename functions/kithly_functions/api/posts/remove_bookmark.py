from kithly.http.endpoint import endpoint
from kithly.http.request import Request
from kithly.posts import pages, undoing
from kithly.posts.items import Bookmark, Reaction


@endpoint("DELETE /v1/posts/{id}/bookmark", writes=[Reaction, Bookmark])
def handler(request: Request, id: pages.PostId) -> None:
    """Remove your bookmark"""
    undoing.unbookmark(Reaction.key(request.user_id, pages.required_id(id)))
