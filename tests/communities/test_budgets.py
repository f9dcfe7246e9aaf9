from tests.communities.garden import GARDEN, found, give, submit

PAGES = [
    "/v1/communities",
    "/v1/search/communities?q=club",
    "/v1/me/communities",
    "/v1/me/suggestions/communities",
    f"{GARDEN}/members",
    f"{GARDEN}/log",
    "/v1/reports?community=garden",
]


def test_every_page_of_20_is_within_the_budget(world, ada):
    authors, reporters = world.users(21, "author"), world.users(21, "reporter")
    found(ada, *authors)
    for number, (author, reporter) in enumerate(zip(authors, reporters, strict=True)):
        found(author, ada, name=f"club_{number}", description="x" * 500)
        found(reporter, name=f"other_{number}", description="x" * 500)
        give(ada, author, "moderator")
        reporter.post("/v1/reports", post_id=submit(author), reason="Spam")
    ada.follow(*reporters[:10])
    world.settle()

    for path in PAGES:
        world.wait(2)
        page = ada.get(path)
        assert len(page["items"]) == 20, path
        page.assert_within(round_trips=4, read_units=60)
    world.wait(2)
    ada.get(f"{GARDEN}/analytics").assert_within(round_trips=4, read_units=60)


def test_joining_and_posting_take_three_round_trips(ada, ben):
    found(ada)

    ben.put(f"{GARDEN}/membership").assert_within(round_trips=3, read_units=5, write_units=2)
    post = ben.post("/v1/posts", community="garden", title="Hi", text="Hello")
    post.assert_within(round_trips=3, read_units=5, write_units=8)
    ben.delete(f"{GARDEN}/membership").assert_within(round_trips=3, read_units=2, write_units=2)
