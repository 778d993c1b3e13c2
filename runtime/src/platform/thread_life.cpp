#include "thread_life.h"

#include "library.h"
#include "threads.h"

namespace yc::runtime {

YC_THREAD_LOCAL ThreadParts parts_of_thread;

namespace {

// Under the process's lock. The lists are kept only in a shared library.
ThreadPart *listed_schedulers;
ThreadPart *listed_engines;
unsigned exit_watches;
bool is_watching_threads;
void (*end_process_of_engines)();

bool is_being_unloaded;

void before_thread_locals_die(void *token) {
    const ThreadParts &parts = this_thread_parts;
    if (token != &parts || parts.is_ending || (parts.engine && !parts.engine->can_switch()))
        return;
    // Cleanups may start more work, so one pass may not be enough.
    for (bool has_run_any = true; has_run_any;) {
        has_run_any = parts.scheduler && parts.scheduler->run_pending_cleanups();
        has_run_any = (parts.engine && parts.engine->run_pending_cleanups()) || has_run_any;
    }
}

void at_thread_end(void * /*token*/) {
    ThreadParts &parts = this_thread_parts;
    parts.is_ending = true;
    if (parts.engine)
        parts.engine->leave_fibers();
    do {
        if (parts.scheduler)
            parts.scheduler->stop();
    } while ((parts.engine && parts.engine->destroy_fibers()) || parts.scheduler);
    // Coroutines are their frames' to destroy, which another key's destructor may yet do.
    if (parts.engine && !parts.engine->stop())
        call_at_thread_end(&parts);
    flush_thread_local_calls(&parts);
}

void watch_part(ThreadPart &part, ThreadPart *&list) {
    const bool is_listed = is_in_shared_library();
    part.thread_token = &this_thread_parts;
    lock_process();
    if (!is_watching_threads)
        create_thread_end_key(at_thread_end);
    is_watching_threads = true;
    if (is_listed) {
        part.next_listed = list;
        list = &part;
    }
    // The first thread's two parts may start before `main`, which is too early for a watch to work.
    const bool needs_watch = is_listed && exit_watches < 4;
    exit_watches += needs_watch ? 1 : 0;
    unlock_process();
    if (needs_watch)
        watch_for_exit();
    call_at_thread_end(&this_thread_parts);
}

void unlist_part(const ThreadPart &part, ThreadPart *&list) {
    lock_process();
    ThreadPart **link = &list;
    while (*link && *link != &part)
        link = &(*link)->next_listed;
    if (*link)
        *link = part.next_listed;
    unlock_process();
}

void discard_parts(ThreadPart *&list) {
    lock_process();
    ThreadPart *next = list;
    list = nullptr;
    unlock_process();
    while (ThreadPart *part = next) {
        next = part->next_listed;
        flush_thread_local_calls(part->thread_token);
        part->discard(*part);
    }
}

// A destructor function without a priority runs before a library's static objects are destroyed.
[[gnu::destructor]] void before_statics_die() {
    is_being_unloaded = is_in_shared_library() && !is_process_exiting();
    if (is_being_unloaded)
        before_thread_locals_die(&this_thread_parts);
}

// One with a priority runs after that.
[[gnu::destructor(101)]] void after_statics_die() {
    if (!is_being_unloaded || !is_watching_threads)
        return;
    before_thread_locals_die(&this_thread_parts);
    this_thread_parts = {nullptr, nullptr, true};
    delete_thread_end_key();
    if (end_process_of_engines)
        end_process_of_engines();
    discard_parts(listed_schedulers);
    discard_parts(listed_engines);
}

} // namespace

void add_thread_part(SchedulerPart &part) {
    this_thread_parts.scheduler = &part;
    watch_part(part, listed_schedulers);
}

void add_thread_part(EnginePart &part) {
    this_thread_parts.engine = &part;
    __atomic_store_n(&end_process_of_engines, part.end_process, __ATOMIC_RELAXED);
    watch_part(part, listed_engines);
}

void remove_thread_part(SchedulerPart &part) {
    this_thread_parts.scheduler = nullptr;
    unlist_part(part, listed_schedulers);
}

void remove_thread_part(EnginePart &part) {
    this_thread_parts.engine = nullptr;
    unlist_part(part, listed_engines);
}

void clean_up_before_thread_locals_die() {
    if (!this_thread_parts.is_ending)
        call_before_thread_locals_die(before_thread_locals_die, &this_thread_parts);
}

} // namespace yc::runtime
