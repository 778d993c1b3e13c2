#include "c/emit/frames.h"

#include "c/emit/types.h"
#include "model/sorting.h"
#include "text/literal.h"

namespace yieldc {
namespace {

// A struct must not take on the #pragma pack of the place that it is written at.
void withPacking(Writer &out, const Program &program, const std::string &packing,
                 const std::function<void()> &write) {
    if (program.usesPacking)
        out.line("#pragma pack(push, 1)\n#pragma pack(" + packing + ")");
    write();
    if (program.usesPacking)
        out.line("#pragma pack(pop)");
}

// Of any field but a callee's frame.
const Type &typeOf(const Subject &subject, const Layout &layout, const Field &field) {
    if (field.kind == Field::Kind::Result)
        return *subject.coroutine().result;
    return &layout == &subject.home() ? subject.typeOf(field.id)
                                      : subject.coroutine().parameters[field.id].type;
}

class StructWriter {
public:
    StructWriter(Writer &out, const Subject &subject, const Layout &layout)
        : out_(out), subject_(subject), layout_(layout) {}

    void write(const std::string &type) {
        withPacking(out_, subject_.program, "", [&] {
            out_.line((layout_.holdsFlexibleArray ? "YC_EXTENSION " : "") + type + " {");
            out_.setOutside(true);
            writeMembers(layout_.root, "    ");
            out_.setOutside(false);
            out_.line("};");
        });
    }

private:
    void writeMembers(const Member &aggregate, const std::string &indent) {
        for (const Member &member : aggregate.members) {
            if (member.members.empty()) {
                out_.text(indent);
                member.field != none ? writeField(member) : writeFixed(member);
                out_.text(";" + commentOn(member) + "\n");
                writeGap(aggregate, member, indent);
            } else {
                out_.line(indent + (member.isUnion ? "union {" : "struct {"));
                writeMembers(member, indent + "    ");
                out_.line(indent + "} " + member.name + ";");
            }
        }
    }

    // In a union, a member that is one byte longer stands for it.
    void writeGap(const Member &aggregate, const Member &member, const std::string &indent) {
        const Field *field = member.field != none ? &layout_.fields[member.field] : nullptr;
        if (field == nullptr || field->kind != Field::Kind::Variable ||
            !subject_.plan().stackless() || !subject_.plan().storage[field->id].hasGap)
            return;
        out_.text(indent + "char yc_after_" + member.name);
        if (aggregate.isUnion) {
            out_.text("[sizeof(");
            writeType(out_, subject_.typeOf(field->id), "");
            out_.text(") + 1]");
        }
        out_.text("; /* keeps a pointer to its end apart from the next */\n");
    }

    [[nodiscard]] std::string commentOn(const Member &member) const {
        const Plan &plan = subject_.plan();
        if (member.name != layout_.state)
            return "";
        if (&layout_ == &plan.locals)
            return " /* the pending cleanup, or 0 */";
        const std::string done = std::to_string(plan.doneState) + " when finished";
        return plan.stackless() ? " /* 0 at the start, " + done + ", or else where it waits */"
                                : " /* " + done + " */";
    }

    void writeField(const Member &member) {
        const Field &field = layout_.fields[member.field];
        if (field.kind == Field::Kind::Callee && isOpaque(subject_.plans[field.id]))
            out_.text("YC_OPAQUE(" + subject_.symbols.frameType(field.id) + ", " + member.name +
                      ")");
        else if (field.kind == Field::Kind::Callee)
            out_.text(subject_.symbols.frameType(field.id) + " " + member.name);
        else
            writeVariable(out_, typeOf(subject_, layout_, field), member.name);
    }

    void writeFixed(const Member &member) {
        const std::string &name = member.name;
        if (name == layout_.input)
            writeVariable(out_, *subject_.coroutine().received, name);
        else if (name == layout_.state || name == layout_.activity)
            out_.text(stateTypeOf(member.bytes) + " " + name);
        else
            out_.text((name == layout_.inbox   ? "yc_inbox "
                       : name == layout_.chain ? "yc_chain "
                       : name == layout_.guard ? "yc_guard "
                                               : "yc_stackful *") +
                      name);
    }

    Writer &out_;
    const Subject &subject_;
    const Layout &layout_;
};

} // namespace

void applyHoisting(Writer &out, const Body &body, const Needs &needs) {
    for (const Substitution &edit : needs.edits)
        out.substituteOutside(edit);
    for (const Index declaration : needs.declarations)
        for (const Substitution &edit : body.declarations[declaration].edits) {
            out.substitute(edit);
            if (edit.range.end == edit.range.begin + 1)
                out.renameInMacros(edit.range.begin, edit.text);
        }
}

void writeHoisted(Writer &out, const Subject &subject, const Needs &needs, const Needs &written) {
    std::vector<const LocalDeclaration *> declarations;
    for (const Index index : needs.declarations)
        if (!written.declarations.contains(index))
            declarations.push_back(&subject.body().declarations[index]);
    sortBy(declarations, [](const auto *each) { return each->range.end; });
    for (const LocalDeclaration *declaration : declarations)
        if (!declaration->forward.empty()) {
            out.freshLine();
            out.text(declaration->forward);
        }
    for (const LocalDeclaration *declaration : declarations) {
        if (declaration->range.empty())
            continue;
        withPacking(out, subject.program, declaration->packing, [&] {
            out.freshLine();
            out.hoist(declaration->range);
            out.text(declaration->needsSemicolon ? ";\n" : "\n");
        });
    }
}

void writeForwardTags(Writer &out, const Needs &needs) {
    for (const std::string &tag : needs.forwardTags)
        out.line(tag + ";");
}

void writeFrame(Writer &out, const Subject &subject) {
    writeHoisted(out, subject, subject.plan().frameNeeds);
    if (!subject.coroutine().variadic)
        StructWriter(out, subject, subject.plan().frame).write(subject.frameType());
}

void writeLocals(Writer &out, const Subject &subject) {
    StructWriter(out, subject, subject.plan().locals).write(subject.homeType());
}

} // namespace yieldc
