// A generator that owns the lambda which made it. A temporary lambda would die before its body ran:
//
//     return [text]() -> yc::generator<char> { ... }();
//
// so yieldc writes `yc::impl::owning([text]...)()`. That moves the lambda to a block of its own and
// calls it there. The block then gives the generator's node a table of functions whose `free` frees
// the block as well, so other generators pay nothing for this.
#ifndef YIELDC_CXX_OWNED_CLOSURE_HPP
#define YIELDC_CXX_OWNED_CLOSURE_HPP

// Its templates would draw the warnings that a user has asked for about their own code.
#if defined(__GNUC__) && !defined(YC_WARN_OF_HEADERS)
#pragma GCC system_header
#endif

#include "generator_node.hpp"
#include "locals.hpp"

namespace yc {
namespace impl {

template <class Closure, class T> struct closure_block : generator_functions<T> {
    void (*free_node)(generator_node<T> *node);
    maybe<Closure> closure;

    void attach_to(generator_node<T> &node) {
        static_cast<generator_functions<T> &>(*this) = *node.functions;
        free_node = std::exchange(this->free, free_both);
        node.functions = this;
    }

    static void free_both(generator_node<T> *node) {
        auto *block = static_cast<const closure_block *>(node->functions);
        block->free_node(node);
        allocation<closure_block>::free(impl::untyped(block));
    }
};

template <class Closure> struct owning_call {
    Closure closure;

    template <class... Arguments> auto operator()(Arguments &&...arguments) {
        using result = decltype(closure(std::forward<Arguments>(arguments)...));
        using block = closure_block<Closure, std::remove_cv_t<element_of<result>>>;
        allocation<block> memory;
        block *made = memory.construct();
        if (!made)
            out_of_memory();
        YC_CONSTRUCT(made->closure)(std::move(closure));
        result generator = (*made->closure)(std::forward<Arguments>(arguments)...);
        made->attach_to(*generator_access::node_of(generator));
        memory.release();
        return generator;
    }
};

template <class Closure> owning_call<Closure> owning(Closure &&closure) {
    return {std::forward<Closure>(closure)};
}

} // namespace impl
} // namespace yc

#endif
