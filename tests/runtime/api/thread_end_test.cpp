// Threads that end while they have fibers, and inside them.
#include "coroutine.h"
#include "tasks.h"

#include <pthread.h>
#include <string>
#include <unistd.h>

namespace {

std::string events;

struct Noted {
    const char *name;
    ~Noted() { events += name; }
};

void note(void *name) {
    events += static_cast<const char *>(name);
}

void push_note(yc_fiber_cleanup &cleanup, const char *name) {
    yc_fiber_push_cleanup(&cleanup, note, const_cast<char *>(name));
}

// Gives the thread's status.
void *run_thread(std::function<void()> body) {
    const auto run = [](void *pointer) -> void * {
        (*static_cast<std::function<void()> *>(pointer))();
        return nullptr;
    };
    pthread_t thread;
    void *status = nullptr;
    EXPECT_EQ(pthread_create(&thread, nullptr, run, &body), 0);
    pthread_join(thread, &status);
    return status;
}

void *hold_cleanup(void *name) {
    yc_fiber_cleanup cleanup;
    push_note(cleanup, static_cast<const char *>(name));
    for (;;)
        yield();
}

class ThreadEnd : public testing::Test {
protected:
    void SetUp() override { events.clear(); }
    void TearDown() override {
        EXPECT_EQ(mapped_bytes(), mapped_before_);
        EXPECT_EQ(heap_blocks(), blocks_before_);
    }

private:
    std::size_t mapped_before_ = mapped_bytes();
    long blocks_before_ = heap_blocks();
};

void *make_thread_local_and_hold_cleanup(void *name) {
    thread_local const Noted later{"later "};
    return hold_cleanup(name);
}

TEST_F(ThreadEnd, CleanupsRunBeforeThreadLocalsDie) {
    run_thread([] {
        thread_local const Noted earlier{"earlier"};
        yc_task_spawn(make_thread_local_and_hold_cleanup, const_cast<char *>("task "));
        yc_task_yield();
        yc_fiber_resume(yc_fiber_create(hold_cleanup, const_cast<char *>("fiber ")), nullptr,
                        nullptr);
    });
    EXPECT_EQ(events, "task fiber later earlier");
}

TEST_F(ThreadEnd, AThreadLocalMayStillDestroyItsFiber) {
    run_thread([] {
        thread_local Fiber owned([] { hold_cleanup(const_cast<char *>("once")); });
        owned.resume();
    });
    EXPECT_EQ(events, "once");
}

struct Exit {
    const char *name;
    void (*leave)();
    void *status;
};

const Exit exits[] = {{"Exit", [] { pthread_exit(boxed(7)); }, boxed(7)},
                      {"Cancel",
                       [] {
                           pthread_cancel(pthread_self());
                           pthread_testcancel();
                       },
                       PTHREAD_CANCELED}};

class ThreadExit : public ThreadEnd,
                   public testing::WithParamInterface<std::tuple<StackKind, Exit>> {
protected:
    static StackKind kind() { return std::get<StackKind>(GetParam()); }
    static void leave() { std::get<Exit>(GetParam()).leave(); }
    static void expect_status(void *status) {
        EXPECT_EQ(status, std::get<Exit>(GetParam()).status);
    }
};

INSTANTIATE_TEST_SUITE_P(On, ThreadExit,
                         testing::Combine(testing::Values(StackKind::shared, StackKind::own),
                                          testing::ValuesIn(exits)),
                         [](const auto &info) {
                             return stack_kind_name({std::get<StackKind>(info.param), 0}) +
                                    std::get<Exit>(info.param).name;
                         });

TEST_P(ThreadExit, UnwindsTheFiberAndEachOfItsResumers) {
    expect_status(run_thread([] {
        const Noted local{"thread"};
        Fiber(
            [] {
                const Noted local{"outer "};
                Fiber(
                    [] {
                        const Noted local{"inner "};
                        leave();
                    },
                    kind())
                    .resume();
                events += "resumed ";
            },
            kind())
            .resume();
    }));
    EXPECT_EQ(events, "inner outer thread");
}

#ifndef __arm__ // whose unwinder can't tell which frames are intact
TEST_P(ThreadExit, RunsTheCleanupsOfRunningAndSuspendedFibers) {
    expect_status(run_thread([] {
        const Noted local{"thread "};
        yc_fiber_resume(yc_fiber_create(hold_cleanup, const_cast<char *>("suspended")), nullptr,
                        nullptr);
        Fiber(
            [] {
                yc_fiber_cleanup cleanup;
                push_note(cleanup, "running ");
                const Noted local{"local "};
                leave();
            },
            kind())
            .resume();
    }));
    EXPECT_EQ(events, "local running thread suspended");
}
#endif

TEST_P(ThreadExit, FreesAStackfulCoroutine) {
    expect_status(run_thread([] {
        Coroutine coroutine(Coroutine::type(kind()), [] {
            const Noted local{"coroutine "};
            yc_stackful_suspend(YC_YIELDED);
            leave();
            return 0;
        });
        const Noted local{"driver"};
        while (coroutine.next() == YC_YIELDED) {
        }
    }));
    EXPECT_EQ(events, "coroutine driver");
}

TEST_P(ThreadExit, InATaskCancelsTheOtherTasks) {
    expect_status(run_thread([] {
        const Noted local{"main "};
        const auto leaver = [](void *) -> void * {
            const Noted local{"task "};
            leave();
            return nullptr;
        };
        yc_task_spawn(hold_cleanup, const_cast<char *>("other"));
        yc_task_join(kind() == StackKind::shared ? yc_task_spawn(leaver, nullptr)
                                                 : yc_task_spawn_private(leaver, nullptr, 0),
                     nullptr);
    }));
    EXPECT_EQ(events, "task main other");
}

TEST_F(ThreadEnd, ACancellationWhileTheSchedulerSleepsEndsItsWaits) {
    yc_channel *channel = nullptr;
    const void *status = run_thread([&] {
        channel = yc_channel_create(1, 1);
        yc_task_spawn([](void *) { return boxed(yc_task_sleep(hour)); }, nullptr);
        pthread_cancel(pthread_self());
        yc_channel_receive(channel, nullptr);
    });
    EXPECT_EQ(status, PTHREAD_CANCELED);
    EXPECT_EQ(yc_channel_destroy(channel), YC_TASK_OK);
}

} // namespace
