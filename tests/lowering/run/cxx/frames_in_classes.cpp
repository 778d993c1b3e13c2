// A frame as a member of a class, above its coroutine's body; and one that its coroutine frees.
// flags: -std=c++14 -pedantic
#include "check.hpp"

#include <yieldc.hpp>

YC_GENERATOR(int) static void countdown(int left) {
    Pinned c('c');
    yc_yield(left);
    if (left > 1)
        countdown(left - 1);
}

struct Guard {
    int steps = 0;

    YC_GENERATOR(int) void patrol() {
        alignas(64) Pinned p('p');
        expect(is_aligned(&p, 64), true);
        for (; steps < 2; steps++)
            countdown(2);
    }
    YC_RECEIVER(int) Token listen(Token base);

    yc_frame(Guard::patrol) script{this};
    yc_frame(Guard::listen) ear;
};

YC_RECEIVER(int) Token Guard::listen(Token base) {
    int sum = base.value();
    for (int each; yc_receive(&each); sum += each)
        if (each < 0)
            throw each;
    return Token(sum);
}

// warning: template that is used before
// engine: Ticker::run stackful
template <class T> struct Ticker {
    T last = 0;
    YC_GENERATOR(int) void run() { yc_yield(++last); }
    yc_frame(Ticker::run) frame{this};
};

static void members() {
    {
        Guard guard;
        expect_text(trace_of(guard.script), "+p +c 2 +c 1 -c -c +c 2 +c 1 -c -c -p");
        expect(guard.script.done(), true);
        guard.steps = 0;
        yc_init(Guard::patrol, &guard.script, &guard);
        yc_resume(Guard::patrol, &guard.script);
        yc_handle_resume(guard.script);

        guard.ear.init(&guard, Token(1));
        guard.ear.send(2);
        expect(guard.ear.resume(), YC_NEEDS_INPUT);
        guard.ear.close();
        expect(guard.ear.resume(), YC_DONE);
        Token sum;
        guard.ear.result(&sum);
        expect(sum.value(), 3);

        guard.ear.init(&guard, Token(1));
        guard.ear.send(-4);
        try {
            guard.ear.resume();
        } catch (int thrown) {
            note(thrown);
        }
    }
    expect_text(take_trace(), "+p +c +c -4 -c -c -p");
    Ticker<int> ticker;
    expect_text(trace_of(ticker.frame), "1");
}

// The last reference to a connection, as a std::shared_ptr would be.
class Owner {
public:
    template <class T>
    explicit Owner(T *object)
        : object_(object), free_([](void *its) { delete static_cast<T *>(its); }) {}
    Owner(Owner &&other) noexcept
        : object_(std::exchange(other.object_, nullptr)), free_(other.free_) {}
    ~Owner() {
        if (object_)
            free_(object_);
    }

private:
    void *object_;
    void (*free_)(void *);
};

enum class Ending { Return, Throw, Cancel };

YC_GENERATOR(int) static void serve(Ending ending) {
    countdown(1);
    if (ending == Ending::Throw)
        throw 7;
}

YC_GENERATOR(int) static int in_local(Owner *given, Ending ending) {
    Owner self(std::move(*given));
    Pinned a('a');
    serve(ending);
    return 1;
}

YC_GENERATOR(int) static void in_parameter(Token, Owner self, Token, Ending ending) {
    Pinned a('a');
    serve(ending);
}

YC_GENERATOR(int) static void beside_parameter(Token, Owner *given, Ending ending) {
    Owner self(std::move(*given));
    Pinned a('a');
    serve(ending);
}

static yc::generator<int> as_generator(Token, Owner self, Ending ending) {
    Pinned a('a');
    serve(ending);
    return {};
}

template <class Frame> struct Connection {
    Frame frame;
    ~Connection() { mark("freed"); }
};

struct Session {
    YC_GENERATOR(int) int run(Owner self, Ending ending) {
        Pinned a('a');
        serve(ending);
        return 1;
    }
    yc_frame(Session::run) frame;
    ~Session() { mark("freed"); }
};

template <class Frame> static void cancel(Frame &frame) {
    frame.destroy();
}
static void cancel(yc::generator<int> &generator) {
    generator = {};
}

template <class Holder, class Start> static void free_from_inside(Start start) {
    for (const Ending ending : {Ending::Return, Ending::Throw, Ending::Cancel}) {
        auto *holder = new Holder;
        Owner owner(holder);
        start(*holder, owner, ending);
        expect(holder->frame.resume(), YC_VALUE);
        bool has_thrown = false;
        try {
            if (ending == Ending::Cancel)
                cancel(holder->frame);
            else
                expect(holder->frame.resume(), YC_DONE);
        } catch (int) {
            has_thrown = true;
        }
        expect(has_thrown, ending == Ending::Throw);
        expect_text(take_trace(), "+a +c -c -a freed");
        expect(Token::alive(), 0);
    }
}

int main() {
    members();
    free_from_inside<Connection<yc_frame(in_local)>>(
        [](auto &its, Owner &owner, Ending ending) { its.frame.init(&owner, ending); });
    free_from_inside<Connection<yc_frame(in_parameter)>>([](auto &its, Owner &owner, Ending ending) {
        its.frame.init(Token(1), std::move(owner), Token(2), ending);
    });
    free_from_inside<Connection<yc_frame(beside_parameter)>>(
        [](auto &its, Owner &owner, Ending ending) { its.frame.init(Token(1), &owner, ending); });
    free_from_inside<Connection<yc::generator<int>>>([](auto &its, Owner &owner, Ending ending) {
        its.frame = as_generator(Token(1), std::move(owner), ending);
    });
    free_from_inside<Session>([](Session &its, Owner &owner, Ending ending) {
        its.frame.init(&its, std::move(owner), ending);
    });
    return finish();
}
