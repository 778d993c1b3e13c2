// The rules for braces.
//
//     Pair pair{Lock(a), wait()};
//
// can't make a Lock first and copy it in. So each element is built in its place, and has a slot
// that destroys it until the whole is complete:
//
//     aim yc_element at (*yc_slot_pair).first
//     build yc_element {Lock(a)}
//     ...the same for the second...
//     complete yc_slot_pair
//
// In a template, Clang has not matched the braces with members. That comes from the instantiations
// if they are in sight, and otherwise from the class template's own text.
#pragma once

#include "cxx/split/splitter.h"

namespace yieldc::cxx {

// Each gives nothing if the node stays, and only its operands have to be split.
std::optional<Code> restOfBraces(Splitter &splitter, const clang::Expr *braces, Keep keep);
std::optional<Code> restOfList(Splitter &splitter, const clang::CXXStdInitializerListExpr *list,
                               Keep keep);
std::optional<Code> restOfListConstruction(Splitter &splitter,
                                           const clang::CXXConstructExpr *construction, Keep keep);

// The type of the temporary that dependent braces make for a reference parameter, if that is built
// by element and the template can name it. Null otherwise.
clang::QualType aggregateArgument(Splitter &splitter, const clang::Expr *braces, Keep keep);

bool isBuiltByElement(Splitter &splitter, const clang::Expr *expression, Keep keep);
void buildByElement(Splitter &splitter, const std::string &whole, const clang::InitListExpr *list);

// For a dependent `T{a, b}` whose elements only the text of T shows.
bool isBuiltAsWritten(Splitter &splitter, const clang::Expr *expression, Keep keep);
// Gives false unless these are dependent braces whose elements can, and need to, be built one by
// one.
bool buildDependentBraces(Splitter &splitter, const Destination &destination,
                          const clang::Expr *expression, Keep keep);
// Gives the array behind a dependent initializer_list a slot.
Code holdList(Splitter &splitter, const clang::Expr *braces, Lasts lasts = Lasts::Expression,
              clang::QualType element = {});

} // namespace yieldc::cxx
