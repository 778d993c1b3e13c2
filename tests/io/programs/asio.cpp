// <yieldc/asio.hpp>, with either Asio. One file, since Asio is slow to compile.
#include "check.h"

#ifdef WITH_BOOST
#include <boost/asio/bind_cancellation_slot.hpp>
#include <boost/asio/bind_executor.hpp>
#include <boost/asio/detached.hpp>
#include <boost/asio/experimental/as_tuple.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/local/connect_pair.hpp>
#include <boost/asio/local/stream_protocol.hpp>
#include <boost/asio/read_until.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/strand.hpp>
#include <boost/asio/write.hpp>
namespace net = boost::asio;
using boost::system::error_code;
using boost::system::system_error;
#else
#include <asio/bind_cancellation_slot.hpp>
#include <asio/bind_executor.hpp>
#include <asio/detached.hpp>
#include <asio/experimental/as_tuple.hpp>
#include <asio/io_context.hpp>
#include <asio/local/connect_pair.hpp>
#include <asio/local/stream_protocol.hpp>
#include <asio/read_until.hpp>
#include <asio/redirect_error.hpp>
#include <asio/strand.hpp>
#include <asio/write.hpp>
namespace net = asio;
using asio::error_code;
using asio::system_error;
#endif

#include <string>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>
#include <vector>
#include <yieldc/asio.hpp>

