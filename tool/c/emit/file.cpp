// The input is copied up to each place where something has to be generated. For a coroutine
//
//     YC_GENERATOR(int) static void range(int lo, int hi) { ... }
//
// that is its frame, yc_put_range, yc_step_range with the body in it, and then those of
// yc_init_range, yc_next_range and the like that the file uses. A use that comes before the
// definition gets a prototype.
#include "c/emit/file.h"

#include "c/emit/checks.h"
#include "c/emit/debug_map.h"
#include "c/emit/engines.h"
#include "c/emit/forms.h"
#include "c/emit/frames.h"
#include "c/emit/header.h"
#include "c/emit/originals.h"
#include "c/emit/races.h"
#include "c/emit/save_tables.h"
#include "model/banner.h"
#include "text/literal.h"
#include "text/runtime_check.h"

#include <array>
#include <span>

namespace yieldc {
namespace {

constexpr std::array functionNames{"__func__", "__FUNCTION__", "__PRETTY_FUNCTION__",
                                   "__builtin_FUNCTION()"};

// What is generated before one of the input's file-scope declarations, or in its place.
struct Insertion {
    std::vector<const Use *> uses;
    std::vector<Index> frames;
    std::vector<std::string> forSaving; // declarations
    std::vector<Index> variadicCalls;   // that the definition makes
    Index definition = none;
};

class CFileWriter {
public:
    CFileWriter(const Program &program, const Plans &plans, const Options &options,
                Symbols &symbols)
        : program_(program), plans_(plans), options_(options), symbols_(symbols),
          out_(program.source,
               options.lineDirectives ? Writer::Mode::WithLines : Writer::Mode::WithoutLines),
          frameTypes_(plans.size(), FrameType::Incomplete), saveTables_(program, plans, symbols) {}

    Writer::Result write(const std::vector<Index> &frameOrder) {
        writePreamble();
        out_.lineBeforeGeneratedCode(runtimeCheck());
        substitute(frameOrder);
        std::map<Index, Insertion> insertions;
        for (const Use &use : program_.uses)
            if (use.declaration != none && symbolFor(use.form))
                insertions[use.declaration].uses.push_back(&use);
        for (const Index index : frameOrder) {
            insertions[subject(plans_[index].frameBefore).body().definition.begin].frames.push_back(
                index);
            Insertion &own = insertions[subject(index).body().definition.begin];
            if (program_.coroutines[index].role == Role::VariadicCall)
                own.variadicCalls.push_back(index);
            else
                own.definition = index;
        }
        for (const auto &[token, line] : saveTables_.declarations())
            insertions[token].forSaving.push_back(line);
        for (const auto &[token, insertion] : insertions)
            writeInsertion(token, insertion);
        const auto end = static_cast<Index>(program_.source.tokens.size() - 1);
        copyUpTo(end);
        out_.catchUp(end);
        saveTables_.writeTables(out_);
        return out_.finish();
    }

private:
    [[nodiscard]] Subject subject(Index index) const { return {program_, plans_, symbols_, index}; }

    void writePreamble() {
        out_.line(banner);
        if (options_.header != HeaderPolicy::None)
            out_.line("#define " + symbols_.headerGuard() +
                      " /* this file stands for its own header */");
        if (program_.hasOrdinaryForms)
            out_.line("#define YC_INFERRED /* ordinary functions may hold yc_yield() */");
        if (program_.lacksRuntime)
            out_.line("#include <yieldc.h>");
        if (std::ranges::any_of(program_.coroutines, [](const Coroutine &each) {
                return each.body && !each.variadic && each.role == Role::Annotated;
            }))
            out_.line("/* yc_lowered_NAME tells the macros of <yieldc.h> that NAME has generated "
                      "code. */");
        for (Index index = 0; index < plans_.size(); ++index) {
            const Coroutine &coroutine = program_.coroutines[index];
            const std::string tag = "yc_frame_" + coroutine.name;
            if (coroutine.variadic)
                continue;
            const bool isAnnotated = coroutine.role == Role::Annotated;
            if (isAnnotated && symbols_.frameTag(index) != tag)
                out_.line("#define " + tag + " " + symbols_.frameTag(index));
            if (isAnnotated && coroutine.body)
                out_.line("#define yc_lowered_" + coroutine.name + " ~,");
            if (coroutine.body && program_.isHeader)
                writeTraits(out_, subject(index));
            if (coroutine.body || symbols_.isWanted(index, Symbol::Args))
                out_.line(symbols_.frameType(index) + ";");
        }
        saveTables_.writePreamble(out_);
        out_.blankLine();
    }

