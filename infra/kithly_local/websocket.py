"""Puts the local WebSocket API on the server's socket."""

import asyncio
from contextlib import suppress

from starlette.concurrency import run_in_threadpool
from starlette.responses import Response
from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from kithly.platform import clock
from kithly.platform.runtime.sockets import MAX_LIFETIME
from kithly_local.services.sockets import PATH, Refused, Sockets


def route(sockets: Sockets) -> WebSocketRoute:
    async def serve(client: WebSocket) -> None:
        loop, outgoing = asyncio.get_running_loop(), asyncio.Queue[str | None]()

        def receiver(text: str | None) -> None:
            loop.call_soon_threadsafe(outgoing.put_nowait, text)

        try:
            connection_id = await run_in_threadpool(sockets.connect, client.query_params, receiver)
        except Refused as refused:
            await client.send_denial_response(Response(status_code=refused.status))
            return
        expiry = loop.call_later(MAX_LIFETIME / clock.SECOND, outgoing.put_nowait, None)
        try:
            await client.accept()
            sending = asyncio.create_task(_send(client, outgoing))
            while (await client.receive())["type"] != "websocket.disconnect":
                pass  # What a client sends only keeps its connection open.
            sending.cancel()
        finally:
            expiry.cancel()
            await run_in_threadpool(sockets.disconnect, connection_id)

    return WebSocketRoute(PATH, serve)


async def _send(client: WebSocket, outgoing: asyncio.Queue[str | None]) -> None:
    with suppress(WebSocketDisconnect):
        while (text := await outgoing.get()) is not None:
            await client.send_text(text)
        await client.close()
