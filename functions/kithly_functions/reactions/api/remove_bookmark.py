from kithly.features.posts import pages
from kithly.features.reactions import undoing
from kithly.features.reactions.items import Bookmark
from kithly.model import Reaction
from kithly_functions.http import Request, endpoint


@endpoint("DELETE /v1/posts/{id}/bookmark", tag="posts", writes=[Reaction, Bookmark])
def handler(request: Request, id: pages.PostId) -> None:
    """Remove your bookmark"""
    undoing.unbookmark(Reaction.key(request.user_id, pages.required_id(id)))
