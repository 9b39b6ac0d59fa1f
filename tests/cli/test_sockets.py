"""The server's sockets, on asyncio's own loop, which is the one that Windows has."""

import asyncio
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager

import pytest
import uvicorn

from scorekeeper.cli.bridge import Bridge
from scorekeeper.cli.server import addresses_of, close_silent, keep_listening, open_sockets

REQUEST = b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n"


def site(environ, start_response):
    async def stream():
        yield b"begun"
        await asyncio.Event().wait()

    environ["scorekeeper.stream"](stream())
    start_response("200 OK", [])
    return []


@asynccontextmanager
async def serving(sockets):
    config = uvicorn.Config(Bridge(site, 1), http="h11", ws="none", lifespan="off", log_config=None)
    server = uvicorn.Server(config)
    running = asyncio.create_task(server.serve(sockets))
    async with asyncio.timeout(20):
        while not server.started:
            await asyncio.sleep(0.01)
        yield server
        server.should_exit = server.force_exit = True
        await running


def on_a_port(run):
    # A browser test may have left a loop running in this thread.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, run(open_sockets("127.0.0.1", 0))).result()


async def send(port, content):
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    writer.write(content)
    return reader, writer


def test_a_star_is_every_address_and_not_loopback():
    addresses = {address[0] for _family, address in addresses_of("*", 8000)}
    assert "0.0.0.0" in addresses
    assert addresses <= {"0.0.0.0", "::"}


@pytest.mark.skipif(sys.platform == "darwin", reason="uvloop sets it there, on each connection")
def test_a_connection_sends_without_delay():
    [listener] = open_sockets("127.0.0.1", 0)
    with listener, socket.create_connection(listener.getsockname()), listener.accept()[0] as taken:
        assert taken.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


@pytest.mark.slow
def test_a_silent_connection_and_half_a_head_are_closed_and_a_stream_is_not():
    async def run(sockets):
        async with serving(sockets) as server:
            port = sockets[0].getsockname()[1]
            phones = [await send(port, content) for content in (REQUEST, b"", REQUEST[:9])]
            await phones[0][0].readuntil(b"begun")
            closing = asyncio.create_task(close_silent(server, 0.01))
            assert [await reader.read() for reader, _writer in phones[1:]] == [b"", b""]
            await asyncio.sleep(0.1)
            assert len(server.server_state.connections) == 1
            closing.cancel()
            for _reader, writer in phones:
                writer.close()

    on_a_port(run)


@pytest.mark.slow
def test_a_port_that_the_loop_has_closed_is_opened_again():
    async def run(sockets):
        async with serving(sockets) as server:
            lost, port = sockets[0], sockets[0].getsockname()[1]
            listening = asyncio.create_task(keep_listening(server, sockets))
            await asyncio.sleep(0)
            server.servers[0].close()
            while sockets[0] is lost:
                await asyncio.sleep(0.01)
            reader, writer = await send(port, REQUEST)
            assert (await reader.readuntil(b"begun")).startswith(b"HTTP/1.1 200")
            writer.close()
        await listening
        assert sockets[0].fileno() < 0

    on_a_port(run)
