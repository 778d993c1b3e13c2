// C++ frames as tasks: their results, their cancellation and their exceptions.
#include "check.hpp"

#include <exception>
#include <sys/wait.h>
#include <unistd.h>
#include <yieldc/scheduler.h>

YC_COROUTINE static Token make(int value) {
    Token token(value);
    yc_yield();
    return token;
}

YC_COROUTINE static Token fail(int depth) {
    Pinned local(static_cast<char>('a' + depth));
    yc_yield();
    if (depth == 0)
        throw Token(7);
    return fail(depth - 1);
}

YC_COROUTINE static void park(Token /*argument*/) {
    Pinned first('a'), second('b');
    yc_task_status status;
    try {
        yc_task_await(status, yc_task_park());
    } catch (...) {
        mark("caught");
    }
}

YC_COROUTINE static void throw_while_waiting() {
    expect(yc_task_sleep(YC_FOREVER / 2), YC_TASK_PENDING);
    throw Token(7);
}

YC_COROUTINE static Token relay(yc_task task) {
    Token result;
    yc_task_status status;
    yc_task_await(status, yc_task_join(task, &result));
    return result;
}

// The task's value, or minus the one that it threw.
static int outcome_of(yc_task task) {
    Token result;
    try {
        expect(yc_task_join(task, &result), YC_TASK_OK);
    } catch (const Token &thrown) {
        expect(yc_task_find(task, nullptr), YC_TASK_UNKNOWN);
        return -thrown.value();
    }
    return result.value();
}

static yc_task spawn_failure() {
    return yc_task_spawn_handle(yc_new(fail, 0));
}

static void results_are_moved_or_dropped() {
    yc_frame(make) frame(1);
    expect(outcome_of(yc_task_spawn_handle(frame)), 1);
    expect(outcome_of(yc_task_spawn_handle(yc_new(relay, yc_task_spawn_handle(yc_new(make, 2))))), 2);
    expect(yc_task_join(yc_task_spawn_handle(yc_new(make, 3)), nullptr), YC_TASK_OK);
    yc_task_detach(yc_task_spawn_handle(yc_new(make, 4)));
    expect(yc_scheduler_run(), YC_TASK_OK);
    expect(Token::alive(), 0);
}

static void cancelling_runs_destructors() {
    const yc_task started = yc_task_spawn_handle(yc_new(park, Token(1)));
    yc_task_yield();
    const yc_task fresh = yc_task_spawn_handle(yc_new(park, Token(2)));
    yc_task_cancel(started);
    yc_task_cancel(fresh);
    expect_text(take_trace(), "+a +b -b -a");
    expect(Token::alive(), 0);
    expect(yc_task_join(started, nullptr), YC_TASK_CANCELLED);
    expect(yc_task_join(fresh, nullptr), YC_TASK_CANCELLED);
}

static void *join_in_fiber(void *task) {
    note(outcome_of(*static_cast<yc_task *>(task)));
    return nullptr;
}

static void exceptions_reach_the_joiner() {
    const yc_task bystander = yc_task_spawn_handle(yc_new(make, 1));
    yc_frame(fail) frame(1);
    expect(outcome_of(yc_task_spawn_handle(frame)), -7);
    expect_text(take_trace(), "+b +a -a -b");
    expect(outcome_of(bystander), 1);

    yc_task task = spawn_failure();
    yc_task_detach(yc_task_spawn(join_in_fiber, &task));
    expect(yc_scheduler_run(), YC_TASK_OK);
    expect_text(take_trace(), "+a -a -7");

    expect(outcome_of(yc_task_spawn_handle(yc_new(relay, spawn_failure()))), -7);
    expect(outcome_of(yc_task_spawn_handle(yc_new(throw_while_waiting))), -7);
    expect(yc_task_park(), YC_TASK_DEADLOCK); // no timer is left
}

static void an_exception_waits_for_a_join() {
    const yc_task joined = spawn_failure();
    spawn_failure();
    expect(yc_scheduler_run(), YC_TASK_OK);
    yc_task_info info;
    yc_task_find(joined, &info);
    expect(info.state, YC_TASK_STATE_FAILED);
    expect(yc_task_cancel(joined), YC_TASK_OK);
    expect(outcome_of(joined), -7);
    expect(Token::alive(), 1);
    yc_scheduler_clear();
    expect(Token::alive(), 0);
}

// A result that throws when it is first assigned, and uses the scheduler when it is dropped.
struct Awkward {
    Awkward() = default;
    Awkward(Awkward &&other) noexcept : task(std::exchange(other.task, 0)) {}
    Awkward &operator=(Awkward &&other) {
        if (std::exchange(refuses, false))
            throw 0;
        task = std::exchange(other.task, 0);
        return *this;
    }
    ~Awkward() {
        if (!task)
            return;
        expect(yc_task_sleep(1), YC_TASK_CANCELLING);
        expect(yc_task_join(task, nullptr), YC_TASK_DEADLOCK);
        yc_task_detach(task);
        yc_task_spawn_handle(yc_new(park, Token(1)));
        mark("dropped");
    }

    yc_task task = 0;
    bool refuses = true;
};

YC_COROUTINE static Awkward awkward() {
    Awkward result;
    result.task = yc_task_current();
    return result;
}

static void a_result_may_misbehave() {
    take_trace();
    const yc_task task = yc_task_spawn_handle(yc_new(awkward));
    yc_task_spawn_handle(yc_new(awkward));
    Awkward result;
    try {
        yc_task_join(task, &result);
    } catch (int) {
        mark("refused");
    }
    expect(yc_task_join(task, &result), YC_TASK_OK);
    expect(std::exchange(result.task, 0) == task, true);
    yc_scheduler_clear();
    expect_text(take_trace(), "refused dropped");
    expect(Token::alive(), 0);
}

// Whether it ends in std::terminate, with the task's exception as the current one.
static bool terminates(void (*scenario)()) {
    if (fork() == 0) {
        std::set_terminate([] {
            try {
                throw;
            } catch (const Token &thrown) {
                _exit(thrown.value());
            }
        });
        try {
            scenario();
        } catch (...) {
            _exit(1);
        }
        _exit(0);
    }
    int status = 0;
    wait(&status);
    return WIFEXITED(status) && WEXITSTATUS(status) == 7;
}

static void detach_before_it_throws() {
    yc_task_detach(spawn_failure());
    yc_scheduler_run();
}

static void detach_after_it_threw() {
    const yc_task task = spawn_failure();
    yc_scheduler_run();
    yc_task_detach(task);
}

static void join_from_c() {
    yc_handle joiner = yc_new(relay, spawn_failure());
    yc_type as_in_c = *joiner.type;
    as_in_c.exceptions = nullptr;
    joiner.type = &as_in_c;
    yc_task_spawn_handle(joiner);
    yc_scheduler_run();
}

static void tasks_have_names() {
    const yc_task task = yc_task_spawn_handle(yc_new(make, 1));
    yc_task_info info;
    expect(yc_task_find(task, &info), YC_TASK_OK);
    expect_text(info.name, "make");
    expect(yc_task_join(task, nullptr), YC_TASK_OK);
}

int main() {
    tasks_have_names();
    results_are_moved_or_dropped();
    cancelling_runs_destructors();
    exceptions_reach_the_joiner();
    an_exception_waits_for_a_join();
    a_result_may_misbehave();
    expect(terminates(detach_before_it_throws), true);
    expect(terminates(detach_after_it_threw), true);
    expect(terminates(join_from_c), true);
    return finish();
}
