// Starting a thread's engine, and freeing it when the thread ends.
#include "engine.h"

#include "checkers.h"
#include "overflow.h"
#include "system.h"

#include <new>
#include <pthread.h>

// Weak, so that a C program needs no C++ runtime.
extern "C" [[gnu::weak]] void *__cxa_get_globals();

namespace yc::runtime {

YC_THREAD_LOCAL Engine *this_engine;

namespace {

constexpr std::size_t ballast_size = std::size_t{1024} * 1024;

pthread_once_t process_ready = PTHREAD_ONCE_INIT;
pthread_key_t exit_key;
bool has_exit_key;

void stop_engine(void *pointer) {
    auto &engine = *static_cast<Engine *>(pointer);
    if (engine.current != &engine.thread)
        return; // the thread ended inside a fiber, whose resumers can't be unwound
    if (engine.at_exit)
        engine.at_exit();
    if (yc_fiber_destroy_all() != YC_FIBER_OK || !engine.stacks.trim()) {
        // Coroutines are their frames' to destroy, which another key's destructor may yet do.
        pthread_setspecific(exit_key, &engine);
        return;
    }
    if (engine.mover.stack)
        unmap_stack(*engine.mover.stack);
    engine.plain_fibers.clear();
    engine.saves.clear();
    drop_ballast(engine);
    remove_signal_stack(engine.signal_stack);
    this_engine = nullptr;
    unmap_pages(&engine, sizeof(Engine));
}

void prepare_process() {
    has_exit_key = pthread_key_create(&exit_key, stop_engine) == 0;
    report_overflows();
}

} // namespace

Engine *start_engine() {
    pthread_once(&process_ready, prepare_process);
    std::byte *pages = map_pages(sizeof(Engine));
    if (!pages)
        return nullptr;
    Engine &engine = *new (pages) Engine();
    engine.current = &engine.thread;
    engine.exceptions = __cxa_get_globals ? static_cast<ExceptionState *>(__cxa_get_globals())
                                          : &engine.no_exceptions;
    engine.checked = checkers::present();
    engine.thread.stack = &engine.thread_stack;
    engine.thread.state = State::running;
    engine.thread.role = Role::thread;
    engine.thread_stack.engine = &engine;
    engine.saves.open();
    engine.signal_stack = add_signal_stack();
    restore_ballast(engine);
    if (has_exit_key)
        pthread_setspecific(exit_key, &engine);
    this_engine = &engine;
    return &engine;
}

void drop_ballast(Engine &engine) {
    if (engine.ballast)
        unmap_pages(engine.ballast, ballast_size);
    engine.ballast = nullptr;
}

void restore_ballast(Engine &engine) {
    if (!engine.ballast)
        engine.ballast = map_pages(ballast_size);
}

} // namespace yc::runtime
