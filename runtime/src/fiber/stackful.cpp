// Creates, steps, suspends and cancels a stackful coroutine.
#include "stackful.h"

#include "../platform/heap.h"
#include "lifetime.h"

#include <cstring>

using namespace yc::runtime;

namespace {

// What a frame points to if its coroutine could not start, or ended with its thread.
constexpr yc_stackful lost{};

std::size_t header_size(bool has_values) {
    return has_values ? sizeof(yc_stackful) + sizeof(Values)
                      : sizeof(yc_stackful) - sizeof(yc_stackful::spare);
}

[[noreturn]] void report_destroyed_while_running() {
    fatal("yieldc", "a stackful coroutine's frame was destroyed while it was running");
}

std::size_t aligned(std::size_t offset, std::size_t align) {
    return align > 1 ? (offset + align - 1) & ~(align - 1) : offset;
}

std::size_t append(std::size_t &size, std::size_t part_size, std::size_t part_align) {
    const std::size_t offset = aligned(size, part_align);
    size = offset + part_size;
    return offset;
}

// Its copy of the frame, or else its result, which is only ever copied and so needs no alignment.
std::byte *own_part(yc_stackful &coroutine, std::size_t align) {
    return reinterpret_cast<std::byte *>(&coroutine) +
           aligned(header_size(coroutine.has_values), align);
}

std::byte *allocate_block(const yc_stackful_type &type, std::size_t size) {
    // They are powers of two, so the highest bit is the strictest.
    std::size_t align = type.frame_align | type.yielded_align | type.received_align;
    while ((align & (align - 1)) != 0)
        align &= align - 1;
    return static_cast<std::byte *>(yc_heap_allocate(size, align));
}

// A twin's type is made for one call, so the coroutine needs a copy of it.
enum class TypeLife : bool { lasting, temporary };

// `frame` stays in place until the coroutine has started, which it does in this step and on a stack
// that no running fiber uses.
[[gnu::noinline]] yc_stackful *create_coroutine(yc_stackful **owner, const yc_stackful_type &type,
                                                void *frame, const yc_io &io,
                                                TypeLife life = TypeLife::lasting) {
    const bool has_values = type.yielded || type.received;
    const bool copies_type = has_values && life == TypeLife::temporary;
    std::size_t size = header_size(has_values);
    append(size, type.frame_size > 0 ? type.frame_size : type.result_size, type.frame_align);
    const std::size_t out_offset = append(size, type.yielded_size, type.yielded_align);
    const std::size_t input_offset = append(size, type.received_size, type.received_align);
    const std::size_t type_offset =
        append(size, copies_type ? sizeof type : 0, alignof(yc_stackful_type));

    Engine *engine = need_engine();
    std::byte *block = engine ? allocate_block(type, size) : nullptr;
    if (!block)
        return nullptr;
    Stack *stack = type.private_stack ? engine->stacks.take_private(*engine, 0)
                                      : engine->stacks.take_idle_shared(*engine, &type);
    if (!stack) {
        yc_heap_release(block);
        return nullptr;
    }
    auto *coroutine = reinterpret_cast<yc_stackful *>(block);
    coroutine->owner = owner;
    coroutine->busy_callee = nullptr;
    coroutine->status = YC_YIELDED;
    coroutine->stepping = false;
    coroutine->was_destroyed_running = false;
    coroutine->has_driver = yc_has_driver(&io);
    coroutine->is_unwinding = false;
    coroutine->has_values = has_values;
    // With the driver's own inbox, a value can be sent while the coroutine runs.
    coroutine->copies_input = type.received && engine->stacks.is_on_shared(io.inbox);
    if (type.frame_size > 0)
        frame = std::memcpy(own_part(*coroutine, type.frame_align), frame, type.frame_size);
    open_fiber(*coroutine, Role::coroutine, *stack, type.entry, frame);
    if (has_values) {
        Values &values = values_of(*coroutine);
        values = {{type.yielded ? block + out_offset : nullptr, nullptr, &values.inbox, nullptr},
                  &type,
                  {}};
        if (copies_type)
            values.type = static_cast<const yc_stackful_type *>(
                std::memcpy(block + type_offset, &type, sizeof type));
        if (type.received)
            values.io.input = coroutine->copies_input ? block + input_offset : io.input;
        if (type.received && !coroutine->copies_input)
            values.io.inbox = io.inbox;
    }
    return coroutine;
}

// A coroutine with a private stack follows its driver from thread to thread.
[[gnu::noinline]] Engine *adopt(const yc_stackful &coroutine) {
    if (coroutine.stack->shared)
        fatal("yieldc", "a coroutine on the shared stack was used from another thread");
    Engine *engine = need_engine();
    if (engine)
        coroutine.stack->engine = engine;
    return engine;
}

// Null without memory.
inline Engine *engine_for(const yc_stackful &coroutine) {
    if (coroutine.stepping)
        fatal("yieldc", "a coroutine was resumed while it was running");
    Engine *engine = this_engine;
    return coroutine.stack->engine == engine ? engine : adopt(coroutine);
}

// The usual sizes cost no call.
inline void copy_value(void *to, const void *from, std::size_t size) {
    if (size == sizeof(std::uint32_t))
        std::memcpy(to, from, sizeof(std::uint32_t));
    else if (size == sizeof(std::uint64_t))
        std::memcpy(to, from, sizeof(std::uint64_t));
    else
        std::memcpy(to, from, size);
}

[[gnu::noinline]] yc_fiber_status yield_in_its_place(yc_stackful &coroutine, void *value) {
    yc_fiber_status status = forwarded_yield;
    while (status == forwarded_yield) {
        // The enclosing fiber's cleanups may destroy the coroutine meanwhile.
        coroutine.stepping = false;
        status = yc_fiber_yield(value, &value);
        Engine *engine = engine_for(coroutine);
        coroutine.stepping = true;
        status = engine ? resume(*engine, coroutine, value, &value, status) : YC_FIBER_NO_MEMORY;
    }
    return status;
}

inline void run(Engine &engine, yc_stackful &coroutine) {
    void *value = nullptr;
    coroutine.stepping = true;
    yc_fiber_status status = resume(engine, coroutine, nullptr, &value);
    if (status == forwarded_yield)
        status = yield_in_its_place(coroutine, value);
    coroutine.stepping = false;
    if (status == YC_FIBER_NO_MEMORY)
        coroutine.status = YC_NO_MEMORY;
    else if (status == YC_FIBER_OK && coroutine.status >= 0)
        coroutine.status = YC_DONE;
}

// Only a taken value is reported back, since the driver's inbox may have changed meanwhile.
void run_receiver(Engine &engine, yc_stackful &coroutine, const yc_io &io) {
    Values &values = values_of(coroutine);
    const std::size_t size = values.type->received_size;
    values.inbox = *io.inbox;
    const bool offered = values.inbox.full != 0;
    if (offered)
        copy_value(values.io.input, io.input, size);
    run(engine, coroutine);
    if (offered && values.inbox.full == 0) {
        copy_value(io.input, values.io.input, size);
        io.inbox->full = 0;
    }
}

bool matches(const char *wanted, const char *actual) {
    return !wanted || wanted == actual || (actual && std::strcmp(wanted, actual) == 0);
}

[[gnu::noinline]] void suspend_displacing(yc_stackful &coroutine) {
    if (yield(*coroutine.stack->engine, nullptr, nullptr) == YC_FIBER_NO_MEMORY) {
        // Its driver needs the stack back and there is nowhere to keep it, so it ends now.
        coroutine.status = YC_NO_MEMORY;
        unwind(coroutine);
    }
}

[[noreturn, gnu::cold, gnu::noinline]] void
report_suspension_after_destroy(const yc_stackful &coroutine) {
    if (coroutine.was_destroyed_running)
        report_destroyed_while_running();
    fatal("yieldc", "a cleanup suspended while its coroutine was being destroyed");
}

// `exit` in a coroutine destroys its static frame, and that is harmless, since it never goes on. So
// the error is reported only if it suspends or returns.
[[gnu::cold, gnu::noinline]] void destroy_in_mid_step(yc_stackful &coroutine) {
    if (coroutine.state == FiberState::destroyed) { // by its thread's exit
        yc_heap_release(&coroutine);
        return;
    }
    if (coroutine.stack->engine != this_engine)
        report_destroyed_while_running();
    coroutine.was_destroyed_running = true;
    coroutine.owner = nullptr;
    coroutine.cancelled = true;
    coroutine.status = YC_NO_MEMORY;
}

[[gnu::noinline]] void cancel_suspended(Engine &engine, yc_stackful &coroutine) {
    if (const yc_type *callee = coroutine.busy_callee)
        warn(*callee->name ? callee->name : "a C++ coroutine",
             "yieldc: this lowered coroutine was destroyed while a callback had suspended it, so "
             "its cleanups are skipped and its allocated frames leak; mark it YC_STACKFUL");
    coroutine.owner = nullptr;
    coroutine.stepping = true;
    close_fiber_regardless(engine, coroutine);
    yc_heap_release(&coroutine);
}

inline void give_result_and_free(yc_stackful &coroutine, const yc_stackful_type &type,
                                 void *frame) {
    const std::byte *result =
        own_part(coroutine, type.frame_align) + (type.frame_size > 0 ? type.result_offset : 0);
    copy_value(static_cast<std::byte *>(frame) + type.result_offset, result, type.result_size);
    free_fiber(*coroutine.stack->engine, coroutine);
    yc_heap_release(&coroutine);
}

// It has returned, since it can't suspend once its frame is destroyed.
[[gnu::cold, gnu::noinline]] yc_status
end_without_frame(yc_stackful &coroutine, const yc_stackful_type &type, void *remains) {
    if (!remains)
        report_destroyed_while_running();
    give_result_and_free(coroutine, type, remains);
    return YC_OUTLIVED;
}

[[gnu::always_inline]] inline yc_status step(yc_stackful **self, const yc_stackful_type *type,
                                             void *frame, yc_io *io, void *remains) {
    if (!*self) {
        yc_stackful *created = create_coroutine(self, *type, frame, *io);
        *self = created ? created : const_cast<yc_stackful *>(&lost);
    }
    if (*self == &lost)
        return YC_NO_MEMORY;
    yc_stackful &coroutine = **self;
    if (coroutine.status < 0)
        return static_cast<yc_status>(coroutine.status);
    Engine *engine = engine_for(coroutine);
    if (!engine)
        coroutine.status = YC_NO_MEMORY;
    else if (coroutine.copies_input)
        run_receiver(*engine, coroutine, *io);
    else
        run(*engine, coroutine);

    const auto status = static_cast<yc_status>(coroutine.status);
    if (status == YC_VALUE && io->out && coroutine.has_values) {
        const Values &values = values_of(coroutine);
        if (values.io.out)
            copy_value(io->out, values.io.out, values.type->yielded_size);
    } else if (status == YC_DONE) {
        *self = nullptr;
        give_result_and_free(coroutine, *type, frame);
    } else if (YC_UNLIKELY(status < 0) && coroutine.was_destroyed_running) {
        return end_without_frame(coroutine, *type, remains);
    }
    return status;
}

} // namespace

