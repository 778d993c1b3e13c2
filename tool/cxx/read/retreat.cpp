#include "cxx/read/retreat.h"

namespace yieldc::cxx {

using namespace clang;

bool retreat(File &file, const Routine &routine, const Obstacle &cause) {
    const Location function = toModel(routine.function->getLocation());
    if (routine.stackless())
        file.retreats.toStack(function, cause);
    else if (!routine.runsAsWritten && file.ast.getLangOpts().CXXExceptions)
        file.retreats.toAsWritten(function, cause);
    else
        return false;
    return true;
}

bool keepCalleesOrdinary(File &file, const Routine &caller, ArrayRef<const Expr *> suspensions) {
    bool foundAny = false;
    for (const Expr *suspension : suspensions) {
        const auto *call = cast<CallExpr>(suspension);
        for (const Routine *callee : file.catalog.callees(call).coroutines)
            if (callee->kind == Routine::Kind::Annotated && callee->stackless() &&
                callee->origin == Routine::Origin::ThisFile)
                foundAny = retreat(file, *callee,
                                   {toModel(call->getExprLoc()),
                                    "is called by " + inQuotes(caller.name()) +
                                        " in a way that only an ordinary function can be"});
    }
    return foundAny;
}

} // namespace yieldc::cxx
