from kithly.erasure import stragglers
from kithly.posts.items import Post, PostBody
from kithly.ranks.items import Contribution, Latest, RankedPost
from kithly.ranks.messages import ContributionChanged, PublicPostChanged, VotesChanged
from kithly.runtime.worker import Worker, job
from kithly.store import edges, rankings, shards
from kithly.threads import settling
from kithly.threads.items import Reply
from kithly.threads.messages import ClearReplies, CommentChanged


@job(VotesChanged, writes=[RankedPost])
def record_votes(changes: list[VotesChanged]) -> None:
    rankings.refile(RankedPost, ((change.post_id, change.entries) for change in changes))


@job(PublicPostChanged, writes=[Latest])
def list_on_site(changes: list[PublicPostChanged]) -> None:
    edges.reconcile(shards.with_earlier_homes(Latest.key(change.post_id) for change in changes))


@job(ContributionChanged, writes=[Contribution, Post, PostBody])
def settle_histories(changes: list[ContributionChanged]) -> None:
    stragglers.reconcile(Contribution.at(change.author_id, change.name) for change in changes)


@job(CommentChanged, writes=[Reply, Post, PostBody], sends=[ClearReplies])
def settle_comments(changes: list[CommentChanged]) -> None:
    settling.settle(changes)


handler = Worker(
    record_votes, list_on_site, settle_histories, settle_comments, timeout_seconds=60, memory_mb=512
)
