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
    users = world.users(45)
    found(ada, *users)
    for number, user in enumerate(users):
        found(user, *[ada] * (number % 2), name=f"club_{number}", description="x" * 500)
        give(ada, user, "moderator")
        users[number - 1].post("/v1/reports", post_id=submit(user), reason="Spam")
        ada.follow(user)
    world.settle()

    costs = {}
    for path in PAGES:
        world.wait(2)
        page = ada.get(path)
        costs[path] = (len(page["items"]), page.usage.round_trips, page.usage.read_units)
    print(costs, ada.get(f"{GARDEN}/analytics").usage)

    assert {
        path: cost for path, cost in costs.items() if cost[0] < 20 or cost[1] > 4 or cost[2] > 60
    } == {}


def test_writes(ada, ben):
    found(ada)
    for r in [
        ben.put(f"{GARDEN}/membership"),
        ben.post("/v1/posts", community="garden", title="Hi", text="Hello"),
        ben.get(GARDEN),
        ben.delete(f"{GARDEN}/membership"),
    ]:
        print(r.usage.round_trips, r.usage.read_units, r.usage.write_units)
