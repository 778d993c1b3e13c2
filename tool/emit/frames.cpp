#include "emit/frames.h"

#include "emit/types.h"
#include "model/sorting.h"

namespace yieldc {
namespace {

class StructWriter {
public:
    StructWriter(Writer &out, const Subject &subject, const Layout &layout)
        : out_(out), subject_(subject), layout_(layout) {}

    void write(const std::string &type) {
        out_.line(type + " {");
        writeMembers(layout_.root, "    ");
        out_.line("};");
    }

private:
    void writeMembers(const Member &aggregate, const std::string &indent) {
        for (const Member &member : aggregate.members) {
            if (member.members.empty()) {
                out_.text(indent);
                member.field != none ? writeField(member) : writeFixed(member);
                out_.text(";\n");
            } else {
                out_.line(indent + (member.isUnion ? "union {" : "struct {"));
                writeMembers(member, indent + "    ");
                out_.line(indent + "} " + member.name + ";");
            }
        }
    }

    void writeField(const Member &member) {
        const Field &field = layout_.fields[member.field];
        const Coroutine &coroutine = subject_.coroutine();
        if (field.kind == Field::Kind::Callee)
            out_.text(subject_.symbols.frameType(field.id) + " " + member.name);
        else if (field.kind == Field::Kind::Result)
            writeVariable(out_, *coroutine.result, member.name);
        else if (&layout_ == &subject_.home())
            writeVariable(out_, subject_.typeOf(field.id), member.name);
        else
            writeVariable(out_, coroutine.parameters[field.id].type, member.name);
    }

    void writeFixed(const Member &member) {
        const std::string &name = member.name;
        if (name == layout_.input)
            writeVariable(out_, *subject_.coroutine().received, name);
        else if (name == layout_.state)
            out_.text((member.bytes == 1   ? "unsigned char "
                       : member.bytes == 2 ? "unsigned short "
                                           : "yc_wide_state ") + name);
        else
            out_.text((name == layout_.inbox   ? "yc_inbox "
                       : name == layout_.chain ? "yc_chain "
                       : name == layout_.guard ? "yc_guard "
                                               : "yc_stackful *") + name);
    }

    Writer &out_;
    const Subject &subject_;
    const Layout &layout_;
};

} // namespace

void applyHoisting(Writer &out, const Body &body, const Needs &needs) {
    std::vector<Substitution> edits = needs.edits;
    for (const Index declaration : needs.declarations)
        std::ranges::copy(body.declarations[declaration].edits, std::back_inserter(edits));
    // Of two that start at one token, the removal of a whole declaration must win.
    sortBy(edits, [](const Substitution &edit) { return edit.range.end; });
    for (const Substitution &edit : edits)
        out.substitute(edit);
}

void writeHoisted(Writer &out, const Body &body, const Needs &needs, const Needs &written) {
    std::vector<const LocalDeclaration *> declarations;
    for (const Index index : needs.declarations)
        if (!written.declarations.contains(index))
            declarations.push_back(&body.declarations[index]);
    sortBy(declarations, [](const auto *each) { return each->range.end; });
    for (const LocalDeclaration *declaration : declarations)
        if (!declaration->forward.empty())
            out.line(declaration->forward.substr(0, declaration->forward.size() - 1));
    for (const LocalDeclaration *declaration : declarations) {
        if (declaration->range.empty())
            continue;
        out.freshLine();
        out.hoist(declaration->range);
        out.text(declaration->needsSemicolon ? ";\n" : "\n");
    }
}

void writeForwardTags(Writer &out, const Needs &needs) {
    for (const std::string &tag : needs.forwardTags)
        out.line(tag + ";");
}

void writeFrame(Writer &out, const Subject &subject) {
    writeHoisted(out, subject.body(), subject.plan().frameNeeds);
    if (!subject.coroutine().variadic)
        StructWriter(out, subject, subject.plan().frame).write(subject.frameType());
}

void writeLocals(Writer &out, const Subject &subject) {
    StructWriter(out, subject, subject.plan().locals).write(subject.homeType());
}

} // namespace yieldc
