// Lets a destructor tell that its coroutine is being cancelled.
//
// A blocking function can be left halfway only by an exception, so guards ask
// std::uncaught_exceptions(). A cancellation therefore counts as one while it runs destructors:
//
//     const cancellation scope;   // std::uncaught_exceptions() is one higher from here
//     step(frame, nullptr);       // runs the destructors
//
// The count is a field of __cxa_eh_globals, which the Itanium C++ ABI lays down. Throwing and
// catching only add to it and take from it, and the fiber engine keeps one for each fiber.
#ifndef YIELDC_CXX_CANCELLATION_HPP
#define YIELDC_CXX_CANCELLATION_HPP

#define YC_QUOTED(text) #text
// NOLINTNEXTLINE(bugprone-macro-parentheses): the two strings are joined
#define YC_SYMBOL(prefix, name) __asm__(YC_QUOTED(prefix) name)

namespace yc {
namespace impl {

struct exception_globals {
    void *caught;
    unsigned uncaught;
};

// Under another name, so as not to clash with <cxxabi.h>. It is null without the C++ library.
// On Windows a weak reference would not find it in a DLL.
#ifdef __MINGW32__
__attribute__((const)) exception_globals *get_exception_globals() noexcept
    YC_SYMBOL(__USER_LABEL_PREFIX__, "__cxa_get_globals");

inline unsigned &unwinding_counter() noexcept {
    return get_exception_globals()->uncaught;
}
#else
__attribute__((weak, const, visibility("default"))) exception_globals *
get_exception_globals() noexcept YC_SYMBOL(__USER_LABEL_PREFIX__, "__cxa_get_globals");

__attribute__((visibility("default"))) inline unsigned &unwinding_counter() noexcept {
#if __STDC_HOSTED__ && (defined(__unix__) || defined(__APPLE__) || defined(_WIN32))
    static thread_local unsigned own;
#else
    static unsigned own; // bare metal has no thread-local storage
#endif
    return get_exception_globals ? get_exception_globals()->uncaught : own;
}
#endif

class cancellation {
public:
    explicit cancellation(bool happens = true) noexcept
        : counter_(happens ? &unwinding_counter() : nullptr) {
        if (counter_)
            ++*counter_;
    }
    cancellation(const cancellation &) = delete;
    cancellation &operator=(const cancellation &) = delete;
    ~cancellation() {
        if (counter_)
            --*counter_;
    }

private:
    unsigned *counter_;
};

} // namespace impl

// How many exceptions and cancellations are running destructors. If this is higher in an object's
// destructor than it was in its constructor, its scope did not end normally.
inline int unwinding_count() noexcept {
    return static_cast<int>(impl::unwinding_counter());
}

} // namespace yc

#endif
