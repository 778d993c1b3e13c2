// Fibers as tasks: turns, joins, cancelling, time and reports.
#include "coroutine.h"
#include "tasks.h"

#include <chrono>
#include <cstdio>
#include <thread>
#ifndef _WIN32
#include <sys/resource.h>
#endif
#include <vector>

namespace {

using Scheduler = TaskTest;

void *twice(void *number) {
    yc_task_yield();
    return boxed(2 * unboxed(number));
}

void *park(void * /*unused*/) {
    return boxed(yc_task_park());
}

TEST_F(Scheduler, TasksAndMainTakeTurnsInOrder) {
    spawn([&] {
        log += 'a';
        EXPECT_EQ(yc_task_yield(), YC_TASK_OK);
        log += 'A';
    });
    spawn([&] {
        log += 'b';
        EXPECT_EQ(yield(), YC_FIBER_OK);
        log += 'B';
    });
    log += 'm';
    EXPECT_EQ(yc_task_yield(), YC_TASK_OK);
    log += 'M';
    EXPECT_EQ(yc_scheduler_run(), YC_TASK_OK);
    EXPECT_EQ(log, "mabMAB");
}

TEST_F(Scheduler, GivingWayToANamedTaskRunsItNext) {
    const yc_task main = yc_task_current();
    const yc_task parked = yc_task_spawn(park, nullptr);
    yc_task_yield();
    spawn([&] { log += 'a'; });
    const yc_task named = spawn([&] {
        log += 'b';
        EXPECT_EQ(yc_task_yield_to(main), YC_TASK_OK);
        log += 'B';
    });
    EXPECT_EQ(yc_task_yield_to(parked), YC_TASK_NOT_READY);
    EXPECT_EQ(yc_task_yield_to(named), YC_TASK_OK);
    log += 'm';
    EXPECT_EQ(yc_task_join(named, nullptr), YC_TASK_OK);
    EXPECT_EQ(log, "bmaB");
    EXPECT_EQ(yc_task_yield_to(named), YC_TASK_UNKNOWN);
}

TEST_F(Scheduler, AJoinerOnTheSharedStackGetsTheResult) {
    const yc_fiber_function add = [](void *) {
        void *first = nullptr;
        void *second = nullptr;
        const yc_task finished_by_then = yc_task_spawn_private(twice, boxed(20), 0);
        EXPECT_EQ(yc_task_join(yc_task_spawn(twice, boxed(1)), &first), YC_TASK_OK);
        EXPECT_EQ(info(finished_by_then).state, YC_TASK_STATE_DONE);
        EXPECT_EQ(yc_task_join(finished_by_then, &second), YC_TASK_OK);
        return boxed(unboxed(first) + unboxed(second));
    };
    void *sum = nullptr;
    EXPECT_EQ(yc_task_join(yc_task_spawn(add, nullptr), &sum), YC_TASK_OK);
    EXPECT_EQ(unboxed(sum), 42);
}

TEST_F(Scheduler, AnIdNeverNamesALaterTask) {
    std::vector<yc_task> stale;
    for (int burst = 0; burst < 2; burst++) {
        std::vector<yc_task> tasks(7000);
        for (yc_task &task : tasks)
            task = yc_task_spawn(twice, nullptr);
        for (const yc_task task : stale)
            ASSERT_EQ(yc_task_find(task, nullptr), YC_TASK_UNKNOWN);
        for (const yc_task task : tasks)
            ASSERT_EQ(yc_task_join(task, nullptr), YC_TASK_OK);
        stale = tasks;
    }
    for (const yc_task task : {stale.front(), stale.back(), yc_task{0}, ~yc_task{0}})
        EXPECT_EQ(yc_task_cancel(task), YC_TASK_UNKNOWN);
}

TEST_F(Scheduler, ADetachedTaskIsForgottenWhenItEnds) {
    const yc_task early = yc_task_spawn(twice, nullptr);
    const yc_task late = yc_task_spawn(twice, nullptr);
    EXPECT_EQ(yc_task_detach(early), YC_TASK_OK);
    EXPECT_EQ(yc_task_join(early, nullptr), YC_TASK_BUSY);
    yc_scheduler_run();
    EXPECT_EQ(yc_task_find(early, nullptr), YC_TASK_UNKNOWN);
    EXPECT_EQ(yc_task_detach(late), YC_TASK_OK);
    EXPECT_EQ(yc_task_find(late, nullptr), YC_TASK_UNKNOWN);
}

TEST_F(Scheduler, CancellingRunsCleanupsAndTellsTheJoiner) {
    static yc_task victim;
    static bool cleaned;
    cleaned = false;
    victim = spawn([] {
        const auto clean = [](void *) {
            cleaned = true;
            EXPECT_EQ(yc_task_current(), victim);
            EXPECT_EQ(yc_task_yield(), YC_TASK_CANCELLING);
            EXPECT_EQ(yc_task_sleep(1), YC_TASK_CANCELLING);
            EXPECT_EQ(yc_task_cancel(victim), YC_TASK_BUSY);
        };
        yc_fiber_cleanup cleanup;
        yc_fiber_push_cleanup(&cleanup, clean, nullptr);
        yc_task_sleep(hour);
        ADD_FAILURE();
    });
    const yc_task canceller = spawn([] {
        const Pattern<300> pattern(1);
        EXPECT_EQ(yc_task_cancel(victim), YC_TASK_OK);
        EXPECT_TRUE(cleaned && pattern.intact(1));
        EXPECT_EQ(yc_task_cancel(victim), YC_TASK_OK);
    });
    void *result = boxed(7);
    EXPECT_EQ(yc_task_join(victim, &result), YC_TASK_CANCELLED);
    EXPECT_EQ(unboxed(result), 7);
    EXPECT_EQ(yc_task_join(canceller, nullptr), YC_TASK_OK);
}

TEST_F(Scheduler, ACancelledJoinerLeavesItsTargetToOthers) {
    const yc_task target = yc_task_spawn(park, nullptr);
    const yc_task joiner = spawn([&] { yc_task_join(target, nullptr); });
    const yc_task unstarted = spawn([] { ADD_FAILURE(); });
    yc_task_cancel(unstarted);
    yc_task_yield();
    EXPECT_EQ(yc_task_join(target, nullptr), YC_TASK_BUSY);
    EXPECT_EQ(yc_task_detach(target), YC_TASK_BUSY);
    yc_task_cancel(joiner);
    yc_task_wake(target);
    EXPECT_EQ(yc_task_join(target, nullptr), YC_TASK_OK);
}

TEST_F(Scheduler, OneEarlyWakeCounts) {
    const yc_task task = spawn([&] {
        for (;; log += 'w')
            EXPECT_EQ(yc_task_park(), YC_TASK_OK);
    });
    yc_task_wake(task);
    yc_task_wake(task);
    EXPECT_EQ(yc_scheduler_run(), YC_TASK_DEADLOCK);
    EXPECT_EQ(log, "w");
    yc_task_wake(task);
    EXPECT_EQ(yc_scheduler_run(), YC_TASK_DEADLOCK);
    EXPECT_EQ(log, "ww");
}

TEST_F(Scheduler, ATimedParkEndsEitherWay) {
    const yc_task main = yc_task_current();
    EXPECT_EQ(yc_task_park_for(millisecond), YC_TASK_TIMED_OUT);
    spawn([&] { yc_task_wake(main); });
    EXPECT_EQ(yc_task_park_for(hour), YC_TASK_OK);
    std::uint64_t idle = 0;
    EXPECT_EQ(yc_scheduler_step(&idle), YC_TASK_OK);
    EXPECT_EQ(idle, YC_FOREVER);
}

TEST_F(Scheduler, TheEarliestTimerIsKnownAsOthersComeAndGo) {
    constexpr std::uint64_t count = 211; // prime, so that the products below are permutations
    std::vector<yc_task> sleepers(count);
    for (std::uint64_t i = 0; i < count; i++)
        sleepers[i * 89 % count] = spawn([i] { yc_task_sleep((i * 89 % count + 1) * hour); });
    yc_task_yield();
    const auto cancel = [](yc_task &task) { yc_task_cancel(std::exchange(task, 0)); };
    for (std::uint64_t i = 0; i < count / 2; i++)
        cancel(sleepers[i * 37 % count]);
    for (std::uint64_t hours = 0; hours < count; hours++) {
        if (!sleepers[hours])
            continue;
        std::uint64_t idle = 0;
        EXPECT_EQ(yc_scheduler_step(&idle), YC_TASK_PENDING);
        ASSERT_EQ(idle / hour, hours);
        cancel(sleepers[hours]);
    }
}

TEST_F(Scheduler, ASleeperWakesOnTimeAmongBusyTasks) {
    bool awake = false;
    const auto start = std::chrono::steady_clock::now();
    spawn([&] {
        EXPECT_EQ(yc_task_sleep(3 * millisecond), YC_TASK_OK);
        awake = true;
    });
    spawn([&] {
        while (!awake)
            yc_task_yield();
    });
    EXPECT_EQ(yc_scheduler_run(), YC_TASK_OK);
    EXPECT_GE(std::chrono::steady_clock::now() - start, std::chrono::milliseconds(3));
}

#ifndef _WIN32
TEST_F(Scheduler, WhenIdleItGivesUpTheProcessor) {
    const auto times_asleep = [] {
        rusage usage{};
        getrusage(RUSAGE_SELF, &usage);
        return usage.ru_nvcsw;
    };
    const long before = times_asleep();
    spawn([] {
        for (int i = 0; i < 10; i++)
            yc_task_sleep(10 * millisecond);
    });
    EXPECT_EQ(yc_scheduler_run(), YC_TASK_OK);
    EXPECT_GT(times_asleep(), before);
}
#endif

TEST_F(Scheduler, ADeadlockIsReportedAndCanBeUndone) {
    yc_task second = 0;
    const yc_task first = spawn([&] {
        EXPECT_EQ(yc_task_join(yc_task_current(), nullptr), YC_TASK_DEADLOCK);
        EXPECT_EQ(yc_task_join(second, nullptr), YC_TASK_CANCELLED);
    });
    second = spawn([&] { yc_task_join(first, nullptr); });
    EXPECT_EQ(yc_scheduler_run(), YC_TASK_DEADLOCK);
    EXPECT_EQ(yc_task_park(), YC_TASK_DEADLOCK);
    EXPECT_EQ(yc_task_sleep(YC_FOREVER), YC_TASK_DEADLOCK);
    EXPECT_EQ(info(first).joining, second);
    yc_task_cancel(second);
    EXPECT_EQ(yc_task_join(first, nullptr), YC_TASK_OK);
}

TEST_F(Scheduler, AStepGivesOneTurnAndSaysWhenTheNextIsDue) {
    const yc_task task = spawn([&] {
        log += '1';
        yc_task_yield();
        log += '2';
        yc_task_park();
        log += '3';
    });
    std::uint64_t idle = 1;
    EXPECT_EQ(yc_scheduler_step(&idle), YC_TASK_PENDING);
    EXPECT_EQ(log, "1");
    EXPECT_EQ(idle, 0U);
    EXPECT_EQ(yc_scheduler_step(&idle), YC_TASK_PENDING);
    EXPECT_EQ(idle, YC_FOREVER);
    yc_task_wake(task);
    EXPECT_EQ(yc_scheduler_step(nullptr), YC_TASK_OK);
    EXPECT_EQ(log, "123");
}

TEST_F(Scheduler, TheDumpShowsWhereEachTaskWaitsAndWhatItHolds) {
    int line = 0;
    const yc_task parked = spawn([&] {
        const Pattern<5000> pattern(1);
        line = __LINE__ + 1;
        yc_task_park();
    });
    const yc_task joiner = spawn([&] { yc_task_join(parked, nullptr); });
    const yc_task done = spawn([] {});
    yc_task_yield();
    EXPECT_GT(info(parked).bytes, 5000U);
    EXPECT_LT(info(done).bytes, 100U);

    char text[4096] = {};
    std::FILE *out = std::tmpfile();
    yc_scheduler_dump(out);
    std::fseek(out, 0, SEEK_SET);
    EXPECT_GT(std::fread(text, 1, sizeof text - 1, out), 0U);
    std::fclose(out);
    const auto expect_line = [&](yc_task task, const std::string &rest) {
        EXPECT_PRED_FORMAT2(testing::IsSubstring, "task " + std::to_string(task) + rest, text);
    };
    expect_line(yc_task_current(), " (main): running, ");
    expect_line(parked, " (fiber): parked at " __FILE__ ":" + std::to_string(line) + ", " +
                            std::to_string(info(parked).bytes) + " bytes\n");
    expect_line(joiner, " (fiber): joining task " + std::to_string(parked) + " at ");
    expect_line(done, " (fiber): done, ");
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "\n3 live, 1 finished, ", text);
}

