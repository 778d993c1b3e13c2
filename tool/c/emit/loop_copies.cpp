// A loop that suspends only now and then is written twice, so that optimisers see an ordinary loop:
//
//     for (int i = 0; i < n; i++)    { int i = 0;
//         sum += next();               yc_loop: { for (; i < n; i++) { ...return status;... } }
//                                      if (0) { for (;; i++) { goto yc_loop;
//                                                              ...return status; case 2:... } } }
//
// Only a resume gets into the second, cold copy. It is a loop too, so `break` and `continue` mean
// what they did, but its next turn leads back to the first.
#include "c/emit/body_writer.h"

#include <utility>

namespace yieldc {

bool BodyWriter::isCopiedLoop(const Node &node) const {
    return hasCases() && isLoop(node) && node.pattern.empty() &&
           subject_.plan().copiedLoops.contains(node.range.begin);
}

void BodyWriter::writeBothCopies(const Node &loop) {
    const std::string head = labels_.fresh("yc_loop");
    out_.beginCopies(loop.range);
    out_.text("{ ");
    writeFirstClause(loop);
    out_.text(head + ": { ");
    const Copy outer = std::exchange(copy_, Copy::Hot);
    writeRestOfLoop(loop);
    out_.text(" }");
    out_.repeat(loop.range);
    copy_ = Copy::Cold;
    writeColdCopy(loop, head);
    copy_ = outer;
    out_.endCopies();
    out_.text(" }");
}

void BodyWriter::writeColdCopy(const Node &loop, const std::string &head) {
    const Node &body = bodyOf(loop);
    const std::map<Index, std::string> outerLabels = newLabels_;
    forEachNode(body, [&](const Node &node) {
        if (node.kind == Kind::Label)
            newLabels_[node.id] = labels_.fresh(
                "yc_cold_" + (node.pattern.empty()
                                  ? subject_.program.source.tokens[node.range.begin].text
                                  : "next_round"));
    });
    const auto writeInPlace = [this](const Node &part) {
        if (part.kind == Kind::Absent)
            return;
        out_.catchUp(part.range.begin);
        out_.moveTo(part.range.begin);
        write(part);
        out_.catchUp(part.range.end - 1);
    };
    out_.moveTo(loop.range.begin);
    out_.text(" if (0) { /* a resume finishes its turn in this copy */ ");
    if (loop.kind == Kind::DoWhile) {
        out_.text("do");
    } else {
        out_.text("for (;;");
        if (loop.kind == Kind::For)
            writeInPlace(loop.children[2]);
        out_.text(")");
    }
    out_.text(" { goto " + head + ";");
    writeInPlace(body);
    out_.text(" }");
    if (loop.kind == Kind::DoWhile) {
        out_.text(" while (");
        writeInPlace(loop.children[1]);
        out_.text(");");
    }
    out_.catchUp(loop.range.end - 1);
    out_.text(" }");
    newLabels_ = outerLabels;
}

void BodyWriter::writeRenamed(const Node &labelOrGoto) {
    const std::string &name = newLabels_.at(labelOrGoto.id);
    if (labelOrGoto.kind == Kind::Goto) {
        out_.text("goto " + name + ";");
    } else if (!labelOrGoto.pattern.empty()) {
        out_.text(name + ":;");
    } else {
        out_.text(name);
        writePart(labelOrGoto, {labelOrGoto.range.begin + 1, labelOrGoto.range.end});
    }
}

} // namespace yieldc
