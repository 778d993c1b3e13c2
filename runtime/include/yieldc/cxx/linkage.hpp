// Coroutines in other files: C++ ones, C ones, and C++ ones for C to call.
//
// Notes don't cross files, so these get keys whose definitions are written out here:
//
//     the caller has            its key       its definition   the callee's frame
//     a C++ prototype           elsewhere     forwarding       is allocated
//     a C prototype             in_c          forwarding       is allocated
//     a C++ file's --header     reserving     in_reserve       lies in bytes that are set aside
//     a C file's --header       c_frame       in_c_frame       is a member
//
// The file with the body exports an `exported`, or for C callers a yc_type from `for_c`.
#ifndef YIELDC_CXX_LINKAGE_HPP
#define YIELDC_CXX_LINKAGE_HPP

#include "driven.hpp"

namespace yc {
namespace impl {

// What a file exports for a coroutine. The symbol's name holds a hash of the coroutine's types.
struct exported {
    const yc_type *(*type)();
    void (*open)(void *memory);
    void *(*record_in)(void *frame);
};

// The key may be private, so the body notes it under an Alias that is not.
template <class Alias, class Key, bool = note<Alias, Key>::is_taken> void note_alias() {}
template <class Alias, class Source = in_sight<noted<Alias, void>>> constexpr exported export_as() {
    return {Source::type, Source::open, Source::record_in};
}

// A key for a protected member, whose address a derived class may not take.
template <class Pointer, class Alias> struct by_alias {
    using signature = signature_for<Pointer>;
};
template <class Pointer, class Alias>
struct definition_for<by_alias<Pointer, Alias>> : definition_for<noted<Alias, void>> {};
template <class Pointer, class Alias>
struct definition_for<body_of<by_alias<Pointer, Alias>>> : definition_for<noted<Alias, void>> {};

// A key, and the source, of a coroutine in another C++ file.
template <class Pointer, class Yielded, class Received, const exported *Exported> struct elsewhere {
    using signature = signature_for<Pointer>;

    static const yc_type *type() { return Exported->type(); }
    static void open(void *memory) { Exported->open(memory); }
    static void *record_in(void *frame) { return Exported->record_in(frame); }
};

// A coroutine in a C file, whose frame takes its arguments through a function.
template <class Pointer, class Yielded, class Received, const yc_type *Type, class Setter,
          Setter Set>
struct in_c {
    using signature = signature_for<Pointer>;

    static const yc_type *type() { return Type; }
    static Setter setter() { return Set; }
};

template <class Pointer, class Yielded, class Received, const yc_type *Type, class Frame,
          class... Parameters, void (*Set)(Frame *, Parameters...), class... Declared>
struct chain_call<in_c<Pointer, Yielded, Received, Type, void (*)(Frame *, Parameters...), Set>,
                  list<Declared...>> {
    template <class Slot>
    static yc_status push(yc_io *io, Slot & /*result*/, void * /*self*/, Parameters &...arguments) {
        void *frame = yc_push(io, Type);
        if (!frame)
            return YC_NO_MEMORY;
        Set(static_cast<Frame *>(frame), arguments...);
        return YC_CALLING;
    }

    template <class Slot> static void pop(yc_io *io, Slot &result) {
        result_record<typename signature_for<Pointer>::result> value;
        yc_pop(io, value.place());
        value.deliver(result);
    }
};

// The definition of a coroutine that is out of sight: it makes one call through the chain.
template <class Source, class Yielded, class Received> struct forwarding : outer_states {
    using key = Source;
    using yielded = std::remove_cv_t<Yielded>;
    using received = std::remove_cv_t<Received>;

    static constexpr needs measure() { return {0, 1, may::allocate}; }

    struct activation : state_field<state>, record<Source> {};

    static void begin(activation &frame) { frame.state = 0; }

    static yc_status step(activation &frame, yc_io *io) {
        const state at = std::exchange(frame.state, finished());
        if (!io || at == finished())
            return YC_DONE;
        result_slot result{frame.result().place()};
        if (at != 0) {
            chain_call<Source>::pop(io, result);
            return YC_DONE;
        }
        frame.state = 1;
        return frame.apply(
            [&](auto *self, auto &...arguments) {
                return chain_call<Source>::push(io, result, self, arguments...);
            },
            frame.get_self());
    }

private:
    struct result_slot {
        using type = result_of<Source>;
        using box = impl::box<type>;
        void *where;

        void *place() { return where; }
        completion<result_slot> built() { return {*this}; }
        void set_built() {}
    };
};

template <class Pointer, class Yielded, class Received, const exported *Exported>
struct definition_for<elsewhere<Pointer, Yielded, Received, Exported>>
    : tag<forwarding<elsewhere<Pointer, Yielded, Received, Exported>, Yielded, Received>> {};
template <class Pointer, class Yielded, class Received, const yc_type *Type, class Setter,
          Setter Set>
struct definition_for<in_c<Pointer, Yielded, Received, Type, Setter, Set>>
    : tag<forwarding<in_c<Pointer, Yielded, Received, Type, Setter, Set>, Yielded, Received>> {};

template <class Pointer, class Yielded, class Received, const exported *Exported>
struct source_for<elsewhere<Pointer, Yielded, Received, Exported>>
    : tag<elsewhere<Pointer, Yielded, Received, Exported>> {};
template <class Pointer, class Yielded, class Received, const yc_type *Type, class Setter,
          Setter Set>
struct source_for<in_c<Pointer, Yielded, Received, Type, Setter, Set>>
    : tag<in_c<Pointer, Yielded, Received, Type, Setter, Set>> {};

// The key that a generated header gives: a frame with room for the other file's. The size is the
// one that yieldc measured, so a compiler that needs more gets its frame from the allocator.
template <class Source, std::size_t Bytes, std::size_t Align> struct reserving {
    using signature = typename Source::signature;
};

template <class Source, std::size_t Bytes, std::size_t Align>
struct in_reserve : definition_of<Source> {
    using fallback = definition_of<Source>;
    using state = typename fallback::state;
    using fallback::finished;

