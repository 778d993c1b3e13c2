"""Plays both peers of either proxy sample, on the loopback interface: proxy_peers.py PROXY"""

import random
import socket
import struct
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

LOOPBACK = "127.0.0.1"
PATIENCE_SECONDS = 120  # only so that a fault can't hang the test
NEVER_MS = 3_600_000
MORE_THAN_ITS_SLOTS = 70
MORE_THAN_ANY_BUFFER = 16 << 20


def has_idle_timeout() -> bool:
    """The other one's last argument is a number of clients, after which it ends."""
    return Path(sys.argv[1]).name == "proxy"


def sockets_of(process: int) -> int:
    count = 0
    for descriptor in Path(f"/proc/{process}/fd").iterdir():
        with suppress(FileNotFoundError):
            count += str(descriptor.readlink()).startswith("socket:")
    return count


@contextmanager
def proxy_to(target: socket.socket, clients: int,
             idle_ms: int = NEVER_MS) -> Iterator[tuple[str, int]]:
    """Gives the proxy's address. It must then let go of its clients."""
    command = [sys.argv[1], "0", str(target.getsockname()[1]),
               str(idle_ms if has_idle_timeout() else clients)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as proxy:
        try:
            assert proxy.stdout
            port = int(proxy.stdout.readline())
            sockets_at_first = sockets_of(proxy.pid)
            yield LOOPBACK, port
            deadline = time.monotonic() + PATIENCE_SECONDS
            while has_idle_timeout() and sockets_of(proxy.pid) > sockets_at_first:
                assert time.monotonic() < deadline
                time.sleep(0.01)
            if has_idle_timeout():
                assert proxy.poll() is None
            else:
                assert proxy.wait(PATIENCE_SECONDS) == 0
        finally:
            proxy.kill()


def read_to_end(peer: socket.socket) -> bytes:
    with peer.makefile("rb") as stream:
        return stream.read()


def answer_reversed(server: socket.socket, clients: int) -> None:
    """Answers only after a request's end, so the proxy has to pass a half-close on."""
    for _ in range(clients):
        with server.accept()[0] as peer:
            peer.sendall(read_to_end(peer)[::-1])


def carries_both_directions(sizes: list[int]) -> None:
    with (socket.create_server((LOOPBACK, 0)) as server, proxy_to(server, len(sizes)) as address,
          ThreadPoolExecutor() as pool):
        serving = pool.submit(answer_reversed, server, len(sizes))
        clients = [socket.create_connection(address) for _ in sizes]
        for size, client in zip(sizes, clients):
            with client:
                request = random.Random(size).randbytes(size)
                client.sendall(request)
                client.shutdown(socket.SHUT_WR)
                assert read_to_end(client) == request[::-1], size
        serving.result()


def drops_the_client_of_an_absent_server() -> None:
    with socket.socket() as deaf:
        deaf.bind((LOOPBACK, 0))
        with proxy_to(deaf, 1) as address, socket.create_connection(address) as client:
            assert read_to_end(client) == b""


def drops_the_server_of_a_lost_client() -> None:
    with socket.create_server((LOOPBACK, 0)) as server, proxy_to(server, 1) as address:
        client = socket.create_connection(address)
        with server.accept()[0] as peer:
            client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            client.close()  # with a reset
            assert read_to_end(peer) == b""


def drops_a_connection_only_once_both_directions_are_idle() -> None:
    with socket.create_server((LOOPBACK, 0)) as server, proxy_to(server, 1, 1000) as address:
        with socket.create_connection(address) as client, server.accept()[0] as peer:
            for _ in range(15):  # for longer than the timeout, while the client says nothing
                peer.sendall(b"x")
                assert client.recv(1) == b"x"
                time.sleep(0.1)
            assert read_to_end(client) == read_to_end(peer) == b""


if __name__ == "__main__":
    socket.setdefaulttimeout(PATIENCE_SECONDS)
    carries_both_directions([MORE_THAN_ANY_BUFFER, *range(MORE_THAN_ITS_SLOTS)])
    drops_the_client_of_an_absent_server()
    drops_the_server_of_a_lost_client()
    if has_idle_timeout():
        drops_a_connection_only_once_both_directions_are_idle()
    print("passed")
