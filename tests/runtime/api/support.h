// What the runtime's tests share.
#pragma once

#include <yieldc/fiber.h>

#include <gtest/gtest.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <utility>

inline void *boxed(std::intptr_t number) {
    return reinterpret_cast<void *>(number);
}

inline std::intptr_t unboxed(void *value) {
    return reinterpret_cast<std::intptr_t>(value);
}

// Makes an object live in memory, and its value unknown to the optimiser.
template <typename T> void escape(T &object) {
    asm volatile("" : : "r"(&object) : "memory");
}

// Bytes on a fiber's stack that show whether anything else wrote there.
template <std::size_t Size> class Pattern {
public:
    explicit Pattern(std::size_t seed) : seed_(seed) {
        for (std::size_t i = 0; i < Size; i++)
            bytes_[i] = expected(i);
        escape(bytes_);
    }

    [[nodiscard]] bool intact(std::size_t seed) const {
        escape(bytes_);
        for (std::size_t i = 0; i < Size; i++)
            if (bytes_[i] != expected(i))
                return false;
        return seed == seed_;
    }

private:
    [[nodiscard]] unsigned char expected(std::size_t i) const {
        return static_cast<unsigned char>(seed_ * 31 + i * 7);
    }

    std::size_t seed_;
    unsigned char bytes_[Size];
};

enum class StackKind { shared, own };

inline std::string stack_kind_name(const testing::TestParamInfo<StackKind> &info) {
    return info.param == StackKind::shared ? "Shared" : "Private";
}

// A fiber over a lambda, which lives off the stack.
class Fiber {
public:
    explicit Fiber(std::function<void()> body, StackKind kind = StackKind::shared)
        : body_(std::make_unique<std::function<void()>>(std::move(body))),
          fiber_(kind == StackKind::shared ? yc_fiber_create(run, body_.get())
                                           : yc_fiber_create_private(run, body_.get(), 0)) {}
    Fiber(Fiber &&other) noexcept
        : body_(std::move(other.body_)), fiber_(std::exchange(other.fiber_, nullptr)) {}
    ~Fiber() { EXPECT_EQ(destroy(), YC_FIBER_OK); }

    [[nodiscard]] yc_fiber *get() const { return fiber_; }
    yc_fiber_status resume() { return yc_fiber_resume(fiber_, nullptr, nullptr); }
    yc_fiber_status destroy() { return yc_fiber_destroy(std::exchange(fiber_, nullptr)); }

private:
    static void *run(void *body) {
        (*static_cast<std::function<void()> *>(body))();
        return nullptr;
    }

    std::unique_ptr<std::function<void()>> body_;
    yc_fiber *fiber_;
};

inline yc_fiber_status yield() {
    return yc_fiber_yield(nullptr, nullptr);
}

// Recurses with small frames that the optimiser can't remove, and gives the depth.
long descend(long depth, void (*at_bottom)());

// While one lives, the runtime gets no new memory.
class NoMemory {
public:
    enum class Idle { trimmed, kept }; // what becomes of the memory that it holds for reuse

    explicit NoMemory(Idle idle = Idle::trimmed);
    NoMemory(const NoMemory &) = delete;
    ~NoMemory();
};

// The address space and the heap blocks that the runtime holds now.
std::size_t mapped_bytes();
long heap_blocks();
