// yc::task on Asio's executors, and Asio's operations in yc_await. For C++14 and Asio 1.22 or
// later.
//
//     yc::task<> echo(asio::ip::tcp::socket socket) {
//         for (char bytes[256];;) {
//             const size_t size = yc_await(socket.async_read_some(asio::buffer(bytes),
//             yc::awaited)); yc_await(asio::async_write(socket, asio::buffer(bytes, size),
//             yc::awaited));
//         }
//     }
//
//     yc::spawn(executor, echo(std::move(socket)), asio::detached);
//
// Include Asio first, standalone or Boost's, to say which this is for.
#ifndef YIELDC_ASIO_HPP
#define YIELDC_ASIO_HPP

#include "asio/operation.hpp"
#include "asio/sleep.hpp"
#include "asio/spawn.hpp"

#endif
