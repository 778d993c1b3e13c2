#include "cxx/rewrite/functions.h"

#include "cxx/ast/spelling.h"
#include "cxx/ast/syntax.h"
#include "cxx/link/early_layouts.h"
#include "cxx/link/keys.h"
#include "cxx/link/linkage.h"
#include "cxx/link/signatures.h"
#include "cxx/read/retreat.h"
#include "cxx/read/successors.h"
#include "cxx/read/waits.h"
#include "cxx/rewrite/as_written.h"
#include "cxx/rewrite/frame_contents.h"
#include "cxx/rewrite/name_fixups.h"
#include "cxx/rewrite/statements.h"
#include "text/literal.h"

#include <clang/AST/Attr.h>

namespace yieldc::cxx {

using namespace clang;

namespace {

Step::Role roleOf(const Routine &routine) {
    return routine.stackless()     ? Step::Role::Stackless
           : routine.runsAsWritten ? Step::Role::AsWritten
                                   : Step::Role::OnStack;
}

// What an engine can't do, the next one down may.
void reportProblems(const Step &step) {
    Diagnostics &diagnostics = step.file.diagnostics;
    for (const Diagnostic &each : step.errors.all())
        diagnostics.error(each.location, each.message);
    const bool isCoroutine = step.routine.isCoroutine();
    for (const Diagnostic &each : step.inabilities.all())
        if (!isCoroutine || !retreat(step.file, step.routine,
                                     {each.location, "can't be rewritten (" + each.message + ")"}))
            diagnostics.error(each.location, each.message);
    if (!isCoroutine || step.obstacles.empty())
        return;
    if (const Obstacle &obstacle = step.obstacles.front();
        !retreat(step.file, step.routine, obstacle))
        diagnostics.error(
            obstacle.location,
            inQuotes(step.routine.name()) + " can't run on either engine: it " + obstacle.what +
                (step.isAsWritten ? "; call that coroutine by name, in a statement of its own"
                                  : "; give the objects of that expression variables of their own, "
                                    "or enable exceptions"));
}

class FunctionWriter {
public:
    FunctionWriter(File &file, Routine &routine, Names &names)
        : file_(file), routine_(routine), function_(routine.function), names_(names),
          isLazy_(routine.isLazy()), isInLambda_(routine.stackless() || isLazy_),
          step_(file, routine, roleOf(routine), names), variables_(step_),
          parameters_(nameParameters(file, function_, isInLambda_, names)),
          body_(names.fresh("yc_step")) {}

    std::vector<std::string> write() {
        const Code prologue = " YC_LOWERED_AS(\"" + traits() + "\"); " + settleResult();
        const Code definition = isInLambda_ ? inLambda() : inPlace();
        keepMeanings(step_, variables_, isInLambda_);
        report();
        file_.text.replace(routine_.body, Code(Code::Kind::Line, routine_.body.begin) + "{" +
                                              prologue + definition + " }");
        if (routine_.ownsClosure) {
            const Range lambda = file_.text.range(routine_.lambda);
            file_.text.replace(lambda, "yc::impl::owning(" + file_.text.code(lambda) + ")");
        }
        if (routine_.isNamed && function_->isTemplated())
            deduceReturnType(file_, function_);
        if (routine_.stackless() && !isLazy_)
            forbidCalls(file_, function_);
        if (isExported(file_, routine_))
            file_.text.insertAfter(routine_.body.end - 1, defineExport(routine_));
        return parameters_;
    }

private:
    [[nodiscard]] std::string traits() const {
        return std::string(routine_.stackless()                     ? "stackless"
                           : routine_.engine == Engine::SharedStack ? "shared"
                                                                    : "private") +
               (isTask()  ? " task"
                : isLazy_ ? " generator"
                          : "") +
               (routine_.isNamed ? " named" : "") + (routine_.isOpen ? " open" : "") +
               (routine_.hasResolver ? " resolver" : "") +
               (routine_.isCopyable ? " copyable" : "") + (routine_.allocates ? " allocates" : "") +
               (file_.isHeader && mayWait(file_.catalog, routine_) ? " waits" : "");
    }

    [[nodiscard]] bool isTask() const { return routine_.kind == Routine::Kind::Task; }

    [[nodiscard]] Code settleResult() const {
        if (!routine_.isNamed || !function_->isTemplated())
            return {};
        return "if (false) { return yc::impl::as_if_returning<" + resultType(file_, function_) +
               ">(); } ";
    }

    [[nodiscard]] bool hasThis() const {
        return routine_.lambda == nullptr && asInstanceMethod(function_) != nullptr;
    }

