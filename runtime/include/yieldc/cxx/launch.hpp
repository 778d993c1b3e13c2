// What a function that returns a yc::generator or a yc::task does when it is called. Its last
// statement is
//
//     return launch<yc_self, yc::task<int>>::from(yc_step, this, yc_name, yc_size);
//
// which allocates a *node* for the frame, and moves the arguments into that.
#ifndef YIELDC_CXX_LAUNCH_HPP
#define YIELDC_CXX_LAUNCH_HPP

#include "frame.hpp"

namespace yc {
namespace impl {

[[noreturn]] inline void out_of_memory() {
#ifdef __cpp_exceptions
    throw std::bad_alloc();
#else
    std::terminate();
#endif
}

template <class T> struct generator_node;

struct node_access {
    template <class T> static auto *&node_of(generator<T> &whole) { return whole.node_; }
    template <class T> static auto *&node_of(task<T> &whole) { return whole.node_; }
    template <class T> static generator_node<T> *node_of(generator_node<T> &node) { return &node; }
};

// Has `make<Definition>(body, self, arguments...)`.
template <class Lazy> struct maker;

template <class Key, class Lazy, class Parameters = parameters_of<Key>> struct launch;
template <class Key, class Lazy, class... Parameters>
struct launch<Key, Lazy, list<Parameters...>> {
    template <class Body, class... Arguments>
    YC_INLINED static Lazy from(const Body &body, self_of<Key> *self, Arguments &...arguments) {
        return from_taken(body, self,
                          static_cast<std::conditional_t<std::is_reference<Parameters>::value,
                                                         Parameters, Arguments &&>>(arguments)...);
    }

private:
    template <class Body>
    static Lazy from_taken(const Body &body, self_of<Key> *self, taken<Parameters>... arguments) {
        using definition = definition_of<typename nth<0, list<Key, Body>>::type>;
        return maker<plain<Lazy>>::template make<definition>(body, self, arguments...);
    }
};

} // namespace impl
} // namespace yc

#endif
