// The calls that generated code makes to run a coroutine on a fiber.
#include "coroutine.h"
#include "countdown.h"

#include <string>
#include <thread>
#include <unistd.h>
#include <vector>

namespace {

class Stackful : public testing::TestWithParam<StackKind> {
protected:
    void TearDown() override { EXPECT_EQ(heap_blocks(), blocks_before_); }
    static const yc_stackful_type &type() { return Coroutine::type(GetParam()); }

    long blocks_before_ = heap_blocks();
};

INSTANTIATE_TEST_SUITE_P(On, Stackful, testing::Values(StackKind::shared, StackKind::own),
                         stack_kind_name);

// A driver there has its inbox copied, since the coroutine may displace it.
void drive_from_the_shared_stack(const std::function<void()> &driver) {
    Fiber fiber(driver);
    EXPECT_EQ(yc_fiber_resume(fiber.get(), nullptr, nullptr), YC_FIBER_OK);
}

void check_sums(const yc_stackful_type &type) {
    Coroutine sums(type, [] {
        long total = 0;
        yc_stackful_suspend(YC_WAITING);
        for (int value = 0; receive(value);)
            yield_value(static_cast<int>(total += value));
        return total;
    });
    int out = -1;
    sums.send(4);
    EXPECT_EQ(sums.next(&out), YC_WAITING);
    EXPECT_EQ(out, -1);
    EXPECT_TRUE(sums.inbox.full);
    EXPECT_EQ(sums.next(&out), YC_VALUE);
    EXPECT_EQ(out, 4);
    EXPECT_FALSE(sums.inbox.full);
    out = -1;
    EXPECT_EQ(sums.next(&out), YC_NEEDS_INPUT);
    EXPECT_EQ(out, -1);
    sums.send(5);
    sums.inbox.closed = 1;
    EXPECT_EQ(sums.next(), YC_VALUE);
    EXPECT_EQ(sums.next(), YC_DONE);
    EXPECT_EQ(sums.frame().result, 9);
    EXPECT_EQ(sums.frame().self, nullptr);
}

TEST_P(Stackful, YieldsReceivesAndReturns) {
    check_sums(type());
    drive_from_the_shared_stack([] { check_sums(type()); });
}

TEST_P(Stackful, ItsCopiesAreAligned) {
    yc_stackful_type wide = type();
    wide.yielded_align = 256;
    wide.received_align = 64;
    drive_from_the_shared_stack([&] {
        Coroutine coroutine(wide, [] {
            return unboxed(yc_stackful_io()->out) % 256 + unboxed(yc_stackful_io()->input) % 64 + 1;
        });
        EXPECT_EQ(coroutine.next(), YC_DONE);
        EXPECT_EQ(coroutine.frame().result, 1);
    });
}

// Each level's frame, io and value lie on its driver's stack, and it writes to its driver's local.
long relay(const yc_stackful_type &type, int depth, int *lent) {
    *lent = depth;
    if (depth == 0) {
        yield_value(0);
        return 0;
    }
    int local = -1;
    Coroutine inner(type, [&type, depth, &local] { return relay(type, depth - 1, &local); });
    for (int value = 0; inner.next(&value) == YC_VALUE;)
        yield_value(value + 1);
    return inner.frame().result + local;
}

TEST_P(Stackful, DrivesOthersThatUseItsLocalsWhileItRuns) {
    int lent = 0;
    Coroutine outer(type(), [&] { return relay(type(), 30, &lent); });
    int value = 0;
    EXPECT_EQ(outer.next(&value), YC_VALUE);
    EXPECT_EQ(value, 30);
    EXPECT_EQ(outer.next(), YC_DONE);
    EXPECT_EQ(outer.frame().result, 29 * 30 / 2);
}

// An ordinary function, which the tool can't know to run on a shared stack.
void lend_a_local() {
    const yc_stackful_type &type = Coroutine::type(StackKind::shared);
    const Pattern<2000> lent(1);
    int total = 0;
    Coroutine borrower(type, [&] {
        const Pattern<8000> own(2);
        for (int i = 1; i <= 3; i++) {
            total += lent.intact(1) ? i : 100;
            yield_value(i);
        }
        return own.intact(2);
    });
    while (borrower.next() == YC_VALUE) {
    }
    EXPECT_EQ(total, 6);
    EXPECT_EQ(borrower.frame().result, 1);
}

TEST(SharedStack, ACoroutineNeverStartsOnAStackThatItsCallersAreUsing) {
    const auto run = [](const yc_stackful_type &type, const std::function<void()> &body) {
        Coroutine caller(type, [&] { return body(), 0; });
        EXPECT_EQ(caller.next(), YC_DONE);
    };
    const yc_stackful_type &same = Coroutine::type(StackKind::shared);
    EXPECT_EQ(Fiber(lend_a_local).resume(), YC_FIBER_OK);
    run(same, lend_a_local);
    run(Coroutine::type<1>(StackKind::shared), lend_a_local);
    // The lender is further out than the fiber that starts the borrower.
    run(same, [&] {
        int lent = 0;
        Fiber([&] { run(same, [&] { lent = Pattern<8000>(3).intact(3); }); }).resume();
        EXPECT_EQ(lent, 1);
    });
}

TEST_P(Stackful, DrivesOneThatStartedOnItsOwnStack) {
    Coroutine source(type(), [] {
        const Pattern<400> pattern(1);
        for (int i = 0; i < 3; i++)
            yield_value(i);
        return pattern.intact(1) ? 7 : 0;
    });
    EXPECT_EQ(source.next(), YC_VALUE);
    Coroutine sink(type(), [&] {
        const Pattern<400> pattern(2);
        long total = 0;
        for (int value = 0; source.next(&value) == YC_VALUE;)
            total += value;
        return pattern.intact(2) ? total : 0;
    });
    EXPECT_EQ(sink.next(), YC_DONE);
    EXPECT_EQ(sink.frame().result, 3);
    EXPECT_EQ(source.frame().result, 7);
}

TEST_P(Stackful, CancellingRunsGuardsInnermostFirstAndTheyMayDriveOthers) {
    std::string log;
    Coroutine other(type(), [&] {
        const Guard guard([&] { log += "other "; });
        for (int i = 0;; i++)
            yield_value(i);
        return 0;
    });
    Coroutine victim(type(), [&] {
        const Pattern<100> pattern(3);
        const Guard outer([&] { log += pattern.intact(3) ? "outer" : "corrupt"; });
        {
            const Guard left([&] { log += "left "; });
        }
        const Guard inner([&] {
            int value = 0;
            other.next(&value);
            log += std::to_string(value) + " ";
            other.destroy();
        });
        try {
            yc_stackful_suspend(YC_YIELDED);
        } catch (...) {
            log += "caught ";
        }
        log += "resumed ";
        return 0;
    });
    victim.next();
    other.next();
    victim.destroy();
    EXPECT_EQ(log, "1 other outer");
    EXPECT_EQ(victim.frame().self, nullptr);
}

TEST_P(Stackful, AFailureStaysUntilItIsCancelled) {
    int cleanups = 0;
    Coroutine failing(type(), [&] {
        const Guard guard([&] { cleanups++; });
        yc_stackful_fail(YC_NO_MEMORY);
        return 0;
    });
    EXPECT_EQ(failing.next(), YC_NO_MEMORY);
    EXPECT_EQ(failing.next(), YC_NO_MEMORY);
    EXPECT_EQ(cleanups, 0);
    failing.destroy();
    EXPECT_EQ(cleanups, 1);
}

long await_countdown() {
    auto *frame = static_cast<Countdown<> *>(yc_allocate(&Countdown<>::type));
    *frame = Countdown<>::from(3);
    yc_stackful_await(&Countdown<>::type, frame, yc_release);
    const long result = frame->result;
    yc_release(frame);
    return result;
}

TEST_P(Stackful, AwaitsAStacklessChain) {
    Coroutine caller(type(), await_countdown);
    std::vector<int> values;
    for (int value = 0; caller.next(&value) == YC_VALUE;)
        values.push_back(value);
    EXPECT_EQ(values, (std::vector<int>{3, 2, 1, 0}));
    EXPECT_EQ(caller.frame().result, 6);
}

TEST_P(Stackful, FailsWithTheChainThatItAwaitsAndCancelsIt) {
    Coroutine caller(type(), await_countdown);
    caller.next();
    caller.next();
    {
        const NoMemory no_memory;
        EXPECT_EQ(caller.next(), YC_NO_MEMORY);
    }
    EXPECT_EQ(caller.next(), YC_NO_MEMORY);
    caller.destroy();
    EXPECT_EQ(Countdown<>::cancelled, (std::vector<int>{2, 3}));
}

TEST_P(Stackful, APlainYieldInsideItSuspendsTheEnclosingFiber) {
    const auto ask = [] {
        void *reply = nullptr;
        const yc_fiber_status status = yc_fiber_yield(boxed(20), &reply);
        return status == YC_FIBER_OK ? unboxed(reply) : std::intptr_t{status};
    };
    Fiber fiber([&] {
        yc_fiber *self = yc_fiber_current();
        Coroutine outer(type(), [&] {
            EXPECT_EQ(yc_fiber_current(), self);
            Coroutine inner(type(), ask);
            EXPECT_EQ(inner.next(), YC_DONE);
            return inner.frame().result;
        });
        EXPECT_EQ(outer.next(), YC_DONE);
        EXPECT_EQ(outer.frame().result, 21);
    });
    void *value = nullptr;
    EXPECT_EQ(yc_fiber_resume(fiber.get(), nullptr, &value), YC_FIBER_YIELDED);
    EXPECT_EQ(unboxed(value), 20);
    EXPECT_EQ(yc_fiber_resume(fiber.get(), boxed(21), nullptr), YC_FIBER_OK);

    Coroutine alone(type(), ask);
    EXPECT_EQ(alone.next(), YC_DONE);
    EXPECT_EQ(alone.frame().result, YC_FIBER_OUTSIDE);
}

TEST(PrivateStack, ACoroutineOutlivesItsThreadAndGoesOnInAnother) {
    bool cleaned = false;
    Coroutine traveller(Coroutine::type(StackKind::own), [&] {
        const Guard guard([&] { cleaned = true; });
        for (int i = 0;; i++)
            yield_value(i);
        return 0;
    });
    for (int expected = 0; expected < 4; expected += 2) {
        int value = -1;
        std::thread([&] { traveller.next(&value); }).join();
        EXPECT_EQ(value, expected);
        traveller.next(&value);
        EXPECT_EQ(value, expected + 1);
    }
    std::thread([&] { traveller.destroy(); }).join();
    EXPECT_TRUE(cleaned);
}

TEST_P(Stackful, AGuardMayFreeTheFrameThatIsBeingCancelled) {
    static yc_stackful *self;
    static const Coroutine::Body body = [] {
        const Guard reuses_the_frame([] { self = static_cast<yc_stackful *>(boxed(42)); });
        yc_stackful_suspend(YC_YIELDED);
        return 0;
    };
    Coroutine::Frame frame{nullptr, &body, 0};
    yc_inbox inbox{};
    yc_io io{nullptr, nullptr, &inbox, nullptr};
    self = nullptr;
    EXPECT_EQ(yc_stackful_step(&self, &type(), &frame, &io), YC_YIELDED);
    yc_stackful_cancel(&self);
    EXPECT_EQ(unboxed(self), 42);
}

using StackfulDeathTest = testing::Test;

TEST_F(StackfulDeathTest, DestroyingARunningOneAbortsUnlessItNeverGoesOn) {
    const auto destroy_self_and = [](void (*go_on)()) {
        Coroutine *self = nullptr;
        Coroutine coroutine(Coroutine::type(StackKind::shared),
                            [&] { return self->destroy(), go_on(), 0; });
        self = &coroutine;
        coroutine.next();
    };
    const char *message = "frame was destroyed while it was running";
    EXPECT_DEATH(destroy_self_and([] {}), message);
    EXPECT_DEATH(destroy_self_and([] { yc_stackful_suspend(YC_YIELDED); }), message);
    EXPECT_EXIT(destroy_self_and([] { _exit(3); }), testing::ExitedWithCode(3), "");
}

TEST_F(StackfulDeathTest, CancellingUnderALoweredCalleeSaysWhatItSkips) {
    yc_type callee = Countdown<>::type;
    callee.name = "middle";
    callee.step = [](void *, yc_io *) { return yc_stackful_suspend(YC_YIELDED), YC_DONE; };
    const auto suspend_and_destroy = [&] {
        Coroutine(Coroutine::type(StackKind::shared), [&] {
            return yc_stackful_await(&callee, nullptr, nullptr), 0;
        }).next();
        _exit(0);
    };
    EXPECT_EXIT(suspend_and_destroy(), testing::ExitedWithCode(0),
                "middle: .* while a callback had suspended it.* YC_STACKFUL");
}

TEST_F(StackfulDeathTest, ACallbackNeedsACoroutineOfItsTypes) {
    const yc_stackful_type &type = Coroutine::type(StackKind::shared);
    const auto inside = [&](const char *yielded, const char *received) {
        return Coroutine(type,
                         [=] {
                             yc_stackful_require(yielded, received, "walk.c:7");
                             return 0;
                         })
            .next();
    };
    EXPECT_EQ(inside(std::string("int").c_str(), nullptr), YC_DONE);
    EXPECT_DEATH(inside("long", nullptr), "walk.c:7: .* yield the same type");
    EXPECT_DEATH(inside(nullptr, "long"), "walk.c:7: .* receive the same type");
    EXPECT_DEATH(yc_stackful_require(nullptr, nullptr, "walk.c:7"), "walk.c:7: .* no stackful");
}

TEST_F(StackfulDeathTest, MisuseIsNeverSilent) {
    Coroutine *self = nullptr;
    Coroutine coroutine(Coroutine::type(StackKind::shared), [&] {
        yc_stackful_suspend(YC_YIELDED);
        return self->next();
    });
    self = &coroutine;
    coroutine.next();
    EXPECT_DEATH(coroutine.next(), "while it was running");
    EXPECT_DEATH(std::thread([&] { coroutine.next(); }).join(), "from another thread");
}

} // namespace
