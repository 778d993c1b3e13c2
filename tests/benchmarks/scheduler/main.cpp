// What a timeout costs a task, in time and in memory.
#include "comparison.h"
#include "stackful/footprint.h"
#include "waiters.h"

#include <cstdio>
#include <ctime>

namespace {

using Maker = yc_handle (*)(rally *);

// An iteration is one receive that has to wait, with the send that ends it.
template <Maker NewClient, Maker NewServer> void receive(benchmark::State &state) {
    constexpr long trips = 1000;
    long total = 0;
    while (state.KeepRunningBatch(2 * trips)) {
        rally rally{yc_channel_create(sizeof(int), 1), yc_channel_create(sizeof(int), 1), trips, 0};
        yc_task_detach(yc_task_spawn_handle(NewServer(&rally)));
        yc_task_detach(yc_task_spawn_handle(NewClient(&rally)));
        yc_scheduler_run();
        yc_channel_destroy(rally.requests);
        yc_channel_destroy(rally.replies);
        total += rally.total;
    }
    if (2 * total != state.iterations())
        state.SkipWithError("values were lost");
}

class Idlers {
public:
    explicit Idlers(std::size_t count) {
        for (std::size_t i = 0; i < count; i++)
            yc_task_spawn_handle(new_idler(channel_));
        yc_task_yield();
    }
    Idlers(const Idlers &) = delete;
    ~Idlers() {
        yc_scheduler_clear();
        yc_channel_destroy(channel_);
    }

private:
    yc_channel *channel_ = yc_channel_create(0, 1);
};

// As a share of one processor.
double idle_load(std::size_t count) {
    constexpr double seconds = 0.5;
    const Idlers idlers(count);
    const std::clock_t start = std::clock();
    yc_task_sleep(static_cast<std::uint64_t>(seconds * 1e9));
    return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / seconds;
}

} // namespace

int main(int argc, char **argv) {
    constexpr std::size_t count = 10000;
    bytes_per_member<Idlers>(1); // or the pages of its code would be counted
    std::printf("10,000 tasks in a race  %7.1f bytes each  target 256\n",
                bytes_per_member<Idlers>(count));
    std::printf("10,000 tasks in a race  %7.3f%% of a processor  target none\n",
                100 * idle_load(count));
    const Comparison timeout{"a receive that waits",
                             {"racing a timer", receive<new_timed_client, new_timed_server>},
                             {"alone", receive<new_client, new_server>},
                             2.5};
    return compare({timeout}, argc, argv) ? 0 : 1;
}
