from kithly.platform.runtime.router import Router
from kithly_functions import catalog

handler = Router(catalog.routes())
