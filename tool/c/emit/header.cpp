// For an external coroutine f, the header has its frame and the forms that drive it:
//
//     struct yc_frame_f { unsigned char state; int i; };
//     yc_status yc_next_f_5d1c09ae(struct yc_frame_f *frame, int *out);
//     #define yc_next_f yc_next_f_5d1c09ae
//
// The suffix is a hash of the layout, so code that was built with a stale header fails to link.
#include "c/emit/header.h"

#include "c/emit/checks.h"
#include "c/emit/file.h"
#include "c/emit/forms.h"
#include "c/emit/frames.h"
#include "c/emit/save_tables.h"
#include "model/banner.h"
#include "text/literal.h"
#include "text/runtime_check.h"

namespace yieldc {
namespace {

// The frames that must be defined for this one to be, and all that they need.
struct NeededFrames {
    std::set<Index> frames;
    Needs needs;

    void add(const Program &program, const Plans &plans, Index index) {
        if (!frames.insert(index).second)
            return;
        const Plan &plan = plans[index];
        needs.add(plan.frameNeeds);
        for (const Field &field : plan.frame.fields)
            if (field.kind == Field::Kind::Callee)
                add(program, plans, field.id);
        for (const Index named : plan.frameNeeds.frames)
            add(program, plans, named);
    }
};

struct Refusal {
    std::string cause, mend;
};

std::optional<Refusal> refusalOf(const Needs &needs, bool isAltered) {
    if (!needs.privateName.empty())
        return Refusal{"uses " + inQuotes(needs.privateName) + ", which only its own file declares",
                       "move that to a header"};
    if (!needs.varyingMacro.empty())
        return Refusal{"uses the macro " + inQuotes(needs.varyingMacro) +
                           ", which depends on the compiler",
                       "give that type a typedef in a header"};
    if (isAltered && !needs.includes.empty())
        return Refusal{"uses types from a header that depends on what precedes its #include",
                       "let that header include and define what it needs"};
    return std::nullopt;
}

// Makes yc_frame(name) an error that says why.
void writeLeftOut(Writer &out, const std::string &name, const std::string &why) {
    out.line("#define yc_left_out_" + name + " ~,");
    out.line("#define yc_why_left_out_" + name + " _Pragma(" +
             stringLiteral("GCC error " + stringLiteral("yieldc: " + why)) + ")");
}

// Whether the form only moves scalars in or out of the frame, which C++ does just as C does.
bool isInline(const Subject &subject, Symbol symbol) {
    const Coroutine &coroutine = subject.coroutine();
    const Plan &plan = subject.plan();
    if (!plan.stackless() || !targetOf(subject, symbol).empty())
        return false;
    switch (symbol) {
    case Symbol::Init:
        for (Index id = 0; id < coroutine.parameters.size(); ++id)
            if (!subject.typeOf(id).fitsRegister)
                return false;
        return true;
    case Symbol::Send:
        return coroutine.received->fitsRegister;
    case Symbol::Close:
        return true;
    case Symbol::Result:
        return coroutine.result->fitsRegister;
    case Symbol::Destroy:
        return !plan.needsCancel && !plan.hasChain;
    default:
        return false;
    }
}

void writeInterface(Writer &out, const Subject &subject) {
    out.line("");
    out.line(stubOf(subject));
    writeTraits(out, subject);
    if (subject.plan().hasStart)
        writeOutcome(out, subject);
    for (const Symbol symbol : subject.symbols.frameInterface(subject.index)) {
        const std::string shared = subject.symbols.sharedName(subject.index, symbol);
        out.line(signatureOf(subject, symbol).declaring(shared) + ";");
        const std::string alias = "#define " + subject.name(symbol) + " " + shared;
        if (!isInline(subject, symbol)) {
            out.line(alias);
            continue;
        }
        // Only the coroutine's own file can check a frame.
        const bool isChecked = !checkIn(subject, symbol).empty();
        if (isChecked)
            out.line("#if YC_CHECKS_FRAMES\n" + alias + "\n#else");
        out.line(sharedDefinitionOf(subject, symbol));
        if (isChecked)
            out.line("#endif");
    }
    out.line(prototypeOf(subject, Symbol::Args));
    out.line(prototypeOf(subject, Symbol::Type));
    if (subject.symbols.isWanted(subject.index, Symbol::New))
        writeNew(out, subject, none);
}

} // namespace

void writeTraits(Writer &out, const Subject &subject) {
    const std::string &name = subject.coroutine().name;
    const Plan &plan = subject.plan();
    if (plan.hasChain)
        out.line("#define yc_has_chain_" + name);
    if (plan.needsCancel)
        out.line("#define yc_needs_cancel_" + name);
    if (plan.hasStart)
        out.line("#define yc_has_start_" + name);
    out.line(plan.cloneObstacle ? "#define yc_clone_" + name + " yc_clone_refused_by_yieldc"
                                : "#define yc_can_clone_" + name);
    writeSavingTraits(out, subject);
}

void writeNew(Writer &out, const Subject &subject, Index token) {
    const std::string probe = "yc_can_new_" + subject.coroutine().name;
    const std::string definition = definitionOf(subject, Symbol::New, FrameType::Incomplete);
    out.line("#ifndef " + probe);
    out.line("#define " + probe + " ~,");
    token == none ? out.text(definition + "\n") : out.lineAt(token, definition);
    out.line("#endif");
    out.forgetLine();
}

void writeOutcome(Writer &out, const Subject &subject) {
    if (!subject.hasOutcome())
        return;
    const Coroutine &coroutine = subject.coroutine();
    const std::string probe = "yc_has_outcome_" + coroutine.stem();
    if (coroutine.body && !coroutine.exported && !subject.program.isHeader)
        out.line(outcomeDefinition(subject));
    else
        out.line("#ifndef " + probe + "\n#define " + probe + "\n" + outcomeDefinition(subject) +
                 "\n#endif");
}

Header emitHeader(const Program &program, const Plans &plans, const std::vector<Index> &frameOrder,
                  const std::set<Index> &altered, HeaderPolicy policy, Symbols &symbols,
                  Diagnostics &diagnostics) {
    Writer out(program.source, Writer::Mode::Header);
    out.line(banner);
    out.line("#ifndef " + symbols.headerGuard());
    out.line("#define " + symbols.headerGuard() + "\n");
    out.line("#include <yieldc.h>");
    out.line(runtimeCheck());

    NeededFrames all;
    std::vector<Index> offered;
    for (const Index index : frameOrder) {
        if (!symbols.isShared(index))
            continue;
        NeededFrames own;
        own.add(program, plans, index);
        const Coroutine &coroutine = program.coroutines[index];
        const std::optional<Refusal> refusal = refusalOf(own.needs, altered.contains(index));
        if (!refusal) {
            all.add(program, plans, index);
            offered.push_back(index);
            continue;
        }
        const std::string problem =
            "the frame of " + inQuotes(coroutine.name) + " " + refusal->cause;
        if (policy == HeaderPolicy::Partial)
            writeLeftOut(out, coroutine.name, problem + "; " + refusal->mend);
        else
            diagnostics.error(coroutine.location,
                              problem + "; " + refusal->mend +
                                  ", or make the coroutine static, or use yc_new without --header");
    }
    std::erase_if(all.needs.includes,
                  [&](Index include) { return program.includes[include].ends_with("yieldc.h>"); });
    for (const Index include : all.needs.includes)
        out.line(program.includes[include]);
    out.line("\n#ifdef __cplusplus\nextern \"C\" {\n#endif\n");
    for (const Substitution &value : all.needs.values)
        out.substitute(value);
    out.line("YC_BEGIN_GENERATED");
    writeForwardTags(out, all.needs);
    for (const Index index : offered) {
        out.line("#define yc_lowered_" + program.coroutines[index].name + " ~,");
        out.line(symbols.frameType(index) + ";");
    }
    for (const Index index : frameOrder) {
        if (!all.frames.contains(index))
            continue;
        const Subject subject{program, plans, symbols, index};
        applyHoisting(out, subject.body(), subject.plan().frameNeeds);
        out.line("");
        writeFrame(out, subject);
    }
    for (const Index index : offered)
        writeInterface(out, {program, plans, symbols, index});
    out.line("YC_END_GENERATED");
    out.line("\n#ifdef __cplusplus\n}\n#endif\n\n#endif");
    return {out.finish().text, !all.needs.includes.empty(), !all.needs.values.empty(), offered};
}

} // namespace yieldc
