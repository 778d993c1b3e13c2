// A function that returns yc::task<T> is a lazy coroutine, unless it only hands on other tasks:
//
//     yc::task<int> answer() { return 42; }                          // runs when it is awaited
//     yc::task<int> pick(bool b) { return b ? answer() : other(); }  // an ordinary function
#pragma once

#include "cxx/read/file.h"

namespace yieldc::cxx {

// Whether a function that returns a task, and doesn't suspend, is a coroutine all the same.
bool endsLikeTask(Catalog &catalog, const Routine &routine);
// The same where it is certain, for a template whose instantiations are not known.
bool surelyEndsLikeTask(const clang::FunctionDecl *function);

// Reports the `return`s that don't fit their functions, and tasks and waits that are dropped.
void checkTasks(File &file);

} // namespace yieldc::cxx
