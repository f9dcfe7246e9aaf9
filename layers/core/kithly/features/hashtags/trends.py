"""Trending hashtags. A tag's name is read from a post that is public now, so none can leak."""

from collections.abc import Iterable, Sequence

from pydantic import Field

from kithly.features.hashtags import window
from kithly.features.hashtags.feed import hashtag_page, public_spelling
from kithly.features.hashtags.items import HOTTEST, TAGS, TagCount
from kithly.platform.http import Listing, Page, Served, View, Viewer, walks
from kithly.platform.parallel import each, together
from kithly.platform.store import cache
from kithly.reading import ViewerLoader, visibility

_CANDIDATES = 40
_LISTED = 500
_POSTS_TRIED = (slice(0, 1), slice(1, None))
"""The newest post is nearly always enough."""


class Trend(View):
    tag: str = Field(description="In lower case, without its `#`.")
    posts: int = Field(description="Public posts in the past day, at most one for each account.")


class TrendList(Listing[Trend]):
    pass


def trends_page(viewer: Viewer, page: Page) -> TrendList:
    names = _Names(ViewerLoader(viewer.without_powers()))
    served, wanted = Served.from_text(page.position), max(page.limit, _CANDIDATES)
    hottest, _, _ = together(
        lambda: walks.best(TAGS, HOTTEST, served, wanted + 1),
        names.loader.load_pairs_if_few,
        names.loader.load_memberships_if_few,
    )
    live = _by_accounts(hottest[:wanted])
    if len(names.find(live[: page.limit])) < min(page.limit, len(hottest)):
        # Some are hidden from this viewer, so the candidates are chosen again without them.
        hottest = walks.best(TAGS, HOTTEST, served, wanted + 1, names.named)
        live = _by_accounts(hottest[:wanted])
    shown, left = live[: page.limit], {count.tag for count in live[page.limit :]}
    served = served.plus(tag for tag in hottest[:wanted] if tag not in left)
    more = (left or hottest[wanted:]) and len(served) < _LISTED
    named = names.find(shown)
    return TrendList(
        items=[
            Trend(tag=named[count.tag], posts=window.accounts(count))
            for count in shown
            if count.tag in named
        ],
        next_cursor=page.cursor_at(served.to_text() if more else None),
    )


def _by_accounts(tags: Sequence[str]) -> list[TagCount]:
    """Those still in use, most used first. Ties go to the one used last."""
    live = filter(window.accounts, cache.get_recent(map(TagCount.key, tags)).values())
    return sorted(
        live, key=lambda count: (window.accounts(count), count.post_ids, count.tag), reverse=True
    )


class _Names:
    """Spells each tag from a public post that would be in the viewer's feed of it."""

    def __init__(self, loader: ViewerLoader) -> None:
        self.loader = loader
        self._found: dict[str, str] = {}

    def named(self, tags: list[str]) -> Iterable[str]:
        return self.find(_by_accounts(tags))

    def find(self, counts: Sequence[TagCount]) -> dict[str, str]:
        for part in _POSTS_TRIED:
            self._try((count.tag, one) for count in counts for one in count.post_ids[part])
        # A count names only its latest posts, and others may have outlasted them.
        rest = [one.tag for one in counts if window.accounts(one) > len(one.post_ids)]
        each(self._try_feed, (tag for tag in rest if tag not in self._found))
        return {count.tag: self._found[count.tag] for count in counts if count.tag in self._found}

    def _try(self, uses: Iterable[tuple[str, str]]) -> None:
        uses = [(tag, post_id) for tag, post_id in uses if tag not in self._found]
        self.loader.load(access_to=[post_id for _, post_id in uses])
        for tag, post_id in uses:
            spelling = public_spelling(self.loader, post_id, tag)
            if spelling and self._is_heard(post_id):
                self._found.setdefault(tag, spelling.lower())

    def _is_heard(self, post_id: str) -> bool:
        """A moderator can see a blocked author's post, but does not want their trends."""
        post = self.loader.post(post_id)
        return post is not None and visibility.is_notified_by(self.loader, post.author_id)

    def _try_feed(self, tag: str) -> None:
        for post in hashtag_page(self.loader.viewer, tag, Page(1, tag)).items:
            if post.id >= window.first_id():
                self._try([(tag, post.id)])
