#include "comparison.h"

#include <algorithm>
#include <cstdio>
#include <map>
#include <ostream>
#include <set>

namespace {

// Keeps each benchmark's least CPU time, the one that other processes disturbed least.
struct Fastest : benchmark::BenchmarkReporter {
    bool ReportContext(const Context &context) override {
        PrintBasicContext(&GetErrorStream(), context);
        return true;
    }

    void ReportRuns(const std::vector<Run> &runs) override {
        for (const Run &run : runs) {
            if (run.error_occurred) {
                GetErrorStream() << run.benchmark_name() << ": " << run.error_message << '\n';
                all_correct = false;
            } else if (run.run_type == Run::RT_Iteration) {
                const double time = run.GetAdjustedCPUTime();
                double &least = nanoseconds.emplace(run.run_name.function_name, time).first->second;
                least = std::min(least, time);
            }
        }
    }

    std::map<std::string, double> nanoseconds;
    bool all_correct = true;
};

std::string name_of(const Comparison &comparison, const Side &side) {
    return comparison.workload + "/" + side.name;
}

void print(const Comparison &comparison, const Fastest &fastest) {
    const auto ours = fastest.nanoseconds.find(name_of(comparison, comparison.ours));
    const auto peer = fastest.nanoseconds.find(name_of(comparison, comparison.peer));
    if (ours == fastest.nanoseconds.end() || peer == fastest.nanoseconds.end())
        return;
    const double ratio = ours->second / peer->second;
    std::printf("%-30s %-17s %8.2f ns  %-17s %8.2f ns  %5.2fx", comparison.workload.c_str(),
                comparison.ours.name.c_str(), ours->second, comparison.peer.name.c_str(),
                peer->second, ratio);
    if (comparison.target > 0)
        std::printf("  target %.2fx %s", comparison.target,
                    ratio <= comparison.target ? "met" : "MISSED");
    std::printf("\n");
}

} // namespace

bool compare(const std::vector<Comparison> &comparisons, int argc, char **argv) {
    std::string defaults[] = {"--benchmark_repetitions=31", "--benchmark_min_time=0.01",
                              "--benchmark_enable_random_interleaving=true"};
    std::vector<char *> arguments{argv[0]};
    for (std::string &option : defaults)
        arguments.push_back(option.data());
    arguments.insert(arguments.end(), argv + 1, argv + argc);
    argc = static_cast<int>(arguments.size());
    benchmark::Initialize(&argc, arguments.data());
    if (benchmark::ReportUnrecognizedArguments(argc, arguments.data()))
        return false;

    std::set<std::string> registered;
    for (const Comparison &comparison : comparisons)
        for (const Side &side : {comparison.ours, comparison.peer})
            if (registered.insert(name_of(comparison, side)).second)
                benchmark::RegisterBenchmark(name_of(comparison, side).c_str(), side.run);
    Fastest fastest;
    benchmark::RunSpecifiedBenchmarks(&fastest);
    for (const Comparison &comparison : comparisons)
        print(comparison, fastest);
    return fastest.all_correct;
}