    void substitute(const std::vector<Index> &defined) {
        if (options_.header != HeaderPolicy::None)
            out_.expectExpandedHeader();
        out_.setShared(true);
        for (const Index index : defined)
            applyHoisting(out_, subject(index).body(), plans_[index].sharedWithOriginal);
        for (const Substitution &edit : program_.edits)
            out_.substitute(edit);
        for (const Use &use : program_.uses)
            if (use.form == Form::Address && !keepsAddress(use.coroutine))
                out_.substitute(
                    {{use.token, use.token + 1}, symbols_.name(use.coroutine, Symbol::Await)});
        out_.setShared(false);
        for (const Index index : defined) {
            const Subject each = subject(index);
            const Body &body = each.body();
            answerDriverQueries(out_, each);
            for (Index id = 0; id < body.variables.size(); ++id)
                if (each.plan().storage[id].home == Home::Frame) {
                    for (const Index token : body.variables[id].mentions)
                        out_.substitute({{token, token + 1}, each.fieldOf(id)});
                    out_.renameInMacros(body.variables[id].declaration, each.fieldOf(id));
                }
            Needs needs = each.plan().frameNeeds;
            needs.add(each.plan().codeNeeds);
            applyHoisting(out_, body, needs);
            if (each.plan().stackless() && !needsStub(index) && !keepsAddress(index))
                for (const Range prototype : each.coroutine().staticPrototypes)
                    out_.substitute({prototype, ""});
        }
    }

    [[nodiscard]] bool isDirect(Index index) const {
        return runsOnFiber(program_.coroutines[index], plans_[index]);
    }

    [[nodiscard]] bool keepsAddress(Index index) const {
        return keepsItsAddress(program_.coroutines[index], plans_[index]);
    }

    [[nodiscard]] bool needsStub(Index index) const {
        return program_.coroutines[index].needsStub || program_.isHeader;
    }

    void copyUpTo(Index token) {
        out_.copy({next_, token});
        next_ = token;
    }

    void writeInsertion(Index token, const Insertion &insertion) {
        here_ = token;
        const auto isNews = [this](const Use *use) {
            return !declared_.contains({use->coroutine, *symbolFor(use->form)}) &&
                   !(use->form == Form::Address && keepsAddress(use->coroutine));
        };
        if (insertion.definition == none && insertion.forSaving.empty() &&
            std::ranges::none_of(insertion.uses, isNews))
            return;
        copyUpTo(token);
        out_.catchUp(token);
        out_.line("YC_BEGIN_GENERATED");
        for (const Index index : insertion.frames) {
            writeFrame(out_, subject(index));
            frameTypes_[index] = FrameType::Complete;
        }
        for (const std::string &line : insertion.forSaving)
            out_.line(line);
        for (const Use *use : insertion.uses)
            if (isNews(use))
                declare(use->coroutine, *symbolFor(use->form));
        for (const Index call : insertion.variadicCalls)
            writeCoroutine(subject(call));
        if (insertion.definition != none)
            writeCoroutine(subject(insertion.definition));
        out_.line("YC_END_GENERATED");
        if (insertion.definition == none)
            return;
        next_ = subject(insertion.definition).body().definition.end;
        out_.blankLine();
        out_.catchUp(next_);
        out_.freshLine();
    }

    // Makes a symbol usable from here on.
    void declare(Index index, Symbol symbol) {
        const Subject owner = subject(index);
        const Coroutine &coroutine = owner.coroutine();
        const bool isLinked =
            coroutine.isLinked() && (symbol == Symbol::Type || symbol == Symbol::Args);
        if ((symbol == Symbol::Start || symbol == Symbol::Enter) &&
            declared_.emplace(index, Symbol::Outcome).second) {
            declareSignatureTags(index);
            writeOutcome(out_, owner);
        }
        if (!declared_.emplace(index, symbol).second ||
            (coroutine.provided && !isDefinedWhereUsed(symbol) && !isLinked))
            return;
        if (!isDefinedWhereUsed(symbol)) {
            declareSignatureTags(index);
            out_.line(prototypeOf(owner, symbol));
            return;
        }
        declare(index, Symbol::Type);
        declare(index, Symbol::Args);
        if (symbol == Symbol::Enter)
            declare(index, Symbol::Call);
        if (symbol == Symbol::Enter && coroutine.body)
            declare(index, Symbol::Start);
        if (symbol == Symbol::New)
            writeNew(out_, owner, here_);
        else
            out_.lineAt(here_, definitionOf(owner, symbol, frameTypes_[index]));
    }

