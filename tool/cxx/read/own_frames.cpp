#include "cxx/read/own_frames.h"

#include "cxx/ast/syntax.h"
#include "cxx/ast/traversal.h"

#include <clang/AST/DeclTemplate.h>

namespace yieldc::cxx {

using namespace clang;

namespace {

enum class Ownership : std::uint8_t { None, Shared, Unique };

// Of a standard smart pointer to that class.
Ownership ownershipOf(QualType type, const CXXRecordDecl *holder) {
    const NamedDecl *pointer = nullptr;
    ArrayRef<TemplateArgument> arguments;
    if (const auto *known =
            dyn_cast_or_null<ClassTemplateSpecializationDecl>(type->getAsCXXRecordDecl())) {
        pointer = known;
        arguments = known->getTemplateArgs().asArray();
    } else if (const auto *written = type.getCanonicalType()->getAs<TemplateSpecializationType>()) {
        pointer = written->getTemplateName().getAsTemplateDecl();
        arguments = written->template_arguments();
    }
    if (pointer == nullptr || !pointer->isInStdNamespace() || arguments.empty() ||
        arguments.front().getKind() != TemplateArgument::Type ||
        !declaresSameEntity(arguments.front().getAsType()->getAsCXXRecordDecl(), holder))
        return Ownership::None;
    return pointer->getName() == "unique_ptr"   ? Ownership::Unique
           : pointer->getName() == "shared_ptr" ? Ownership::Shared
                                                : Ownership::None;
}

// Whether the statement may leave the pointer empty.
bool givesAway(const Stmt *statement, const VarDecl *pointer) {
    const auto *call = dyn_cast<CallExpr>(statement);
    if (call == nullptr)
        return false;
    const auto isPointer = [&](const Expr *operand) {
        const auto *name = dyn_cast_or_null<DeclRefExpr>(operand);
        return name != nullptr && name->getDecl() == pointer;
    };
    // Reading it would put a cast to const around the name.
    return isPointer(objectOf(call).base) ||
           (llvm::any_of(call->arguments(), isPointer) &&
            (!isa<CXXOperatorCallExpr>(call) || cast<CXXOperatorCallExpr>(call)->isAssignmentOp()));
}

class OwnerCheck {
public:
    OwnerCheck(File &file, const CoroutineUse &use, const CXXRecordDecl *holder)
        : file_(file), function_(use.routine->function), holder_(holder),
          hasLocalsInFrame_(use.routine->stackless() && !use.isHeldApart) {}

    // The first owner dies last, so no other frees the frame.
    void run() {
        for (const ParmVarDecl *parameter : function_->parameters())
            if (const Ownership ownership = keptBy(parameter); ownership != Ownership::None) {
                if (ownership == Ownership::Unique)
                    warnOfClearing(parameter);
                return;
            }
        const auto *body = dyn_cast<CompoundStmt>(function_->getBody());
        if (body == nullptr)
            return;
        const VarDecl *earlier = nullptr;
        for (const Stmt *statement : body->body()) {
            const auto *declaration = dyn_cast<DeclStmt>(statement);
            if (declaration == nullptr)
                continue;
            for (const Decl *each : declaration->decls()) {
                const auto *local = dyn_cast<VarDecl>(each);
                if (local == nullptr || !local->hasLocalStorage())
                    continue;
                if (keptBy(local) != Ownership::None) {
                    checkLocal(local, earlier);
                    return;
                }
                if (!local->getType()->isDependentType() && hasDestructor(local->getType()))
                    earlier = local;
            }
        }
    }

private:
    // To the end of the body.
    [[nodiscard]] Ownership keptBy(const VarDecl *variable) const {
        const Ownership ownership = ownershipOf(variable->getType(), holder_);
        const auto empties = [&](const Stmt *part) { return givesAway(part, variable); };
        return ownership == Ownership::None || anyWritten(function_->getBody(), empties)
                   ? Ownership::None
                   : ownership;
    }

    // `earlier` is an object that dies after the local, or null.
    void checkLocal(const VarDecl *local, const VarDecl *earlier) {
        const QualType result = function_->getReturnType();
        if (hasLocalsInFrame_ && keptBy(local) == Ownership::Unique)
            warnOfClearing(local);
        else if (hasLocalsInFrame_ && earlier != nullptr)
            warn(local, "the destructor of " + inQuotes(earlier->getNameAsString()) +
                            " then runs in freed memory; declare the pointer first");
        else if (!result->isDependentType() && hasDestructor(result))
            warn(local, "the result is then never destroyed; return one that needs no destructor");
    }

    void warnOfClearing(const VarDecl *owner) {
        warn(owner, "it then clears itself in freed memory; use a std::shared_ptr");
    }

    void warn(const VarDecl *owner, const std::string &outcome) {
        file_.diagnostics.warning(
            toModel(owner->getLocation()),
            (owner->getName().empty() ? "this parameter" : inQuotes(owner->getNameAsString())) +
                " may free the " + inQuotes(holder_->getNameAsString()) +
                " that holds this coroutine's frame, and " + outcome);
    }

    File &file_;
    const FunctionDecl *function_;
    const CXXRecordDecl *holder_;
    bool hasLocalsInFrame_;
};

bool holds(const File &file, const CXXRecordDecl *record, const CoroutineUse &use) {
    return llvm::any_of(record->fields(), [&](const FieldDecl *field) {
        const TypeSourceInfo *type = field->getTypeSourceInfo();
        return type != nullptr &&
               file.text.range(type->getTypeLoc().getSourceRange()).contains(use.name.begin);
    });
}

} // namespace

void checkOwnersOfFrames(File &file, const std::vector<CoroutineUse> &uses) {
    std::vector<const CoroutineUse *> frames;
    for (const CoroutineUse &use : uses)
        if (use.kind == CoroutineUse::Kind::Frame && use.member == none && !use.isPointee &&
            use.routine->function->doesThisDeclarationHaveABody())
            frames.push_back(&use);
    if (frames.empty())
        return;
    Traversal traversal;
    traversal.onClass = [&](const CXXRecordDecl *record) {
        llvm::DenseSet<const Routine *> checked;
        for (const CoroutineUse *use : frames)
            if (record->isThisDeclarationADefinition() && holds(file, record, *use) &&
                checked.insert(use->routine).second)
                OwnerCheck(file, *use, record).run();
    };
    for (const Decl *declaration : file.catalog.declarations())
        traversal.run(declaration);
}

} // namespace yieldc::cxx
