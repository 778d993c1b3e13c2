// The same crowd for either kind of task.
#pragma once

#include "entities.h"

#include <vector>

// An entity has `behave(steps)`, which gives a Task.
template <class Task, class Entity> class CrowdOf final : public Crowd {
public:
    template <class Walker, class Runner> void fill(int size) {
        for (int i = 0; i < size; i++) {
            if (i % 2 == 0)
                entities_.push_back(std::make_unique<Walker>());
            else
                entities_.push_back(std::make_unique<Runner>());
        }
        tasks_.reserve(entities_.size());
        for (const std::unique_ptr<Entity> &entity : entities_)
            tasks_.push_back(entity->behave(steps_));
    }

    uint64_t tick() override {
        steps_ = 0;
        for (Task &task : tasks_)
            task.resume();
        return steps_;
    }

private:
    uint64_t steps_ = 0;
    std::vector<std::unique_ptr<Entity>> entities_;
    std::vector<Task> tasks_;
};

template <class Task, class Entity, template <int Speed> class Flat, template <int> class Awaiting>
std::unique_ptr<Crowd> make_crowd(Behaviour behaviour, int size) {
    auto crowd = std::make_unique<CrowdOf<Task, Entity>>();
    if (behaviour == Behaviour::flat)
        crowd->template fill<Flat<1>, Flat<2>>(size);
    else
        crowd->template fill<Awaiting<1>, Awaiting<2>>(size);
    return crowd;
}