    // A tag that a prototype is the first to name would be local to it.
    void declareSignatureTags(Index index) {
        const Coroutine &coroutine = program_.coroutines[index];
        Needs needs;
        for (const Parameter &parameter : coroutine.parameters)
            needs.add(parameter.type.needs);
        for (const auto *type : {&coroutine.result, &coroutine.yielded, &coroutine.received})
            if (*type)
                needs.add((*type)->needs);
        for (const std::string &tag : needs.forwardTags)
            if (declaredTags_.insert(tag).second)
                out_.line(tag + ";");
    }

    void declareAddress(Index target) {
        if (!addresses_.insert(target).second)
            return;
        const Coroutine &coroutine = program_.coroutines[target];
        if (coroutine.body || coroutine.reached.isElsewhere)
            out_.line(addressPrototypeOf(subject(target)));
        else
            defineAddress(subject(target));
    }

    void defineAddress(const Subject &target) {
        if (!keepsAddress(target.index))
            declare(target.index, Symbol::Await);
        if (target.coroutine().reached.fromElsewhere)
            declareAddress(target.index); // for -Wmissing-variable-declarations
        addresses_.insert(target.index);
        out_.lineAt(here_, addressDefinitionOf(target));
    }

    void declareCallees(Index caller, const Plan &plan) {
        for (const Arm &arm : plan.arms)
            for (const Symbol symbol : symbolsOf(arm))
                if (symbols_.isWanted(arm.callee, symbol))
                    declare(arm.callee, symbol);
        for (const Suspension &call : plan.suspensions) {
            if (call.kind == Suspension::Kind::Restart)
                declare(caller, Symbol::Args);
            if (const Index target = targetOfPointer(call, caller); target != none)
                declareAddress(target);
            if (call.callee == none)
                continue;
            if (call.starts)
                declare(call.callee, call.allocates ? Symbol::Enter : Symbol::Start);
            if (call.allocates) {
                declare(call.callee, Symbol::Call);
            } else if (plan.stackless()) {
                for (const Symbol symbol : {Symbol::Args, Symbol::Step, Symbol::Cancel})
                    if (symbols_.isWanted(call.callee, symbol))
                        declare(call.callee, symbol);
            } else if (!isDirect(call.callee)) {
                declare(call.callee, Symbol::Await);
            }
        }
    }

    void define(const Subject &owner, std::span<const Symbol> symbols) {
        for (const Symbol symbol : symbols) {
            if (!symbols_.isWanted(owner.index, symbol))
                continue;
            if ((symbol == Symbol::Run || symbol == Symbol::Next) && owner.plan().hasChain)
                declare(owner.index, Symbol::StepAny);
            if (symbol == Symbol::Run)
                declare(owner.index, Symbol::Type);
            if (owner.coroutine().isLinked() && (symbol == Symbol::Type || symbol == Symbol::Args))
                declare(owner.index, symbol); // for -Wmissing-prototypes
            declared_.emplace(owner.index, symbol);
            out_.lineAt(here_, definitionOf(owner, symbol, FrameType::Complete));
        }
    }

