from kithly.hashtags import indexing
from kithly.hashtags.items import TagCount, TagUse
from kithly.hashtags.messages import RecountAuthor, RecountCommunity
from kithly.runtime.worker import job


@job(RecountAuthor, writes=[TagUse, TagCount], sends=[RecountAuthor])
def recount_author(pages: list[RecountAuthor]) -> None:
    for page in pages:
        indexing.recount_author(page.author_id, page.past)


@job(RecountCommunity, writes=[TagUse, TagCount], sends=[RecountCommunity])
def recount_community(pages: list[RecountCommunity]) -> None:
    for page in pages:
        indexing.recount_community(page.community_id, page.past)
