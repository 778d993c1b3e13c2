// Reads what saving needs: checkpoints, the types of bound memory, and the shapes of variables.
#pragma once

#include "c/read/context.h"

namespace yieldc {

// Of a body that is being read.
std::vector<Checkpoint> readCheckpoints(const Context &context, const clang::FunctionDecl *function,
                                        const AstIndex &seen);

// Once every body has been read. It does nothing in a file that has no part in saving.
void readSaving(Context &context, const std::vector<const clang::Decl *> &declarations);

// Whether it has a yc_save or a yc_load.
bool usesSaving(const clang::ASTContext &ast);

// What a lowered or generated header says of a coroutine.
void readSavingTraits(const Context &context, const std::string &name, Provided &provided);

} // namespace yieldc