    // Sets `self_`.
    Code declareKey() {
        self_ = routine_.isNamed
                    ? ownKey(file_, routine_, function_, parameters_)
                    : "yc::impl::unnamed<struct " + names_.fresh("yc_unique") + ", " +
                          (hasThis() ? "std::remove_pointer_t<decltype(this)>" : "void") +
                          parameterTypes(function_, parameters_) + ">";
        const bool hasAlias =
            isExported(file_, routine_) || isKnownByAlias(routine_) || routine_.isLaidOutEarly;
        const Code key = routine_.isNamed && isLazy_ ? "yc::impl::body_of<" + self_ + ">"
                         : isTask() ? "yc::impl::unnamed_task<" + resultType(file_, function_) +
                                          ", " + self_ + ">"
                                    : self_;
        const std::string name = names_.fresh("yc_self");
        self_ = name;
        return "using " + name + " = " + key + "; " + noteAddress(file_, routine_, name) +
               (hasAlias ? "yc::impl::note_alias<" + aliasOf(routine_) + ", " + name + ">(); "
                         : "");
    }

    // See <yieldc/cxx/description.hpp>.
    Code label() {
        step_.model().label = labelOf(step_);
        return "YC_LABEL(" + self_ + ", " + step_.model().label + ", " +
               stringLiteral(routine_.name()) + "); ";
    }

    // In the function's own scope, its own typedefs serve.
    [[nodiscard]] Code values() const {
        if (routine_.kind == Routine::Kind::Generator &&
            !returnTypeOf(file_.text, function_).empty())
            return "yc::impl::element_of<" + resultType(file_, function_) + ">, void";
        return function_->isTemplated() ? spellAsWritten(file_.ast, routine_.yielded) + ", " +
                                              spellAsWritten(file_.ast, routine_.received)
                                        : valueTypes(routine_);
    }

    [[nodiscard]] std::string mayShare() const {
        return routine_.engine == Engine::SharedStack ? "true" : "false";
    }

    [[nodiscard]] std::string contextDeclarator() const {
        for (const Routine *outer = routine_.outer; outer != nullptr; outer = outer->outer)
            if (outer->isCoroutine())
                return "YC_INNER_CONTEXT";
        return step_.context;
    }

    [[nodiscard]] Code stackContext(const Code &type) const {
        const PresumedLoc place =
            file_.ast.getSourceManager().getPresumedLoc(function_->getLocation());
        return type + " " + contextDeclarator() + "(" +
               stringLiteral(std::string(place.getFilename()) + ":" +
                             std::to_string(place.getLine())) +
               "); ";
    }

    Code rewrittenBody() {
        const std::optional<Code> changed =
            Statements(step_, variables_).rewrite(function_->getBody());
        return changed ? *changed : file_.text.code(routine_.body);
    }

    // `__label__` and some pragmas must be the first thing in their block.
    [[nodiscard]] bool mayPrefixBlock() const {
        const Index first = routine_.body.begin + 1;
        return !file_.text.is(first, "__label__") &&
               !file_.program.source.unitOf(first).followsPragma;
    }

    // With its braces.
    Code stacklessBody(const Code &mirrors) {
        const Code skipped = variables_.declareSkipped();
        const Code end =
            Code(Code::Kind::EndOfStop, step_.stop()) + "return " + step_.context + ".finish(); ";
        // Only once the body is rewritten is it known whether it needs a variable for statuses.
        const auto status = std::make_shared<Code>();
        const Code start = mirrors + Code::later(status) + skipped + step_.dispatch();
        const auto *block = dyn_cast<CompoundStmt>(function_->getBody());
        const Code body = block != nullptr && mayPrefixBlock()
                              ? *Statements(step_, variables_).compound(block, " " + start, end)
                              : "{ " + start + rewrittenBody() + " " + end + "}";
        *status = step_.declareStatus();
        return body;
    }

    Code stackBody() {
        const Code body = rewrittenBody();
        if (step_.isAsWritten)
            return catchingCancellation(step_, body);
        const bool isUnsure = file_.isHeader && step_.keepsDependentWhole;
        return step_.declareStatus() +
               (isUnsure ? " YC_CLAIM(nothing_abandoned, false, 0); " : "") + body;
    }

