"""What every endpoint shares: its declaration, the gate, errors and paging."""

from kithly.platform.http.paging import Listing, Page, WholePage
from kithly.platform.http.request import Request, Viewer
from kithly.platform.http.schema import Body, View, unchanged
from kithly.platform.http.served import Served
