from kithly.features.communities import posting
from kithly.features.posts import creating
from kithly.features.posts.drafts import NewPost, Place
from kithly.features.threads import commenting


def place_of(body: NewPost) -> Place:
    if body.parent_id is not None:
        return commenting.in_thread
    if body.community is not None:
        return posting.in_community
    return creating.on_profile
