#include "c/emit/body_writer.h"

#include "c/emit/cleanups.h"
#include "c/emit/races.h"
#include "c/emit/types.h"
#include "model/sorting.h"

#include <ranges>

namespace yieldc {

// Whether a Node's text starts or ends with something other than its own tokens.
bool BodyWriter::isReplaced(const Node &node) const {
    if (movedOut_.contains(&node) || isCopiedLoop(node))
        return true;
    switch (node.kind) {
    case Kind::Label:
    case Kind::Goto:
        return newLabels_.contains(node.id) || !node.pattern.empty();
    case Kind::Access:
        return subject_.body().variables[node.id].origin == Variable::Origin::Temporary ||
               !node.pattern.empty();
    case Kind::Literal:
    case Kind::Temporary:
        return subject_.plan().storage[node.id].home == Home::Frame;
    case Kind::Declaration:
        return isRewritten(node, subject_.body(), subject_.plan());
    case Kind::For:
        return needsOwnBlock(node, subject_.body(), subject_.plan());
    case Kind::Defer:
    case Kind::Sequence:
    case Kind::Braces:
    case Kind::Assign:
    case Kind::Take:
    case Kind::Suspend:
    case Kind::RunCleanups:
    case Kind::Finish:
        return true;
    default:
        return !node.pattern.empty();
    }
}

bool BodyWriter::keepsBraces() const {
    return subject_.program.source.tokens[subject_.body().root.range.begin + 1].text == "__label__";
}

Range BodyWriter::statements() const {
    const Range braces = subject_.body().root.range;
    return keepsBraces() ? braces : Range{braces.begin + 1, braces.end - 1};
}

void BodyWriter::writeStatements() {
    const Node &root = subject_.body().root;
    for (Index id = 0; id < subject_.body().variables.size(); ++id)
        if (subject_.plan().storage[id].isClearedFirst)
            out_.text(" yc_zero(" + writableAddress(subject_.fieldOf(id), subject_.typeOf(id)) +
                      ", sizeof " + subject_.fieldOf(id) + ");");
    out_.catchUp(statements().begin);
    writePart(root, statements());
    out_.catchUp(root.range.end - 1);
    out_.moveTo(root.range.end - 1);
}

void BodyWriter::writeInBlock(const Node &statement) {
    statement.kind == Kind::Finish ? engine_.finish(*this, statement) : write(statement);
}

void BodyWriter::write(const Node &node) {
    if (movedOut_.contains(&node)) {
        out_.text(";");
        return;
    }
    if ((node.kind == Kind::Label || node.kind == Kind::Goto) && newLabels_.contains(node.id)) {
        writeRenamed(node);
        return;
    }
    if (node.awaitsInput && subject_.plan().goal == Goal::Size && subject_.plan().stackless()) {
        write(bodyOf(node)); // the suspension tests for input itself
        return;
    }
    if (isCopiedLoop(node)) {
        writeBothCopies(node);
        return;
    }
    if (isRacePart(node)) {
        writeRacePart(out_, subject_, *this, node);
        return;
    }
    if (!node.pattern.empty()) {
        writePattern(node);
        return;
    }
    if (!isReplaced(node) && node.kind != Kind::Declarator) {
        writeTokens(node);
        return;
    }
    switch (node.kind) {
    case Kind::Access:
        out_.text(subject_.reference(node.id));
        break;
    case Kind::Literal:
    case Kind::Temporary:
        writeHiddenObject(node);
        break;
    case Kind::Declaration:
        writeEach(node.children);
        break;
    case Kind::Declarator:
        writeDeclarator(node);
        break;
    case Kind::For:
        out_.text("{ ");
        writeFirstClause(node);
        writeRestOfLoop(node);
        out_.text(" }");
        break;
    case Kind::Sequence:
        writeEach(node.children);
        break;
    case Kind::Braces:
        out_.text("{ ");
        writeEach(node.children);
        out_.text(" }");
        break;
    case Kind::Assign:
        writeAssign(node);
        break;
    case Kind::Take:
        out_.text((node.negated ? "!" : "") + subject_.name(Symbol::Get) + "(" +
                  subject_.plan().names.io);
        if (subject_.plan().claimsInput)
            out_.text(", " + subject_.plan().names.hasInput);
        writeFurtherArguments(node);
        out_.text(")");
        break;
    case Kind::Defer:
        if (subject_.body().cleanups[node.id].race != none) {
            engine_.notePending(node.id);
            break;
        }
        writeEach(node.children);
        out_.text(subject_.plan().stackless() ? "(void)0;" : ""); // a label may stand before it
        engine_.notePending(node.id);
        out_.text(" /* from here on, " + subject_.symbols.cleanupName(subject_.index, node.id) +
                  " is pending */");
        break;
    case Kind::RunCleanups:
        if (subject_.plan().stackless() && &node == &subject_.body().root.children.back()) {
            Node end; // as good as a return
            end.children = nodes(Node(), node);
            engine_.finish(*this, end);
            break;
        }
        engine_.notePending(node.extra);
        if (subject_.body().cleanups[node.id].race == none) // or else it has ended by itself
            out_.text(" " + runCleanups(subject_, node.id, node.extra));
        break;
    case Kind::Suspend:
        engine_.suspend(*this, node);
        break;
    default:
        out_.text(engine_.finishNeedsBraces() ? "{ " : "");
        engine_.finish(*this, node);
        out_.text(engine_.finishNeedsBraces() ? " }" : "");
    }
}

void BodyWriter::writePart(const Node &node, Range range) {
    std::vector<const Node *> parts;
    for (const Node &child : node.children)
        if (child.kind != Kind::Absent)
            parts.push_back(&child);
    sortBy(parts, [](const Node *part) { return part->range.begin; });
    Index next = range.begin;
    for (const Node *part : parts) {
        // The empty statement after a label that ends a block has no token of its own.
        if (part->range.begin < next)
            continue;
        out_.copy({next, part->range.begin});
        next = part->range.end;
        if (part->kind == Kind::Declarator) {
            writeTokens(*part);
        } else if (part->kind == Kind::Access && isReplaced(*part)) {
            // As an edit, it may leave a macro around it unexpanded.
            out_.substituteValue({part->range, subject_.reference(part->id)});
            out_.copy(part->range);
        } else if (isReplaced(*part)) {
            out_.catchUp(part->range.begin);
            out_.moveTo(part->range.begin);
            // A pragma such as `unroll` must be followed by a loop.
            const Source &source = subject_.program.source;
            const bool needsLoop = source.tokens[part->range.begin].text == "for" &&
                                   source.unitOf(part->range.begin).followsPragma;
            out_.text(needsLoop ? "do " : "");
            node.kind == Kind::Block ? writeInBlock(*part) : write(*part);
            out_.text(needsLoop ? " while (0);" : "");
            out_.catchUp(next);
        } else {
            write(*part);
        }
    }
    out_.copy({next, range.end});
}

void BodyWriter::writeFirstClause(const Node &loop) {
    if (loop.kind != Kind::For || loop.children[0].kind == Kind::Absent)
        return;
    write(loop.children[0]);
    out_.text(" ");
}

void BodyWriter::writeRestOfLoop(const Node &loop) {
    if (loop.kind == Kind::For)
        movedOut_.insert(loop.children.data());
    writeTokens(loop);
    movedOut_.erase(loop.children.data());
}

void BodyWriter::writePattern(const Node &node) {
    std::string_view rest = node.pattern;
    for (const Node &child : node.children) {
        const std::size_t hole = rest.find('@');
        if (hole == std::string_view::npos)
            break;
        out_.text(rest.substr(0, hole));
        rest.remove_prefix(hole + 1);
        write(child);
    }
    out_.text(rest);
}

void BodyWriter::writeEach(const std::vector<Node> &statements) {
    for (const Node &statement : statements) {
        out_.text(&statement == statements.data() ? "" : " ");
        writeInBlock(statement);
    }
}

void BodyWriter::writeOperand(const Node &node) {
    out_.text(node.isComma ? "(" : "");
    write(node);
    out_.text(node.isComma ? ")" : "");
}

void BodyWriter::writeArguments(const Node &node) {
    for (const Node &argument : node.children) {
        out_.text(&argument == node.children.data() ? "" : ", ");
        write(argument);
    }
}

void BodyWriter::writeFurtherArguments(const Node &node) {
    out_.text(node.children.empty() ? "" : ", ");
    writeArguments(node);
}

void BodyWriter::writeCleanups(const Node &finish) {
    for (const Node &child : finish.children)
        if (child.kind == Kind::RunCleanups)
            write(child);
}

void BodyWriter::declareTemporaries() {
    const std::vector<Variable> &variables = subject_.body().variables;
    for (Index id = 0; id < variables.size(); ++id) {
        if (variables[id].origin != Variable::Origin::Temporary ||
            subject_.plan().storage[id].home == Home::Frame)
            continue;
        out_.text(" ");
        writeVariable(out_, subject_.typeOf(id), variables[id].name);
        out_.text(";");
    }
}

// Under -Wwrite-strings, `ready ? "yes" : "no"` is const, and the temporary that holds it is not.
void BodyWriter::writeAssign(const Node &node) {
    const Node &value = node.children[0];
    const Type &type = subject_.typeOf(node.id);
    const auto isString = [this](Index token) {
        return subject_.program.source.tokens[token].text.ends_with('"');
    };
    const bool mayBeLiteral =
        type.canonicalName == "char *" && !value.range.empty() &&
        std::ranges::any_of(std::views::iota(value.range.begin, value.range.end), isString);
    writeAssignment(out_, subject_.reference(node.id), type, [&] {
        out_.text(mayBeLiteral ? "(char *)(" : "");
        writeOperand(value);
        out_.text(mayBeLiteral ? ")" : "");
    });
    out_.text(";");
}

// One declarator, as a statement of its own.
void BodyWriter::writeDeclarator(const Node &node) {
    out_.moveTo(node.range.begin);
    const Node &value = node.children.back();
    if (!isRedeclared(node, subject_.body(), subject_.plan())) {
        out_.quote(node.specifiers);
        out_.text(" ");
        writeTokens(node);
        out_.text(";");
    } else if (subject_.plan().storage[node.id].home == Home::Frame) {
        initialiseField(node);
    } else {
        writeVariable(out_, subject_.typeOf(node.id), subject_.reference(node.id));
        out_.text(value.kind == Kind::Absent ? "" : " = ");
        write(value);
        out_.text(";");
    }
}

void BodyWriter::initialiseField(const Node &declarator) {
    const Index id = declarator.id;
    const Node &value = declarator.children.back();
    const std::string field = subject_.fieldOf(id);
    const Type &type = subject_.typeOf(id);
    if (subject_.home().fields[subject_.plan().storage[id].field].overlaid)
        out_.text("yc_reuse(" + field + "); ");
    if (value.kind == Kind::Absent && !subject_.plan().storage[id].isSaved) {
        out_.text("/* " + subject_.body().variables[id].name + " is " + field + " */");
        return;
    }
    const bool isBraced = subject_.program.source.tokens[value.range.begin].text == "{";
    const bool lacksLiteral =
        subject_.symbols.isForSdcc() && !declarator.zeroes && (isBraced || !type.assignable);
    if (declarator.readsItself || lacksLiteral) {
        const std::string &name = subject_.body().variables[id].name;
        out_.text(lacksLiteral ? "{ " : "");
        writeVariable(out_, type, name);
        out_.text(" = ");
        write(value);
        out_.text("; " + copying(field, type, name) + (lacksLiteral ? " }" : ""));
        return;
    }
    if (declarator.zeroes || value.kind == Kind::Absent)
        out_.text("yc_zero(" + writableAddress(field, type) + ", sizeof " + field + ")");
    else
        writeAssignment(
            out_, field, type, [&] { write(value); },
            isBraced ? ValueForm::Braced : ValueForm::Expression);
    out_.text(";");
}

// (*(yc_copy(&frame->literal, &(int[]){1, 2}, sizeof frame->literal), &frame->literal))
void BodyWriter::writeHiddenObject(const Node &node) {
    const std::string field = subject_.fieldOf(node.id);
    const Type &type = subject_.typeOf(node.id);
    out_.text("(*(");
    if (node.kind == Kind::Temporary) {
        writeAssignment(out_, field, type, [&] { write(node.children[0]); });
    } else {
        out_.text("yc_copy(" + writableAddress(field, type) + ", " + castOfSource(type) + "&");
        writeTokens(node);
        out_.text(", sizeof " + field + ")");
    }
    out_.text(", &" + field + "))");
}

} // namespace yieldc
