"""Loads pairs of servers over the loopback interface, in turn, and prints their ratios."""

import argparse
import resource
import socket
import struct
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

HERE = "tests/benchmarks/servers"
AN_HOUR_MS = "3600000"
ECHO_BUFFER_BYTES = 256


@dataclass(frozen=True)
class Server:
    name: str
    command: list[str]  # in the build folder
    request: str
    reply: str


def echo_server(name: str, *command: str) -> Server:
    return Server(name, list(command), "x" * 64, "x" * 64)


def http_server(name: str, program: str) -> Server:
    return Server(name, [program, "0", AN_HOUR_MS, "1"], "GET /you HTTP/1.1\r\n\r\n",
                  "HTTP/1.1 200 OK\r\nContent-Type: text/plain\r\nContent-Length: 11\r\n\r\n"
                  "Hello, you\n")


BY_HAND = echo_server("epoll by hand", f"{HERE}/echo_by_hand")
TASKS = echo_server("tasks", f"{HERE}/echo_in_tasks")
TIMED_TASKS = echo_server("tasks, timeout", f"{HERE}/echo_in_tasks", AN_HOUR_MS)
ASIO_TASKS = http_server("yc::task", "samples/http/http_server")
AWAITABLES = http_server("asio::awaitable", f"{HERE}/http_in_awaitables")


@dataclass(frozen=True)
class Speed:
    requests_a_second: float
    cpu_microseconds: float  # the server's, for one request


def verdict(is_met: bool) -> str:
    return "met" if is_met else "MISSED"


@dataclass(frozen=True)
class Bench:
    build: Path
    requests: int
    runs: int
    idle: int

    @contextmanager
    def running(self, server: Server) -> Iterator[tuple[Path, int]]:
        """Gives its folder in /proc, and its port."""
        command = [str(self.build / server.command[0]), *server.command[1:]]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
            try:
                assert process.stdout
                yield Path(f"/proc/{process.pid}"), int(process.stdout.readline())
            finally:
                process.kill()

    def speed(self, server: Server, connections: int) -> Speed:
        requests = self.requests if connections > 1 else self.requests // 5
        with self.running(server) as (facts, port):
            seconds = float(subprocess.check_output(
                [self.build / HERE / "request_load", str(port), str(connections), str(requests),
                 server.request, server.reply]))
            nanoseconds = int((facts / "schedstat").read_text().split()[0])
        return Speed(requests / seconds, nanoseconds / 1000 / requests)

    def compare_speed(self, ours: Server, peer: Server, connections: int, target: float) -> None:
        """Takes the median of the ratios of neighbouring runs."""
        pairs = [(self.speed(ours, connections), self.speed(peer, connections))
                 for _ in range(self.runs)]
        pairs.sort(key=lambda pair: pair[0].requests_a_second / pair[1].requests_a_second)
        median = pairs[len(pairs) // 2]
        ratio = median[0].requests_a_second / median[1].requests_a_second
        print(f"{connections:5} connections", *(
            f"{server.name:15} {speed.requests_a_second:7.0f}/s {speed.cpu_microseconds:5.1f} us"
            for server, speed in zip((ours, peer), median)),
            f"{ratio:.2f}x  target {target:.2f}x {verdict(ratio >= target)}", sep="  ", flush=True)

    def idle_bytes(self, server: Server) -> float:
        """The growth of resident memory for each connection that has been answered once."""
        with self.running(server) as (facts, port), ExitStack() as clients:
            def connect() -> None:
                client = clients.enter_context(socket.create_connection(("127.0.0.1", port), 60))
                client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
                client.sendall(server.request.encode())
                assert client.recv(1024) == server.reply.encode()

            def resident() -> int:
                lines = (facts / "smaps_rollup").read_text().splitlines()
                return 1024 * next(int(x.split()[1]) for x in lines if x.startswith("Anonymous:"))

            connect()
            before = resident()
            for _ in range(self.idle):
                connect()
            growth = resident() - before
        return growth / self.idle


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="where servers_benchmark was built")
    parser.add_argument("--requests", type=int, default=50_000, help="in one run")
    parser.add_argument("--runs", type=int, default=9)
    parser.add_argument("--idle", type=int, default=10_000, help="connections, to measure memory")
    bench = Bench(**vars(parser.parse_args()))
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))

    beyond = bench.idle_bytes(TIMED_TASKS) - ECHO_BUFFER_BYTES
    print(f"an idle echo connection with a timeout: {beyond:.0f} bytes beyond its buffer  "
          f"target 256 {verdict(beyond <= 256)}")
    ours, peer = bench.idle_bytes(ASIO_TASKS), bench.idle_bytes(AWAITABLES)
    print(f"an idle HTTP connection: {ASIO_TASKS.name} {ours:.0f} bytes, {AWAITABLES.name} "
          f"{peer:.0f} bytes  target less {verdict(ours < peer)}")
    for connections in (1, 100, 1000):
        bench.compare_speed(TASKS, BY_HAND, connections, 0.95)
    bench.compare_speed(TIMED_TASKS, BY_HAND, 100, 0.95)
    for connections in (1, 100):
        bench.compare_speed(ASIO_TASKS, AWAITABLES, connections, 1)


if __name__ == "__main__":
    main()
