// The driver forms and their member spellings, with values that own something.
#include "check.hpp"

#include <yieldc/scheduler.h>

// Yields the running sum after each token, and returns the total.
YC_GENERATOR(Token) YC_RECEIVER(Token) static Token accumulate(Token sum) {
    Pinned a('a');
    for (Token more; yc_receive(&more);) {
        sum = Token(sum.value() + more.value());
        yc_yield(Token(sum.value()));
    }
    return sum;
}

using Accumulate = yc_frame(accumulate);
static_assert(!std::is_copy_constructible<Accumulate>::value, "");
static_assert(!std::is_move_constructible<Accumulate>::value, "");
static_assert(!std::is_copy_assignable<Accumulate>::value, "");

static void forms() {
    Accumulate frame;
    Token out, refused(9);
    yc_init(accumulate, &frame, Token(1));
    expect_text(take_trace(), "");
    expect(yc_resume(accumulate, &frame), YC_NEEDS_INPUT);
    expect(yc_send(accumulate, &frame, Token(2)), true);
    expect(yc_send(accumulate, &frame, std::move(refused)), false);
    expect(refused.value(), 9);
    expect(yc_next(accumulate, &frame, &out), YC_VALUE);
    expect(out.value(), 3);
    yc_send(accumulate, &frame, std::move(refused));
    yc_close(accumulate, &frame);
    expect(yc_resume(accumulate, &frame), YC_VALUE);
    expect(yc_next(accumulate, &frame, &out), YC_DONE);
    expect(out.value(), 3);
    expect_text(take_trace(), "+a -a");
    yc_result(accumulate, &frame, &out);
    expect(out.value(), 12);
    expect(Token::alive(), 1);
    yc_destroy(accumulate, &frame);
    expect(yc_resume(accumulate, &frame), YC_DONE);
}

static void member_spellings() {
    Accumulate frame(Token(1));
    Token out;
    expect(frame.done(), false);
    expect(frame.resume(), YC_NEEDS_INPUT);
    expect(frame.send(Token(2)), true);
    expect(frame.next(&out), YC_VALUE);
    expect(out.value(), 3);
    frame.destroy();
    expect_text(take_trace(), "+a -a");
    expect(frame.done(), true);

    frame.init(Token(5));
    frame.close();
    expect(yc_handle_resume(frame.handle()), YC_DONE);
    expect(frame.done(), true);
    frame.result(&out);
    expect(out.value(), 5);
    expect_text(take_trace(), "+a -a");
}

static void drive(yc_handle handle) {
    Token in(2), out;
    expect(yc_handle_resume(handle), YC_NEEDS_INPUT);
    expect(yc_handle_send(handle, &in), true);
    expect(yc_handle_next(handle, &out), YC_VALUE);
    expect(out.value(), 3);
    yc_handle_close(handle);
    expect(yc_handle_resume(handle), YC_DONE);
    out = Token();
    yc_handle_result(handle, &out);
    expect(out.value(), 3);
    yc_handle_destroy(handle);
    expect_text(take_trace(), "+a -a");
}

static void handles() {
    Accumulate frame(Token(1));
    drive(yc_handle_of(accumulate, &frame));
    drive(yc_new(accumulate, Token(1)));

    Allocations allocations;
    allocations.limit = 0;
    const yc_handle none = yc_new(accumulate, Token(1));
    expect(yc_handle_resume(none), YC_NO_MEMORY);
    yc_handle_destroy(none);
}

// An argument that never ran, a value that was never taken and a result that nobody asked for.
static void frames_destroy_themselves() {
    {
        Accumulate fresh(Token(1)), suspended(Token(2)), finished(Token(3));
        suspended.resume();
        suspended.send(Token(4));
        finished.close();
        finished.resume();
        expect(Token::alive(), 4);
        mark("|");
    }
    expect(Token::alive(), 0);
    expect_text(take_trace(), "+a +a -a | -a");
}

YC_GENERATOR(Loud) static void keeps(Loud own, Loud &borrowed) {
    borrowed.value += own.value;
    yc_yield(own);
    note(own.value);
}

static void arguments() {
    Loud first(1), second(2), out(0);
    yc_frame(keeps) frame;
    yc_init(keeps, &frame, first, second);
    expect_text(take_trace(), "copy");
    first.value = 100;
    expect(frame.next(&out), YC_VALUE);
    expect(second.value * 10 + out.value, 31);
    take_trace();
    expect(frame.resume(), YC_DONE);
    expect_text(take_trace(), "1");
}

static bool is_ready;

YC_COROUTINE static int waits(int result) {
    yc_yield();
    yc_wait_until(is_ready);
    return result;
}

YC_COROUTINE static void signals() {
    Pinned s('s');
    yc_yield();
    is_ready = true;
}

static void scheduled() {
    yc_frame(waits) waiter(6);
    expect(waiter.resume(), YC_YIELDED);
    expect(waiter.resume(), YC_WAITING);
    const yc_task task = yc_task_spawn_handle(waiter);
    yc_task_detach(yc_task_spawn_handle(yc_new(signals)));
    int result = 0;
    expect(yc_task_join(task, &result), YC_TASK_OK);
    expect(result, 6);
    expect_text(take_trace(), "+s -s");
}

int main() {
    forms();
    member_spellings();
    handles();
    frames_destroy_themselves();
    arguments();
    scheduled();
    expect(Token::alive(), 0);
    return finish();
}