    Code inPlace() {
        Code code = stackContext("yc::impl::stack_context<" + values() + ">");
        if (routine_.isNamed) {
            code += declareKey();
            code += label();
            code += "yc::impl::define_call<" + self_ + ", " + values() + ", " + mayShare() +
                    ">(); " + probe();
        }
        std::string types;
        std::string objects;
        for (std::size_t i = 0; i < parameters_.size(); ++i) {
            const ParmVarDecl *parameter = function_->getParamDecl(i);
            const std::string dots = parameter->isParameterPack() ? "..." : "";
            if (!hasDestructor(parameter->getType()))
                continue;
            types += (types.empty() ? "decltype(" : ", decltype(") + parameters_[i] + ")" + dots;
            objects += (objects.empty() ? "" : ", ") + parameters_[i] + dots;
        }
        if (!types.empty())
            code += "YC_UNUSED const yc::impl::guarded<" + types + "> " +
                    names_.fresh("yc_parameters") + "{" + objects + "}; ";
        for (std::size_t i = 0; i < parameters_.size(); ++i)
            if (function_->getParamDecl(i)->getIdentifier() == nullptr &&
                !function_->getParamDecl(i)->isParameterPack())
                code += "(void)" + parameters_[i] + "; ";
        return code + stackBody();
    }

    [[nodiscard]] Code probe() const {
        return {Code::Kind::Probe,
                "yc::impl::probe<" + self_ + ", " + std::to_string(step_.function()) +
                    ">(std::make_integer_sequence<int, " +
                    std::to_string(routine_.stackless() ? step_.model().parts.size() : 0) +
                    ">()); "};
    }

    // They refer to the arguments in the frame. A scalar is copied, and if it changes, copied back
    // by one of `mirrors`.
    Code stepParameters(Code &mirrors) {
        Code list;
        for (std::size_t i = 0; i < parameters_.size(); ++i) {
            const ParmVarDecl *parameter = function_->getParamDecl(i);
            const std::string type = "decltype(" + parameters_[i] + ")";
            const std::string name = parameter->getNameAsString();
            const bool isScalar = variables_.isMovableScalar(parameter);
            variables_.setDeclaredType(parameter, type);
            if (isScalar && variables_.isModified(parameter)) {
                const std::string home = names_.fresh("yc_" + name + "_home");

                list += ", " + type + " &" + home;
                mirrors += "YC_PARAMETER(" + name + ", " + home + "); ";
            } else {
                const bool isUsed = parameter->isUsed() && !parameter->hasAttr<UnusedAttr>() &&
                                    !function_->isTemplated();
                list += (isUsed ? ", " : ", YC_UNUSED ") +
                        (isScalar ? type
                                  : (isUsedAsConstant(step_, variables_, parameter)
                                         ? "yc::impl::copy_if_empty<"
                                         : "yc::impl::lvalue<") +
                                        type + ">") +
                        (parameter->isParameterPack() ? "... " : " ") + name;
            }
        }
        return list;
    }

    // A function can't be inlined into one for another target.
    [[nodiscard]] bool mayInline() const {
        return !function_->hasAttr<TargetAttr>() && !function_->hasAttr<NoSanitizeAttr>() &&
               !file_.hasTargetPragma;
    }

    // See <yieldc/cxx/first_step.hpp>.
    [[nodiscard]] bool mayCopyBody() const {
        return file_.mayCopyBodies && !isLazy_ && (routine_.isCalled || file_.isHeader) &&
               mayInline();
    }

    // What follows the parameters of a lambda that stands for the function.
    [[nodiscard]] Code stepAttributes(std::string attributes = "") const {
        llvm::raw_string_ostream out(attributes);
        for (const Attr *attribute : function_->attrs())
            if (isa<TargetAttr, NoSanitizeAttr>(attribute))
                attribute->printPretty(out << ' ', file_.ast.getPrintingPolicy());
        // A lazy function's noexcept is about making its object.
        const Range specification =
            isLazy_ ? Range{} : file_.text.range(function_->getExceptionSpecSourceRange());
        if (specification.empty())
            return attributes;
        if (attributes.empty())
            return " " + repeated(Code(specification));
        attributes.erase(0, 1); // a space
        return " YC_BEFORE_NOEXCEPT(" + attributes + ") " + repeated(Code(specification)) +
               " YC_AFTER_NOEXCEPT(" + attributes + ")";
    }

    // GCC tells debuggers only that a lambda is an "operator()". So where nothing needs a lambda, a
    // class with a name stands in.
    Code declareStep(const Code &captures, const Code &parameters, const Code &body) {
        const std::string inlining = mayCopyBody() ? " YC_COPIED_STEP"
                                     : mayInline() ? " YC_STEP"
                                                   : "";
        if (isa<CXXMethodDecl>(function_) || function_->isTemplated() ||
            function_->getIdentifier() == nullptr || !stepAttributes().empty())
            return "auto " + body_ + " = " + captures + parameters + stepAttributes(inlining) +
                   " -> yc_status " + body + "; ";
        return "struct " + names_.fresh("yc_step_" + function_->getNameAsString()) + " {" +
               inlining + " yc_status operator()" + parameters + " const " + body + " } " + body_ +
               "{}; ";
    }

