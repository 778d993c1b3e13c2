// Lowered coroutines beside plain code, hand-written switches and C++20 coroutines.
#include "comparison.h"
#include "entities.h"
#include "frames.h"
#include "workloads.h"

#include <filesystem>
#include <fstream>
#include <iterator>
#include <random>

namespace {

constexpr int count = 100'000;
constexpr int tree_depth = 20;
constexpr int tree_nodes = (1 << tree_depth) - 1;

#ifdef __clang__
constexpr double generator_target = 1;
#else
constexpr double generator_target = 0.4; // GCC never keeps a C++20 frame on the stack
#endif

constexpr uint64_t sum_below(uint64_t limit) {
    return limit * (limit - 1) / 2;
}

// The time is given for one of the `items` that a call of `work` handles.
template <class Work>
void measure(benchmark::State &state, uint64_t items, uint64_t expected, Work work) {
    while (state.KeepRunningBatch(static_cast<benchmark::IterationCount>(items))) {
        if (work() != expected) {
            state.SkipWithError("wrong result");
            return;
        }
    }
}

template <auto workload> void counting(benchmark::State &state) {
    measure(state, count, sum_below(count), [] { return workload(count); });
}

template <auto workload> void short_lives(benchmark::State &state) {
    measure(state, count, count * sum_below(3), [] { return workload(count); });
}

template <auto workload, int depth> void nested(benchmark::State &state) {
    constexpr int yields = 10 * count; // so that the descent itself is negligible
    measure(state, yields, sum_below(yields), [] { return workload(depth, yields); });
}

// Lays the tree out in the order of the walk, so that the caches don't decide the result.
const node *plant(std::vector<node> &nodes, int first, int end) {
    if (first == end)
        return nullptr;
    const int middle = (first + end) / 2;
    nodes[middle] = {plant(nodes, first, middle), plant(nodes, middle + 1, end), middle};
    return &nodes[middle];
}

const node *tree() {
    static std::vector<node> nodes(tree_nodes);
    static const node *root = plant(nodes, 0, tree_nodes);
    return root;
}

template <auto workload> void walking(benchmark::State &state) {
    measure(state, tree_nodes, sum_below(tree_nodes), [root = tree()] { return workload(root); });
}

struct Stuffed {
    static constexpr int kibibytes = 256;

    Stuffed() {
        std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed)
        uint64_t sum = 0;
        for (uint8_t &byte : plain) {
            byte = static_cast<uint8_t>(random());
            sum += byte;
            sum_of_sums += sum;
            if (byte == STUFFING_ESCAPE)
                stuffed.push_back(STUFFING_ESCAPE);
            stuffed.push_back(byte == STUFFING_ESCAPE ? byte ^ STUFFING_MASK : byte);
        }
    }

    std::vector<uint8_t> plain = std::vector<uint8_t>(kibibytes * 1024), stuffed;
    uint64_t sum_of_sums = 0;
};

template <auto workload> void unstuffing(benchmark::State &state) {
    const Stuffed data;
    std::vector<uint8_t> output(data.plain.size());
    measure(state, Stuffed::kibibytes, data.sum_of_sums,
            [&] { return workload({data.stuffed.data(), data.stuffed.size()}, output.data()); });
    if (output != data.plain)
        state.SkipWithError("wrong output");
}

template <auto workload> void gunzipping(benchmark::State &state) {
    std::ifstream file(GZIP_FILE, std::ios::binary);
    const std::vector<uint8_t> input(std::istreambuf_iterator<char>(file), {});
    const uint64_t size = std::filesystem::file_size(ORIGINAL_FILE);
    measure(state, size / 1024, size, [&] { return workload({input.data(), input.size()}); });
}

// A run is a whole number of walks, so that each has its share of the calls and returns.
template <auto make, Behaviour behaviour> void ticking(benchmark::State &state) {
    constexpr uint64_t entities = 1'000'000, ticks = 8;
    static const std::unique_ptr<Crowd> crowd = make(behaviour, entities);
    measure(state, entities * ticks, entities * ticks, [] {
        uint64_t steps = 0;
        for (uint64_t i = 0; i < ticks; i++)
            steps += crowd->tick();
        return steps;
    });
}

std::vector<Comparison> comparisons() {
    const auto ours = [](auto run) { return Side{"yieldc", run}; };
    const Side count_across = ours(counting<lowered_count>);
    const Side unstuff = ours(unstuffing<lowered_unstuffed>);
    const Side deep = ours(nested<lowered_nested, 1000>);
    return {
        {"count, inlinable",
         ours(counting<lowered_count_inline>),
         {"plain loop", counting<plain_count>},
         1.1},
        {"count, across files", count_across, {"by hand", counting<by_hand_count>}, 1.05},
        {"count, across files", count_across, {"C++20", counting<cxx20_count>}, 1.05},
        {"create, 3 yields, destroy",
         ours(short_lives<lowered_short_lives>),
         {"C++20", short_lives<cxx20_short_lives>},
         0.45},
        {"inner loop, a KiB", unstuff, {"blocking", unstuffing<blocking_unstuffed>}, 1.05},
        {"inner loop, a KiB", unstuff, {"by hand", unstuffing<by_hand_unstuffed>}, 0.75},
        {"gzip, a KiB",
         ours(gunzipping<lowered_gunzipped>),
         {"blocking", gunzipping<blocking_gunzipped>},
         1.1},
        {"tree walk, a node", ours(walking<lowered_walk>), {"C++20", walking<cxx20_walk>}, 0.45},
        {"yield at depth 1,000", deep, {"C++20", nested<cxx20_nested, 1000>}, 1.1},
        {"yield at depth 1,000", deep, {"at depth 1", nested<lowered_nested, 1>}, 1.1},
        {"generator, in sight",
         ours(counting<generator_count_inline>),
         {"C++20", counting<cxx20_count_inline>},
         generator_target},
        {"generator, in sight, 3 values",
         ours(short_lives<generator_short_lives_inline>),
         {"C++20", short_lives<cxx20_short_lives_inline>},
         generator_target},
        {"generator, across files",
         ours(counting<generator_count>),
         {"C++20", counting<cxx20_count>},
         generator_target},
        {"generator, across, 3 values",
         ours(short_lives<generator_short_lives>),
         {"C++20", short_lives<cxx20_short_lives>},
         generator_target},
        {"generator, tree walk",
         ours(walking<generator_walk>),
         {"C++20", walking<cxx20_walk>},
         generator_target},
        {"1M virtual tasks, a resume",
         ours(ticking<lowered_crowd, Behaviour::flat>),
         {"C++20", ticking<cxx20_crowd, Behaviour::flat>},
         1},
        {"1M virtual tasks that await",
         ours(ticking<lowered_crowd, Behaviour::awaiting>),
         {"C++20", ticking<cxx20_crowd, Behaviour::awaiting>},
         1},
        {"inner loop in C++, a KiB",
         ours(unstuffing<cxx_unstuffed>),
         {"blocking", unstuffing<blocking_unstuffed>},
         1.05},
    };
}

} // namespace

int main(int argc, char **argv) {
    return compare(comparisons(), argc, argv) && compare_frames() ? 0 : 1;
}
