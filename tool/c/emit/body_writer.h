// Writes a lowered body: the user's tokens, with generated code where a Node replaces them.
//
//     char text[] = "hi";     becomes     yc_copy(&frame->text, &(char[3]){"hi"}, ...);
//     puts(text);                         puts(frame->text);
#pragma once

#include "c/emit/subject.h"

#include <set>

namespace yieldc {

class BodyWriter;

// What differs between the engines. Each writes whole statements.
class EngineWriter {
public:
    virtual ~EngineWriter() = default;
    virtual void suspend(BodyWriter &body, const Node &node) = 0;
    virtual void finish(BodyWriter &body, const Node &node) = 0;
    // Whether that is several statements, which need braces outside a block.
    [[nodiscard]] virtual bool finishNeedsBraces() const = 0;
    // Says which cleanup is pending from here on, or none.
    virtual void notePending(Index cleanup) = 0;
};

// Which of a body's copies is being written; see c/analysis/copies.h.
enum class Copy : std::uint8_t {
    Main,  // the one with the cases, or the ordinary function that runs on a fiber
    Start, // the start function
    Hot,   // a loop of the main copy that has no cases
    Cold,  // the turn of that loop in which a resume goes on, or a step that is as short
};

class BodyWriter {
public:
    BodyWriter(Writer &out, const Subject &subject, EngineWriter &engine, Copy copy = Copy::Main)
        : out_(out), subject_(subject), engine_(engine), copy_(copy),
          labels_(subject.program.takenNames) {}

    [[nodiscard]] Copy copy() const { return copy_; }
    [[nodiscard]] bool hasCases() const { return copy_ == Copy::Main || copy_ == Copy::Cold; }

    // The whole body, for a block that the caller opens and closes.
    void writeStatements();
    [[nodiscard]] Range statements() const; // the tokens that it writes
    // Whether those include the body's braces, since local labels must come first in their block.
    [[nodiscard]] bool keepsBraces() const;

    void write(const Node &node);
    // The children, as the arguments of a call; or as those that follow its first.
    void writeArguments(const Node &node);
    void writeFurtherArguments(const Node &node);
    void writeOperand(const Node &node);
    // The cleanups of a Finish.
    void writeCleanups(const Node &finish);
    // Declarations for the top of the function, each with a space before it.
    void declareTemporaries();

private:
    [[nodiscard]] bool isReplaced(const Node &node) const;
    // Some of its tokens, which must hold all of its children.
    void writePart(const Node &node, Range range);
    void writeInBlock(const Node &statement);
    void writeTokens(const Node &node) { writePart(node, node.range); }
    void writeFirstClause(const Node &loop);
    void writeRestOfLoop(const Node &loop);
    void writePattern(const Node &node);
    void writeEach(const std::vector<Node> &statements);
    void writeAssign(const Node &node);
    void writeDeclarator(const Node &node);
    void initialiseField(const Node &declarator);
    void writeHiddenObject(const Node &node);

    // In loop_copies.cpp.
    [[nodiscard]] bool isCopiedLoop(const Node &node) const;
    void writeBothCopies(const Node &loop);
    void writeColdCopy(const Node &loop, const std::string &head);
    void writeRenamed(const Node &labelOrGoto);

    Writer &out_;
    const Subject &subject_;
    EngineWriter &engine_;
    Copy copy_;
    std::set<const Node *> movedOut_; // first clauses that now precede their loops
    Names labels_;
    std::map<Index, std::string> newLabels_; // of the cold copies that are being written
};

} // namespace yieldc
