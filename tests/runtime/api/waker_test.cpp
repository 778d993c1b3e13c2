// The user's own waiting calls, bells, and the ways to share a thread with another loop.
#include "tasks.h"

#include <yieldc/waker.h>

#include <atomic>
#include <thread>

namespace {

// Something that a loop would carry out.
struct Operation {
    yc_waker *waker = nullptr;
    std::string events;
    bool fails_to_start = false;

    static Operation &of(yc_waker *waker) {
        return *static_cast<Operation *>(yc_waker_object(waker));
    }

    yc_task_status await(int *result) {
        static const yc_waker_type type = {
            "operating",
            [](yc_waker *waker, yc_task_status status) {
                of(waker).events += 'f';
                *static_cast<int *>(yc_waker_value(waker)) = 7;
                return status;
            },
            [](yc_waker *waker, bool was_woken) { of(waker).events += was_woken ? 'C' : 'c'; }};
        yc_task_status status = YC_TASK_OK;
        if (!(waker = yc_waker_open(&type, this, result, YC_HERE, &status)))
            return status;
        if (fails_to_start)
            yc_wake(waker, YC_TASK_FAILED);
        return yc_waker_wait(waker);
    }
};

class Waker : public TaskTest {
protected:
    yc_task spawn_operator() {
        return spawn([this] {
            int result = 0;
            log += yc_task_status_name(operation.await(&result));
            log += std::to_string(result);
        });
    }

    // As a lowered yc_await begins.
    yc_task_status begin(yc_wait &record) {
        yc_wait_offer(&record);
        return yc_wait_begin(&record, operation.await(&result_));
    }

