// Coroutine handles as tasks.
#include "countdown.h"
#include "tasks.h"

#include <deque>
#include <unistd.h>

namespace {

// A frame whose resume is a lambda.
struct Script {
    yc_wide_state state;
    int result;
    std::function<yc_status(Script &)> *resume;
    int destroyed;
};

constexpr yc_type describe_script() {
    yc_type type{};
    type.name = "script";
    type.resume = [](void *frame, void *) {
        auto &script = *static_cast<Script *>(frame);
        return (*script.resume)(script);
    };
    type.destroy = [](void *frame) { static_cast<Script *>(frame)->destroyed++; };
    type.size = sizeof(Script);
    type.state_size = sizeof(yc_wide_state);
    type.result_offset = offsetof(Script, result);
    type.result_size = sizeof(int);
    return type;
}

constexpr yc_type script_type = describe_script();

// The condition of yc_task_await.
bool is_over(yc_task_status status) {
    return status != YC_TASK_PENDING || yc_task_note_awaited();
}

class HandleTask : public TaskTest {
protected:
    yc_task spawn_script(std::function<yc_status(Script &)> resume) {
        scripts.push_back({0, 0, &resumes_.emplace_back(std::move(resume)), 0});
        return yc_task_spawn_handle(yc_make_handle(&scripts.back(), &script_type, nullptr));
    }

    // As `yc_task_await(status, call()); return status;` does.
    yc_task spawn_await(const std::function<yc_task_status()> &call) {
        return spawn_script([this, call](Script &script) {
            resumes++;
            script.result = call();
            return is_over(static_cast<yc_task_status>(script.result)) ? YC_DONE : YC_WAITING;
        });
    }

    static int result_of(yc_task task) {
        int result = 99;
        EXPECT_EQ(yc_task_join(task, &result), YC_TASK_OK);
        return result;
    }

    std::deque<Script> scripts;
    int resumes = 0;

private:
    std::deque<std::function<yc_status(Script &)>> resumes_;
};

TEST_F(HandleTask, EveryWaitTakesTwoResumes) {
    yc_channel *channel = yc_channel_create(sizeof(int), 1);
    int sent = 5;
    int received = 0;
    const yc_task parked = spawn_await([] { return yc_task_park(); });
    const yc_task helper = spawn([&] {
        yc_task_sleep(2 * millisecond);
        yc_task_wake(parked);
        yc_channel_send(channel, &sent);
    });
    const yc_task tasks[] = {
        parked,
        spawn_await([] { return yc_task_yield(); }),
        spawn_await([] { return yc_task_sleep(millisecond); }),
        spawn_await([&] { return yc_task_join(helper, nullptr); }),
        spawn_await([&] { return yc_channel_receive(channel, &received); }),
    };
    const yc_task timed = spawn_await([] { return yc_task_park_for(millisecond); });
    // One step starts them all, however late a timer is looked at.
    yc_scheduler_step(nullptr);
    for (const yc_task task : tasks)
        EXPECT_EQ(result_of(task), YC_TASK_OK);
    EXPECT_EQ(result_of(timed), YC_TASK_TIMED_OUT);
    EXPECT_EQ(received, 5);
    EXPECT_EQ(resumes, 12);
    for (const Script &script : scripts)
        EXPECT_EQ(script.destroyed, 1);
    EXPECT_EQ(yc_channel_destroy(channel), YC_TASK_OK);
}

TEST_F(HandleTask, ItsOwnConditionIsPolledAfterOthersHaveRun) {
    bool open = false;
    const yc_task task = spawn_script([&](Script &script) {
        script.state = 17;
        return open ? YC_DONE : YC_WAITING;
    });
    std::uint64_t idle = 0;
    yc_scheduler_step(nullptr);
    yc_scheduler_step(&idle);
    EXPECT_EQ(idle, millisecond);
    EXPECT_EQ(info(task).state, YC_TASK_STATE_POLLING);
    EXPECT_EQ(info(task).line, 17U);
    EXPECT_STREQ(info(task).name, "script");
    spawn([] {});
    yc_scheduler_step(&idle);
    EXPECT_EQ(idle, 0U);
    spawn([&] { open = true; });
    EXPECT_EQ(yc_scheduler_step(nullptr), YC_TASK_OK);
}

TEST_F(HandleTask, AConditionThatNoTaskChangesIsStillSeen) {
    spawn_script([&](Script &) { return ++resumes < 5 ? YC_WAITING : YC_DONE; });
    EXPECT_EQ(yc_scheduler_run(), YC_TASK_OK);
}

TEST_F(HandleTask, OneThatNeedsInputWaitsForAWake) {
    const yc_task task = spawn_script([&](Script &) {
        resumes++;
        return YC_NEEDS_INPUT;
    });
    EXPECT_EQ(yc_scheduler_run(), YC_TASK_DEADLOCK);
    EXPECT_EQ(resumes, 1);
    yc_task_wake(task);
    EXPECT_EQ(yc_scheduler_run(), YC_TASK_DEADLOCK);
    EXPECT_EQ(resumes, 2);
}

TEST_F(HandleTask, AnAwaitThatIsNotRepeatedLosesNothing) {
    yc_channel *channel = yc_channel_create(1, 1);
    const auto fickle = [&](Script &script) {
        if (script.state++ > 0)
            return script.state < 3 ? YC_YIELDED : YC_DONE;
        EXPECT_FALSE(is_over(yc_channel_receive(channel, nullptr)));
        EXPECT_EQ(yc_task_sleep(1), YC_TASK_BUSY);
        return YC_WAITING;
    };
    const yc_task task = spawn_script(fickle);
    spawn_script([&](Script &) {
        EXPECT_FALSE(is_over(yc_channel_receive(channel, nullptr)));
        return YC_DONE;
    });
    yc_task_yield();
    yc_channel_send(channel, "a");
    result_of(task);
    EXPECT_EQ(yc_channel_try_receive(channel, nullptr), YC_TASK_OK);
    EXPECT_EQ(yc_channel_destroy(channel), YC_TASK_OK);
}

TEST_F(HandleTask, ASleepThatIsNotRepeatedDoesNotCountForTheNext) {
    const yc_task task = spawn_script([](Script &script) {
        if (script.state++ == 0)
            return is_over(yc_task_sleep(1)) ? YC_DONE : YC_WAITING;
        return is_over(yc_task_sleep(hour)) ? YC_DONE : YC_WAITING;
    });
    while (scripts.back().state < 2)
        yc_scheduler_step(nullptr);
    EXPECT_EQ(info(task).state, YC_TASK_STATE_SLEEPING);
}

class HandleTaskDeathTest : public HandleTask {
protected:
    void run_script(std::function<yc_status(Script &)> resume) {
        result_of(spawn_script(std::move(resume)));
    }

