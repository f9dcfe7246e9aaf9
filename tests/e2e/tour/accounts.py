import re

import pytest

from tests.e2e import config
from tests.e2e.client import User, browser, eventually

PASSWORD, NEW_PASSWORD = "a long walk by the river", "another walk in the hills"


def mailed_codes(address):
    boxes = browser().get(f"{config.ENGINE_URL}/_ministack/ses/messages").json()["messages"]
    mail = [each for box in boxes.values() for each in box if address in each["To"]]
    assert all(config.SENDER in each["Source"] for each in mail)
    return {code for each in mail for code in re.findall(r"\b\d{8}\b", each["BodyText"])}


def new_code(address, *earlier):
    (code,) = eventually(lambda: mailed_codes(address) - set(earlier), f"mail to {address}")
    return code


@pytest.fixture
def email(unique):
    return f"{unique}@example.com"


@pytest.fixture
def newcomer(visitor, unique, email):
    session = visitor.post("/v1/users", username=unique, email=email, password=PASSWORD)
    return User(visitor.url, session)


def test_a_session_is_opened_refreshed_and_ended(visitor, newcomer):
    first = visitor.post("/v1/sessions", login=newcomer.name, password=PASSWORD)
    second = visitor.post("/v1/sessions/refresh", refresh_token=first["refresh_token"])
    user = User(visitor.url, second)
    assert user.get("/v1/me")["id"] == newcomer.id

    user.delete("/v1/sessions/current")
    assert user.status("/v1/me") == 401


def test_a_new_password_ends_the_old_tokens(newcomer):
    newcomer.put("/v1/me/password", current_password=PASSWORD, new_password=NEW_PASSWORD)
    assert newcomer.status("/v1/me") == 401


def test_mailed_codes_confirm_an_address_and_reset_a_password(visitor, newcomer, email):
    confirmation = new_code(email)
    assert newcomer.post("/v1/me/email/confirm", code=confirmation)["email_confirmed"]
    assert newcomer.get("/v1/me/email")["confirmation"] == "none"

    visitor.post("/v1/password-resets", email=email)
    reset = {"email": email, "code": new_code(email, confirmation), "new_password": NEW_PASSWORD}
    assert visitor.post("/v1/password-resets/confirm", **reset)["user"]["id"] == newcomer.id


def test_an_address_is_changed(newcomer, unique):
    address = f"{unique}@example.org"
    newcomer.put("/v1/me/email", email=address, password=PASSWORD)
    assert newcomer.post("/v1/me/email/confirm", code=new_code(address))["email"] == address


def test_a_profile_is_edited_and_found(ada, ben):
    ada.patch("/v1/me", bio="Gardener")
    eventually(lambda: ben.get(ada.path)["bio"] == "Gardener", "the new bio")
    assert ben.ids("/v1/users", ids=ada.id) == [ada.id]
    ben.sees(ada.id, "/v1/search/users", q=ada.name)


def test_a_suspended_user_is_turned_away(service, ada):
    assert service.patch(ada.path, suspended=True)["suspended"]
    assert ada.status("/v1/me") in (401, 403)
