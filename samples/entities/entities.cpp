// A game's entities, each with a virtual behaviour that is written as straight-line code and takes
// one step in each frame of the game.
//
//     entities [COUNT]
#include <cstdlib>
#include <iostream>
#include <memory>
#include <vector>
#include <yieldc.hpp>

namespace {

struct World {
    int frame = 0;
    bool is_night = false;
    int started = 0, harvests = 0, patrols = 0, sheltered = 0, tools_dropped = 0;
};

yc::task<> wait_frames(int count) {
    while (count-- > 0)
        yc_yield();
    return {};
}

class Entity {
public:
    Entity(World &world, int home) : world_(world), home_(home), position_(home) {}
    Entity(const Entity &) = delete;
    Entity &operator=(const Entity &) = delete;
    virtual ~Entity() = default;

    // Night interrupts the work, wherever that has got to.
    yc::task<> live() {
        world_.started++;
        yc_race(yc_await(work()), yc_await(nightfall()));
        yc_await(go_to_rest());
        return {};
    }

protected:
    virtual yc::task<> work() = 0;
    virtual yc::task<> go_to_rest() {
        yc_await(walk_to(home_));
        world_.sheltered++;
        return {};
    }

    yc::task<> walk_to(int target) {
        for (; position_ != target; position_ += position_ < target ? 1 : -1)
            yc_yield();
        return {};
    }

    World &world_;
    const int home_;

private:
    yc::task<> nightfall() const {
        yc_wait_until(world_.is_night);
        return {};
    }

    int position_;
};

class Farmer : public Entity {
public:
    using Entity::Entity;

private:
    struct Scythe {
        World &world;

        ~Scythe() { world.tools_dropped++; }
    };

    yc::task<int> reap(int field) {
        yc_await(walk_to(field));
        yc_await(wait_frames(5));
        return 1;
    }
    yc::task<> work() override {
        const Scythe scythe{world_};
        for (int field = home_ + 5;; field += 5)
            world_.harvests += yc_await(reap(field));
    }
};

class Guard : public Entity {
public:
    using Entity::Entity;

private:
    yc::task<> work() override {
        for (;; world_.patrols++) {
            yc_await(walk_to(home_ + 4));
            yc_await(walk_to(home_ - 4));
        }
    }
    // A guard stays where night found them.
    yc::task<> go_to_rest() override { return wait_frames(1); }
};

} // namespace

int main(int argc, char **argv) {
    const long count = argc > 1 ? std::strtol(argv[1], nullptr, 10) : 100000;
    World world;
    std::vector<std::unique_ptr<Entity>> entities;
    std::vector<yc::task<>> lives; // after the entities, so that these end first
    for (int i = 0; i < count; i++) {
        if (i % 4 == 0)
            entities.push_back(std::make_unique<Guard>(world, i));
        else
            entities.push_back(std::make_unique<Farmer>(world, i));
        lives.push_back(entities.back()->live());
    }

    for (bool is_anyone_up = true; is_anyone_up; world.frame++) {
        world.is_night = world.frame >= 32;
        is_anyone_up = false;
        for (yc::task<> &life : lives) {
            const yc_status status = life.resume();
            if (status == YC_NO_MEMORY) {
                std::cerr << "entities: out of memory\n";
                return 1;
            }
            is_anyone_up = is_anyone_up || status != YC_DONE;
        }
    }
    std::cout << world.started << " started, and all rested after " << world.frame << " frames\n"
              << world.harvests << " harvests, " << world.patrols << " patrols\n"
              << world.tools_dropped << " scythes dropped at dusk, " << world.sheltered
              << " farmers home\n";
}
