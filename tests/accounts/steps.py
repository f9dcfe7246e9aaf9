"""Mail, and the calls that tests of accounts share."""

import re

from tests.harness.client import Client
from tests.harness.world import PASSWORD

WRONG = (422, "wrong_code")
ALICE, NEW = "alice@example.com", "new@example.com"


def at(world, number):
    """A visitor at an address of their own."""
    return Client(world, address=f"198.51.{number // 256}.{number % 256}")


def mail_to(world, address):
    world.settle()
    return [mail for mail in world.runtime.ses.recent if mail.to == address]


def code_for(world, address):
    return re.search(r"\d{8}", mail_to(world, address)[-1].text)[0]


def long_code_for(world, address):
    return re.search(r"^\w{16,}$", mail_to(world, address)[-1].text, re.MULTILINE)[0]


def confirm(client, code):
    return client.attempt("POST", "/v1/me/email/confirm", {"code": code})


def change_email(client, email=NEW, password=PASSWORD):
    return client.attempt("PUT", "/v1/me/email", {"email": email, "password": password})


def change_password(client, current=PASSWORD):
    body = {"current_password": current, "new_password": "something else"}
    return client.attempt("PUT", "/v1/me/password", body)


def ask_reset(world, email=ALICE, by=None):
    return (by or world.visitor).attempt("POST", "/v1/password-resets", {"email": email})


def reset(world, code, email=ALICE, password="a new password", by=None):
    body = {"email": email, "code": code, "new_password": password}
    return (by or world.visitor).attempt("POST", "/v1/password-resets/confirm", body)


def sign_in(world, login=ALICE, password=PASSWORD, by=None):
    body = {"login": login, "password": password}
    return (by or world.visitor).attempt("POST", "/v1/sessions", body)


def confirmed(world, username, email=None):
    email = email or f"{username}@example.com"
    user = world.sign_up(username, email=email)
    assert confirm(user, code_for(world, email))["email_confirmed"]
    return user
