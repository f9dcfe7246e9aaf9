from kithly.posts import reactors
from kithly.posts.items import Bookmark, Post, Reaction
from kithly.posts.messages import ClearReactions
from kithly.runtime.worker import job


@job(ClearReactions, writes=[Reaction, Post, Bookmark], sends=[ClearReactions])
def clear_reactions(pages: list[ClearReactions]) -> None:
    for page in pages:
        reactors.clear(page.post_id, page.past)
