#include "c/read/program_builder.h"

#include "c/read/attributes.h"
#include "c/read/body_builder.h"
#include "c/read/call_facts.h"
#include "c/read/call_routes.h"
#include "c/read/jump_buffers.h"
#include "c/read/other_macros.h"
#include "c/read/repetition.h"
#include "c/read/reserved_names.h"
#include "c/read/saving.h"
#include "c/read/twins.h"
#include "c/read/uses.h"
#include "parse/conditional_guards.h"
#include "parse/native_frame.h"
#include "parse/nesting.h"

#include <clang/AST/Attr.h>

namespace yieldc {
namespace {

using namespace clang;

const FunctionDecl *asCoroutineDefinition(const Decl *declaration) {
    const auto *function = dyn_cast<FunctionDecl>(declaration);
    return isCoroutine(function) && function->doesThisDeclarationHaveABody() ? function : nullptr;
}

bool isInMainFile(const SourceManager &sources, const Decl *declaration) {
    return sources.isWrittenInMainFile(sources.getExpansionLoc(declaration->getLocation()));
}

// Leaves out system headers, and the generated functions of the runtime and of lowered headers.
std::vector<const Decl *> usersDeclarations(const ASTContext &ast) {
    const SourceManager &sources = ast.getSourceManager();
    std::vector<const Decl *> declarations;
    for (const Decl *declaration : ast.getTranslationUnitDecl()->decls()) {
        const auto *named = dyn_cast<NamedDecl>(declaration);
        const bool isOurs = named != nullptr && named->getIdentifier() != nullptr &&
                            named->getName().starts_with("yc_");
        if (!declaration->isImplicit() &&
            (isInMainFile(sources, declaration) ||
             (!isOurs && !sources.isInSystemHeader(declaration->getLocation()))))
            declarations.push_back(declaration);
    }
    return declarations;
}

NameSet findTakenNames(const ASTContext &ast) {
    NameSet taken;
    for (const auto &entry : ast.Idents)
        if (entry.getValue()->hadMacroDefinition() || entry.getKey().starts_with("yc_"))
            taken.insert(entry.getKey().str());
    for (const Decl *declaration : ast.getTranslationUnitDecl()->decls())
        if (const auto *alias = dyn_cast<TypedefNameDecl>(declaration))
            taken.insert(alias->getNameAsString());
    return taken;
}

// Calls that tie a function to its native stack frame.
void findStackUses(const FunctionDecl *function, const AstIndex &seen, Body &body) {
    if (function->isVariadic())
        body.obstacles.push_back({toModel(function->getLocation()), "is variadic"});
    for (const CallExpr *call : seen.calls) {
        const FunctionDecl *callee = call->getDirectCallee();
        if (markerName(call).empty() && !isCoroutine(callee) && call->getBuiltinCallee() == 0)
            body.callsOrdinaryCode = true;
        if (const std::optional<NativeFrameUse> use = findNativeFrameUse(call);
            use && !isSetJump(call)) {
            body.obstacles.push_back(use->obstacle);
            if (use->exposure)
                body.exposedMemory = use->exposure;
        }
    }
}

// What Clang's tree doesn't record can't be carried along when a type moves to file scope.
void findUnseenTypeParts(const Context &context, const AstIndex &seen, Body &body) {
    const Source &source = context.program.source;
    const auto isLocal = [&](Index token) {
        return llvm::any_of(seen.declarations, [&](const NamedDecl *declared) {
            return !isa<FieldDecl>(declared) &&
                   declared->getNameAsString() == source.tokens[token].text;
        });
    };
    for (Index token = body.definition.begin; token < body.definition.end; ++token) {
        if (StringRef(source.tokens[token].text).trim('_') != "vector_size" ||
            !context.map.is(token + 1, "("))
            continue;
        const Index end = context.map.skipBrackets(token + 1);
        for (++token; token < end; ++token)
            if (isLocal(token))
                body.obstacles.push_back(
                    {source.tokens[token].location,
                     "sizes a vector by the local " + inQuotes(source.tokens[token].text)});
    }
    if (StringRef(source.text)
            .slice(source.unitOf(body.definition.begin).beginOffset,
                   source.unitOf(body.definition.end - 1).endOffset)
            .contains("pragma scalar_storage_order"))
        body.obstacles.push_back(
            {source.tokens[body.definition.begin].location, "sets a scalar storage order"});
}

void readSignature(const Context &context, const FunctionDecl *function, Body &body) {
    const SourceMap &map = context.map;
    const Index opening = map.token(function->getBody()->getBeginLoc());
    const bool inlineOnly = function->isInlined() && function->isExternallyVisible() &&
                            !function->isInlineDefinitionExternallyVisible();
    for (Index token = body.definition.begin; token < opening; ++token) {
        if (map.is(token, "{"))
            context.error(function->getLocation(), "a coroutine's signature can't define a type; "
                                                   "define it before the function");
        if (inlineOnly && map.is(token, "inline"))
            body.inlineKeyword = token;
    }
}

std::string prettyNameIfUsed(const Context &context, const FunctionDecl *function,
                             const AstIndex &seen) {
    const bool isUsed = llvm::any_of(seen.functionNames, [&](SourceLocation location) {
        return context.map.is(context.map.token(location), "__PRETTY_FUNCTION__");
    });
    return isUsed ? PredefinedExpr::ComputeName(PredefinedIdentKind::PrettyFunction, function) : "";
}

void addBody(Context &context, const PreprocessorLog &log, const FunctionDecl *function,
             const AstIndex &seen, OperandRules &operands) {
    const Index index = context.coroutineIndex(function);
    if (function->isMain())
        context.error(function->getLocation(), "main can't be a coroutine, since nothing could "
                                               "drive it; move its body to one that main drives");
    Body body;
    body.definition = context.map.range(function->getSourceRange());
    if (body.definition.empty()) {
        context.error(function->getLocation(), "a coroutine must begin and end in one file");
        return;
    }
    body.definition.begin = context.map.declarationStart(body.definition.begin);
    body.returnsVoid = function->getReturnType()->isVoidType();
    body.isDeclaredInline = function->isInlined();
    body.usesOwnName = !seen.functionNames.empty();
    body.prettyName = prettyNameIfUsed(context, function, seen);
    body.passesAnyValues = !isCoroutine(function);
    context.routes.findRoutes(context, function, operands, body);
    readSignature(context, function, body);
    readAttributes(context, function, body);
    findStackUses(function, seen, body);
    findUnseenTypeParts(context, seen, body);
    BodyBuilder(context, function, seen, operands, body).build();
    allowForOtherMacros(context, function, body);
    body.checkpoints = readCheckpoints(context, function, seen);
    guardConditionals(context.sema.getPreprocessor(), log, body.definition, context.program.source);
    body.repetition = readRepetition(context, log, function, body);
    context.program.coroutines[index].body = std::move(body);
}

void checkAnnotations(Context &context, const FunctionDecl *function) {
    for (const Attr *attribute : function->attrs())
        if (isa<ConstAttr, PureAttr>(attribute) && !attribute->isInherited())
            context.error(attribute->getLocation(),
                          "this lets the compiler drop calls, and their suspensions with them; "
                          "remove it from the coroutine");
}

void readDeclaration(Context &context, const PreprocessorLog &log, const Decl *declaration,
                     OperandRules &operands) {
    context.reading = context.map.origin(declaration->getBeginLoc()).offset;
    const FunctionDecl *definition = asCoroutineDefinition(declaration);
    if (definition != nullptr && !isInMainFile(context.ast.getSourceManager(), definition)) {
        const Index index = context.coroutineIndex(definition);
        if (!context.program.coroutines[index].provided)
            context.error(definition->getLocation(),
                          "the coroutine " + inQuotes(definition->getNameAsString()) +
                              " is defined in an included file; run yieldc on that file too, and "
                              "include the result");
        return;
    }
    if (const auto *function = dyn_cast<FunctionDecl>(declaration); isCoroutine(function))
        checkAnnotations(context, function);
    const AstIndex seen = indexAst(declaration);
    findUses(context, declaration, seen);
    for (const NamedDecl *declared : seen.declarations)
        if (declared->getIdentifier() != nullptr && declared->getName().starts_with("yc_") &&
            context.map.token(declared->getLocation()) != none)
            context.namedLikeOurs.push_back(declared);
    if (definition != nullptr)
        addBody(context, log, definition, seen, operands);
    if (const auto *original = dyn_cast<FunctionDecl>(declaration);
        context.routes.isOriginal(original))
        readTwin(context, original, [&] { addBody(context, log, original, seen, operands); });
}

} // namespace

bool optimisesForSize(const ParsedFile &file) {
    return file.sema.getPreprocessor().isMacroDefined("__OPTIMIZE_SIZE__");
}

Program buildProgram(const ParsedFile &file, const FileAnswers &answers, const Options &options,
                     Diagnostics &diagnostics) {
    Sema &sema = file.sema;
    const PreprocessorLog &log = file.log;
    ASTContext &ast = sema.getASTContext();
    const SourceManager &sources = ast.getSourceManager();
    Program program;
    const std::vector<const Decl *> declarations = usersDeclarations(ast);
    std::vector<SourceRange> bodies;
    std::string firstExported;
    CallRoutes routes(answers, ast, mayHaveTwins(file, options));
    for (const Decl *declaration : declarations) {
        const auto *definition = dyn_cast<FunctionDecl>(declaration);
        if ((asCoroutineDefinition(declaration) == nullptr && !routes.isOriginal(definition)) ||
            !isInMainFile(sources, definition))
            continue;
        bodies.push_back(definition->getBody()->getSourceRange());
        if (firstExported.empty() && definition->isExternallyVisible() && !definition->isInlined())
            firstExported = definition->getNameAsString();
        if (const Stmt *deep = findTooDeep(definition->getBody())) {
            diagnostics.error(toModel(deep->getBeginLoc()), nestingMessage());
            return program;
        }
    }
    const SourceMap map(sema.getPreprocessor(), log, bodies, program.source);
    program.isHeader = ast.getLangOpts().IsHeaderFile;
    program.usesPacking = log.usesPacking;
    program.takenNames = findTakenNames(ast);
    for (const LoggedInclude &include : log.includes)
        program.includes.push_back(include.directive);

    MacroChoices macros(sema.getPreprocessor(), log);
    MacroSurvey macroSurvey(macros, log, map, program.source, ast);
    FrameSizes frameSizes(sema.getPreprocessor());
    Context context{ast,     sema,        map,        macros, macroSurvey,
                    program, diagnostics, frameSizes, routes, firstExported};
    OperandRules operands(ast, frameSizes);
    for (const Decl *declaration : declarations)
        readDeclaration(context, log, declaration, operands);
    context.reading = none;
    settlePlainCalls(context);
    routes.finish(context, options.engine);
    program.saving.isWanted = answers.mayBeSaved;
    readSaving(context, declarations);
    checkReservedNames(context);
    program.fileNames = context.fileNames.made();
    return program;
}

} // namespace yieldc
