from kithly.runtime.router import Route, Router
from kithly_functions import catalog

handler = Router(catalog.declared_in("kithly_functions.streams.routes", Route))