    static constexpr needs measure() { return {0, 1, may::clean_up | may::allocate}; }

    struct activation : fallback::activation {
        alignas(Align) unsigned char reserve[Bytes];
    };

    static yc_status step(activation &frame, yc_io *io) {
        const yc_type &type = *Source::type();
        if (YC_EXPECT(type.size > Bytes || type.align > Align, 0))
            return fallback::step(frame, io);
        const state at = std::exchange(frame.state, finished());
        if (at == finished() || (!io && at == 0))
            return YC_DONE;
        if (!io) {
            if (type.cancel)
                type.cancel(frame.reserve);
            return YC_DONE;
        }
        if (at == 0) {
            Source::open(frame.reserve);
            record_in(frame) = frame;
        }
        const yc_status status = type.step(frame.reserve, io);
        if (status != YC_DONE) {
            frame.state = 1;
            return status;
        }
        static_cast<failure *>(impl::untyped(frame.reserve))->rethrow();
        frame.result() = record_in(frame).result();
        return status;
    }

private:
    static record<Source> &record_in(activation &frame) {
        return *static_cast<record<Source> *>(Source::record_in(frame.reserve));
    }
};

template <class Source, std::size_t Bytes, std::size_t Align>
struct definition_for<reserving<Source, Bytes, Align>> : tag<in_reserve<Source, Bytes, Align>> {};

// A C coroutine whose generated header has given its Frame.
template <class Source, class Frame, bool Allocates> struct c_frame {
    using signature = typename Source::signature;
};

template <class Source, class Frame, bool Allocates> struct in_c_frame : definition_of<Source> {
    using state = typename definition_of<Source>::state;
    using definition_of<Source>::finished;

    static constexpr needs measure() {
        return {0, 1, Allocates ? may::clean_up | may::allocate : may::clean_up};
    }

    struct activation : definition_of<Source>::activation {
        Frame callee;
    };

    static yc_status step(activation &frame, yc_io *io) {
        const yc_type &type = *Source::type();
        const state at = std::exchange(frame.state, finished());
        if (!io && at == 1 && type.cancel)
            type.cancel(&frame.callee);
        if (!io || at == finished())
            return YC_DONE;
        if (at == 0)
            frame.apply(Source::setter(), &frame.callee);
        const yc_status status = type.step(&frame.callee, io);
        if (status != YC_DONE)
            frame.state = 1;
        else if (type.result_size > 0)
            yc_copy(frame.result().place(),
                    reinterpret_cast<char *>(&frame.callee) + type.result_offset, type.result_size);
        return status;
    }
};

template <class Source, class Frame, bool Allocates>
struct definition_for<c_frame<Source, Frame, Allocates>>
    : tag<in_c_frame<Source, Frame, Allocates>> {};

// What a C file expects of an `extern "C"` coroutine: see yc_type.
template <class Alias, class Key = noted<Alias, void>, class Parameters = parameters_of<Key>>
struct for_c;
template <class Alias, class Key, class... Parameters>
struct for_c<Alias, Key, list<Parameters...>> {
    using definition = definition_of<Key>;
    using result = std::remove_cv_t<result_of<Key>>;
    using received = typename definition::received;

    struct frame {
        typename definition::activation active;
        room<result> returned;
        yc_inbox inbox;
        room<received> input;
        yc_chain chain;
    };

    static void set_arguments(void *memory, Parameters... arguments) {
        typename definition::activation &active = from(memory).active;
        definition::begin(active);
        active.set(nullptr, arguments...);
    }

    static constexpr yc_type describe(const char *name) {
        yc_type type{};
        type.name = name;
        type.step = step;
        type.cancel = cancel;
        type.resume = resume;
        type.destroy = destroy;
        type.size = sizeof(frame);
        type.align = alignof(frame);
        type.state_size = sizeof(typename definition::state);
        type.result_offset = std::is_void<result>::value ? 0 : offsetof(frame, returned);
        type.result_size = std::is_void<result>::value ? 0 : sizeof(room<result>);
        type.inbox_offset = std::is_void<received>::value ? 0 : offsetof(frame, inbox);
        type.input_offset = offsetof(frame, input);
        type.input_size = sizeof(room<received>);
        type.chain_offset = offsetof(frame, chain);
        return type;
    }

private:
    static frame &from(void *memory) { return *static_cast<frame *>(memory); }

    static yc_status step(void *memory, yc_io *io) {
        frame &own = from(memory); // gdb looks for `own`
        const yc_status status = definition::step(own.active, io);
        if (status == YC_DONE && !std::is_void<result>::value)
            yc_copy(&own.returned, own.active.result().place(), sizeof own.returned);
        return status;
    }
    static void cancel(void *memory) {
        const cancellation scope(definition::measure().cleans());
        definition::step(from(memory).active, nullptr);
    }

    static yc_status resume(void *memory, void *out) {
        frame &its = from(memory);
        yc_io io;
        yc_set_io(&io, out, &its.input, &its.inbox, &its.chain);
        return yc_run(step, memory, &io);
    }
    static void destroy(void *memory) {
        unwind(from(memory).chain, when<definition::measure().allocates()>());
        cancel(memory);
    }
    static void unwind(yc_chain &chain, when<true> /*allocates*/) { yc_unwind(&chain); }
    static void unwind(yc_chain & /*chain*/, when<false> /*allocates*/) {}
};

} // namespace impl
} // namespace yc

#endif