void yc::runtime::forget_interrupted_coroutine(Engine &engine, Fiber &fiber) {
    auto &coroutine = static_cast<yc_stackful &>(fiber);
    free_fiber(engine, fiber);
    if (coroutine.owner && &fiber != engine.unwound)
        return; // its driver's frames were jumped over, so the frame may be gone, or may yet
                // destroy it
    if (coroutine.owner)
        *coroutine.owner = const_cast<yc_stackful *>(&lost);
    yc_heap_release(&coroutine);
}

yc_status yc_stackful_step(yc_stackful **self, const yc_stackful_type *type, void *frame,
                           yc_io *io) {
    return step(self, type, frame, io, nullptr);
}

yc_status yc_stackful_step_or_outlive(yc_stackful **self, const yc_stackful_type *type, void *frame,
                                      yc_io *io, void *remains) {
    return step(self, type, frame, io, remains);
}

yc_status yc_stackful_step_twin(yc_stackful **self, const yc_stackful_type *type, void *frame,
                                yc_io *io) {
    if (const yc_values *values = io->values; !*self && values) {
        yc_stackful_type passing = *type;
        passing.yielded = values->yielded;
        passing.yielded_size = values->yielded_size;
        passing.yielded_align = values->yielded_align;
        passing.received = values->received;
        passing.received_size = values->received_size;
        passing.received_align = values->received_align;
        yc_stackful *created = create_coroutine(self, passing, frame, *io, TypeLife::temporary);
        *self = created ? created : const_cast<yc_stackful *>(&lost);
    }
    return yc_stackful_step(self, type, frame, io);
}