    static void back_off() { yc_task_sleep(1); }
};

TEST_F(HandleTaskDeathTest, AWaitThatIsDroppedAborts) {
    const char *message = "handle_task_test.cpp:.+: yieldc: this wait was dropped";
    const auto then_return = [](Script &) { return back_off(), YC_DONE; };
    const auto then_yield = [](Script &script) {
        if (script.state++ == 0)
            back_off();
        return YC_YIELDED;
    };
    const auto then_park = [](Script &script) {
        if (script.state++ == 0)
            back_off();
        else
            is_over(yc_task_park());
        return YC_WAITING;
    };
    EXPECT_DEATH(run_script(then_return), message);
    EXPECT_DEATH(run_script(then_yield), message);
    EXPECT_DEATH(run_script(then_park), message);
}

TEST_F(HandleTaskDeathTest, AWaitThatMayHaveBeenDroppedDrawsAWarning) {
    const char *message = "handle_task_test.cpp:.+: yieldc: warning: .* outside yc_task_await";
    const auto repeat_by_hand = [](Script &) {
        return yc_task_sleep(1) == YC_TASK_PENDING ? YC_YIELDED : YC_DONE;
    };
    const auto wait_twice = [](Script &) -> yc_status {
        back_off();
        _exit(yc_task_sleep(1) == YC_TASK_BUSY ? 0 : 1);
    };
    EXPECT_EXIT((run_script(repeat_by_hand), _exit(0)), testing::ExitedWithCode(0), message);
    EXPECT_EXIT(run_script(wait_twice), testing::ExitedWithCode(0), message);
}

TEST_F(HandleTask, AChainIsCountedCancelledAndFreed) {
    using Frame = Countdown<>;
    const auto spawn_countdown = [] {
        auto *frame = static_cast<Frame *>(yc_allocate(&Frame::type));
        *frame = Frame::from(9);
        return yc_task_spawn_handle(yc_make_handle(frame, &Frame::type, yc_release));
    };
    yc_task_current();
    const long blocks = heap_blocks();
    long sum = 0;
    EXPECT_EQ(yc_task_join(spawn_countdown(), &sum), YC_TASK_OK);
    EXPECT_EQ(sum, 45);

    const yc_task cancelled = spawn_countdown();
    const std::size_t fresh_bytes = info(cancelled).bytes;
    for (int i = 0; i < 3; i++)
        yc_task_yield();
    EXPECT_GE(info(cancelled).bytes, fresh_bytes + 2 * sizeof(Frame));
    yc_task_cancel(cancelled);
    EXPECT_EQ(Frame::cancelled, (std::vector<int>{7, 8, 9}));
    EXPECT_EQ(yc_task_join(cancelled, nullptr), YC_TASK_CANCELLED);

    const yc_task failing = spawn_countdown();
    {
        const NoMemory no_memory;
        yc_scheduler_run();
    }
    EXPECT_EQ(info(failing).state, YC_TASK_STATE_FAILED);
    EXPECT_EQ(yc_task_join(failing, nullptr), YC_TASK_NO_MEMORY);
    EXPECT_EQ(heap_blocks(), blocks);
    EXPECT_EQ(yc_task_spawn_handle(yc_make_handle(nullptr, &Frame::type, yc_release)), 0U);
}

} // namespace
