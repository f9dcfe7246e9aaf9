"""5,000 likes on one post, with every message delivered twice."""

from tests.harness.faults import matching, work_twice

LIKES = 5000


def test_a_viral_post_is_counted_exactly_and_in_batches(world, ada):
    path = f"/v1/posts/{ada.publish()}"
    fans = world.users(LIKES)
    world.settle()

    likes = [fan.put(f"{path}/like").usage for fan in fans]
    with world.metered() as workers:
        work_twice(world)

    calls = [call for usage in workers for call in usage.calls]
    updates = sum(map(matching("Transact", "POSTS#"), calls))
    written = sum(call.write_units for call in calls)
    print(f"\n{LIKES} likes: {updates} count updates, one for each {LIKES / updates:.0f} likes")
    print(f"write units for each like: {written / LIKES:.2f} in workers, 2 in the request")
    assert ada.get(path)["counts"]["likes"] == LIKES
    assert len(set(ada.ids(f"{path}/likes", limit=100))) == LIKES
    assert updates <= LIKES / 20
    assert {like.write_units for like in likes} == {2}
