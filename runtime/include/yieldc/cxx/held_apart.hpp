// A frame that is a member of a class, where its coroutine's body has not been compiled yet:
//
//     struct Guard {
//         YC_COROUTINE void patrol() { ... }   // compiled only once Guard is complete
//         yc_frame(Guard::patrol) script;      // so the size of its locals is unknown here
//     };
//
// yieldc writes the key of such a member as `held_apart<key, ...>`. That is the same key, so the
// driver forms still fit the frame. But naming it notes `apart` as the definition to drive, whose
// activation only points to the real one. Its functions are compiled at the end of the file.
#ifndef YIELDC_CXX_HELD_APART_HPP
#define YIELDC_CXX_HELD_APART_HPP

#include "driven.hpp"

namespace yc {
namespace impl {

struct any_apart_block {
    void (*cancel_and_free)(any_apart_block *block);
    void *memory;
    bool is_running;
    bool is_abandoned; // its frame was destroyed while it ran
};

// From operator new, so that a program needs no library for it.
template <class Definition>
struct apart_block : any_apart_block,
                     Definition::activation,
                     owned_chain<Definition::measure().allocates()> {
    static apart_block *make() { // null without memory
        constexpr std::size_t align = alignof(apart_block);
        void *memory = ::operator new(sizeof(apart_block) + align - 1, std::nothrow);
        if (!memory)
            return nullptr;
        const std::size_t gap = (0 - reinterpret_cast<__UINTPTR_TYPE__>(memory)) % align;
        auto *block = ::new (static_cast<char *>(memory) + gap) apart_block;
        static_cast<any_apart_block &>(*block) = {end, memory, false, false};
        Definition::begin(*block);
        return block;
    }

    yc_status resume(const yc_io &drivers) {
        yc_io io{drivers.out, drivers.input, drivers.inbox, this->get_chain()};
        return this->template run<Definition>(*this, &io);
    }

private:
    static void end(any_apart_block *block) {
        apart_block &own = *static_cast<apart_block *>(block); // gdb looks for `own`
        own.release_chain();
        Definition::step(own, nullptr);
        ::operator delete(own.memory);
    }
};

template <class Key, class Yielded, class Received> struct apart {
    using key = Key;
    using yielded = std::remove_cv_t<Yielded>;
    using received = std::remove_cv_t<Received>;
    using state = yc_wide_state; // a copy of the block's

    static constexpr state finished() { return static_cast<state>(-1); }
    static constexpr needs measure() { return {0, 1, may::clean_up}; }

    struct activation : state_field<state>, record<Key> {
        any_apart_block *block = nullptr; // from the first resume until the end
    };

    static void begin(activation &frame) { frame.state = 0; }

    static yc_status step(activation &frame, yc_io *io) {
        using block = apart_block<definition_of<Key>>;
        if (!io) {
            frame.state = finished();
            any_apart_block *its = std::exchange(frame.block, nullptr);
            if (its && its->is_running)
                its->is_abandoned = true;
            else if (its)
                its->cancel_and_free(its);
            return YC_DONE;
        }
        if (frame.state == 0) {
            frame.state = 1;
            block *made = block::make();
            if (made)
                static_cast<record<Key> &>(*made) = frame;
            frame.block = made;
        }
        if (frame.state == finished())
            return YC_DONE;
        return frame.block ? resume(frame, *static_cast<block *>(frame.block), *io) : YC_NO_MEMORY;
    }

private:
    // Ends a resume, also one that throws.
    template <class Block> struct ending {
        activation &frame;
        Block &block;
        yc_status status;

        ~ending() {
            block.is_running = false;
            if (!block.is_abandoned && status != YC_DONE) {
                frame.state = block.state;
                return;
            }
            if (!block.is_abandoned) {
                frame.result() = block.result();
                frame.block = nullptr;
            }
            block.cancel_and_free(&block);
        }
    };

    template <class Block> static yc_status resume(activation &frame, Block &block, yc_io &io) {
        frame.state = finished();
        block.is_running = true;
        ending<Block> end{frame, block, YC_DONE};
        return end.status = block.resume(io);
    }
};

template <class Key> struct apart_definition_of {}; // the subject of a note

template <class Key, class Yielded, class Received,
          bool = note<apart_definition_of<Key>, tag<apart<Key, Yielded, Received>>>::is_taken>
struct held_apart : tag<Key> {};

template <class Key>
using definition_to_drive = typename noted<apart_definition_of<Key>, definition_for<Key>>::type;

} // namespace impl
} // namespace yc

#endif