    Code inLambda() {
        const std::string context = names_.fresh("yc_context");
        Code mirrors;
        const Code parameters = stepParameters(mirrors);
        const Code captures = routine_.lambda == nullptr          ? (hasThis() ? "[this]" : "[]")
                              : step_.copiesThisIn(routine_.body) ? "[&, this]"
                                                                  : "[&]";
        const Code start = hasThis() ? "(void)this; " : "";
        Code code = declareKey();
        code += label();
        if (routine_.stackless()) {
            const Code body = stacklessBody(start + mirrors);
            code +=
                "using " + context + " = yc::impl::context<" + self_ + ", " + values() + ", " +
                Code(Code::Kind::StateType, step_.function()) +
                (mayCopyBody() ? ", yc::impl::copied>; " : ">; ") +
                declareStep(captures, "(" + context + " " + contextDeclarator() + parameters + ")",
                            body) +
                "yc::impl::define<" + context + ", " + std::to_string(step_.model().parts.size()) +
                ">(" + body_ + "); ";
        } else {
            const Code result = "yc::impl::result_of<" + self_ + ">";
            code += "using " + context + " = yc::impl::stack_context<" + values() + ">; auto " +
                    body_ + " = " + captures + "(yc::impl::on_stack" + parameters + ")" +
                    stepAttributes() +
                    (isTask() ? " -> yc::impl::stack_result<" + result + ">" : Code()) + " { " +
                    start + stackContext(context);
            code += stackBody();
            if (isTask())
                code += " return yc::impl::without_return<" + result + ">();";
            code += " }; yc::impl::define_on_stack<" + self_ + ", " + values() + ", " + mayShare() +
                    ">(" + body_ + "); ";
        }
        code += earlyLayouts(routine_) + probe();
        if (!isLazy_)
            return code +
                   (function_->isTemplated() ? "yc::impl::not_callable();" : "YC_NOT_REACHED();");
        std::string arguments;
        for (std::size_t i = 0; i < parameters_.size(); ++i)
            arguments += ", " + parameters_[i] +
                         (function_->getParamDecl(i)->isParameterPack() ? "..." : "");
        return code + "return yc::impl::launch<" + self_ + ", " + resultType(file_, function_) +
               ">::from(" + body_ + (hasThis() ? ", this" : ", nullptr") + arguments + ");";
    }

    void report() {
        step_.keep();
        routine_.rewritten = step_.function();
        LoweredFunction &model = step_.model();
        model.name = routine_.name();
        model.location = toModel(function_->getLocation());
        const Index first = file_.text.token(function_->getBeginLoc());
        model.tokens = {routine_.lambda != nullptr ? file_.text.range(routine_.lambda).begin
                                                   : file_.text.declarationStart(first),
                        routine_.body.end};
        model.engine = routine_.engine;
        if (routine_.stackless())
            model.contents = findFrameContents(step_, variables_);
        model.offer = offerOf(file_, routine_);
        if (file_.wantsTransitions && routine_.stackless())
            model.successors = findSuccessors(file_.ast, routine_, step_.resumed());
        reportProblems(step_);
    }

    File &file_;
    Routine &routine_;
    const FunctionDecl *function_;
    Names &names_;
    bool isLazy_, isInLambda_;
    Step step_;
    Variables variables_;
    std::vector<std::string> parameters_;
    std::string body_;
    Code self_; // its key
};

} // namespace

Trial tryLowering(File &file, Routine &routine) {
    Names names(file.takenNames);
    Step step(file, routine, Step::Role::Trial, names);
    Variables variables(step);
    const auto body = Statements(step, variables).rewrite(routine.function->getBody());
    Trial trial{step.obstacles, step.holdsLazyObject, {}, {}};
    if (body && step.obstacles.empty() && step.errors.all().empty())
        trial.body = variables.declareSkipped() + *body;
    for (const auto &[point, suspension] : llvm::zip(step.model().points, step.resumed()))
        trial.resumed[point] = suspension;
    return trial;
}

bool fitsOnStack(File &file, Routine &routine) {
    Names names(file.takenNames);
    Step step(file, routine, Step::Role::TrialOnStack, names);
    Variables variables(step);
    Statements(step, variables).rewrite(routine.function->getBody());
    return step.obstacles.empty() && !step.errors.failed() && !step.inabilities.failed();
}

std::vector<std::string> rewriteFunction(File &file, Routine &routine, Names &names) {
    if (routine.isCoroutine())
        return FunctionWriter(file, routine, names).write();
    Step step(file, routine, Step::Role::Stackless, names);
    Variables variables(step);
    if (const std::optional<Code> changed =
            Statements(step, variables).rewrite(routine.function->getBody()))
        file.text.replace(routine.body, " " + *changed);
    reportProblems(step);
    return {};
}

} // namespace yieldc::cxx
