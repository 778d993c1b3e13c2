// A pointer that would free its coroutine's frame too early draws a warning, and no other does.
// skip: stackful
#include "check.hpp"

#include <memory>

// warning: 'self' may free the 'Unique' that holds this coroutine's frame, and it then clears itself
struct Unique {
    YC_COROUTINE void serve(std::unique_ptr<Unique> self) {
        yc_yield();
        self->served = self != nullptr && self.get() == this;
    }
    yc_frame(Unique::serve) frame;
    bool served = false;
};

// warning: 'self' may free the 'Answering' .* the result is then never destroyed
struct Answering : std::enable_shared_from_this<Answering> {
    YC_COROUTINE Token serve() {
        auto self = shared_from_this();
        yc_yield();
        return Token(1);
    }
    yc_frame(Answering::serve) frame;
};

struct Below;
void destroy(Below *below);

// warning: 'self' may free the 'Below' .* the destructor of 'a' then runs in freed memory
YC_COROUTINE void second_local(std::shared_ptr<Below> given) {
    Pinned a('a');
    const std::shared_ptr<Below> self = std::move(given);
    yc_yield();
}

YC_COROUTINE void after_a_defer(const std::weak_ptr<Below> &given) {
    yc_defer(mark("late"));
    auto self = given.lock();
    yc_yield();
}

// warning: 'self' may free the 'Below' .* it then clears itself
YC_COROUTINE void unique_local(Below *given) {
    std::unique_ptr<Below, void (*)(Below *)> self(given, destroy);
    yc_yield();
}

YC_COROUTINE void first_local(std::shared_ptr<Below> *given) {
    int turns = 1;
    auto self = std::move(*given);
    Pinned a('a');
    auto again = self;
    while (turns-- > 0)
        yc_yield();
}

YC_COROUTINE void in_a_parameter(std::shared_ptr<Below> self, std::unique_ptr<int>) {
    Pinned a('a');
    auto again = self;
    yc_yield();
}

YC_COROUTINE void in_an_inner_block(const std::weak_ptr<Below> &peer) {
    Pinned a('a');
    if (auto other = peer.lock())
        yc_yield();
}

struct Below {
    yc_frame(second_local) second;
    yc_frame(after_a_defer) deferring;
    yc_frame(unique_local) unique;
    yc_frame(first_local) first;
    yc_frame(in_a_parameter) parameter;
    yc_frame(in_an_inner_block) inner;
    ~Below() { mark("freed"); }
};

void destroy(Below *below) {
    delete below;
}

// Its locals lie apart from it, so any of them may own it.
struct Above {
    YC_GENERATOR(int) void serve(std::unique_ptr<Above> given) {
        Pinned a('a');
        const auto self = std::move(given);
        yc_yield(1);
    }
    yc_frame(Above::serve) frame;
    ~Above() { mark("freed"); }
};

int main() {
    auto *above = new Above;
    above->frame.init(above, std::unique_ptr<Above>(above));
    expect_text(trace_of(above->frame), "+a 1 freed -a");

    auto *below = new Below;
    std::shared_ptr<Below> owner(below);
    below->first.init(&owner);
    while (below->first.resume() != YC_DONE) {
    }
    expect_text(take_trace(), "+a -a freed");

    below = new Below;
    below->parameter.init(std::shared_ptr<Below>(below), nullptr);
    while (below->parameter.resume() != YC_DONE) {
    }
    expect_text(take_trace(), "+a -a freed");
    return finish();
}
