// The edits to a function template's parameters that go with deducing its return type.
//
//     template <class T, int> enable_if_t<is_small<T>> send(T value);
//
// becomes
//
//     template <class T, int yc_template_1, yc::impl::tag<enable_if_t<is_small<T>>> * = nullptr>
//     decltype(auto) send(T value);
//
// The body has to name its own instantiation, so each parameter needs a name. And the type that was
// written still has to rule the template out wherever it can't be formed.
#pragma once

#include "cxx/read/file.h"

namespace yieldc::cxx {

// Its own, or the one that it gets. Empty if it is left to deduction or to its default.
std::string templateParameterName(const clang::FunctionDecl *declaration,
                                  const clang::NamedDecl *parameter);
bool canNameTemplateParameters(const EditedText &text, const clang::FunctionDecl *function);

// Whether its return type may take part in choosing among overloads.
bool resultMayChoose(const clang::FunctionDecl *function);
bool canMoveResultToHead(const EditedText &text, const clang::FunctionDecl *function);

// Of each of its declarations.
void editTemplateHeads(File &file, const clang::FunctionDecl *function);

} // namespace yieldc::cxx
