// Tasks over lambdas.
#pragma once

#include "support.h"

#include <yieldc/scheduler.h>

#include <deque>
#include <string>

constexpr std::uint64_t millisecond = 1000000;
constexpr std::uint64_t hour = 3600000 * millisecond;

class TaskTest : public testing::Test {
protected:
    void TearDown() override { EXPECT_EQ(yc_scheduler_clear(), YC_TASK_OK); }

    yc_task spawn(std::function<void()> body) {
        const yc_fiber_function run = [](void *pointer) -> void * {
            (*static_cast<std::function<void()> *>(pointer))();
            return nullptr;
        };
        return yc_task_spawn(run, &bodies_.emplace_back(std::move(body)));
    }

    static yc_task_info info(yc_task task) {
        yc_task_info found{};
        EXPECT_EQ(yc_task_find(task, &found), YC_TASK_OK);
        return found;
    }

    std::string log;

private:
    std::deque<std::function<void()>> bodies_;
};
