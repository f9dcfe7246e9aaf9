"""Editing a post. No earlier version is kept."""

from typing import Annotated

from pydantic import Field

from kithly.features.media import uses
from kithly.features.posts import content, creating, data, pages, permissions, tagging, views
from kithly.model import Post, PostBody, Visibility
from kithly.platform import clock, ids, store
from kithly.platform.http import Request, problems, unchanged
from kithly.platform.http.app_data import PostDataBody
from kithly.platform.store import Item, Write, races
from kithly.reading import ViewerLoader

_EDITED = (
    *(Post.text, Post.has_body, Post.has_data, Post.title, Post.visibility),
    *(Post.hashtags, Post.mentions, Post.spans, Post.edited_at),
)


class PostEdit(PostDataBody):
    text: str = unchanged()
    title: content.Title = unchanged()
    visibility: Visibility = unchanged()
    media_ids: Annotated[list[str], Field(max_length=4)] = unchanged()


@races.retried
def edit_post(request: Request, post_id: str, edit: PostEdit) -> views.PostView:
    loader = ViewerLoader(request.viewer, fresh=True)
    post = pages.visible_post(loader, post_id, whole_text=True)
    if post.author_id != request.user_id:
        raise problems.forbidden("not_the_author", "Only its author can edit a post.")
    permissions.require_can_participate(loader, post.community_id)
    store.commit(*_apply(loader, post, edit))
    return views.render(loader, post_id, whole_text=True)


def _apply(loader: ViewerLoader, post: Post, edit: PostEdit) -> list[Write[Item]]:
    """Changes the post in the loader, and returns the writes that do the same in the store."""
    old_body = loader.get(PostBody.key(post.id)) if post.has_body else None
    old_text = old_body.text if old_body else post.text
    before = post.title, old_text, post.visibility, tuple(post.media)
    title, whole = _edited(post, edit, old_text)
    _set_visibility(loader, post, edit)
    media_writes = _set_media(post, edit)
    is_same = (title, whole, post.visibility, tuple(post.media)) == before
    as_read = store.present() & store.unset(Post.deleted)
    as_read &= store.equal(Post.has_data, post.has_data)
    as_read &= store.equal(Post.edited_at, post.edited_at)
    old_data = loader.data_of(post)
    new_data = data.set_data(post, edit, old_data)
    data_writes = data.replacement(old_data, new_data)
    if is_same and not data_writes:
        return []
    post.title = title
    content.require_something_to_show(post, whole)
    loader.add(filter(None, [new_data]))
    if is_same and (old_data and old_data.custom) == (new_data and new_data.custom):
        # The server's data alone is no edit by the author.
        mark = Post.has_data.set(True) if post.has_data else Post.has_data.remove()
        return [store.update(post.own_key, mark, when=as_read), *data_writes]
    post.hashtags = tagging.hashtags(title, whole)
    post.mentions = tagging.mentions(loader, title, whole, post.mentions)
    # It always moves, since it is also the version that edits are conditional on.
    post.edited_at = max(clock.now(), (post.edited_at or 0) + 1)
    loader.add(bodies := content.set_text(post, whole))
    actions = [
        attribute.set(value)
        if (value := getattr(post, attribute.attr_name))
        else attribute.remove()
        for attribute in _EDITED
    ]
    if "media_ids" in edit.model_fields_set:
        # Only then, since deleting an upload takes it off the post without moving `edited_at`.
        actions.append(Post.media.set(post.media) if post.media else Post.media.remove())
    old_wire = old_body.to_wire() if old_body else None
    writes: list[Write[Item]] = [store.update(post.own_key, *actions, when=as_read)]
    # A new title can change which of the text's hashtags and mentions are among the first 30.
    writes += (store.put(body) for body in bodies if body.to_wire() != old_wire)
    writes += [store.delete(old_body.own_key)] if old_body and not bodies else []
    return [*writes, *data_writes, *media_writes]


def _set_visibility(loader: ViewerLoader, post: Post, edit: PostEdit) -> None:
    if "visibility" not in edit.model_fields_set:
        return
    if not ids.profile_of(post.id):
        raise problems.invalid("visibility", "must be left out of comments and community posts")
    post.visibility = creating.allowed_audience(loader, post.author_id, edit.visibility)


def _set_media(post: Post, edit: PostEdit) -> list[Write[Item]]:
    """A worker releases the uploads that the post no longer shows."""
    if "media_ids" not in edit.model_fields_set:
        return []
    media = uses.for_post(post.author_id, edit.media_ids)
    post.media = tuple(each.attachment for each in media)
    return [uses.begin(each, post.id) for each in media]


def _edited(post: Post, edit: PostEdit, whole: str) -> tuple[str | None, str]:
    if "title" in edit.model_fields_set and (post.parent_id or not post.community_id):
        raise problems.invalid("title", "Only posts in communities have a title.")
    if "text" in edit.model_fields_set:
        whole = content.checked(
            edit.text, is_comment=bool(post.parent_id), in_community=bool(post.community_id)
        )
    return edit.title or post.title, whole
