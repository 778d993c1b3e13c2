#include "c/read/twins.h"

#include "c/read/call_routes.h"

namespace yieldc {
namespace {

using namespace clang;

// The output holds a plan for Clang's branches, and refuses to compile with others.
std::optional<Obstacle> findBranchByCompiler(Context &context, const FunctionDecl *function) {
    for (const IfCondition *condition :
         context.macros.directives.conditionsInside(function->getSourceRange()))
        if (context.macros.mayDifferInGcc(*condition))
            return Obstacle{toModel(condition->location),
                            "has an #if that depends on the compiler"};
    return std::nullopt;
}

bool includesRuntimeBefore(const Context &context, Index token) {
    const ASTContext &ast = context.ast;
    return llvm::any_of(ast.getTranslationUnitDecl()->lookup(&ast.Idents.get("yc_can_suspend")),
                        [&](const NamedDecl *marker) {
                            const Index offset = context.map.origin(marker->getLocation()).offset;
                            return offset == none ||
                                   offset < context.program.source.unitOf(token).beginOffset;
                        });
}

} // namespace

void readTwin(Context &context, const FunctionDecl *function, llvm::function_ref<void()> readBody) {
    const Index index = context.coroutineIndex(function);
    Diagnostics earlier = std::exchange(context.diagnostics, {});
    readBody();
    const Diagnostics own = std::exchange(context.diagnostics, std::move(earlier));
    Coroutine &twin = context.program.coroutines[index];
    if (twin.body && !own.failed()) {
        if (const std::optional<Obstacle> obstacle = findBranchByCompiler(context, function))
            twin.body->obstacles.push_back(*obstacle);
        return;
    }
    const Diagnostic &error =
        *std::ranges::find(own.all(), Diagnostic::Severity::Error, &Diagnostic::severity);
    Range definition = context.map.range(function->getSourceRange());
    // It may be about the signature of a callee, which is read only once.
    for (const Diagnostic &each : own.all())
        if (each.severity == Diagnostic::Severity::Error &&
            !definition.contains(
                context.map.token(SourceLocation::getFromRawEncoding(each.location))))
            context.diagnostics.error(each.location, each.message);
    if (definition.empty())
        return;
    definition.begin = context.map.declarationStart(definition.begin);
    const std::string problem = error.message.substr(0, error.message.find(';'));
    putOnStack(context.program, index, definition,
               {error.location, "holds what can't be lowered (" + problem + ")"});
}

void settlePlainCalls(Context &context) {
    Program &program = context.program;
    for (const auto &[function, index] : context.coroutines) {
        Coroutine &coroutine = program.coroutines[index];
        // Without --infer, a file that calls an exported one but was not lowered must fail to link.
        if (coroutine.role == Role::Annotated && !program.isHeader)
            coroutine.reached.underOwnName =
                coroutine.reached.isElsewhere ||
                (coroutine.body && coroutine.exported && context.routes.infers());
    }
    for (const Use &use : program.uses) {
        Coroutine &coroutine = program.coroutines[use.coroutine];
        if (use.form == Form::Address && coroutine.body && coroutine.isStatic && !program.isHeader)
            coroutine.reached.underOwnName = true;
    }
    program.mayAskForDriver = program.mayAskForDriver || context.routes.infers();
    const std::vector<Index> defined = definedCoroutines(program);
    program.lacksRuntime =
        context.routes.infers() && !defined.empty() &&
        !includesRuntimeBefore(context, program.coroutines[defined[0]].body->definition.begin);
}

} // namespace yieldc
