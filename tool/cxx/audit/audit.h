// A second opinion on a rewritten body.
//
// The rewriter turns one full expression into several statements, and some locals into slots. The
// audit reads the text that came of it (printed_body.h), and holds that against what Clang says of
// the original (source_flow.h). For
//
//     account->add(wait());      // operator-> returns a proxy that holds a lock
//
// Clang's graph has the proxy's destructor after the suspension. If the text has no slot for the
// proxy, it dies with the statement that made it, and the audit says so.
//
//     placement.h     each operation runs once, and an unevaluated operand never
//     expressions.h   in an order that C++ allows, and under the same conditions
//     temporaries.h   each temporary lasts to the end of its full expression, and no longer
//     races.h         each arm starts once, assigns only if it finishes, and ends if it loses
//     locals.h        each local that is needed after a suspension lies in the frame
//
// Where only the compiler can work out a slot's type, the slot gets the benefit of the doubt.
#pragma once

#include "cxx/ast/edited_text.h"
#include "model/summary.h"

#include <clang/AST/Expr.h>

namespace yieldc::cxx::audit {

// The calls in a body that suspend, or whose place the rewriter takes for another reason.
struct Form {
    enum class Kind : std::uint8_t {
        Call,       // of a coroutine
        Value,      // yc_yield or yc_receive
        Delegation, // yc_yield_from, whose argument may be the call that suspends
        Test,       // yc_wait_until, whose argument is a full expression
        Await,      // yc_await, whose argument may be the call that suspends
        Race,       // yc_race or yc_all
        Deferral,   // the marker that ends a yc_defer
    };

    const clang::CallExpr *call = nullptr;
    Kind kind = Kind::Call;
};

struct Subject {
    const EditedText &text;
    const Source &source;
    const clang::FunctionDecl *function; // as it is written
    // Itself, or its instantiations if those are what will run.
    std::vector<const clang::FunctionDecl *> bodies;
    std::vector<Form> forms;
    std::map<Index, const clang::Expr *> resumed; // by resume point
    Code code;
};

// The first disagreement. `faults` are for tests; see miswrite() in words.h.
std::optional<Obstacle> check(const Subject &subject, const std::vector<std::string> &faults);

} // namespace yieldc::cxx::audit
