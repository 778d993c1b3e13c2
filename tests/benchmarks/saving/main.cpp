// yc_save and yc_load beside hand-written code for the same bytes, and at two depths.
#include "comparison.h"
#include "sides.h"

namespace {

using Bytes = std::vector<unsigned char>;
using RoundTrip = std::size_t(unsigned char *, std::size_t);

template <RoundTrip Ours, RoundTrip Other> void script(benchmark::State &state) {
    Bytes bytes(512), expected(512);
    start_script();
    while (state.KeepRunning())
        benchmark::DoNotOptimize(Ours(bytes.data(), bytes.size()));
    if (Ours(bytes.data(), bytes.size()) == 0 || Other(expected.data(), expected.size()) == 0 ||
        bytes != expected)
        state.SkipWithError("the two sides wrote different bytes");
}

// The time is for one byte of the save.
template <int Depth> void recursion(benchmark::State &state) {
    Bytes bytes(std::size_t{100} * Depth);
    start_recursion(Depth);
    const std::size_t size = save_and_load_recursion(bytes.data(), bytes.size());
    if (size == 0) {
        state.SkipWithError("the recursion was not saved and loaded");
        return;
    }
    while (state.KeepRunningBatch(static_cast<benchmark::IterationCount>(size)))
        benchmark::DoNotOptimize(save_and_load_recursion(bytes.data(), bytes.size()));
}

} // namespace

int main(int argc, char **argv) {
    const std::vector<Comparison> comparisons{
        {"save and load a script",
         {"yieldc", script<save_and_load_script, save_and_load_by_hand>},
         {"by hand", script<save_and_load_by_hand, save_and_load_script>},
         3},
        {"growth, each byte of a save",
         {"depth 100,000", recursion<100000>},
         {"depth 1,000", recursion<1000>}},
    };
    return compare(comparisons, argc, argv) ? 0 : 1;
}
