// What the C++ cases check themselves with, besides check.h. It includes little, to compile fast.
#ifndef CHECK_HPP
#define CHECK_HPP

#include "check.h"

#include <cstdlib>
#include <cstring>
#include <new>
#include <type_traits>
#include <utility>

// Marks "+a" when it is built and "-a" when it dies. It can't be copied, moved, assigned or built
// without a name, and fails the case if its bytes move.
class Pinned {
public:
    Pinned(char name) : name_(name) { announce('+'); }
    Pinned(const Pinned &) = delete;
    Pinned &operator=(const Pinned &) = delete;
    ~Pinned() {
        expect(self_ == this, true);
        announce('-');
        self_ = nullptr;
    }

    // 1 for 'a', 2 for 'b' and so on.
    int number() const { return self_ == this ? name_ - 'a' + 1 : -1; }
    explicit operator bool() const { return name_ != 'z'; }

private:
    void announce(char sign) const {
        const char word[] = {sign, name_, '\0'};
        mark(word);
    }

    char name_;
    const Pinned *volatile self_ = this;
};

// A move-only number on the heap, so that ASan sees one that is lost or destroyed twice.
class Token {
public:
    Token() = default;
    explicit Token(int value) : value_(new int(value)) { alive()++; }
    Token(Token &&other) noexcept : value_(std::exchange(other.value_, nullptr)) {}
    Token &operator=(Token &&other) noexcept {
        Token old(std::move(other));
        std::swap(value_, old.value_);
        return *this;
    }
    ~Token() {
        alive() -= value_ != nullptr;
        delete value_;
    }

    // -1 once it is moved from.
    int value() const { return value_ ? *value_ : -1; }

    static int &alive() {
        static int count;
        return count;
    }

private:
    int *value_ = nullptr;
};

// Marks each "copy" and "move" of itself.
struct Loud {
    explicit Loud(int number) : value(number) {}
    Loud(const Loud &other) : value(other.value) { mark("copy"); }
    Loud(Loud &&other) noexcept : value(std::exchange(other.value, -1)) { mark("move"); }
    Loud &operator=(const Loud &) = default;

    int value;
};

// Counts what yieldc allocates during its life. It has no memory once `limit` blocks are out.
class Allocations {
public:
    Allocations() : previous_(yc_set_allocator(&allocator_)) {}
    Allocations(const Allocations &) = delete;
    ~Allocations() {
        yc_set_allocator(previous_);
        expect(outstanding, 0);
    }

    struct Block {
        void *address;
        size_t size;
    };

    Block latest{};
    int made = 0;
    int outstanding = 0;
    int limit = -1;

private:
    static void *allocate(void *context, size_t size, size_t align) {
        Allocations &self = *static_cast<Allocations *>(context);
        if (self.outstanding == self.limit)
            return nullptr;
        self.made++;
        self.outstanding++;
#ifdef _WIN32
        self.latest = {_aligned_malloc(size, align), size};
#else
        self.latest = {aligned_alloc(align, (size + align - 1) / align * align), size};
#endif
        return self.latest.address;
    }
    static void release(void *context, void *block, size_t) {
        static_cast<Allocations *>(context)->outstanding--;
#ifdef _WIN32
        _aligned_free(block);
#else
        std::free(block);
#endif
    }

    const yc_allocator allocator_{allocate, release, this};
    const yc_allocator *previous_;
};

// Resumes the frame of a generator of int, and notes its value. False once it is done.
template <class Frame> bool step(Frame &frame) {
    int value = 0;
    return record(frame.next(&value), &value);
}

// Runs the frame of a generator of int to its end, and takes the trace.
template <class Frame> const char *trace_of(Frame &frame) {
    while (step(frame)) {
    }
    return take_trace();
}

// Notes each element, and takes the trace.
template <class Range> const char *elements_of(Range &&range) {
    for (int element : range)
        note(element);
    return take_trace();
}

// A started frame, in memory that was full of rubbish.
template <class Frame> class Started {
public:
    Started() {
        fill_with_rubbish(bytes_, sizeof bytes_);
        frame_ = new (bytes_) Frame;
        frame_->init();
    }
    Started(const Started &) = delete;
    ~Started() { frame_->~Frame(); }

    Frame &get() { return *frame_; }

private:
    alignas(Frame) unsigned char bytes_[sizeof(Frame)];
    Frame *frame_;
};

// The traces of destroying a generator of int at each of its suspensions, with commas between.
template <class Frame> const char *cancellations() {
    static char all[1024];
    all[0] = '\0';
    for (int resumes = 1;; resumes++) {
        Started<Frame> frame;
        bool is_suspended = true;
        for (int i = 0; i < resumes; i++)
            is_suspended = step(frame.get());
        take_trace();
        if (!is_suspended)
            return all;
        frame.get().destroy();
        std::strcat(all, resumes > 1 ? ", " : "");
        std::strcat(all, take_trace());
    }
}

#define GENERATE(function, trace) expect_text(trace_of(Started<yc_frame(function)>().get()), trace)
#define CANCEL_EACH(function, traces) expect_text(cancellations<yc_frame(function)>(), traces)

#endif
