// Callees whose frames come from the allocator, and lie on the same chain as C's.
#ifndef YIELDC_CXX_CHAIN_HPP
#define YIELDC_CXX_CHAIN_HPP

#include "cancellation.hpp"
#include "definition.hpp"

namespace yc {
namespace impl {

// A callee's frame when it comes from the allocator.
template <class Definition> struct allocated_frame {
    failure thrown;
    typename Definition::activation active;

    static yc_status step(void *pointer, yc_io *io) {
        allocated_frame &own = *static_cast<allocated_frame *>(pointer); // gdb looks for `own`
        return own.thrown.keep([&] { return Definition::step(own.active, io); }, YC_DONE);
    }
    static void cancel(void *pointer) {
        const cancellation scope; // the driver may be C, or a fiber
        Definition::step(static_cast<allocated_frame *>(pointer)->active, nullptr);
    }
    static constexpr yc_type describe() {
        yc_type made{};
        made.name = label_of<typename Definition::key>::name();
        made.step = step;
        if (Definition::measure().cleans() || Definition::measure().allocates())
            made.cancel = cancel;
        made.size = sizeof(allocated_frame);
        made.align = alignof(allocated_frame);
        return made;
    }
    static const yc_type type;
};
template <class Definition> const yc_type allocated_frame<Definition>::type = describe();

// A source makes callees' frames. It has their `type`, `open` to make one fresh, and `record_in`.
// This one is for a body in sight.
template <class Key> struct in_sight {
    using signature = typename Key::signature;

    static const yc_type *type() { return &allocated_frame<definition_of<Key>>::type; }
    static void open(void *memory) {
        auto *frame = ::new (memory) allocated_frame<definition_of<Key>>;
        frame->thrown.clear();
        definition_of<Key>::begin(frame->active);
    }
    static void *record_in(void *frame) {
        record<Key> *its = &static_cast<allocated_frame<definition_of<Key>> *>(frame)->active;
        return its;
    }
};

[[noreturn]] __attribute__((noinline, cold)) inline void pop_and_rethrow(yc_chain *chain) {
    const std::exception_ptr exception = static_cast<failure *>(chain->innermost)->take();
    yc_pop_any(chain, nullptr);
    std::rethrow_exception(exception);
}

template <class Source, class Parameters = parameters_of<Source>> struct chain_call;
template <class Source, class... Parameters> struct chain_call<Source, list<Parameters...>> {
    template <class Slot>
    static yc_status push(yc_io *io, Slot &result, self_of<Source> *self,
                          std::remove_reference_t<Parameters> &...arguments) {
        void *frame = yc_push(io, Source::type());
        if (!frame)
            return YC_NO_MEMORY;
        Source::open(frame);
        record_in(frame).set(self, arguments...);
        record_in(frame).result().aim_at(result);
        return YC_CALLING;
    }

    template <class Slot> __attribute__((always_inline)) static void pop(yc_io *io, Slot &result) {
        void *frame = io->chain->innermost;
        if (YC_EXPECT(static_cast<failure *>(frame)->happened(), 0))
            impl::pop_and_rethrow(io->chain);
        const released release{io};
        record_in(frame).result().deliver(result);
    }

private:
    struct released {
        yc_io *io;

        ~released() { yc_pop(io, nullptr); }
    };

    static record<Source> &record_in(void *frame) {
        return *static_cast<record<Source> *>(Source::record_in(frame));
    }
};

template <class Key> struct source_for : tag<in_sight<Key>> {
    static_assert(note<allocated_call_of<Key>, when<true>>::is_taken, "");
};

} // namespace impl
} // namespace yc

#endif
