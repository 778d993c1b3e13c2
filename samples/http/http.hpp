// The parts of the server that never wait: its replies, and its command line.
#pragma once

#include <asio/detached.hpp>
#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/read_until.hpp>
#include <asio/redirect_error.hpp>
#include <asio/signal_set.hpp>
#include <asio/write.hpp>

#include <charconv>
#include <chrono>
#include <cstdio>
#include <cstring>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

namespace http {

constexpr std::size_t longest_head = 8192;

struct Reply {
    std::string text;
    bool keeps_alive;
};

inline Reply reply_to(std::string_view head) {
    constexpr std::string_view get = "GET /";
    const std::string_view line = head.substr(0, head.find('\r'));
    const std::size_t version = line.rfind(" HTTP/1.");
    if (line.substr(0, get.size()) != get || version == std::string_view::npos)
        return {"HTTP/1.1 400 Bad Request\r\nContent-Length: 0\r\nConnection: close\r\n\r\n",
                false};
    const bool keeps_alive = line.substr(version) == " HTTP/1.1" &&
                             head.find("\r\nConnection: close\r\n") == std::string_view::npos;
    const std::string body =
        "Hello, " + std::string(line.substr(get.size(), version - get.size())) + "\n";
    return {"HTTP/1.1 200 OK\r\nContent-Type: text/plain\r\nContent-Length: " +
                std::to_string(body.size()) + "\r\n\r\n" + body,
            keeps_alive};
}

template <class Number> bool parse(const char *text, Number &number) {
    const char *end = text + std::strlen(text);
    const std::from_chars_result result = std::from_chars(text, end, number);
    return result.ec == std::errc() && result.ptr == end;
}

// Listens on the loopback interface, calls `start`, and serves until SIGINT or SIGTERM.
template <class Start> int run(int argc, char **argv, Start start) try {
    unsigned short port = 0;
    unsigned timeout_ms = 0;
    unsigned char threads = 0;
    if (argc != 4 || !parse(argv[1], port) || !parse(argv[2], timeout_ms) ||
        !parse(argv[3], threads) || threads == 0) {
        std::fputs("usage: http_server PORT TIMEOUT_MS THREADS\n", stderr);
        return 2;
    }
    asio::io_context context(threads); // destroying it cancels the connections
    asio::ip::tcp::acceptor acceptor(context, {asio::ip::address_v4::loopback(), port});
    asio::signal_set signals(context, SIGINT, SIGTERM);
    signals.async_wait([&](asio::error_code, int) { context.stop(); });
    start(acceptor, std::chrono::milliseconds(timeout_ms));
    std::printf("%d\n", acceptor.local_endpoint().port());
    std::fflush(stdout);

    std::vector<std::thread> others;
    while (others.size() + 1 < threads)
        others.emplace_back([&] { context.run(); });
    context.run();
    for (std::thread &other : others)
        other.join();
    return 0;
} catch (const std::exception &error) {
    std::fprintf(stderr, "http_server: %s\n", error.what());
    return 1;
}

} // namespace http
