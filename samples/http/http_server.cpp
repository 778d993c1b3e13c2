// An HTTP server on Asio, in C++17. It answers GET /NAME with a greeting, and keeps the connection
// for the next request. A client has TIMEOUT_MS for each request and its reply.
#include "http.hpp"

#include <yieldc/asio.hpp>

using asio::ip::tcp;

// Gives whether the connection is to stay open. Throws once the client has gone.
static yc::task<bool> answer(tcp::socket &socket, std::string &input) {
    const std::size_t size = yc_await(asio::async_read_until(
        socket, asio::dynamic_buffer(input, http::longest_head), "\r\n\r\n", yc::awaited));
    const http::Reply reply = http::reply_to(std::string_view(input).substr(0, size));
    input.erase(0, size);
    yc_await(asio::async_write(socket, asio::buffer(reply.text), yc::awaited));
    return reply.keeps_alive;
}

static yc::task<> serve(tcp::socket socket, std::chrono::milliseconds timeout) {
    std::string input;
    for (bool keeps_alive = true; keeps_alive;)
        if (yc_race(keeps_alive = yc_await(answer(socket, input)),
                    yc_await(yc::sleep_for(timeout))) == 1)
            break;
    return {};
}

static yc::task<> accept_clients(tcp::acceptor &acceptor, std::chrono::milliseconds timeout) {
    for (;;) {
        asio::error_code error;
        tcp::socket socket =
            yc_await(acceptor.async_accept(asio::redirect_error(yc::awaited, error)));
        if (error) // perhaps out of descriptors
            yc_await(yc::sleep_for(std::chrono::milliseconds(10)));
        else
            yc::spawn(acceptor.get_executor(), serve(std::move(socket), timeout), asio::detached);
    }
}

int main(int argc, char **argv) {
    return http::run(argc, argv, [](tcp::acceptor &acceptor, std::chrono::milliseconds timeout) {
        yc::spawn(acceptor.get_executor(), accept_clients(acceptor, timeout), asio::detached);
    });
}