namespace {

using namespace std::chrono_literals;
using Socket = net::local::stream_protocol::socket;

struct Pair {
    Socket near{yc::this_executor()}, far{yc::this_executor()};
    Pair() { net::local::connect_pair(near, far); }
};

std::atomic<int> living{0};

struct Counted {
    Counted() { living++; }
    Counted(const Counted &) { living++; }
    ~Counted() { living--; }
};

bool is_abort(const std::exception_ptr &failure) {
    try {
        std::rethrow_exception(failure);
    } catch (const system_error &error) {
        return error.code() == net::error::operation_aborted;
    }
}

void expect_success(const std::exception_ptr &failure) {
    if (failure)
        std::rethrow_exception(failure);
}

yc::operation<error_code, std::size_t> read_until_newline(Socket &socket, std::string &text) {
    return net::async_read_until(socket, net::dynamic_buffer(text), '\n', yc::awaited);
}

// The string is on the heap so that the sanitizer sees a late use.
yc::task<std::string> read_line(Socket &socket) {
    const auto text = std::make_unique<std::string>();
    yc_await(read_until_newline(socket, *text));
    return *text;
}

yc::task<> say(Socket &socket, std::string text) {
    yc_await(net::async_write(socket, net::buffer(text), yc::awaited));
    return {};
}

yc::task<> gives_results_and_errors() {
    Pair pair;
    std::string line;
    const std::string large = std::string(1 << 20, 'x') + "\n";
    yc_all(line = yc_await(read_line(pair.near)), yc_await(say(pair.far, large)));
    CHECK(line == large);

    pair.far.close();
    char byte = 0;
    const auto buffer = net::buffer(&byte, 1);
    error_code error;
    try {
        yc_await(pair.near.async_read_some(buffer, yc::awaited));
    } catch (const system_error &thrown) {
        error = thrown.code();
    }
    CHECK(error == net::error::eof);
    error = {};
    yc_await(pair.far.async_read_some(buffer, net::redirect_error(yc::awaited, error)));
    CHECK(error == net::error::bad_descriptor);
    const auto both =
        yc_await(pair.far.async_read_some(buffer, net::experimental::as_tuple(yc::awaited)));
    CHECK(std::get<0>(both) == net::error::bad_descriptor && std::get<1>(both) == 0);
    yc_await(net::post(yc::awaited));
    return {};
}

yc::task<> a_lost_race_leaves_the_frame_alone() {
    Pair pair;
    CHECK(yc_race(yc_await(read_line(pair.near)), yc_await(yc::sleep_for(1ms))) == 1);
    yc_await(say(pair.far, "later\n"));
    std::string line;
    CHECK(yc_race(line = yc_await(read_line(pair.near)), yc_await(yc::sleep_for(1h))) == 0);
    CHECK(line == "later\n");
    return {};
}

yc::task<> a_named_operation_can_be_awaited_to_its_end() {
    Pair pair;
    std::string text;
    yc_await(say(pair.far, "half"));
    auto reading = read_until_newline(pair.near, text);
    auto deadline = yc::sleep_for(20ms);
    yc_race(yc_await(deadline), yc_await(net::post(yc::awaited)));
    CHECK(yc_race(yc_await(reading), yc_await(deadline)) == 1);
    std::exception_ptr failure;
    try {
        yc_await(reading);
    } catch (...) {
        failure = std::current_exception();
    }
    CHECK(failure && is_abort(failure) && text == "half");
    yc_await(say(pair.far, " a line\n"));
    yc_await(read_until_newline(pair.near, text));
    CHECK(text == "half a line\n");
    return {};
}

yc::task<> an_operation_obeys_a_slot_of_its_own() {
    net::cancellation_signal signal;
    net::steady_timer timer(yc::this_executor(), 1h);
    error_code error;
    auto waiting = timer.async_wait(
        net::bind_cancellation_slot(signal.slot(), net::redirect_error(yc::awaited, error)));
    signal.emit(net::cancellation_type::total);
    yc_await(waiting);
    CHECK(error == net::error::operation_aborted);
    return {};
}

yc::task<> abandon_with_own_slot() {
    net::cancellation_signal signal;
    Pair pair;
    char byte = 0;
    yc_race(yc_await(pair.near.async_read_some(
                net::buffer(&byte, 1), net::bind_cancellation_slot(signal.slot(), yc::awaited))),
            yc_await(net::post(yc::awaited)));
    return {};
}

yc::task<> abandon_with_own_executor() {
    Pair pair;
    std::string text;
    error_code error;
    const auto token = net::bind_executor(yc::this_executor(), yc::awaited);
    (void)net::async_read_until(pair.near, net::dynamic_buffer(text), '\n',
                                net::redirect_error(token, error));
    return {};
}

yc::task<> be_polled_once() {
    int tests = 0;
    yc_wait_until(++tests == 2);
    return {};
}

// The second arm ends its wait for the deadline after the first has renewed its own.
yc::task<> arms_may_share_a_deadline() {
    Pair pair;
    auto deadline = yc::sleep_for(20ms);
    int slow = 0, quick = 1;
    yc_all(slow = yc_race(read_line(pair.near), yc_await(deadline)),
           quick = yc_race(be_polled_once(), yc_await(deadline)));
    CHECK(slow == 1 && quick == 0);
    return {};
}

template <class Start> auto by_hand(Start start) {
    return net::async_initiate<const yc::awaited_t &, void(int, std::unique_ptr<int>)>(start,
                                                                                       yc::awaited);
}

struct CallsAtOnce {
    template <class Handler> void operator()(Handler handler) const { handler(1, nullptr); }
};

struct CallsOnAnotherThread {
    std::thread *thread;
    template <class Handler> void operator()(Handler handler) const {
        *thread = std::thread(std::move(handler), 2, std::make_unique<int>(3));
    }
};

struct NeverCalls {
    template <class Handler> void operator()(Handler) const {}
};

yc::task<> takes_operations_that_are_written_by_hand() {
    CHECK(std::get<0>(yc_await(by_hand(CallsAtOnce()))) == 1);
    std::thread thread;
    const auto values = yc_await(by_hand(CallsOnAnotherThread{&thread}));
    thread.join();
    CHECK(std::get<0>(values) == 2 && *std::get<1>(values) == 3);
    std::exception_ptr failure;
    try {
        yc_await(by_hand(NeverCalls()));
    } catch (...) {
        failure = std::current_exception();
    }
    CHECK(failure && is_abort(failure));
    return {};
}

yc::task<std::unique_ptr<int>> boxed(int number) {
    yc_yield();
    if (number < 0)
        throw std::range_error("negative");
    return std::make_unique<int>(number);
}

yc::task<> a_named_operation_keeps_a_result_that_is_unused() {
    auto child = yc::spawn(yc::this_executor(), boxed(7), yc::awaited);
    CHECK(yc_race(yc_await(child), yc_await(yc::sleep_for(1h))) == 0);
    const std::unique_ptr<int> taken = yc_await(child);
    CHECK(taken && *taken == 7);
    bool has_thrown = false;
    try {
        CHECK(yc_await(child) != nullptr);
    } catch (const std::logic_error &) {
        has_thrown = true;
    }
    CHECK(has_thrown);
    return {};
}

yc::task<> sleep_for_ever() {
    const Counted counted;
    yc_await(yc::sleep_for(1h));
    return {};
}

yc::task<> spawns_and_joins_children() {
    const auto executor = yc::this_executor();
    CHECK(*yc_await(yc::spawn(executor, boxed(7), yc::awaited)) == 7);
    bool has_thrown = false;
    try {
        yc_await(yc::spawn(executor, boxed(-1), yc::awaited));
    } catch (const std::range_error &) {
        has_thrown = true;
    }
    CHECK(has_thrown);
    yc_race(yc_await(yc::spawn(executor, sleep_for_ever(), yc::awaited)),
            yc_await(yc::sleep_for(1ms)));
    yc_wait_until(living == 0);
    CHECK(yc_await(yc_task_sleep(1)) == YC_TASK_NESTED);
    return {};
}

yc::task<> cleans_up_after_cancellation(std::string &log) {
    Pair pair;
    for (int i = 0; i < 2; i++) { // the second fails as it begins
        try {
            yc_race(yc_await(read_line(pair.near)), yc_await(yc::sleep_for(1h)));
        } catch (const system_error &) {
            log += yc::is_cancelled() ? "aborted, " : "failed, ";
        }
    }
    yc::reset_cancellation();
    yc_await(yc::sleep_for(1ms));
    log += "cleaned up";
    return {};
}

void obeys_its_cancellation_slot() {
    net::cancellation_signal signal;
    net::io_context context;
    std::string log;
    yc::spawn(context, cleans_up_after_cancellation(log),
              net::bind_cancellation_slot(signal.slot(), &expect_success));
    context.poll();
    signal.emit(net::cancellation_type::total);
    context.poll();
    CHECK(log.empty());
    signal.emit(net::cancellation_type::terminal);
    context.run();
    CHECK(log == "aborted, aborted, cleaned up");
    signal.emit(net::cancellation_type::terminal);
}

yc::task<> wait_in_every_way() {
    Pair pair;
    const Counted counted;
    yc_all(
        yc_await(read_line(pair.near)), yc_await(sleep_for_ever()),
        yc_await(yc::spawn(net::make_strand(yc::this_executor()), sleep_for_ever(), yc::awaited)));
    return {};
}

void a_context_cancels_its_tasks_as_it_ends() {
    {
        net::io_context context;
        yc::spawn(context, wait_in_every_way(), net::detached);
        context.poll();
        yc::spawn(context, [counted = Counted()] { return sleep_for_ever(); }, net::detached);
        CHECK(living == 4);
    }
    CHECK(living == 0);
}

// `total` has no lock but the strand, or the task's own.
yc::task<> chatter(int &total) {
    Pair pair;
    for (int i = 0; i < 30; i++) {
        yc_race(yc_await(yc::sleep_for(i * 1us)), yc_await(yc::sleep_for(10us)),
                yc_await(read_line(pair.far)));
        yc_all(yc_await(read_line(pair.near)), yc_await(say(pair.far, "line\n")));
        total++;
    }
    return {};
}

void runs_on_many_threads() {
    constexpr int tasks = 8;
    net::io_context context;
    const auto strand = net::make_strand(context);
    int shared_total = 0, totals[tasks] = {};
    for (int &total : totals) {
        yc::spawn(strand, chatter(shared_total), &expect_success);
        yc::spawn(context, chatter(total), &expect_success);
    }
    std::vector<std::thread> threads;
    while (threads.size() < 4)
        threads.emplace_back([&] { context.run(); });
    for (std::thread &thread : threads)
        thread.join();
    CHECK(shared_total == 30 * tasks);
    for (const int total : totals)
        CHECK(total == 30);
}

void run(yc::task<> task) {
    net::io_context context;
    bool has_ended = false;
    yc::spawn(context, std::move(task), [&](const std::exception_ptr &failure) {
        expect_success(failure);
        has_ended = true;
    });
    context.run();
    CHECK(has_ended);
}

void expect_termination(yc::task<> task) {
    constexpr int terminated = 42;
    if (fork() == 0) {
        close(STDERR_FILENO);
        std::set_terminate([] { _exit(terminated); });
        run(std::move(task));
        _exit(0);
    }
    int status = 0;
    CHECK(wait(&status) > 0 && WEXITSTATUS(status) == terminated);
}

void refuses_to_wait_outside_a_task() {
    bool has_thrown = false;
    try {
        (void)yc::sleep_for(1ms);
    } catch (const std::logic_error &) {
        has_thrown = true;
    }
    CHECK(has_thrown);
}

} // namespace

int main() {
    expect_termination(abandon_with_own_slot());
    expect_termination(abandon_with_own_executor());
    run(arms_may_share_a_deadline());
    run(a_named_operation_keeps_a_result_that_is_unused());
    run(gives_results_and_errors());
    run(a_lost_race_leaves_the_frame_alone());
    run(a_named_operation_can_be_awaited_to_its_end());
    run(an_operation_obeys_a_slot_of_its_own());
    run(takes_operations_that_are_written_by_hand());
    run(spawns_and_joins_children());
    obeys_its_cancellation_slot();
    a_context_cancels_its_tasks_as_it_ends();
    runs_on_many_threads();
    refuses_to_wait_outside_a_task();
    puts("passed");
}
