"""What an endpoint is declared with."""

from kithly.features.accounts import calling_users
from kithly.platform.http import Body, Page, Request, WholePage
from kithly.platform.http.endpoint import Auth, EndpointDecorator

__all__ = ["Auth", "Body", "Page", "Request", "WholePage", "endpoint"]

endpoint = EndpointDecorator(calling_users)