TEST_F(Scheduler, MisuseIsANamedError) {
    const yc_task main = yc_task_current();
    Fiber nested([] {
        EXPECT_EQ(yc_task_yield(), YC_TASK_NESTED);
        EXPECT_EQ(yc_task_sleep(1), YC_TASK_NESTED);
    });
    const yc_task task = spawn([&] {
        EXPECT_EQ(yc_fiber_current(), nullptr);
        EXPECT_EQ(yc_scheduler_run(), YC_TASK_BUSY);
        EXPECT_EQ(yc_scheduler_step(nullptr), YC_TASK_BUSY);
        EXPECT_EQ(yc_scheduler_clear(), YC_TASK_BUSY);
        EXPECT_EQ(yc_task_cancel(yc_task_current()), YC_TASK_BUSY);
        EXPECT_EQ(yc_task_cancel(main), YC_TASK_BUSY);
        EXPECT_EQ(yc_task_detach(main), YC_TASK_BUSY);
        EXPECT_EQ(yc_task_join(main, nullptr), YC_TASK_DEADLOCK);
        EXPECT_EQ(nested.resume(), YC_FIBER_OK);
    });
    std::thread([&] {
        EXPECT_EQ(yc_task_wake(task), YC_TASK_UNKNOWN);
        yc_task_spawn(park, nullptr);
        EXPECT_EQ(yc_task_wake(task), YC_TASK_UNKNOWN);
    }).join();
    EXPECT_EQ(yc_task_join(task, nullptr), YC_TASK_OK);
    EXPECT_STREQ(yc_task_status_name(YC_TASK_DEADLOCK), "YC_TASK_DEADLOCK");
}

