// What AddressSanitizer and Valgrind must be told about stacks. Both are found at run time, so one
// build of the library serves checked and unchecked programs.
#pragma once

#include <cstddef>

namespace yc::runtime::checkers {

bool present();
bool address_sanitizer();

// Lets the leak checker find pointers in mapped memory.
void add_root(const void *begin, std::size_t size);
void remove_root(const void *begin, std::size_t size);

// Marks bytes as addressable and not yet written.
void allow(void *begin, std::size_t size);
// Forgets the frames that were abandoned on part of a stack.
void clear_frames(void *begin, std::size_t size);

unsigned register_stack(std::byte *bottom, std::byte *top);
void unregister_stack(unsigned id);

// Stack bytes travel with their red zones, so that overruns are still caught after a move.
std::size_t saved_size(std::size_t live_size);
void save_stack(std::byte *saved, std::byte *live, std::size_t size);
void restore_stack(std::byte *live, const std::byte *saved, std::size_t size);

// Bracket a switch. A null `fake_stack` says that the leaving fiber has ended.
void start_switch(void **fake_stack, const void *bottom, std::size_t size);
void finish_switch(void *fake_stack, const void **left_bottom, std::size_t *left_size);

} // namespace yc::runtime::checkers
