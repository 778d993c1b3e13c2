// Which ordinary functions must be able to pause, and where may each call through a pointer go?
//
//     int parse(int (*read)(void)) { return check(read()); }
//     YC_COROUTINE static int next(void) { yc_yield(); return 1; }
//     YC_COROUTINE int top(void) { return parse(next); }
//
// `parse` lies between the coroutine `top` and a suspension, so it gets a *twin*: a resumable copy,
// which coroutines and other twins call. `check` gets none. The call `read()` has the *target*
// `next`. Had `top` passed `next` to qsort, it would be a *callback*, which takes a stack.
//
// This runs before any body is read, on facts that need no Clang, and for any number of files.
#pragma once

#include "model/call_answers.h"
#include "model/call_facts.h"

#include <cstdint>
#include <span>

namespace yieldc {

enum class Search : std::uint8_t {
    TargetsOnly, // no twins: one file without --infer
    OneFile,     // other files may call whatever this one exports
    Program,
};

struct SearchedFile {
    std::string name; // an identifier, unique among the files, for the symbols of its statics
    const FileFacts *facts = nullptr;
};

// The answers for each file. Functions of one name that several files export count as one.
std::vector<FileAnswers> searchCalls(std::span<const SearchedFile> files, Search search);

} // namespace yieldc
