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

class BodyWriter {
public:
    BodyWriter(Writer &out, const Subject &subject, EngineWriter &engine)
        : out_(out), subject_(subject), engine_(engine) {}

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
    void writePattern(const Node &node);
    void writeEach(const std::vector<Node> &statements);
    void writeAssign(const Node &node);
    void writeDeclarator(const Node &node);
    void initialiseField(const Node &declarator);
    void writeHiddenObject(const Node &node);

    Writer &out_;
    const Subject &subject_;
    EngineWriter &engine_;
    std::set<const Node *> movedOut_; // declarations that now precede their loops
};

} // namespace yieldc
