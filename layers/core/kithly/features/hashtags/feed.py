"""The public posts with one hashtag, newest first."""

import unicodedata
from functools import partial
from typing import Annotated

from pydantic import AfterValidator, Field

from kithly.features.hashtags.items import Tagged, listed_tags
from kithly.features.posts import entities, walking
from kithly.features.posts.views import PostList
from kithly.platform.http import Page, Viewer
from kithly.reading import ViewerLoader, visibility


def _to_id(given: str) -> str:
    tag = unicodedata.normalize("NFC", given).lstrip("#＃")
    if not entities.is_tag(tag):
        raise ValueError("is not a hashtag")
    return entities.tag_id(tag)


Tag = Annotated[
    str,
    Field(
        max_length=4 * entities.MAX_TAG_LENGTH,
        description="In any letter case, with or without its `#`.",
        examples=["kithly"],
    ),
    AfterValidator(_to_id),
]


def hashtag_page(viewer: Viewer, tag: str, page: Page) -> PostList:
    belongs = partial(public_spelling, tag=tag)
    return walking.public_page(viewer, Tagged, tag, page, belongs=belongs)


def public_spelling(loader: ViewerLoader, post_id: str, tag: str) -> str | None:
    """How the post writes this tag, provided that it still does and that everyone can see it."""
    post = loader.post(post_id)
    return listed_tags(post).get(tag) if post and visibility.is_public(loader, post_id) else None