    void writeCoroutine(const Subject &owner) {
        const Body &body = owner.body();
        const Plan &plan = owner.plan();
        declareCallees(owner.index, plan);
        define(owner, symbolsBeforeStep);
        if (plan.hasStart && declared_.emplace(owner.index, Symbol::Outcome).second)
            writeOutcome(out_, owner);
        const Coroutine &coroutine = owner.coroutine();
        if (plan.calledByPointer && keepsAddress(owner.index) && !coroutine.variadic)
            declare(owner.index, Symbol::Await);
        if (plan.stackless() && coroutine.reached.underOwnName)
            out_.lineAt(here_, plainFunctionOf(owner));
        else if (plan.stackless() && needsStub(owner.index))
            out_.lineAt(here_, stubOf(owner));
        // The text moves into functions of other names.
        const bool keepsName = body.usesOwnName && (plan.stackless() || !body.cleanups.empty());
        if (keepsName) {
            out_.line("static const char " + owner.name(Symbol::Name) +
                      "[] YC_UNUSED = " + stringLiteral(owner.coroutine().name) + ";");
            for (const std::string name : functionNames)
                out_.line("#define " + name + " " + owner.name(Symbol::Name));
            if (!body.prettyName.empty()) // to GCC, it is the plain name
                out_.line("#ifdef __clang__\n#undef __PRETTY_FUNCTION__\n"
                          "#define __PRETTY_FUNCTION__ " +
                          stringLiteral(body.prettyName) + "\n#endif");
        }
        writeHoisted(out_, owner, plan.codeNeeds, plan.frameNeeds);
        if (coroutine.role == Role::Twin)
            writeOriginal(out_, owner);
        plan.stackless() ? writeStackless(out_, owner) : writeStackful(out_, owner);
        if (keepsName)
            for (const std::string name : functionNames)
                out_.line("#undef " + name.substr(0, name.find('(')));
        declared_.emplace(owner.index, Symbol::Step);
        declared_.emplace(owner.index, Symbol::Start);
        declared_.emplace(owner.index, Symbol::Cancel);
        if (hasChecks(owner))
            out_.lineAt(here_, checksOf(owner));
        define(owner, symbolsAfterStep);
        if (program_.isHeader && symbols_.isWanted(owner.index, Symbol::New))
            declare(owner.index, Symbol::New);
        if (symbols_.isShared(owner.index))
            exportForms(owner);
        if (coroutine.reached.asTarget && !coroutine.variadic)
            defineAddress(owner);
        out_.text(debugMap(owner));
    }

    void exportForms(const Subject &owner) {
        for (const Symbol symbol : symbols_.frameInterface(owner.index)) {
            const Signature signature = signatureOf(owner, symbol);
            const std::string declaration =
                targetOf(owner, symbol) +
                signature.declaring(symbols_.sharedName(owner.index, symbol));
            out_.line(owner.coroutine().visibility + declaration + ";");
            out_.lineAt(here_, declaration + " { " + (signature.result ? "return " : "") +
                                   owner.name(symbol) + "(" + joined(signature.names) + "); }");
        }
    }

    const Program &program_;
    const Plans &plans_;
    const Options &options_;
    Symbols &symbols_;
    Writer out_;
    Index next_ = 0; // the first token that is not yet written
    Index here_ = 0; // generated code counts as being on this token's line
    std::vector<FrameType> frameTypes_;
    SaveTables saveTables_;
    std::set<std::pair<Index, Symbol>> declared_;
    std::set<std::string> declaredTags_;
    std::set<Index> addresses_; // the targets whose constants are declared
};

} // namespace

std::string emitFile(const Program &program, const Plans &plans,
                     const std::vector<Index> &frameOrder, const Options &options, Symbols &symbols,
                     Diagnostics &diagnostics) {
    const auto needsCode = [&](const Use &use) {
        return use.form == Form::Address || !program.coroutines[use.coroutine].provided;
    };
    if (frameOrder.empty() && program.saving.bindings.empty() && !program.hasOrdinaryForms &&
        std::ranges::none_of(program.uses, needsCode))
        return options.markCopy && options.lineDirectives && !program.source.fileNames.empty()
                   ? markedCopy(program.source, banner)
                   : program.source.text;
    Writer::Result result = CFileWriter(program, plans, options, symbols).write(frameOrder);
    if (result.editedInclude)
        diagnostics.error(program.source.tokens[*result.editedInclude].location,
                          "this included text would have to be edited, and yieldc can't do that "
                          "here; move it into the coroutine's own file");
    if (result.clangOnly)
        diagnostics.warning(program.source.tokens[*result.clangOnly].location,
                            "this macro has to be written out expanded, in a form that only Clang "
                            "compiles; compute its arguments in variables first");
    for (const MacroWarning &warning : result.warnings)
        diagnostics.warning(warning.location, warning.message);
    return std::move(result.text);
}

} // namespace yieldc
