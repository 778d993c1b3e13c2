// The part of Statements that rewrites a task's `return`, as if the function returned the value:
//
//     return text;      YC_BUILD(yc_ctx){text}; return YC_DONE;
//     return {};        return yc_ctx.finish_with_braces();
//
// On a stack the body is a lambda that does return the value, so most of them stay as they are.
#include "cxx/ast/syntax.h"
#include "cxx/ast/tasks.h"
#include "cxx/rewrite/statements.h"

namespace yieldc::cxx {

using namespace clang;

std::optional<Code> Statements::returningFromTask(const ReturnStmt *statement) {
    using Kind = TaskReturn::Kind;
    const TaskReturn returned = readTaskReturn(step_.routine.function, statement);
    const Expr *value = returned.value;
    const QualType result = valueOfTask(step_.routine.function->getReturnType());
    if (returned.kind == Kind::Nothing)
        return step_.onStack          ? "return {};"
               : result->isVoidType() ? "return YC_DONE;"
                                      : "return " + step_.context + ".finish_with_braces();";
    if (step_.onStack && !suspends(value))
        return std::nullopt;
    // Clang has converted it to the task, and so says nothing of how it becomes the value.
    const bool isExact = returned.kind == Kind::Value && !isDependent(value) &&
                         !result->isDependentType() &&
                         file_.ast.hasSameUnqualifiedType(value->getType(), result) &&
                         (value->isPRValue() || !suspends(value));
    const Destination destination{.name = step_.context,
                                  .fit =
                                      isExact ? Destination::Fit::Exact : Destination::Fit::Result,
                                  .type = "typename decltype(" + step_.context + ")::type",
                                  .declared = result};
    return fullExpression(value, [&](Splitter &splitter) {
        if (step_.onStack)
            return "return " + splitter.rest(value, Keep::Nothing) + "; ";
        if (returned.kind == Kind::Braces)
            splitter.buildFrom(destination, text_.code(value));
        else
            splitter.into(destination, value, Keep::Nothing);
        return Code("return YC_DONE; ");
    });
}

} // namespace yieldc::cxx
