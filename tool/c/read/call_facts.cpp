#include "c/read/call_facts.h"

#include "c/read/function_keys.h"
#include "c/read/jump_buffers.h"
#include "c/read/pointer_flows.h"
#include "c/read/saving.h"
#include "parse/annotations.h"
#include "parse/arms.h"
#include "parse/preprocessor_log.h"

#include <clang/AST/Attr.h>
#include <clang/Sema/Sema.h>

#include <map>

namespace yieldc {
namespace {

using namespace clang;

void addOnce(std::vector<std::string> &keys, const std::string &key) {
    if (const auto place = std::ranges::lower_bound(keys, key);
        place == keys.end() || *place != key)
        keys.insert(place, key);
}

class CallFactsReader {
public:
    explicit CallFactsReader(const ASTContext &ast) : ast_(ast), flows_(ast) {}

    FileFacts read() {
        for (const Decl *declaration : ast_.getTranslationUnitDecl()->decls()) {
            if (const auto *function = dyn_cast<FunctionDecl>(declaration))
                addFunction(function);
            else if (const auto *variable = dyn_cast<VarDecl>(declaration))
                addVariable(variable);
        }
        for (auto &[key, function] : functions_)
            file_.functions.push_back(std::move(function));
        file_.flows = flows_.all();
        file_.casts = flows_.casts();
        return std::move(file_);
    }

private:
    FunctionFacts &factsOf(const FunctionDecl *function) {
        if (FunctionFacts *known = known_.lookup(function->getCanonicalDecl()))
            return *known;
        const std::string key = keyOf(function);
        FunctionFacts &facts = functions_[key];
        known_[function->getCanonicalDecl()] = &facts;
        const TypeKey type = typeKeyOf(function);
        facts.key = key;
        facts.type = type.type;
        facts.shape = type.shape;
        facts.isOfSystem = isOfSystem(function);
        facts.whyNoTwin = whyNoTwin(function);
        if (const std::string aliased = facts.isOfSystem ? "" : aliasedKeyOf(function);
            !aliased.empty())
            addOnce(facts.calls, aliased);
        facts.isCoroutine = isCoroutine(function);
        if (!facts.isCoroutine)
            return facts;
        Diagnostics reportedLater;
        const Annotations own = readAnnotations(function, nullptr, key, reportedLater);
        const auto nameOf = [](QualType value) {
            return value.isNull() ? ""
                                  : value.getCanonicalType().getUnqualifiedType().getAsString();
        };
        facts.yielded = nameOf(own.yielded);
        facts.received = nameOf(own.received);
        facts.asksForStack =
            own.request == EngineRequest::Stackful || own.request == EngineRequest::SharedStack;
        return facts;
    }

    void addVariable(const VarDecl *variable) {
        if (!variable->hasInit() && !variable->isReferenced())
            return;
        flows_.addVariable(variable);
        const EvaluatedCode code = findEvaluatedCode(variable->getInit(), ast_);
        flows_.addCode(code, nullptr);
        for (const DeclRefExpr *name : code.addresses)
            addOnce(file_.takes, factsOf(cast<FunctionDecl>(name->getDecl())).key);
    }

    void addFunction(const FunctionDecl *function) {
        // Headers are full of inline functions that nothing uses.
        const bool isUnused = !function->isReferenced() && function->isInlined() &&
                              isLocalKey(keyOf(function)) && !isCoroutine(function);
        if (function->hasAttr<AliasAttr>())
            factsOf(function);
        if (!function->doesThisDeclarationHaveABody() || isUnused)
            return;
        // A weak one may be replaced, but it may also be the one that runs.
        const bool isInSight = definitionInSight(function) == function;
        if (!isInSight && (isOfSystem(function) || whyNoTwin(function).empty()))
            return;
        FunctionFacts &facts = factsOf(function);
        facts.isDefined = isInSight;
        const EvaluatedCode code = findEvaluatedCode(function);
        flows_.addDefinition(function);
        flows_.addCode(code, function);
        facts.hasCleanup = !code.cleanups.empty();
        for (const CleanupAttr *cleanup : code.cleanups)
            if (!facts.isCoroutine)
                addOnce(facts.calls, factsOf(cleanup->getFunctionDecl()).key);
        for (const Stmt *each : code.all) {
            const JumpBufferCopy copy = jumpBufferCopyIn(each);
            facts.copiesJumpBuffer = facts.copiesJumpBuffer || copy != JumpBufferCopy::None;
            facts.keepsJumpBuffer = facts.keepsJumpBuffer || copy == JumpBufferCopy::Lasting;
        }
        for (const DeclRefExpr *name : code.addresses)
            addOnce(facts.takes, factsOf(cast<FunctionDecl>(name->getDecl())).key);
        for (const EvaluatedCall &call : code.directCalls)
            addCall(call, facts);
        for (const EvaluatedCall &call : code.pointerCalls) {
            const TypeKey type = typeKeyOf(call.call, ast_);
            facts.pointerCalls.push_back({type.type, type.shape,
                                          flows_.sourcesOf(call.call->getCallee()),
                                          call.isInCleanup});
        }
    }

    void addCall(const EvaluatedCall &evaluated, FunctionFacts &caller) {
        const CallExpr *call = evaluated.call;
        const StringRef form = markerName(call);
        const bool isCertain = evaluated.isCertain && caller.isDefined;
        caller.hasRace = caller.hasRace || hasArms(form);
        caller.callsSetJump = caller.callsSetJump || isSetJump(call);
        caller.callsLongJump = caller.callsLongJump || isLongJump(call);
        if (isSuspensionMarker(form)) {
            caller.suspends = true;
            caller.alwaysSuspends = caller.alwaysSuspends ||
                                    (isCertain && (form == "yc_yield" || form == "yc_receive"));
        } else if (form == "yc_can_suspend") {
            caller.asksIfItCan = caller.asksIfItCan || !evaluated.isInCleanup;
        } else if (!form.empty()) {
            if (const FunctionDecl *driven = drivenFunction(call))
                factsOf(driven);
        } else if (!call->getDirectCallee()->getName().starts_with("__builtin")) {
            const std::string &callee = factsOf(call->getDirectCallee()).key;
            if (!evaluated.isInCleanup)
                addOnce(caller.calls, callee);
            if (!evaluated.isInCleanup && isCertain)
                addOnce(caller.certainCalls, callee);
        }
    }

    const ASTContext &ast_;
    PointerFlows flows_;
    FileFacts file_;
    std::map<std::string, FunctionFacts> functions_;      // by key
    llvm::DenseMap<const Decl *, FunctionFacts *> known_; // by canonical declaration
};

} // namespace

bool mayHaveTwins(const ParsedFile &file, const Options &options) {
    return options.infer && !file.sema.getLangOpts().IsHeaderFile;
}

bool namesAnnotation(const ParsedFile &file) {
    return llvm::any_of(file.log.tokens, [](const LoggedToken &each) {
        const clang::Token &token = each.token;
        return token.is(tok::string_literal) && token.getLiteralData() != nullptr &&
               isAnnotationText({token.getLiteralData(), token.getLength()});
    });
}

FileFacts readCallFacts(const ParsedFile &file) {
    FileFacts facts = CallFactsReader(file.sema.getASTContext()).read();
    facts.saves = usesSaving(file.sema.getASTContext());
    return facts;
}

} // namespace yieldc
