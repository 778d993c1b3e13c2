// The symbols by which a coroutine is called from other files: see <yieldc/cxx/linkage.hpp>.
#pragma once

#include "cxx/read/file.h"

namespace yieldc::cxx {

// Wraps declarations that are to stand at file scope.
std::string inNamespacesOf(const clang::FunctionDecl *function, std::string text);
// At file scope, and only once.
void declareBefore(File &file, Index token, const std::string &declaration);

// It has only a prototype.
bool isImported(const Routine &routine);
// And no generated header has reserved room for its frame.
bool isAllocatedImport(const File &file, const Routine &routine);
// Its symbols get declared before `token`. Empty if no other file can define it.
std::optional<std::string> importedKey(File &file, const Routine &routine, Index token);

bool isExported(const File &file, const Routine &routine);
bool isKnownByAlias(const Routine &routine);
// A name for its key that needs no access.
std::string aliasOf(const Routine &routine);
std::string defineExport(const Routine &routine);
std::optional<Offer> offerOf(const File &file, const Routine &routine);

} // namespace yieldc::cxx
