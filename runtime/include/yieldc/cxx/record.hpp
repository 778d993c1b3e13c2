// What a caller and its callee exchange: the object, the arguments, the result or an exception.
//
// The *record* is the part of a frame that follows from the signature alone, so a caller can fill
// it without seeing the body. For `std::string Reader::read(int size, std::string prefix)`:
//
//     Reader *self;
//     int size;              // a plain value is copied
//     std::string *prefix;   // any other stays in a slot of the caller
//     void *destination;     // the caller's slot, in which the result is built
#ifndef YIELDC_CXX_RECORD_HPP
#define YIELDC_CXX_RECORD_HPP

#include "values.hpp"

#include <exception>

namespace yc {
namespace impl {

// An exception on its way to another frame. It may be copied as bytes, which a fiber does.
class failure {
public:
    void clear() { ::new (room_.place()) std::exception_ptr(); }

    // Runs `work`, and keeps what it throws. Gives `otherwise` then.
    template <class Work, class Result> Result keep(Work &&work, Result otherwise) {
#ifdef __cpp_exceptions
        try {
            return work();
        } catch (...) {
            keep_caught();
            return otherwise;
        }
#else
        (void)otherwise;
        return work();
#endif
    }

#ifdef __cpp_exceptions
    // To be called in a handler.
    __attribute__((noinline, cold)) void keep_caught() {
        if (!(room_.get().value = std::current_exception()))
            throw; // the thread is being cancelled
    }
#endif

    bool happened() { return static_cast<bool>(room_.get().value); }
    std::exception_ptr take() { return std::exchange(room_.get().value, nullptr); }
    void rethrow() {
        if (happened())
            std::rethrow_exception(take());
    }

private:
    room<std::exception_ptr> room_;
};

// Whether a T is built where its receiver wants it, as opposed to copied there.
template <class T>
using is_built_in_place = when<!is_plain<T>::value && !std::is_reference<T>::value>;

template <class T, bool = is_built_in_place<T>::value> struct result_record {
    room<T> value;

    template <class Slot> void aim_at(Slot & /*slot*/) {}
    void *place() { return value.place(); }
    template <class Slot> void deliver(Slot &slot) {
        slot.built() = ::new (slot.place()) typename Slot::box{
            static_cast<std::conditional_t<std::is_reference<T>::value, T, const T &>>(
                value.get().value)};
    }
};
template <class T> struct result_record<T, true> {
    void *destination;

    template <class Slot> void aim_at(Slot &slot) {
        static_assert(std::is_same<plain<typename Slot::type>, plain<T>>::value,
                      "yieldc: a result can't be converted here; give it a variable of its own");
        destination = slot.place();
    }
    void *place() { return destination; }
    template <class Slot> void deliver(Slot &slot) { slot.set_built(); }
};
template <> struct result_record<void, false> {
    template <class Slot> void aim_at(Slot & /*slot*/) {}
    void *place() { return nullptr; }
    template <class Slot> void deliver(Slot & /*slot*/) {}
};

template <class Result, class Call>
inline void store_result(void * /*place*/, Call &call, when<true> /*is_void*/) {
    call();
}
template <class Result, class Call>
inline void store_result(void *place, Call &call, when<false> /*is_void*/) {
    ::new (place) box<Result>{call()};
}

template <class Slot, class Call> void build_by(Slot &slot, Call &&call) {
    using type = typename Slot::type;
    impl::store_result<type>(slot.place(), call, when<std::is_void<type>::value>());
    slot.set_built();
}

struct no_result {}; // in place of a slot

template <class Self> struct self_record {
    Self *self;

    void set_self(Self *object) { self = object; }
    Self *get_self() const { return self; }
};
template <> struct self_record<void> {
    void set_self(void * /*object*/) {}
    void *get_self() const { return nullptr; }
};

template <class Self, class Result, class Indices, class... Parameters> struct record_with;
template <class Self, class Result, std::size_t... I, class... Parameters>
struct record_with<Self, Result, std::index_sequence<I...>, Parameters...>
    : self_record<Self>, member<I, wire<Parameters>>..., result_record<Result> {
    using indices = std::index_sequence<I...>;

    void set(Self *object, std::remove_reference_t<Parameters> &...arguments) {
        this->set_self(object);
        (void)in_order{0, (member_at<I>(*this).set(arguments), 0)...};
    }
    result_record<Result> &result() { return *this; }

    // Calls function(first, arguments...), with each argument as an lvalue.
    template <class Function, class First>
    decltype(auto) apply(Function &&function, First &&first) {
        return function(std::forward<First>(first), member_at<I>(*this).get()...);
    }
};

template <class Signature> struct record_for;
template <class Self, class Result, class... Parameters>
struct record_for<signature<Self, Result, Parameters...>>
    : tag<record_with<std::remove_reference_t<Self>, Result, std::index_sequence_for<Parameters...>,
                      Parameters...>> {};

// An argument that is not plain belongs to the caller, as in the platform's own calls.
template <class Key> using record = typename record_for<typename Key::signature>::type;

template <std::size_t I, class T> struct bundled {
    template <class Argument>
    bundled(tag<T> /*type*/, Argument &&argument) : value(std::forward<Argument>(argument)) {}

    T value;
};

template <class Indices, class... Stored> struct bundle_with;
template <std::size_t... I, class... Stored>
struct bundle_with<std::index_sequence<I...>, Stored...> : bundled<I, Stored>... {
    template <class... Arguments>
    explicit bundle_with(Arguments &&...arguments)
        : bundled<I, Stored>(tag<Stored>(), std::forward<Arguments>(arguments))... {}

    template <class Record, class Self> void fill(Record &record, Self *self) {
        record.set(self, this->bundled<I, Stored>::value...);
    }
};

template <class Parameters, class... Arguments> struct bundle_for;
template <class... Parameters, class... Arguments>
struct bundle_for<list<Parameters...>, Arguments...> {
    static_assert(sizeof...(Parameters) == sizeof...(Arguments),
                  "yieldc: a call that expands a pack can't leave out default arguments");
    using type =
        bundle_with<std::index_sequence_for<Parameters...>, storage_for<Parameters, Arguments>...>;
};

// Holds all the arguments of a call, where a pack hides how many there are.
template <class Key, class... Arguments>
using bundle = typename bundle_for<parameters_of<Key>, Arguments...>::type;

} // namespace impl
} // namespace yc

#endif
