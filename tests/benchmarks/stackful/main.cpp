// Fibers and tasks beside Boost.Context and ucontext.
#include "comparison.h"
#include "footprint.h"
#include "libraries.h"
#include "summers.h"
#include "tasks.h"
#include "workloads.h"

#include <cmath>
#include <cstdio>

namespace {

constexpr std::size_t thousand = 1000;
constexpr std::size_t million = 1000000;

template <std::size_t LiveBytes> void add_turns(std::vector<Comparison> &all, double target) {
    const std::string live = std::to_string(LiveBytes) + " bytes";
    const Side shared{"shared stack", in_turn<SharedStack, thousand, LiveBytes>};
    const Side own{"private stack", in_turn<PrivateStack, thousand, LiveBytes>};
    const Side boost{"Boost.Context", in_turn<BoostContext, thousand, LiveBytes>};
    all.push_back({"1,000 in turn, " + live, shared, boost});
    all.push_back({"1,000 in turn, " + live, own, boost, target});
    // A million stacks of their own would need more mappings than Linux allows by default.
    if constexpr (LiveBytes <= 512)
        all.push_back({"growth, " + live,
                       {"1,000,000 fibers", in_turn<SharedStack, million, LiveBytes>},
                       {"1,000 fibers", shared.run}});
}

std::vector<Comparison> comparisons() {
    const Side one{"shared stack", one_fiber<SharedStack>};
    const Side life{"shared stack", lifetime<SharedStack>};
    std::vector<Comparison> all{
        {"resume and yield", one, {"Boost.Context", one_fiber<BoostContext>}, 0.75},
        {"resume and yield", one, {"ucontext", one_fiber<Ucontext>}},
        {"create, resume twice, destroy", life, {"Boost.Context", lifetime<BoostContext>}},
        {"create, resume twice, destroy", life, {"ucontext", lifetime<Ucontext>}},
    };
    add_turns<64>(all, 0);
    add_turns<512>(all, 0);
    add_turns<4096>(all, 1);
    all.push_back({"growth, giving way",
                   {"1,000,000 tasks", task_switch<million>},
                   {"1,000 tasks", task_switch<thousand>}});
    all.push_back({"growth, ending and joining",
                   {"1,000,000 tasks", task_join<million>},
                   {"1,000 tasks", task_join<thousand>}});
    return all;
}

struct SummingCoroutines {
    explicit SummingCoroutines(std::size_t count) : count(count), frames(start_summers(count)) {}
    SummingCoroutines(const SummingCoroutines &) = delete;
    SummingCoroutines &operator=(const SummingCoroutines &) = delete;
    ~SummingCoroutines() { destroy_summers(frames, count); }

    std::size_t count;
    void *frames;
};

void print_footprint(const char *what, double bytes, double target) {
    const double whole = std::round(bytes); // the rest is pages and headers that they all share
    std::printf("%-30s %7.2f bytes each  target %.0f %s\n", what, bytes, target,
                whole <= target ? "met" : "MISSED");
}

} // namespace

int main(int argc, char **argv) {
    print_footprint("1,000,000 empty fibers", bytes_per_member<Crowd<SharedStack, 0>>(million),
                    160);
    yc_fiber_trim();
    print_footprint("1,000,000 summing coroutines", bytes_per_member<SummingCoroutines>(million),
                    200);
    yc_fiber_trim();
    print_footprint("1,000,000 summing tasks", bytes_per_member<Summers>(million), 200);
    return compare(comparisons(), argc, argv) ? 0 : 1;
}
