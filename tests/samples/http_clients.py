"""Plays the clients of the HTTP sample, on the loopback interface: http_clients.py SERVER"""

import http.client
import socket
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

from proxy_peers import LOOPBACK, NEVER_MS, PATIENCE_SECONDS, read_to_end


@contextmanager
def server(timeout_ms: int, threads: int) -> Iterator[tuple[str, int]]:
    command = [sys.argv[1], "0", str(timeout_ms), str(threads)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout
            yield LOOPBACK, int(process.stdout.readline())
            process.terminate()
            assert process.wait(PATIENCE_SECONDS) == 0
        finally:
            process.kill()


def greet(address: tuple[str, int], name: str) -> None:
    with closing(http.client.HTTPConnection(*address)) as connection:
        for number in range(50):
            connection.request("GET", f"/{name}{number}")
            assert connection.getresponse().read() == f"Hello, {name}{number}\n".encode()


def last_words(address: tuple[str, int], request: bytes) -> bytes:
    with socket.create_connection(address) as client:
        client.sendall(request)
        try:
            return read_to_end(client)
        except ConnectionResetError:
            return b""


def serves_many_clients_on_many_threads() -> None:
    with ThreadPoolExecutor(8) as pool, socket.socket() as left_open:
        with server(NEVER_MS, 4) as address:
            left_open.connect(address)
            for greeting in [pool.submit(greet, address, name) for name in "abcdefgh"]:
                greeting.result()
            both = last_words(address, b"GET /a HTTP/1.1\r\n\r\nGET /b HTTP/1.0\r\n\r\n")
            assert b"Hello, a\n" in both and both.endswith(b"Hello, b\n")
            assert last_words(address, b"nonsense\r\n\r\n").startswith(b"HTTP/1.1 400")
            assert last_words(address, b"GET /" + b"x" * 10000) == b""
        assert read_to_end(left_open) == b""


def drops_a_slow_client() -> None:
    with server(100, 1) as address:
        assert last_words(address, b"") == b""
        assert last_words(address, b"GET /half") == b""


if __name__ == "__main__":
    socket.setdefaulttimeout(PATIENCE_SECONDS)
    serves_many_clients_on_many_threads()
    drops_a_slow_client()
    print("passed")
