"""An HTTP client that reaches the local server's application with no socket."""

import asyncio

import httpx

from kithly_local import server


def browser(runtime):
    application = httpx.ASGITransport(server.application(runtime, relay_key="unused"))

    async def answer(request):
        response = await application.handle_async_request(request)
        return httpx.Response(
            response.status_code, headers=response.headers, content=await response.aread()
        )

    transport = httpx.MockTransport(lambda request: asyncio.run(answer(request)))
    return httpx.Client(transport=transport)
