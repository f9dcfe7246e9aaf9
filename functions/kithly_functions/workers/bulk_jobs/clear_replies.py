from kithly.posts.items import Post, PostBody
from kithly.runtime.worker import job
from kithly.threads import settling
from kithly.threads.messages import ClearReplies


@job(ClearReplies, writes=[Post, PostBody], sends=[ClearReplies])
def clear_replies(pages: list[ClearReplies]) -> None:
    for page in pages:
        settling.clear_replies(page.parent_id, page.past)
