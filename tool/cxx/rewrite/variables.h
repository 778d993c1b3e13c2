// Gives each variable that is in scope at a suspension a form that a resume can pass.
//
//     std::string name = make();    YC_LOCAL(name, in_frame, 0, yc_ctx, std::string){make()};
//     int once = name.size();       int once; once = name.size();
//     yc_yield(once);               ...
//
// The first now lies in a slot, and its name is a reference; see <yieldc/cxx/locals.hpp>. The
// second is dead at the suspension, so it stays, and a jump may pass it once it has no initialiser.
#pragma once

#include "cxx/read/constants.h"
#include "cxx/read/escape_analysis.h"
#include "cxx/read/liveness.h"
#include "cxx/rewrite/declared_types.h"
#include "cxx/rewrite/strategy.h"

namespace yieldc::cxx {

class Variables {
public:
    explicit Variables(Step &step);

    // Empty if it stays as it is. The result is one or more complete statements.
    std::optional<Code> declare(const clang::DeclStmt *statement, Index scopeEnd);
    // Those that a jump skips, for the start of the function.
    Code declareSkipped();
    [[nodiscard]] bool isSkipped(Range scope) const;

    // The hidden variables of a statement. Each sets `name` to the text that stands for it.
    Code declareRange(const clang::CXXForRangeStmt *loop, Code &name);
    Code declareAwaitedGenerator(const clang::CXXForRangeStmt *loop, const clang::Expr *value,
                                 Code &name);
    Code declareValue(const std::string &wish, const clang::Expr *value, Code &name);
    Code declareIterator(const std::string &wish, const Code &value, Code &name);
    Code declareLoopVariable(const clang::CXXForRangeStmt *loop, const Code &element);

    // Whether it is a scalar that a step may keep to itself between suspensions.
    [[nodiscard]] bool isMovableScalar(const clang::VarDecl *variable) const;
    [[nodiscard]] bool isModified(const clang::VarDecl *variable) const {
        return exposure_.modified.contains(variable->getLocation());
    }

    // Runs the statements when the scope ends, unless that is in order to suspend.
    Code defer(const Code &statements);
    // The name that an anonymous union has been given, or nothing.
    [[nodiscard]] std::string nameOfUnion(const clang::ValueDecl *variable) const {
        return unions_.lookup(variable);
    }

    [[nodiscard]] const Constants &constants() const { return constants_; }

    // What decltype said of a variable that has become a reference. Empty for any other.
    [[nodiscard]] std::string declaredType(const clang::ValueDecl *variable) const {
        return types_.lookup(variable);
    }
    void setDeclaredType(const clang::ValueDecl *variable, std::string type) {
        types_[variable] = std::move(type);
    }

private:
    // A variable, of the user's or a hidden one, that gets a slot.
    struct SlotVariable {
        std::string name{}; // empty if the code uses the slot itself, or structured bindings
        std::string slot;
        std::string typeAlias{}; // empty if nothing needs one
        std::string purpose;
        const Declarator *declarator = nullptr;
        Code type{};
        Code storedType{}; // if it may differ: a reference may have to store its temporary
        bool isIterator = false;
    };
    // How an initialiser fills a slot.
    struct Filling {
        Code deduced; // for a placeholder
        Code source;  // the decltype of the value, if the slot's type depends on it
    };

    static bool isGeneric(const clang::VarDecl *variable);
    static bool mayBeReference(const Declarator &declarator);
    static std::string describe(const clang::VarDecl *variable);

    SlotVariable hiddenSlot(const std::string &wish, std::string purpose);
    SlotVariable slotFor(const Declarator &declarator);
    [[nodiscard]] SlotKind kindOf(const SlotVariable &variable, const Splitter &splitter) const;
    [[nodiscard]] bool isLive(const Declarator &declarator) const;
    [[nodiscard]] bool isScratch(const Declarator &declarator) const;
    [[nodiscard]] bool mayBeJumpedOver(const Declarator &declarator) const;
    [[nodiscard]] bool needsSlot(const Declarator &declarator, Index scopeEnd) const;
    [[nodiscard]] Code specifiersOf(const Declarator &declarator, const Code &sharedType) const;
    Code inPlace(const Declarator &declarator, const Code &specifiers, Index scopeEnd);
    Code define(const Declarator &declarator, const Code &sharedType);
    Filling fill(Splitter &splitter, const Declarator &declarator, const std::string &slot);
    Code typeName(Splitter &splitter, const Declarator &declarator, const Code &specifiers);
    Code assemble(Splitter &splitter, const SlotVariable &variable);
    Code lengthOf(Splitter &splitter, const clang::VarDecl *array, const std::string &unsized);
    Code bindName(const SlotVariable &variable);
    // unusual_variables.cpp
    std::optional<Code> declareAnonymous(const clang::DeclStmt *statement, Index scopeEnd);
    std::optional<Code> defineConstant(const Declarator &declarator, const Code &sharedType);
    [[nodiscard]] bool hasLambdaIn(Range type) const; // in a template
    // Gives another name for the type, and adds what that needs to the declarations.
    std::string pinned(const std::string &alias, Code &declarations);
    Code declareAliasOfLambda(const clang::TypedefNameDecl *alias, Range statement);
    Code cleanupOf(const clang::VarDecl *variable);
    Code tryBinding(SlotVariable &slot, const clang::Expr *value);
    void checkInitialization(const clang::VarDecl *variable);

    void skip(const clang::VarDecl *variable, Range scope);

    Step &step_;
    File &file_;
    Exposure exposure_;
    Liveness liveness_;
    Constants constants_{file_, step_.routine.function};
    llvm::DenseMap<const clang::ValueDecl *, std::string> types_, unions_;
    std::vector<std::pair<Index, Index>> jumps_; // from and to
    std::vector<Index> lambdas_;                 // their first tokens
};

} // namespace yieldc::cxx
