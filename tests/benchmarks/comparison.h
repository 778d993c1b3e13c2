// Runs two sides of each comparison in one process, and prints their ratio.
#pragma once

#include <benchmark/benchmark.h>

#include <string>
#include <vector>

struct Side {
    std::string name;
    void (*run)(benchmark::State &);
};

struct Comparison {
    std::string workload;
    Side ours, peer;
    double target = 0; // the highest ratio wanted, if any
};

// Takes Google Benchmark's options. False if one is unknown or a result was wrong.
bool compare(const std::vector<Comparison> &comparisons, int argc, char **argv);
