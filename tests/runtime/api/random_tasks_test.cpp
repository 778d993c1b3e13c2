// Tasks that make scheduler calls at random lose no value, result or cleanup.
#include "tasks.h"

#include <deque>
#include <map>
#include <random>
#include <vector>

namespace {

class Crowd {
public:
    explicit Crowd(unsigned seed) : random_(seed), channel_(yc_channel_create(sizeof(int), 2)) {}
    Crowd(const Crowd &) = delete;
    ~Crowd() { EXPECT_EQ(yc_channel_destroy(channel_), YC_TASK_OK); }

    void play() {
        for (int i = 0; i < 8; i++)
            spawn();
        for (int i = 0; i < 60; i++)
            make(choose());
        EXPECT_EQ(yc_scheduler_clear(), YC_TASK_OK);
        for (int value = 0; yc_channel_try_receive(channel_, &value) == YC_TASK_OK;)
            take(value);
        EXPECT_TRUE(in_channel_.empty());
        EXPECT_EQ(pending_cleanups_, 0);
    }

    static inline std::map<yc_task_status, int> outcomes;

private:
    enum class Verb {
        yield,
        yield_to,
        join,
        park,
        nap,
        wake,
        cancel,
        detach,
        send,
        receive,
        spawn
    };

    struct Call {
        Verb verb;
        yc_task target;
        int value;
    };

    struct Frame {
        yc_wide_state calls_made;
        std::uintptr_t result;
        Crowd *crowd;
        Call call;
        bool pending;
    };

    static constexpr unsigned calls_per_task = 12;

    Call choose() {
        return {static_cast<Verb>(random_() % (static_cast<int>(Verb::spawn) + 1)),
                tasks_[tasks_.size() - 1 - random_() % std::min<std::size_t>(tasks_.size(), 10)],
                next_value_++};
    }

    // Each task returns the low bits of its own id.
    static std::uintptr_t signature(yc_task task) { return static_cast<std::uintptr_t>(task); }

    yc_task_status make(const Call &call) {
        const yc_task self = yc_task_current();
        const yc_task_status status = attempt(call);
        EXPECT_EQ(yc_task_current(), self);
        outcomes[status]++;
        return status;
    }

    yc_task_status attempt(const Call &call) {
        std::uintptr_t result = 0;
        int value = 0;
        yc_task_status status = YC_TASK_OK;
        switch (call.verb) {
        case Verb::yield:
            return yc_task_yield();
        case Verb::yield_to:
            return yc_task_yield_to(call.target);
        case Verb::park:
            return yc_task_park();
        case Verb::nap:
            return yc_task_park_for(0);
        case Verb::wake:
            return yc_task_wake(call.target);
        case Verb::cancel:
            return yc_task_cancel(call.target);
        case Verb::detach:
            return yc_task_detach(call.target);
        case Verb::join:
            if ((status = yc_task_join(call.target, &result)) == YC_TASK_OK) {
                EXPECT_EQ(result, signature(call.target));
            }
            break;
        case Verb::send:
            if ((status = yc_channel_send(channel_, &call.value)) == YC_TASK_OK)
                in_channel_.push_back(call.value);
            EXPECT_LE(in_channel_.size(), 2U);
            break;
        case Verb::receive:
            if ((status = yc_channel_receive(channel_, &value)) == YC_TASK_OK)
                take(value);
            break;
        case Verb::spawn:
            if (tasks_.size() < 100)
                spawn();
            break;
        }
        return status;
    }

    void take(int value) {
        ASSERT_FALSE(in_channel_.empty());
        EXPECT_EQ(value, in_channel_.front());
        in_channel_.pop_front();
    }

    static void *run_fiber(void *pointer) {
        auto &crowd = *static_cast<Crowd *>(pointer);
        const Pattern<40> pattern(signature(yc_task_current()));
        yc_fiber_cleanup cleanup;
        const auto clean = [](void *count) { --*static_cast<int *>(count); };
        yc_fiber_push_cleanup(&cleanup, clean, &crowd.pending_cleanups_);
        crowd.pending_cleanups_++;
        for (unsigned i = 0; i < calls_per_task; i++)
            EXPECT_NE(crowd.make(crowd.choose()), YC_TASK_PENDING);
        crowd.pending_cleanups_--;
        yc_fiber_pop_cleanup(&cleanup);
        EXPECT_TRUE(pattern.intact(signature(yc_task_current())));
        return reinterpret_cast<void *>(signature(yc_task_current()));
    }

    static yc_status resume_frame(void *pointer, void * /*out*/) {
        auto &frame = *static_cast<Frame *>(pointer);
        for (; frame.calls_made < calls_per_task; frame.calls_made++) {
            if (!frame.pending)
                frame.call = frame.crowd->choose();
            frame.pending =
                frame.crowd->make(frame.call) == YC_TASK_PENDING && !yc_task_note_awaited();
            if (frame.pending)
                return YC_WAITING;
        }
        frame.result = signature(yc_task_current());
        return YC_DONE;
    }

    static yc_type describe_frame() {
        yc_type type{};
        type.name = "random";
        type.resume = resume_frame;
        type.destroy = [](void *frame) { static_cast<Frame *>(frame)->crowd->pending_cleanups_--; };
        type.state_size = sizeof(yc_wide_state);
        type.result_offset = offsetof(Frame, result);
        type.result_size = sizeof(Frame::result);
        return type;
    }

    void spawn() {
        static const yc_type type = describe_frame();
        if (random_() % 2 == 0) {
            tasks_.push_back(yc_task_spawn(run_fiber, this));
            return;
        }
        frames_.push_back({0, 0, this, {}, false});
        pending_cleanups_++;
        tasks_.push_back(yc_task_spawn_handle(yc_make_handle(&frames_.back(), &type, nullptr)));
    }

    std::minstd_rand random_;
    yc_channel *channel_;
    std::vector<yc_task> tasks_;
    std::deque<Frame> frames_;
    std::deque<int> in_channel_;
    int next_value_ = 0;
    int pending_cleanups_ = 0;
};

TEST(RandomTasks, LoseNothing) {
    for (unsigned seed = 1; seed <= 300 && !HasFailure(); seed++) {
        SCOPED_TRACE(seed);
        Crowd(seed).play();
    }
    for (const yc_task_status status :
         {YC_TASK_OK, YC_TASK_PENDING, YC_TASK_BUSY, YC_TASK_UNKNOWN, YC_TASK_DEADLOCK,
          YC_TASK_CANCELLED, YC_TASK_TIMED_OUT, YC_TASK_NOT_READY})
        EXPECT_GT(Crowd::outcomes[status], 20) << yc_task_status_name(status);
}

} // namespace
