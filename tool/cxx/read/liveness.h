// Which variables are never needed again once the coroutine has suspended?
//
//     int a = f(), b = g();
//     yc_yield(a);   // `a` is dead here, since the yield has read it; `b` is live
//     use(b);
#pragma once

#include "cxx/read/file.h"

namespace yieldc::cxx {

// It goes by the order of the text, and so says "live" wherever a loop or a goto could undo that.
class Liveness {
public:
    Liveness(const File &file, const Routine &routine);

    // `declared` is the token after its initialiser.
    [[nodiscard]] bool isLiveAtSuspension(const clang::VarDecl *variable, Index declared) const;

private:
    void visit(const clang::Stmt *statement, Index start, Index earliest);

    const File &file_;
    const std::vector<UnseenUse> &unseen_;
    std::vector<Range> allLoops_; // that suspend
    std::vector<Range> loops_;    // those that suspend, around the statement being visited
    // The last token of each suspension, and the first that may run after it.
    std::map<Index, Index> resumptions_;
    llvm::DenseMap<const clang::ValueDecl *, Index> lastUses_;
    std::vector<Index> suspensions_;
    bool hasGoto_ = false;
};

} // namespace yieldc::cxx
