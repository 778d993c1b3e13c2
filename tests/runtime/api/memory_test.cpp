// Running out of memory, and giving it back.
#include "coroutine.h"
#include "countdown.h"
#include "tasks.h"

#include <thread>
#ifndef _WIN32
#include <sys/mman.h>
#include <unistd.h>
#endif
#include <vector>

namespace {

using Memory = TaskTest;

constexpr std::size_t mebibyte = std::size_t{1024} * 1024;

template <std::size_t Size> void yield_holding() {
    const Pattern<Size> pattern(Size);
    EXPECT_EQ(yield(), YC_FIBER_OK);
    EXPECT_TRUE(pattern.intact(Size));
}

void *yield_once(void * /*unused*/) {
    yield_holding<200>();
    return nullptr;
}

TEST_F(Memory, NothingCanBeCreatedWithoutIt) {
    std::thread([] {
        const NoMemory no_memory;
        EXPECT_EQ(yc_fiber_create(yield_once, nullptr), nullptr);
        EXPECT_EQ(yc_task_spawn(yield_once, nullptr), 0U);
    }).join();
    yc_task_current();
    Coroutine coroutine(Coroutine::type(StackKind::shared), [] { return 0; });
    const NoMemory no_memory;
    EXPECT_EQ(yc_fiber_create(yield_once, nullptr), nullptr);
    EXPECT_EQ(yc_fiber_create_private(yield_once, nullptr, 0), nullptr);
    EXPECT_EQ(yc_task_spawn_private(yield_once, nullptr, 0), 0U);
    EXPECT_EQ(yc_channel_create(1, 1), nullptr);
    EXPECT_EQ(coroutine.next(), YC_NO_MEMORY);
}

TEST_F(Memory, AFailedResumeLeavesBothFibersIntact) {
    Fiber occupant(yield_holding<1000>);
    Fiber other(yield_holding<2000>);
    occupant.resume();
    {
        const NoMemory no_memory;
        EXPECT_EQ(other.resume(), YC_FIBER_NO_MEMORY);
        EXPECT_EQ(yc_fiber_state_of(other.get()), YC_FIBER_STATE_FRESH);
    }
    EXPECT_EQ(other.resume(), YC_FIBER_YIELDED);
    EXPECT_EQ(occupant.resume(), YC_FIBER_OK);
    EXPECT_EQ(other.resume(), YC_FIBER_OK);
}

TEST_F(Memory, NestedFibersOnOneStackSurviveAFailureEitherWay) {
    Fiber inner([] {
        const Pattern<9000> pattern(1);
        yield();
        descend(3000, [] {
            const NoMemory no_memory;
            EXPECT_EQ(yield(), YC_FIBER_NO_MEMORY);
        });
        EXPECT_TRUE(pattern.intact(1));
    });
    static Fiber *resumed;
    resumed = &inner;
    Fiber outer([] {
        const Pattern<100> pattern(2);
        EXPECT_EQ(resumed->resume(), YC_FIBER_YIELDED);
        descend(1000, [] {
            const NoMemory no_memory;
            EXPECT_EQ(resumed->resume(), YC_FIBER_NO_MEMORY);
        });
        EXPECT_EQ(resumed->resume(), YC_FIBER_OK);
        EXPECT_TRUE(pattern.intact(2));
    });
    EXPECT_EQ(outer.resume(), YC_FIBER_OK);
}

TEST_F(Memory, AFailedDestroyCanBeRepeated) {
    static int cleanups;
    cleanups = 0;
    Fiber victim([] {
        yc_fiber_cleanup cleanup;
        yc_fiber_push_cleanup(&cleanup, [](void *) { cleanups++; }, nullptr);
        yield();
    });
    Fiber occupant(yield_holding<20000>);
    victim.resume();
    occupant.resume();
    {
        const NoMemory no_memory;
        EXPECT_EQ(yc_fiber_destroy(victim.get()), YC_FIBER_NO_MEMORY);
    }
    EXPECT_EQ(cleanups, 0);
    EXPECT_EQ(victim.destroy(), YC_FIBER_OK);
    EXPECT_EQ(cleanups, 1);
    EXPECT_EQ(occupant.resume(), YC_FIBER_OK);
}

TEST_F(Memory, ACancellationThatCannotFailHasAReserve) {
    const yc_task victim = spawn([&] {
        yc_fiber_cleanup cleanup;
        const auto note = [](void *text) { *static_cast<std::string *>(text) += 'c'; };
        yc_fiber_push_cleanup(&cleanup, note, &log);
        yc_task_park();
    });
    spawn(yield_holding<20000>);
    yc_task_yield();
    {
        const NoMemory no_memory;
        EXPECT_EQ(yc_task_cancel(victim), YC_TASK_OK);
    }
    EXPECT_EQ(log, "c");
    EXPECT_EQ(yc_scheduler_run(), YC_TASK_OK);
}

TEST_F(Memory, TheSchedulerGoesOnOnceThereIsSomeAgain) {
    spawn(yield_holding<3000>);
    const yc_task second = spawn(yield_holding<4000>);
    {
        const NoMemory no_memory;
        EXPECT_EQ(yc_task_join(second, nullptr), YC_TASK_NO_MEMORY);
        EXPECT_EQ(yc_scheduler_step(nullptr), YC_TASK_NO_MEMORY);
    }
    EXPECT_EQ(yc_task_join(second, nullptr), YC_TASK_OK);
    EXPECT_EQ(yc_scheduler_run(), YC_TASK_OK);
}

TEST_F(Memory, ABurstOfFibersAndTasksGoesBackToTheSystem) {
    yc_task_join(yc_task_spawn(yield_once, nullptr), nullptr);
    const std::size_t before = mapped_bytes();
    std::vector<yc_fiber *> fibers(30000);
    for (yc_fiber *&fiber : fibers) {
        fiber = yc_fiber_create(yield_once, nullptr);
        yc_fiber_resume(fiber, nullptr, nullptr);
        yc_task_detach(yc_task_spawn(yield_once, nullptr));
    }
    yc_task_yield();
    EXPECT_GT(mapped_bytes(), before + 15 * mebibyte);
    for (yc_fiber *fiber : fibers)
        yc_fiber_destroy(fiber);
    yc_scheduler_run();
    EXPECT_LT(mapped_bytes(), before + 3 * mebibyte / 2);
}

TEST_F(Memory, IdleStacksAreGivenBackBeforeAnythingFails) {
    const auto with_an_idle_stack = [](const std::function<bool()> &succeeds) {
        std::thread([&] {
            yc_task_current();
            Coroutine coroutine(Coroutine::type(StackKind::shared), [] { return 0; });
            yc_fiber_destroy(yc_fiber_create_private(yield_once, nullptr, 0));
            coroutine.next();
            const NoMemory no_memory(NoMemory::Idle::kept);
            EXPECT_TRUE(succeeds());
        }).join();
    };
    with_an_idle_stack([] { return yc_fiber_create(yield_once, nullptr) != nullptr; });
    with_an_idle_stack([] { return yc_task_spawn_private(yield_once, nullptr, mebibyte) != 0; });
    with_an_idle_stack([] { return yc_task_sleep(1) == YC_TASK_OK; });
    with_an_idle_stack([] {
        return Coroutine(Coroutine::type<1>(StackKind::shared), [] { return 0; }).next() == YC_DONE;
    });
    with_an_idle_stack([] {
        yc_channel *channel = yc_channel_create(1, 1);
        return channel && yc_channel_destroy(channel) == YC_TASK_OK;
    });
    with_an_idle_stack([] {
        void *frame = yc_allocate(&Countdown<>::type);
        yc_release(frame);
        return frame != nullptr;
    });
    with_an_idle_stack([] {
        yc_chain chain{};
        if (!yc_push_any(&chain, &Countdown<>::type))
            return false;
        yc_pop_any(&chain, nullptr);
        return true;
    });
}

#ifndef _WIN32 // which drops them only when it needs the memory
bool is_resident(const char *address) {
    const auto page = static_cast<std::uintptr_t>(getpagesize());
    unsigned char resident = 0;
    const char *start = address - reinterpret_cast<std::uintptr_t>(address) % page;
    return mincore(const_cast<char *>(start), 1, &resident) == 0 && (resident & 1) != 0;
}

TEST_F(Memory, TrimmingDropsThePagesThatADeepCallTouched) {
    static const char *deepest;
    Fiber fiber([] {
        descend(100000, [] { deepest = static_cast<char *>(__builtin_frame_address(0)); });
        yield_holding<100000>();
    });
    fiber.resume();
    EXPECT_TRUE(is_resident(deepest));
    yc_fiber_trim();
    EXPECT_FALSE(is_resident(deepest));
    EXPECT_EQ(fiber.resume(), YC_FIBER_OK);
}
#endif

TEST_F(Memory, AThreadLeavesNothingBehind) {
    const std::size_t mapped = mapped_bytes();
    const long blocks = heap_blocks();
    std::thread([] {
        yc_fiber_resume(yc_fiber_create(yield_once, nullptr), nullptr, nullptr);
        yc_fiber_resume(yc_fiber_create_private(yield_once, nullptr, 0), nullptr, nullptr);
        yc_task_spawn(yield_once, nullptr);
        yc_task_spawn([](void *) { return boxed(yc_task_sleep(hour)); }, nullptr);
        yc_task_yield();
    }).join();
    EXPECT_EQ(mapped_bytes(), mapped);
    EXPECT_EQ(heap_blocks(), blocks);
}

} // namespace
