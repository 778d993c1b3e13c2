// Places in C where the tree shows no escaping address, but other flags may give one:
//
//     look_at(&id);                   a helper's body keeps it in another branch of an #if
//     const char *p = record.text;    another branch declares `char text[8]`, not `char *text`
#pragma once

#include "model/unseen_use.h"
#include "parse/helper_conditions.h"
#include "parse/macro_checks.h"
#include "parse/source_map.h"

#include <clang/AST/Decl.h>

namespace yieldc {

// Whether to plan as if the address were kept, or have the output check the conditions.
enum class IfUnsure : std::uint8_t { Keep, Check };

std::vector<UnseenUse> addressesTakenUnderOtherFlags(const clang::FunctionDecl *function,
                                                     const SourceMap &map,
                                                     HelperConditions &helpers, MacroChecks &checks,
                                                     IfUnsure policy);

} // namespace yieldc
