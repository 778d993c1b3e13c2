// Plain fibers: values, nesting, misuse and cleanups.
#include "support.h"

#include <cfenv>
#include <string>
#include <thread>
#include <vector>

namespace {

class Fibers : public testing::TestWithParam<StackKind> {
protected:
    static Fiber make(std::function<void()> body) { return Fiber(std::move(body), GetParam()); }
};

INSTANTIATE_TEST_SUITE_P(On, Fibers, testing::Values(StackKind::shared, StackKind::own),
                         stack_kind_name);

TEST_P(Fibers, PassValuesBothWays) {
    const yc_fiber_function add = [](void *first) {
        std::intptr_t sum = unboxed(first);
        for (void *next = nullptr; yc_fiber_yield(boxed(sum), &next) == YC_FIBER_OK && next;)
            sum += unboxed(next);
        return boxed(-sum);
    };
    yc_fiber *fiber = GetParam() == StackKind::shared ? yc_fiber_create(add, boxed(5))
                                                      : yc_fiber_create_private(add, boxed(5), 1);
    void *value = nullptr;
    EXPECT_EQ(yc_fiber_resume(fiber, boxed(99), &value), YC_FIBER_YIELDED);
    EXPECT_EQ(unboxed(value), 5);
    EXPECT_EQ(yc_fiber_resume(fiber, boxed(2), &value), YC_FIBER_YIELDED);
    EXPECT_EQ(unboxed(value), 7);
    EXPECT_EQ(yc_fiber_resume(fiber, nullptr, &value), YC_FIBER_OK);
    EXPECT_EQ(unboxed(value), -7);
    EXPECT_EQ(yc_fiber_destroy(fiber), YC_FIBER_OK);
}

TEST_P(Fibers, ReportTheirStateAndWhichIsCurrent) {
    yc_fiber *seen = nullptr;
    Fiber fiber = make([&] {
        seen = yc_fiber_current();
        EXPECT_EQ(yc_fiber_state_of(seen), YC_FIBER_STATE_RUNNING);
        yield();
    });
    EXPECT_EQ(yc_fiber_state_of(fiber.get()), YC_FIBER_STATE_FRESH);
    EXPECT_EQ(seen, nullptr);
    fiber.resume();
    EXPECT_EQ(seen, fiber.get());
    EXPECT_EQ(yc_fiber_current(), nullptr);
    EXPECT_EQ(yc_fiber_state_of(fiber.get()), YC_FIBER_STATE_SUSPENDED);
    fiber.resume();
    EXPECT_EQ(yc_fiber_state_of(fiber.get()), YC_FIBER_STATE_DONE);
}

TEST_P(Fibers, YieldFromAHundredThousandCallsDeep) {
    long depths = 0;
    const auto body = [&] {
        const long depth = descend(100000, [] { yield(); });
        depths += depth;
    };
    Fiber first = make(body);
    Fiber second = make(body);
    first.resume();
    second.resume();
    EXPECT_GT(yc_fiber_bytes(first.get()), 100000 * sizeof(void *));
    EXPECT_EQ(first.resume(), YC_FIBER_OK);
    EXPECT_EQ(second.resume(), YC_FIBER_OK);
    EXPECT_EQ(depths, 200000);
}

// Every size class, growing and then shrinking.
TEST_P(Fibers, KeepTheirStacksAtEveryDepth) {
    std::vector<Fiber> fibers;
    fibers.reserve(3);
    for (std::size_t seed = 0; seed < 3; seed++) {
        fibers.push_back(make([seed] {
            const Pattern<100> pattern(seed);
            for (long step = -100; step <= 100; step++) {
                const long depth = (100 - std::abs(step)) * (100 - std::abs(step));
                EXPECT_EQ(descend(depth, [] { yield(); }), depth);
                EXPECT_TRUE(pattern.intact(seed));
            }
        }));
    }
    for (int round = 0; round <= 201; round++)
        for (Fiber &fiber : fibers)
            ASSERT_EQ(fiber.resume(), round < 201 ? YC_FIBER_YIELDED : YC_FIBER_OK);
}

TEST_P(Fibers, ResumeOneAnother) {
    constexpr std::size_t count = 50;
    std::vector<Fiber> fibers;
    std::size_t turns = 0;
    fibers.reserve(count);
    for (std::size_t i = 0; i < count; i++) {
        fibers.push_back(make([&, i] {
            const Pattern<200> pattern(i);
            for (int round = 0; round < 3; round++) {
                if (i + 1 < count) {
                    EXPECT_EQ(fibers[i + 1].resume(), round < 2 ? YC_FIBER_YIELDED : YC_FIBER_OK);
                }
                EXPECT_TRUE(pattern.intact(i));
                EXPECT_EQ(yc_fiber_current(), fibers[i].get());
                turns++;
                if (round < 2)
                    yield();
            }
        }));
    }
    while (fibers[0].resume() == YC_FIBER_YIELDED) {
    }
    EXPECT_EQ(turns, 3 * count);
}

TEST(SharedStack, ARunningFibersLocalsComeBackWhenTheOneThatDisplacedItYields) {
    const Pattern<64> *lent = nullptr;
    Fiber inner([] {
        const Pattern<4096> pattern(2);
        yield();
        EXPECT_TRUE(pattern.intact(2));
    });
    Fiber middle(
        [&] {
            EXPECT_EQ(inner.resume(), YC_FIBER_YIELDED);
            EXPECT_TRUE(lent->intact(1));
            EXPECT_EQ(inner.resume(), YC_FIBER_OK);
            EXPECT_TRUE(lent->intact(1));
        },
        StackKind::own);
    Fiber outer([&] {
        const Pattern<64> pattern(1);
        lent = &pattern;
        EXPECT_EQ(middle.resume(), YC_FIBER_OK);
    });
    EXPECT_EQ(outer.resume(), YC_FIBER_OK);
}

TEST(PrivateStack, LocalsCanBeUsedWhileTheirOwnerIsSuspended) {
    int *lent = nullptr;
    Fiber owner(
        [&] {
            int local = 1;
            lent = &local;
            yield();
            EXPECT_EQ(local, 42);
        },
        StackKind::own);
    Fiber borrower([&] { *lent += 41; }, StackKind::own);
    owner.resume();
    borrower.resume();
    EXPECT_EQ(owner.resume(), YC_FIBER_OK);
}

TEST_P(Fibers, DestroyingTheOccupantLeavesTheOthersIntact) {
    const auto body = [](std::size_t seed) {
        return [seed] {
            const Pattern<300> pattern(seed);
            yield();
            EXPECT_TRUE(pattern.intact(seed));
        };
    };
    Fiber evicted = make(body(1));
    Fiber occupant = make(body(2));
    evicted.resume();
    occupant.resume();
    EXPECT_EQ(occupant.destroy(), YC_FIBER_OK);
    // This one takes the destroyed fiber's record.
    Fiber successor = make(body(3));
    EXPECT_EQ(successor.resume(), YC_FIBER_YIELDED);
    EXPECT_EQ(evicted.resume(), YC_FIBER_OK);
    EXPECT_EQ(successor.resume(), YC_FIBER_OK);
}

TEST_P(Fibers, MisuseIsANamedError) {
    EXPECT_EQ(yield(), YC_FIBER_OUTSIDE);
    yc_fiber *outer_fiber = nullptr;
    Fiber inner = make([&] {
        EXPECT_EQ(yc_fiber_resume(yc_fiber_current(), nullptr, nullptr), YC_FIBER_BUSY);
        EXPECT_EQ(yc_fiber_resume(outer_fiber, nullptr, nullptr), YC_FIBER_BUSY);
        EXPECT_EQ(yc_fiber_destroy(outer_fiber), YC_FIBER_BUSY);
        EXPECT_EQ(yc_fiber_destroy_all(), YC_FIBER_BUSY);
    });
    Fiber outer = make([&] { inner.resume(); });
    outer_fiber = outer.get();
    std::thread([&] {
        EXPECT_EQ(yield(), YC_FIBER_OUTSIDE);
        EXPECT_EQ(outer.resume(), YC_FIBER_WRONG_THREAD);
        const Fiber starts_an_engine([] {});
        EXPECT_EQ(outer.resume(), YC_FIBER_WRONG_THREAD);
        EXPECT_EQ(yc_fiber_destroy(outer.get()), YC_FIBER_WRONG_THREAD);
    }).join();
    EXPECT_EQ(outer.resume(), YC_FIBER_OK);
    EXPECT_EQ(outer.resume(), YC_FIBER_FINISHED);
    EXPECT_EQ(yield(), YC_FIBER_OUTSIDE);
    yc_fiber_cleanup cleanup;
    EXPECT_EQ(yc_fiber_push_cleanup(&cleanup, nullptr, nullptr), YC_FIBER_OUTSIDE);
    EXPECT_STREQ(yc_fiber_status_name(YC_FIBER_FINISHED), "YC_FIBER_FINISHED");
}

TEST_P(Fibers, DestroyRunsThePendingCleanupsLastFirst) {
    static std::string log;
    log.clear();
    Fiber victim = make([] {
        const auto note = [](void *letter) {
            log += *static_cast<char *>(letter);
            EXPECT_EQ(yield(), YC_FIBER_CANCELLING);
        };
        char letters[] = "abc";
        yc_fiber_cleanup cleanups[3];
        for (int i = 0; i < 3; i++)
            yc_fiber_push_cleanup(&cleanups[i], note, &letters[i]);
        yc_fiber_pop_cleanup(&cleanups[2]);
        yield();
        log += "resumed";
    });
    Fiber destroyer = make([&] {
        const Pattern<500> pattern(4);
        EXPECT_EQ(victim.destroy(), YC_FIBER_OK);
        EXPECT_TRUE(pattern.intact(4));
    });
    victim.resume();
    EXPECT_EQ(destroyer.resume(), YC_FIBER_OK);
    EXPECT_EQ(log, "ba");
}

void *wait_with_cleanup(void *remaining) {
    yc_fiber_cleanup cleanup;
    const auto leave_another = [](void *pointer) {
        if (--*static_cast<int *>(pointer) >= 100)
            yc_fiber_resume(yc_fiber_create(wait_with_cleanup, pointer), nullptr, nullptr);
    };
    yc_fiber_push_cleanup(&cleanup, leave_another, remaining);
    yield();
    return nullptr;
}

TEST(SharedStack, DestroyAllReachesFibersThatCleanupsCreate) {
    int remaining = 250;
    for (int i = 0; i < 100; i++)
        yc_fiber_resume(yc_fiber_create(wait_with_cleanup, &remaining), nullptr, nullptr);
    yc_fiber_create(wait_with_cleanup, &remaining); // never started, so it has no cleanup
    EXPECT_EQ(yc_fiber_destroy_all(), YC_FIBER_OK);
    EXPECT_EQ(remaining, 0);
}

TEST_P(Fibers, EachThreadHasItsOwnEngine) {
    std::vector<std::thread> threads;
    threads.reserve(4);
    for (std::size_t seed = 0; seed < 4; seed++) {
        threads.emplace_back([seed] {
            const auto body = [seed] {
                const Pattern<256> pattern(seed);
                for (int i = 0; i < 500; i++)
                    yield();
                EXPECT_TRUE(pattern.intact(seed));
            };
            Fiber first = make(body);
            Fiber second = make(body);
            while (first.resume() == YC_FIBER_YIELDED)
                EXPECT_EQ(second.resume(), YC_FIBER_YIELDED);
        });
    }
    for (std::thread &thread : threads)
        thread.join();
}

TEST_P(Fibers, TheRoundingModeIsTheThreads) {
    Fiber fiber = make([] {
        EXPECT_EQ(std::fegetround(), FE_UPWARD);
        std::fesetround(FE_TONEAREST);
        yield();
    });
    std::fesetround(FE_UPWARD);
    fiber.resume();
    EXPECT_EQ(std::fegetround(), FE_TONEAREST);
}

struct Counted {
    explicit Counted(int id) : id(id) { alive++; }
    Counted(const Counted &other) : id(other.id) { alive++; }
    ~Counted() { alive--; }
    int id;
    static inline int alive = 0;
};

TEST_P(Fibers, EachGoesOnUnwindingForItsOwnException) {
    struct Pause {
        ~Pause() { yield(); }
    };
    const auto throw_and_catch = [](int id) {
        return [id] {
            try {
                const Pause pause;
                throw id;
            } catch (int caught) {
                EXPECT_EQ(caught, id);
            }
        };
    };
    Fiber first = make(throw_and_catch(1));
    Fiber second = make(throw_and_catch(2));
    for (const yc_fiber_status status : {YC_FIBER_YIELDED, YC_FIBER_OK}) {
        EXPECT_EQ(first.resume(), status);
        EXPECT_EQ(second.resume(), status);
    }
}

std::function<void()> rethrow_after_yielding(int id) {
    return [id] {
        try {
            try {
                throw Counted(id);
            } catch (...) {
                yield();
                throw;
            }
        } catch (const Counted &caught) {
            EXPECT_EQ(caught.id, id);
        }
    };
}

TEST_P(Fibers, SuspendedInsideCatchEachRethrowsItsOwnException) {
    Fiber first = make(rethrow_after_yielding(1));
    Fiber second = make(rethrow_after_yielding(2));
    first.resume();
    second.resume();
    EXPECT_FALSE(std::current_exception());
    EXPECT_EQ(first.resume(), YC_FIBER_OK);
    EXPECT_EQ(second.resume(), YC_FIBER_OK);
    EXPECT_EQ(Counted::alive, 0);
}

TEST_P(Fibers, DoNotSeeTheResumersExceptions) {
    Fiber fiber = make([] {
        EXPECT_FALSE(std::current_exception());
        yield();
        EXPECT_EQ(std::uncaught_exceptions(), 0);
    });
    struct ResumeWhileUnwinding {
        Fiber &fiber;
        ~ResumeWhileUnwinding() {
            EXPECT_EQ(fiber.resume(), YC_FIBER_OK);
            EXPECT_EQ(std::uncaught_exceptions(), 1);
        }
    };
    const auto rethrow_past_a_resume = [&] {
        try {
            throw Counted(3);
        } catch (...) {
            fiber.resume();
            const ResumeWhileUnwinding resume{fiber};
            throw;
        }
    };
    EXPECT_THROW(rethrow_past_a_resume(), Counted);
}

TEST_P(Fibers, DestroyedInsideCatchFreesTheException) {
    Fiber fiber = make(rethrow_after_yielding(1));
    fiber.resume();
    EXPECT_EQ(Counted::alive, 1);
    fiber.destroy();
    EXPECT_EQ(Counted::alive, 0);
}

} // namespace
