// What debugging_cxx_test.cpp looks at. It finds lines by their comments.
#include <yieldc.hpp>

struct Name {
    int letter;
    ~Name() { letter = 0; }
};

YC_GENERATOR(int) static void countdown(int left) {
    Name inner{1};
    while (left > 0) {
        yc_yield(left--); /* inner yield */
        inner.letter++;   /* resumed */
    }
}

struct Rocket {
    YC_GENERATOR(int) void launch(Name name) { /* launch */
        {
            Name ended{2};
            countdown(0);
        }
        for (int round = 1; round <= name.letter; round++)
            countdown(round + 2); /* call */
        Name later{3};
        yc_yield(0);
    }
};

YC_COROUTINE static void descend(int depth) {
    if (depth == 0)
        yc_yield(); /* bottom */
    else
        descend(depth - 1); /* recursion */
    depth += 0;
}

yc::generator<int> numbers(int count) {
    Name own{4};
    for (int i = 0; i < count; i++)
        yc_yield(i); /* element */
    return {};
}

yc::generator<int> relayed(yc::generator<int> source) {
    yc_yield_from(source); /* delegation */
    return {};
}

struct Guard {
    YC_COROUTINE void patrol() { descend(0); /* patrol */ }
    yc_frame(Guard::patrol) script{this};
};

struct Worker {
    virtual yc::task<> work(int size) {
        yc_yield(); /* work */
        return {};
    }
    yc::task<> manage() {
        yc_await(work(5)); /* await */
        return {};
    }
};

int main() {
    Rocket rocket;
    yc_frame(Rocket::launch) frame(&rocket, Name{2});
    frame.resume(); /* first resume */
    frame.resume(); /* second resume */
    yc_handle deep = yc_new(descend, 2);
    yc_handle_resume(deep);
    Guard guard;
    guard.script.resume();
    yc::generator<int> generator = relayed(numbers(3));
    Worker worker;
    yc::task<> task = worker.manage();
    task.resume();
    yc_handle borrowed = task.handle();
    generator.resume();      /* first element */
    generator.resume();      /* second element */
    yc_handle_destroy(deep); /* suspended */
}
