// Chooses between standalone Asio and Boost's, and includes the parts that the adapter uses.
#ifndef YIELDC_ASIO_LIBRARY_HPP
#define YIELDC_ASIO_LIBRARY_HPP

// The one that has been included, or else the one that is installed.
#ifndef YC_BOOST_ASIO
#if defined(ASIO_DETAIL_CONFIG_HPP)
#define YC_BOOST_ASIO 0
#elif defined(BOOST_ASIO_DETAIL_CONFIG_HPP) || !__has_include(<asio/version.hpp>)
#define YC_BOOST_ASIO 1
#else
#define YC_BOOST_ASIO 0
#endif
#endif

#if YC_BOOST_ASIO
#include <boost/asio/any_io_executor.hpp>
#include <boost/asio/associated_cancellation_slot.hpp>
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/system/system_error.hpp>
#define YC_ASIO_NAMESPACE boost::asio
#define YC_ASIO_ERRORS boost::system
#define YC_ASIO_KIND on_boost_asio // keeps the two apart in one program
#else
#include <asio/any_io_executor.hpp>
#include <asio/associated_cancellation_slot.hpp>
#include <asio/executor_work_guard.hpp>
#include <asio/post.hpp>
#include <asio/steady_timer.hpp>
#include <asio/system_error.hpp>
#define YC_ASIO_NAMESPACE asio
#define YC_ASIO_ERRORS asio
#define YC_ASIO_KIND on_asio
#endif

// There the kernel may fill a buffer after its read has been cancelled, and its frame has gone.
#if defined(ASIO_HAS_IOCP) || defined(BOOST_ASIO_HAS_IOCP)
#error "<yieldc/asio.hpp> needs Asio's reactor: define ASIO_DISABLE_IOCP or BOOST_ASIO_DISABLE_IOCP"
#elif defined(ASIO_HAS_IO_URING) || defined(BOOST_ASIO_HAS_IO_URING)
#error "<yieldc/asio.hpp> needs Asio's reactor, and can't be used with its io_uring"
#endif

#if __cplusplus >= 201703L
#define YC_MUST_AWAIT [[nodiscard]]
#else
#define YC_MUST_AWAIT
#endif

namespace yc {
inline namespace YC_ASIO_KIND {
namespace asio_detail {

namespace net = ::YC_ASIO_NAMESPACE;
using ::YC_ASIO_ERRORS::error_code;
using ::YC_ASIO_ERRORS::system_error;

} // namespace asio_detail
} // namespace YC_ASIO_KIND
} // namespace yc

#endif
