// `exit` and pthread_exit in a coroutine act as in the blocking program, on either engine.
// engine: end_process stackful
#include "check.hpp"

#include <cstdlib>
#include <pthread.h>
#include <yieldc/scheduler.h>

YC_COROUTINE static void end_thread(int depth) {
    Pinned local(static_cast<char>('a' + depth));
    yc_yield();
    if (depth == 0)
        pthread_exit(nullptr);
    end_thread(depth - 1);
}

static void *drive(void *unused) {
    Pinned local('t');
    yc_frame(end_thread) frame(1);
    while (frame.resume() != YC_DONE) {
    }
    return unused;
}

static void *schedule(void *unused) {
    Pinned local('t');
    yc_task_join(yc_task_spawn_handle(yc_new(end_thread, 0)), nullptr);
    return unused;
}

static void run_thread(void *(*body)(void *)) {
    pthread_t thread;
    pthread_create(&thread, nullptr, body, nullptr);
    pthread_join(thread, nullptr);
}

YC_STACKFUL YC_COROUTINE static void end_process() {
    yc_yield();
    std::exit(finish());
}

int main() {
    run_thread(drive);
    expect_text(take_trace(), "+t +b +a -a -b -t");
    run_thread(schedule);
    expect_text(take_trace(), "+t +a -a -t");

    static yc_frame(end_process) frame;
    while (frame.resume() != YC_DONE) {
    }
    return 1;
}