    Operation operation;

private:
    int result_ = 0;
};

TEST_F(Waker, TheFirstWakeCountsAndTheWaiterTakesTheResult) {
    const yc_task task = spawn_operator();
    EXPECT_EQ(yc_scheduler_run(), YC_TASK_DEADLOCK);
    EXPECT_EQ(info(task).state, YC_TASK_STATE_WAITING);
    yc_wake(operation.waker, YC_TASK_CLOSED);
    yc_wake(operation.waker, YC_TASK_OK);
    EXPECT_EQ(operation.events, "");
    EXPECT_EQ(yc_scheduler_run(), YC_TASK_OK);
    EXPECT_EQ(log + operation.events, "YC_TASK_CLOSED7f");
}

TEST_F(Waker, ItIsCancelledOnceAndToldWhetherItWasWoken) {
    for (int round = 0; round < 3; round++) {
        const yc_task task = spawn_operator();
        yc_task_yield();
        if (round == 1)
            yc_wake(operation.waker, YC_TASK_OK);
        round == 2 ? yc_task_stop(task) : yc_task_cancel(task);
        yc_task_join(task, nullptr);
    }
    EXPECT_EQ(log + operation.events, "YC_TASK_STOPPED0cCc");
}

TEST_F(Waker, AWakeBeforeTheWaitEndsItAtOnce) {
    operation.fails_to_start = true;
    int result = 0;
    yc_wait record;
    EXPECT_EQ(operation.await(&result), YC_TASK_FAILED);
    EXPECT_EQ(begin(record), YC_TASK_FAILED);
    yc_wait_cancel(&record);
    EXPECT_EQ(operation.events, "ff");
}

TEST_F(Waker, ADriverOwnsItsWaitsOnAnyThread) {
    static int wakes;
    wakes = 0;
    yc_driver driver{};
    driver.wake = [](yc_driver *) { wakes++; };
    yc_wait record;
    yc_wait sleep;
    yc_driver_enter(&driver);
    EXPECT_EQ(begin(record), YC_TASK_PENDING);
    EXPECT_TRUE(yc_waker_is_driven(operation.waker));
    yc_wait_offer(&sleep);
    EXPECT_EQ(yc_wait_begin(&sleep, yc_task_sleep(1)), YC_TASK_NESTED);
    EXPECT_FALSE(yc_driver_leave(&driver));
    std::thread([&] {
        yc_wake(operation.waker, YC_TASK_OK);
        yc_driver_enter(&driver);
        EXPECT_EQ(yc_wait_poll(&record), YC_TASK_OK);
        EXPECT_TRUE(yc_driver_leave(&driver));
    }).join();
    EXPECT_EQ(wakes, 1);
}

TEST_F(Waker, ASleepIsSavedAndAnyOtherWaitIsNamed) {
    yc_wait record;
    unsigned long long left = 0;
    begin(record);
    EXPECT_STREQ(yc_wait_save(&record, &left), "operating");
    yc_wait_cancel(&record);

    yc_wait_load(&record, hour, nullptr);
    EXPECT_EQ(yc_wait_poll(&record), YC_TASK_PENDING);
    EXPECT_EQ(yc_wait_save(&record, &left), nullptr);
    EXPECT_TRUE(left > hour / 2 && left <= hour);
    yc_wait_cancel(&record);

    yc_wait_load(&record, 1, nullptr);
    yc_task_status status = YC_TASK_PENDING;
    while (status == YC_TASK_PENDING)
        status = yc_wait_poll(&record);
    EXPECT_EQ(status, YC_TASK_OK);
}

TEST_F(Waker, ABellKeepsOneRingEvenForAWaitThatIsCancelled) {
    yc_bell bell = YC_BELL_INIT;
    const auto listen = [&] { log += yc_bell_wait(&bell) == YC_TASK_OK ? 'r' : '-'; };
    yc_bell_ring(&bell);
    yc_bell_ring(&bell);
    listen();
    for (const bool is_delivered : {false, true}) {
        const yc_task victim = spawn(listen);
        yc_task_yield();
        EXPECT_EQ(yc_bell_wait(&bell), YC_TASK_BUSY);
        yc_bell_ring(&bell);
        if (is_delivered)
            yc_task_yield();
        yc_task_cancel(victim);
        listen();
    }
    EXPECT_EQ(log, "rrr");
}

TEST_F(Waker, ALoopIsNotifiedOnceBetweenSteps) {
    std::atomic<int> notices = 0;
    yc_bell bell = YC_BELL_INIT;
    yc_scheduler_set_notify([](void *count) { ++*static_cast<std::atomic<int> *>(count); },
                            &notices);
    spawn_operator();
    spawn([&] { yc_bell_wait(&bell); });
    EXPECT_EQ(notices, 1);
    yc_scheduler_step(nullptr);
    EXPECT_EQ(notices, 1);
    yc_wake(operation.waker, YC_TASK_OK);
    EXPECT_EQ(notices, 2);
    yc_scheduler_step(nullptr);
    std::thread([&] { yc_bell_ring(&bell); }).join();
    EXPECT_EQ(notices, 3);
    EXPECT_EQ(yc_scheduler_step(nullptr), YC_TASK_OK);
    yc_scheduler_set_notify(nullptr, nullptr);
}

struct Poller : yc_poller {
    Operation *operation;
    std::atomic<bool> is_asleep, is_interrupted;
    std::uint64_t timeout;
    bool is_closed;
};

TEST_F(Waker, APollerIsCalledAmongBusyTasksAndWhenIdleAndIsClosed) {
    Poller poller{};
    poller.operation = &operation;
    poller.poll = [](yc_poller *base, std::uint64_t timeout) {
        auto &self = *static_cast<Poller *>(base);
        self.timeout = timeout;
        self.waits = 0;
        EXPECT_EQ(yc_task_yield(), YC_TASK_BUSY);
        yc_wake(self.operation->waker, YC_TASK_OK);
    };
    poller.close = [](yc_poller *base) { static_cast<Poller *>(base)->is_closed = true; };
    std::thread([&] {
        yc_poller second{};
        EXPECT_EQ(yc_scheduler_set_poller(&poller), YC_TASK_OK);
        EXPECT_EQ(yc_scheduler_set_poller(&second), YC_TASK_BUSY);
        for (const bool is_busy : {true, false}) {
            log.clear();
            spawn_operator();
            yc_task_yield();
            poller.waits = 1;
            while (is_busy && log.empty())
                yc_task_yield();
            EXPECT_EQ(yc_scheduler_run(), YC_TASK_OK);
            EXPECT_EQ(poller.timeout, is_busy ? 0 : YC_FOREVER);
        }
    }).join();
    EXPECT_TRUE(poller.is_closed);
}

TEST_F(Waker, ARingInterruptsAPoller) {
    Poller poller{};
    poller.waits = 1;
    poller.poll = [](yc_poller *base, std::uint64_t timeout) {
        auto &self = *static_cast<Poller *>(base);
        self.is_asleep = timeout > 0;
        while (timeout > 0 && !self.is_interrupted)
            std::this_thread::yield();
    };
    poller.interrupt = [](yc_poller *base) { static_cast<Poller *>(base)->is_interrupted = true; };
    yc_bell bell = YC_BELL_INIT;
    std::thread ringer([&] {
        while (!poller.is_asleep)
            std::this_thread::yield();
        yc_bell_ring(&bell);
    });
    yc_scheduler_set_poller(&poller);
    EXPECT_EQ(yc_bell_wait(&bell), YC_TASK_OK);
    ringer.join();
    yc_scheduler_set_poller(nullptr);
}

} // namespace
