// The function whose expressions are being split. It shows nothing of the frame's layout or of the
// resume points, which belong to printing; see rewrite/step.h.
#pragma once

#include "cxx/read/file.h"

#include <set>

namespace yieldc::cxx {

class Body {
public:
    enum class Place : std::uint8_t {
        InFrame,
        OnStack,
        OnStackAsWritten, // and blind to the suspensions
    };
    Body(File &file, Routine &routine, Place place, Names &names, std::string context);

    File &file;
    Routine &routine;
    const bool onStack;
    Names &names;
    const std::string context;
    bool holdsLazyObject = false; // a generator that it delegates to, or a task that it awaits
    Diagnostics errors, inabilities;

    void error(clang::SourceLocation location, std::string message) {
        errors.error(toModel(location), std::move(message));
    }
    // An error that another engine may avoid. Unlike an obstacle, it may depend on the callees'
    // engines, so a trial doesn't count it.
    void unable(clang::SourceLocation location, std::string message) {
        inabilities.error(toModel(location), std::move(message));
    }

    // Whether these tokens hold a suspension.
    [[nodiscard]] bool suspendsIn(Range range) const;
    // The introducer of a generated lambda with this body. Before C++20 one can't capture a
    // structured binding, but it can bind a reference of the same name.
    [[nodiscard]] std::string captures(const Code &body) const;
    // Whether a lambda in these tokens captures `*this`. Clang then gives each lambda around that a
    // copy of the object too, unless it captures `this` by name.
    [[nodiscard]] bool copiesThisIn(Range range) const;
    // A statement expression in the code that returns from the function, which it could not do from
    // a generated lambda. Null if there is none.
    [[nodiscard]] const clang::Expr *findReturn(const Code &code) const;

private:
    std::vector<Index> suspensionTokens_;
    std::set<Index> copiesOfThis_;
    std::map<Index, const clang::Expr *> returns_;         // by their first tokens
    std::map<Index, const clang::BindingDecl *> bindings_; // by the tokens that name them
};

} // namespace yieldc::cxx
