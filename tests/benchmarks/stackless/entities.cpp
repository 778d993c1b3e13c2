#include "crowd_of.h"

#include <yieldc.hpp>

namespace {

struct Entity {
    virtual ~Entity() = default;
    virtual yc::task<> behave(uint64_t &steps) = 0;

    yc::task<> walk(int speed, uint64_t &steps) {
        for (int i = 0; i < 8; i++) {
            position += speed;
            steps++;
            yc_yield();
        }
        return {};
    }

    int position = 0;
};

template <int Speed> struct Flat : Entity {
    yc::task<> behave(uint64_t &steps) override {
        for (;;) {
            position += Speed;
            steps++;
            yc_yield();
        }
    }
};

template <int Speed> struct Awaiting : Entity {
    yc::task<> behave(uint64_t &steps) override {
        for (;;)
            yc_await(walk(Speed, steps));
    }
};

} // namespace

std::unique_ptr<Crowd> lowered_crowd(Behaviour behaviour, int size) {
    return make_crowd<yc::task<>, Entity, Flat, Awaiting>(behaviour, size);
}