TEST_F(Scheduler, MainMayBeAFiberOnTheTasksOwnStack) {
    Fiber main([] {
        const Pattern<700> pattern(1);
        void *result = nullptr;
        EXPECT_EQ(yc_task_join(yc_task_spawn(twice, boxed(4)), &result), YC_TASK_OK);
        EXPECT_EQ(unboxed(result), 8);
        EXPECT_TRUE(pattern.intact(1));
    });
    EXPECT_EQ(main.resume(), YC_FIBER_OK);
}

TEST_F(Scheduler, AWaitInAStackfulCoroutineSuspendsTheTaskThatDrivesIt) {
    const yc_task task = spawn([&] {
        Coroutine coroutine(Coroutine::type(StackKind::shared), [&] {
            EXPECT_EQ(yc_task_yield(), YC_TASK_OK);
            return long{yc_task_park()};
        });
        EXPECT_EQ(coroutine.next(), YC_DONE);
        EXPECT_EQ(coroutine.frame().result, YC_TASK_OK);
    });
    EXPECT_EQ(yc_scheduler_run(), YC_TASK_DEADLOCK);
    yc_task_wake(task);
    EXPECT_EQ(yc_task_join(task, nullptr), YC_TASK_OK);
}

void *leave_a_successor(void *remaining) {
    const auto clean = [](void *pointer) {
        if (--*static_cast<int *>(pointer) > 0)
            yc_task_spawn(park, nullptr);
    };
    yc_fiber_cleanup cleanup;
    yc_fiber_push_cleanup(&cleanup, clean, remaining);
    return park(nullptr);
}

TEST_F(Scheduler, TheThreadsEndCancelsItsTasks) {
    int remaining = 10;
    std::thread([&] {
        for (int i = 0; i < 10; i++)
            yc_task_detach(yc_task_spawn(leave_a_successor, &remaining));
        yc_task_yield();
    }).join();
    EXPECT_EQ(remaining, 0);
}

} // namespace
