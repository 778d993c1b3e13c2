// Moves a coroutine's variables into slots. Each keeps its name, as a reference:
//
//     std::string s = make();
//
//     typedef std::string yc_s_type; yc::impl::local<yc_s_type, ...> yc_s(yc_ctx);
//     if (yc_ctx.fresh()) { YC_BUILD(yc_s){make()}; } yc_s_type &s = *yc_s;
#pragma once

#include "cxx/ast/declarators.h"
#include "cxx/read/constants.h"
#include "cxx/read/escape_analysis.h"
#include "cxx/read/liveness.h"
#include "cxx/rewrite/splitter.h"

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
    Code declareValue(const std::string &wish, const clang::Expr *value, Code &name);
    Code declareIterator(const std::string &wish, const Code &value, Code &name);
    Code declareLoopVariable(const clang::CXXForRangeStmt *loop, const Code &element);

    // Whether it is a scalar that a step may keep to itself between suspensions.
    [[nodiscard]] bool isMovableScalar(const clang::VarDecl *variable) const;
    [[nodiscard]] bool isModified(const clang::VarDecl *variable) const {
        return exposure_.modified.contains(variable->getLocation());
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
    struct Names {
        std::string slot, type;
    };
    // How an initialiser fills a slot.
    struct Filling {
        Code deduced; // for a placeholder
        Code source;  // the decltype of the value, if the slot's type depends on it
    };

    static bool isGeneric(const clang::VarDecl *variable);
    static std::string describe(const clang::VarDecl *variable);

    Names namesFor(const std::string &wish);
    [[nodiscard]] bool needsSlot(const Declarator &declarator, Index scopeEnd) const;
    Code inPlace(const Declarator &declarator, const Code &specifiers, Index scopeEnd);
    Code define(const Declarator &declarator, const Code &sharedType);
    Filling fill(Splitter &splitter, const Declarator &declarator, const std::string &slot);
    Code assemble(Splitter &splitter, const Names &names, const Code &typeDeclaration,
                  const Code &slotType, const Declarator *declarator, const std::string &purpose,
                  std::string kind = {});
    Code lengthOf(Splitter &splitter, const clang::VarDecl *array, const std::string &unsized);
    Code nameIt(const Declarator &declarator, const Names &names);
    void skip(const clang::VarDecl *variable, Range scope);

    Step &step_;
    File &file_;
    Exposure exposure_;
    Liveness liveness_;
    Constants constants_{file_, step_.routine.function->getBody()};
    llvm::DenseMap<const clang::ValueDecl *, std::string> types_;
    std::vector<std::pair<Index, Index>> jumps_; // from and to
};

} // namespace yieldc::cxx
