"""Reading comment trees, and the order to expect of them."""

from kithly.features.ranks import scores

SCORES = {
    "best": scores.best,
    "top": scores.top,
    "controversial": scores.controversial,
    "new": lambda *_: 0,
}


def shape(page):
    """Nested `{text: replies}`, with None for a placeholder's text and for replies not loaded."""
    return page and {comment["text"]: shape(comment["replies"]) for comment in page["items"]}


def flat(page):
    for comment in page["items"] if page else ():
        yield comment
        yield from flat(comment["replies"])


def walk_tree(reader, post_id, page=None, **query):
    """Every comment under a post, each before its replies, following every cursor."""
    path = f"/v1/posts/{post_id}/comments"
    page = page or reader.get(path, **query).json
    while True:
        for comment in page["items"]:
            yield comment
            yield from walk_tree(reader, comment["id"], comment["replies"], **query)
        if page["next_cursor"] is None:
            return
        page = reader.get(path, cursor=page["next_cursor"], **query).json


def in_order(comments, parent_id, sort):
    score = SCORES[sort]
    replies = [each for each in comments if each.parent_id == parent_id]
    replies.sort(key=lambda each: (score(each.likes, each.downvotes), each.id), reverse=True)
    return [found for each in replies for found in (each.id, *in_order(comments, each.id, sort))]
