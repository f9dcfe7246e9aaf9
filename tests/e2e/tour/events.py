from standardwebhooks import Webhook

from tests.e2e import config, team
from tests.e2e.client import eventually


def test_a_follow_reaches_the_webhook_signed(ada, ben):
    def follows():
        verify = Webhook(config.WEBHOOK_SECRET).verify
        about_ada = [each for each in team.deliveries() if ada.id in each["body"]]
        events = [verify(each["body"], each["headers"]) for each in about_ada]
        return [event["data"] for event in events if event["type"] == "follow.created"]

    ada.put(f"{ben.path}/follow")

    (follow, *_) = eventually(follows, "the webhook")
    assert (follow["user_id"], follow["other_user_id"]) == (ada.id, ben.id)