void yc_stackful_cancel(yc_stackful **self) {
    yc_stackful *coroutine = *self;
    *self = nullptr; // first, since a cleanup may free the frame
    if (!coroutine || coroutine == &lost)
        return;
    if (coroutine->stepping) {
        destroy_in_mid_step(*coroutine);
        return;
    }
    Engine *engine = engine_for(*coroutine);
    if (!engine)
        fatal("yieldc", "out of memory while destroying a coroutine");
    cancel_suspended(*engine, *coroutine);
}

void yc_stackful_require(const char *yielded, const char *received, const char *where) {
    yc_stackful *coroutine = innermost();
    if (!coroutine)
        fatal(where, "yieldc: a coroutine was called through a pointer while no stackful "
                     "coroutine was running");
    if (!matches(yielded, value_types_of(*coroutine).yielded))
        fatal(where, "yieldc: a coroutine was called through a pointer inside one that does not "
                     "yield the same type");
    if (!matches(received, value_types_of(*coroutine).received))
        fatal(where, "yieldc: a coroutine was called through a pointer inside one that does not "
                     "receive the same type");
}

yc_io *yc_stackful_io(void) {
    static yc_io unused{}; // nothing writes to it
    yc_stackful &coroutine = need_innermost();
    return coroutine.has_values ? &values_of(coroutine).io : &unused;
}

