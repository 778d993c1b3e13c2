// yc_race and yc_all. `yc_race(size = read(fd), yc_await(timer));` becomes
//
//     YC_CONSTRUCT(yc_arms)(2);
//     for (;;) {
//         do {
//             if ((*yc_arms).is_due(0)) {
//                 if ((*yc_arms).starts(0)) { ...build yc_awaiter, and pass it `fd`... }
//                 if ((*yc_arms).finishes(0, (*yc_awaiter).poll(yc_ctx))) { ...assign `size`... }
//             }
//             ...the same for the timer, with yc_awaiter_2...
//         } while ((*yc_arms).repeats(yc_ctx));
//         if ((*yc_arms).has_ended()) { yc_awaiter_2.reset(); yc_awaiter.reset(); }
//         if ((yc_last = (*yc_arms).report()) == YC_DONE) break;
//         ...suspend with yc_last...
//     }
//
// detail/race.h has the rule for the turns. Each arm is an awaiter in a slot, as in awaiters.hpp,
// so to cancel it is to destroy that. Arms take turns, so each that allocates has a chain of its
// own.
#ifndef YIELDC_CXX_RACE_HPP
#define YIELDC_CXX_RACE_HPP

#include "../detail/race.h"
#include "awaiters.hpp"
#include "driven.hpp"

