// The runtime may be linked into a shared library, which a program can unload at any time.
#pragma once

namespace yc::runtime {

bool is_in_shared_library();

// Keeps the other library that holds `code` loaded. Null if there is no such library.
void *keep_library_loaded(const void *code);
// Takes what that gave.
void let_library_unload(void *library);

// A library's destructor functions run when it is unloaded, and also when the process exits, while
// other threads may still be using it. After watch_for_exit, the first of them can tell which.
void watch_for_exit();
bool is_process_exiting();

} // namespace yc::runtime
