from kithly.features.emoji import reacting
from kithly.features.posts import pages
from kithly.model import Reaction
from kithly_functions.http import Request, endpoint


@endpoint("DELETE /v1/posts/{id}/reactions/{emoji}", tag="posts", refuses=[422], writes=[Reaction])
def handler(request: Request, id: pages.PostId, emoji: reacting.Emoji) -> None:
    """Withdraw your emoji"""
    reacting.withdraw(request, id, emoji)