namespace yc {
namespace impl {

enum class until : unsigned char { first, last }; // arm has finished

template <until End> class arms {
public:
    explicit arms(unsigned count) noexcept { yc_race_open(&state_, count); }

    bool is_due(unsigned arm) const noexcept { return yc_race_is_due(&state_, arm); }
    bool starts(unsigned arm) noexcept { return yc_race_starts(&state_, arm); }
    bool finishes(unsigned arm, yc_status status) noexcept {
        return End == until::first ? yc_race_finishes(&state_, arm, status)
                                   : yc_all_finishes(&state_, arm, status);
    }
    template <class Context> bool repeats(Context &context) noexcept {
        return yc_race_repeats(&state_, context.io());
    }
    bool has_ended() const noexcept { return yc_race_has_ended(&state_); }
    yc_status report() noexcept { return yc_race_report(&state_); }
    int winner() const noexcept { return yc_race_winner(&state_); }

private:
    yc_race_state state_;
};

template <until End> constexpr bool seems_unset<arms<End>> = true; // as an arm of another race

// Keeps a compiler from assuming anything of a local that is an arm's place.
template <class T> inline void may_be_assigned(T &local) noexcept {
    __asm__("" : : "r"(__builtin_addressof(local)) : "memory");
}

// Tells a scheduler which arm runs; see detail/arms.h. Path has an index for each race around it.
template <unsigned... Path> class arm_turn {
public:
    arm_turn() noexcept {
        yc_arm *next = entered_;
        (void)in_order{(yc_arm_enter(next++, Path), 0)...};
    }
    arm_turn(const arm_turn &) = delete;
    arm_turn &operator=(const arm_turn &) = delete;
    ~arm_turn() {
        for (std::size_t i = sizeof...(Path); i-- > 0;)
            yc_arm_leave(&entered_[i], status);
    }

    yc_status status = YC_DONE;

private:
    yc_arm entered_[sizeof...(Path)];
};

// An awaiter that is polled, and cancelled, within such a turn.
template <class Awaiter, unsigned... Path> class arm {
public:
    template <class... Arguments> explicit arm(Arguments &&...arguments) {
        ::new (room_.place()) Awaiter(std::forward<Arguments>(arguments)...);
    }
    arm(const arm &) = delete;
    arm &operator=(const arm &) = delete;
    ~arm() {
        const arm_turn<Path...> turn;
        room_.destroy();
    }

    Awaiter &get() noexcept { return room_.get().value; }
    template <class Context> yc_status poll(Context &context) {
        arm_turn<Path...> turn;
        return turn.status = get().poll(context);
    }
    template <class Slot> void deliver(Slot &&slot) { get().deliver(slot); }

private:
    room<Awaiter> room_;
};

// What an arm's steps get: the race's values, and another chain.
inline yc_io io_for_arm(const yc_io &race, yc_chain *chain) noexcept {
    if (chain && !chain->allocator && race.chain)
        chain->allocator = race.chain->allocator;
    return {race.out, race.input, race.inbox, chain, nullptr};
}

template <class Definition>
struct arm_frame : Definition::activation, owned_chain<Definition::measure().allocates()> {};

// The awaiter of a call whose frame lies in its caller's, or on its caller's stack. As in
// calls.hpp, only its functions need that frame, so the callee may be defined further down.
template <class Key> class placed_call : public starts<placed_call<Key>, Key> {
public:
    explicit placed_call(void *room) noexcept {
        using frame = arm_frame<definition_of<Key>>;
        const std::size_t gap = -reinterpret_cast<std::size_t>(room) & (alignof(frame) - 1);
        frame_ = static_cast<unsigned char *>(room) + gap;
        definition_of<Key>::begin(*::new (frame_) frame);
    }
    ~placed_call() {
        auto &frame = *static_cast<arm_frame<definition_of<Key>> *>(frame_);
        if (frame.state == definition_of<Key>::finished())
            return;
        const cancellation scope;
        frame.release_chain();
        definition_of<Key>::step(frame, nullptr);
    }

    // For a room that may have any alignment.
    static std::size_t bytes_needed() noexcept {
        return sizeof(arm_frame<definition_of<Key>>) + alignof(arm_frame<definition_of<Key>>) - 1;
    }

    template <class Arm, class Slot, class... Arguments>
    static void begin(Arm &arm, Slot &result, self_of<Key> *self, Arguments &...arguments) {
        record<Key> &exchanged = arm.get().exchanged();
        exchanged.set(self, arguments...);
        exchanged.result().aim_at(result);
    }
    template <class Context> yc_status poll(Context &context) {
        using definition = callee<Key, Context>;
        auto &frame = *static_cast<arm_frame<definition> *>(frame_);
        yc_io io = impl::io_for_arm(*context.io(), frame.get_chain());
        return frame.template run<definition>(frame, &io);
    }
    template <class Slot> void deliver(Slot &slot) { exchanged().result().deliver(slot); }

private:
    record<Key> &exchanged() { return *static_cast<arm_frame<definition_of<Key>> *>(frame_); }

    void *frame_;
};

// The awaiter of a call whose frame comes from the allocator, and is the first on the arm's chain.
template <class Key> class chained_call : public starts<chained_call<Key>, Key> {
    using call = chain_call<typename source_for<Key>::type>;

public:
    explicit chained_call(const yc_io *race) noexcept {
        impl::io_for_arm(*race, &chain_); // which hands the allocator on
    }
    ~chained_call() {
        const cancellation scope(chain_.innermost != nullptr);
        yc_unwind(&chain_);
    }

    template <class Arm, class Slot, class... Arguments>
    static void begin(Arm &arm, Slot &result, self_of<Key> *self, Arguments &...arguments) {
        yc_io io = impl::io_for_arm({}, &arm.get().chain_);
        if (call::push(&io, result, self, arguments...) == YC_NO_MEMORY)
            yc_fail_chain(io.chain);
    }
    template <class Context> yc_status poll(Context &context) {
        static_assert(sizeof(callee<Key, Context> *), "");
        yc_io io = impl::io_for_arm(*context.io(), &chain_);
        return yc_run([](void * /*none*/, yc_io * /*io*/) { return YC_DONE; }, nullptr, &io);
    }
    template <class Slot> void deliver(Slot &slot) {
        yc_io io = impl::io_for_arm({}, &chain_);
        call::pop(&io, slot);
    }

private:
    yc_chain chain_{};
};
// An arm doesn't use its race's chain, but takes its allocator from there.
template <class Key, unsigned... Path>
constexpr unsigned actions_of<arm<chained_call<Key>, Path...>> = may::allocate;

// The frames of arms lie one after another, where a single callee's would.
template <class Key, class Before> struct arm_extent {
    using object = typename definition_of<Key>::activation;
    static constexpr std::size_t align = alignof(arm_frame<definition_of<Key>>);
    static constexpr std::size_t begin = aligned(Before::end, align);
    static constexpr std::size_t end = begin + sizeof(arm_frame<definition_of<Key>>);
    static constexpr unsigned actions =
        may::clean_up | (definition_of<Key>::measure().actions & may::allocate);
};

template <class Key, class Caller, class Before, int Index> struct arm_position {
    using extent = arm_extent<Key, Before>;
    static_assert(note<part_of<Caller, Index>, extent>::is_taken, "");

    template <class Context> static void *in(Context &context) {
        return context.locals() + extent::begin;
    }
};

// Earlier is the position of the arm before it, if there is one.
template <class Key, class Previous, int Index, class Earlier> struct place_arm {
    using type = arm_position<Key, typename Previous::key, typename Earlier::extent, Index>;
};
template <class Key, class Previous, int Index> struct place_arm<Key, Previous, Index, void> {
    using type = arm_position<Key, typename Previous::key,
                              extent<0, Previous::end, 1, may::do_nothing>, Index>;
};
template <class Key, class Previous, int Index, class Earlier = void>
using embedded_arm = typename place_arm<Key, Previous, Index, Earlier>::type;

} // namespace impl
} // namespace yc

// Room on the stack for a placed_call's frame. Its size is a constant, but one that the compiler
// may learn only further down.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names
#define YC_ROOM_FOR(call, name)                                                                    \
    _Pragma("GCC diagnostic push")                                                                 \
        _Pragma("GCC diagnostic ignored \"-Wvla\"") __extension__ unsigned char                    \
            name[call::bytes_needed()];                                                            \
    _Pragma("GCC diagnostic pop")
// NOLINTEND(bugprone-macro-parentheses)

#endif
