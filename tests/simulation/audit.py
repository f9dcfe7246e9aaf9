"""Once the workers are done: the facts are as acknowledged, and all else follows from them."""

from kithly.upkeep import counts, inspecting
from tests.simulation import aftermath, model
from tests.simulation.findings import Finding
from tests.simulation.operations import people_lists, post_lists
from tests.simulation.operations.base import OPERATIONS, Read
from tests.simulation.stored import Stored


def settle_facts(table, history, cast, now):
    """Checks each stored fact against the history, and leaves it the only possible one."""
    stored = Stored(table, cast)
    for subject, fact in list(history.facts.items()):
        if isinstance(subject, model.Session | str) or _is_of_unmade_community(subject):
            continue
        state = stored[subject]
        if state not in fact.states:
            raise Finding("lost write", f"{subject} is {state}, not one of {fact.states}")
        if (cleaned := aftermath.cleaned_up(stored, subject, state)) != state:
            raise Finding("work undone", f"{subject} is still {state}, not {cleaned}")
        fact.narrow({(state, frozenset())}, now)
    ever = history.window(None, since=0)
    for community in cast.communities:
        roles = [model.role(stored, person, community) for person in cast.people]
        is_ownerless = model.exists(stored, community) and "owner" not in roles
        if is_ownerless and not ever.may(aftermath.lost_an_owner, community):
            raise Finding("lost write", f"{community} has no owner")
    return stored


def verify(table):
    """What `kithly verify` checks, which includes derived items that no read shows."""
    findings, tallies = inspecting.inspect(table.items(), repairs=False)
    if differences := [*findings, *counts.miscounts(tallies)]:
        raise Finding("verify", "; ".join(map(str, differences)))


def read_everything(callers, history, cast):
    """Every feed and every count, and one of each other kind of read."""
    facts = callers.settled
    for person in filter(lambda each: model.is_active(facts, each), cast.people):
        callers.sign_in(person)
        cast.me, cast.other = (
            person,
            cast.chance.choice([p for p in cast.people if p is not person]),
        )
        callers.read(post_lists.home_feed(cast))
        callers.read(people_lists.network(cast))
        _check_notifications(callers, history, cast, person)
    cast.viewer = model.SERVICE
    callers.read(people_lists.everyone(cast))
    callers.read(Read(model.SERVICE, "/v1/communities"))
    posts = [post for post in cast.posts.values() if post.id]
    for start in range(0, len(posts), 100):
        callers.read(post_lists.by_id(model.SERVICE, posts[start : start + 100]))
    for kind in OPERATIONS:
        cast.look_elsewhere()
        if kind.is_read and kind.is_ready(cast):
            callers.read(kind.make(cast))


def _is_of_unmade_community(subject):
    return isinstance(subject, tuple) and subject[0] == "role" and not subject[2].id


def _check_notifications(callers, history, cast, me):
    """Nothing is told twice or left standing once undone, and nothing due is left out."""
    facts, told = callers.settled, []
    names = {person.id: person for person in cast.people}
    for item in callers.read(Read(me, "/v1/notifications", {"limit": 100})):
        post = item["post"] and cast.post_with(item["post"]["text"])
        actors = [names[actor["id"]] for actor in item["actors"]]
        told.append((item["kind"], post or actors[0]))
        for actor in actors:
            if item["kind"] in _CAUSES and not _CAUSES[item["kind"]](facts, actor, me, post):
                raise Finding("wrong list", f"{me} is still told of {told[-1]} by {actor}")
    if len(set(told)) < len(told):
        raise Finding("wrong list", f"{me} is told twice: {told}")
    ever = history.window(me, since=0)
    for kind, actor, post in _due(facts, cast, me):
        if (kind, post or actor) not in told and ever.must(_would_hear, me, actor, post):
            raise Finding("wrong list", f"{me} is not told of {kind} by {actor} on {post}")


_CAUSES = {
    "like": lambda facts, actor, _, post: facts["reaction", actor, post].vote == 1,
    "repost": lambda facts, actor, _, post: facts["reaction", actor, post].repost,
    "follow": lambda facts, actor, me, _: model.side(facts, actor, me).following,
    "follow_request": lambda facts, actor, me, _: model.side(facts, actor, me).requested,
    "friend_request": lambda facts, actor, me, _: model.side(facts, actor, me).friend_requested,
    "friend_accept": lambda facts, actor, me, _: model.side(facts, actor, me).friend,
}


def _due(facts, cast, me):
    posts = [post for post in cast.posts.values() if model.sees_post(facts, me, post)]
    own = [post for post in posts if post.author is me]
    for actor in (person for person in cast.people if person is not me):
        for kind, about in [
            ("like", own),
            ("repost", own),
            ("follow_request", [None]),
            ("friend_request", [None]),
        ]:
            yield from (
                (kind, actor, post) for post in about if _CAUSES[kind](facts, actor, me, post)
            )
    for post in posts:
        if post.parent in own and post.author is not me:
            yield "comment", post.author, post


def _would_hear(facts, me, actor, post):
    if not model.is_active(facts, me) or not model.sees_user(facts, me, actor):
        return False
    is_unmade = post and (facts[post] is None or facts[post.root] is None)
    is_visible = not post or is_unmade or model.sees_post(facts, me, post)
    return is_visible and not model.side(facts, me, actor).muting