yc_io *yc_stackful_callees_io(yc_callees_io *room) {
    yc_stackful &coroutine = need_innermost();
    const yc_stackful_type &own = value_types_of(coroutine);
    room->values = {own.yielded,       own.yielded_size,   own.yielded_align,    own.received,
                    own.received_size, own.received_align, !coroutine.has_driver};
    room->io = *yc_stackful_io();
    room->io.values = &room->values;
    return &room->io;
}

void *yc_stackful_result(void) {
    return own_part(need_innermost(), 0);
}

void yc_stackful_suspend(yc_status status) {
    yc_stackful &coroutine = need_innermost();
    if (coroutine.cancelled)
        report_suspension_after_destroy(coroutine);
    coroutine.status = static_cast<std::int8_t>(status);
    if (coroutine.displacing)
        suspend_displacing(coroutine);
    else
        yield(*coroutine.stack->engine, nullptr, nullptr);
}

void yc_stackful_fail(yc_status error) {
    for (;;)
        yc_stackful_suspend(error);
}

yc_bool yc_stack_fits(const char *yielded, const char *received) {
    yc_stackful *coroutine = innermost();
    return coroutine && matches(yielded, value_types_of(*coroutine).yielded) &&
           matches(received, value_types_of(*coroutine).received);
}

yc_bool yc_stack_has_driver(void) {
    return need_innermost().has_driver && !need_innermost().cancelled;
}

yc_bool yc_stack_exchange_driver(yc_bool has_driver) {
    yc_stackful *coroutine = innermost();
    if (!coroutine)
        return false;
    const yc_bool had_driver = coroutine->has_driver;
    coroutine->has_driver = has_driver;
    return had_driver;
}

void yc_stack_await(const yc_type *type, void *frame, void (*release)(void *)) {
    yc_stackful_await(type, frame, release);
}

void yc_stack_suspend(yc_status status) {
    yc_stackful_suspend(status);
}

#ifdef _WIN32
void yc_stack_abort(const char *where, const char *problem) {
    fatal(where, problem);
}
#endif
