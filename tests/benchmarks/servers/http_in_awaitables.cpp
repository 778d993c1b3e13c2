// samples/http, line for line, in C++20's coroutines.
#include <utility> // Asio 1.22 uses std::exchange without it

#include "http.hpp"

#include <asio/co_spawn.hpp>
#include <asio/experimental/awaitable_operators.hpp>
#include <asio/steady_timer.hpp>
#include <asio/use_awaitable.hpp>

using asio::use_awaitable;
using asio::ip::tcp;
using namespace asio::experimental::awaitable_operators;

static asio::awaitable<bool> answer(tcp::socket &socket, std::string &input) {
    const std::size_t size = co_await asio::async_read_until(
        socket, asio::dynamic_buffer(input, http::longest_head), "\r\n\r\n", use_awaitable);
    const http::Reply reply = http::reply_to(std::string_view(input).substr(0, size));
    input.erase(0, size);
    co_await asio::async_write(socket, asio::buffer(reply.text), use_awaitable);
    co_return reply.keeps_alive;
}

static asio::awaitable<void> serve(tcp::socket socket, std::chrono::milliseconds timeout) {
    std::string input;
    asio::steady_timer timer(socket.get_executor());
    for (bool keeps_alive = true; keeps_alive;) {
        timer.expires_after(timeout);
        const auto first = co_await (answer(socket, input) || timer.async_wait(use_awaitable));
        keeps_alive = first.index() == 0 && std::get<0>(first);
    }
}

static asio::awaitable<void> accept_clients(tcp::acceptor &acceptor,
                                            std::chrono::milliseconds timeout) {
    for (;;) {
        tcp::socket socket = co_await acceptor.async_accept(use_awaitable);
        asio::co_spawn(acceptor.get_executor(), serve(std::move(socket), timeout), asio::detached);
    }
}

int main(int argc, char **argv) {
    return http::run(argc, argv, [](tcp::acceptor &acceptor, std::chrono::milliseconds timeout) {
        asio::co_spawn(acceptor.get_executor(), accept_clients(acceptor, timeout), asio::detached);
    });
}
