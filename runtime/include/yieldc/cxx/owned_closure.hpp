// A generator or a task that owns the lambda which made it. A temporary lambda would die before its
// body ran:
//
//     return [text]() -> yc::generator<char> { ... }();
//
// so yieldc writes `yc::impl::owning([text]...)()`. That moves the lambda to a block of its own and
// calls it there. The block then gives the result's node a table of functions whose `free` frees
// the block as well, so others pay nothing for this.
#ifndef YIELDC_CXX_OWNED_CLOSURE_HPP
#define YIELDC_CXX_OWNED_CLOSURE_HPP

// Its templates would draw the warnings that a user has asked for about their own code.
#if defined(__GNUC__) && !defined(YC_WARN_OF_HEADERS)
#pragma GCC system_header
#endif

#include "launch.hpp"
#include "locals.hpp"

namespace yc {
namespace impl {

template <class Closure, class Node, class Table = plain<decltype(*Node::functions)>>
struct closure_block : Table {
    void (*free_node)(Node *node);
    maybe<Closure> closure;

    void attach_to(Node &node) {
        static_cast<Table &>(*this) = *node.functions;
        free_node = std::exchange(this->free, free_both);
        node.functions = this;
    }

    static void free_both(Node *node) {
        auto *block = static_cast<const closure_block *>(node->functions);
        block->free_node(node);
        allocation<closure_block>::free(impl::untyped(block));
    }
};

template <class Closure> struct owning_call {
    Closure closure;

    template <class... Arguments> auto operator()(Arguments &&...arguments) {
        using result = decltype(closure(std::forward<Arguments>(arguments)...));
        using node = plain<decltype(*node_access::node_of(std::declval<result &>()))>;
        using block = closure_block<Closure, node>;
        allocation<block> memory;
        block *made = memory.construct();
        if (!made)
            out_of_memory();
        YC_CONSTRUCT(made->closure)(std::move(closure));
        result lazy = (*made->closure)(std::forward<Arguments>(arguments)...);
        made->attach_to(*node_access::node_of(lazy));
        memory.release();
        return lazy;
    }
};

template <class Closure> owning_call<Closure> owning(Closure &&closure) {
    return {std::forward<Closure>(closure)};
}

} // namespace impl
} // namespace yc

#endif
