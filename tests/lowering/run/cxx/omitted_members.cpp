// Members that braces leave out are built in their turn, before a later one suspends.
// flags: -std=c++20 -pedantic -Wno-missing-field-initializers
// skip: runtime
#include "check.hpp"

#include <set>

static int now;

YC_GENERATOR(int) static int at(int time) {
    yc_yield(now);
    return now = time;
}

struct Earlier {
    bool operator()(int a, int b) const { return a < b; }

    int seen = now;
};

struct Job {
    std::set<int, Earlier> parts;
    int id = ++now;
    int size;
    double share{0.5};
    char name[4] = "job";
};

static void describe(const Job &job) {
    note(job.parts.key_comp().seen);
    note(job.id);
    note(job.size * job.share);
    mark(job.name);
}

template <class Number> YC_GENERATOR(int) static void jobs() {
    Job first{.size = at(10)};
    describe(first);
    describe({.size = at(20)});
    Job *third = new Job{.size = at(30)};
    describe(*third);
    delete third;
}

int main() {
    GENERATE(jobs<int>, "1 0 1 5 job 11 10 11 10 job 21 20 21 15 job");
    return finish();
}
