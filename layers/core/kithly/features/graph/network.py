"""The size of the caller's first and second degree."""

from pydantic import Field

from kithly.features.graph.reader import Graph
from kithly.features.graph.views import Exact
from kithly.model import Via
from kithly.platform.http import Request, View


class Network(View):
    first_degree: int
    second_degree: int = Field(description="Those exactly two steps away.")
    exact: Exact


def count(request: Request, via: Via) -> Network:
    graph, reached = Graph(request, via), set[str]()
    for _, theirs in graph.circle():
        reached.update(theirs)
    reached.difference_update([graph.me], graph.first_degree, graph.hidden)
    reached -= graph.blocked_beyond_circle()
    first_degree = len(graph.visible(graph.first_degree))
    return Network(first_degree=first_degree, second_degree=len(reached), exact=graph.exact)
