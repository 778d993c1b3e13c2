// Entities whose behaviours are virtual tasks. The benchmark resumes each in turn.
#pragma once

#include <cstdint>
#include <memory>

class Crowd {
public:
    Crowd() = default;
    Crowd(const Crowd &) = delete;
    Crowd &operator=(const Crowd &) = delete;
    virtual ~Crowd() = default;

    // Resumes each entity once, and gives how many steps they took.
    virtual uint64_t tick() = 0;
};

enum class Behaviour : std::uint8_t {
    flat,    // one loop, which suspends in each turn
    awaiting // a loop that awaits another task, which suspends eight times
};

std::unique_ptr<Crowd> lowered_crowd(Behaviour behaviour, int size);
std::unique_ptr<Crowd> cxx20_crowd(Behaviour behaviour, int size);
