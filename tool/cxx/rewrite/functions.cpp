#include "cxx/rewrite/functions.h"

#include "cxx/ast/spelling.h"
#include "cxx/ast/syntax.h"
#include "cxx/link/keys.h"
#include "cxx/link/linkage.h"
#include "cxx/link/signatures.h"
#include "cxx/read/successors.h"
#include "cxx/rewrite/name_fixups.h"
#include "cxx/rewrite/statements.h"
#include "text/literal.h"

#include <clang/AST/Attr.h>

namespace yieldc::cxx {

using namespace clang;

namespace {

class FunctionWriter {
public:
    FunctionWriter(File &file, Routine &routine, Names &names)
        : file_(file), routine_(routine), function_(routine.function), names_(names),
          isGenerator_(routine.kind == Routine::Kind::Generator),
          isInLambda_(routine.stackless() || isGenerator_),
          step_(file, routine, !routine.stackless(), names), variables_(step_),
          parameters_(nameParameters(file, function_, isInLambda_, names)),
          self_(names.fresh("yc_self")), body_(names.fresh("yc_step")) {}

    std::vector<std::string> write() {
        const Code prologue = " YC_LOWERED(\"" + traits() + "\"); " + settleResult();
        const Code definition = isInLambda_ ? inLambda() : inPlace();
        keepMeanings(step_, variables_, isInLambda_);
        report();
        file_.text.replace(routine_.body, Code(Code::Kind::Line, routine_.body.begin) + "{" +
                                              prologue + definition + " }");
        if (routine_.isNamed && function_->isTemplated())
            deduceReturnType(file_, function_);
        if (routine_.stackless() && !isGenerator_)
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
               (isGenerator_ ? " generator" : "") + (routine_.isNamed ? " named" : "") +
               (routine_.isOpen ? " open" : "") + (routine_.hasResolver ? " resolver" : "") +
               (routine_.exposure ? "" : " copyable");
    }

    [[nodiscard]] Code settleResult() const {
        if (!routine_.isNamed || !function_->isTemplated())
            return {};
        return "if (false) { return yc::impl::as_if_returning<" + resultType(file_, function_) +
               ">(); } ";
    }

    [[nodiscard]] bool hasThis() const {
        return routine_.lambda == nullptr && asInstanceMethod(function_) != nullptr;
    }

    [[nodiscard]] Code declareKey() const {
        Code key = routine_.isNamed
                       ? ownKey(file_, routine_, function_, parameters_)
                       : "yc::impl::unnamed<struct " + names_.fresh("yc_unique") + ", " +
                             (hasThis() ? "std::remove_pointer_t<decltype(this)>" : "void") +
                             parameterTypes(function_, parameters_) + ">";
        if (routine_.isNamed && isGenerator_)
            key = "yc::impl::body_of<" + key + ">";
        return "using " + self_ + " = " + key + "; " + noteAddress(file_, routine_, self_) +
               (isExported(file_, routine_) || isKnownByAlias(routine_)
                    ? "yc::impl::note_alias<" + aliasOf(routine_) + ", " + self_ + ">(); "
                    : "");
    }

    // In the function's own scope, its own typedefs serve.
    [[nodiscard]] Code values() const {
        if (isGenerator_ && !returnTypeOf(file_.text, function_).empty())
            return "yc::impl::element_of<" + resultType(file_, function_) + ">, void";
        return function_->isTemplated() ? spellAsWritten(file_.ast, routine_.yielded) + ", " +
                                              spellAsWritten(file_.ast, routine_.received)
                                        : valueTypes(routine_);
    }

    [[nodiscard]] std::string mayShare() const {
        return routine_.engine == Engine::SharedStack ? "true" : "false";
    }

    [[nodiscard]] Code stackContext(const Code &type) const {
        const PresumedLoc place =
            file_.ast.getSourceManager().getPresumedLoc(function_->getLocation());
        return type + " " + step_.context + "(" +
               stringLiteral(std::string(place.getFilename()) + ":" +
                             std::to_string(place.getLine())) +
               "); ";
    }

    Code rewrittenBody() {
        const std::optional<Code> changed =
            Statements(step_, variables_).rewrite(function_->getBody());
        return changed ? *changed : file_.text.code(routine_.body);
    }

    Code stackBody() {
        const Code body = rewrittenBody();
        const bool isUnsure = file_.isHeader && step_.keepsDependentWhole;
        return step_.declareStatus() +
               (isUnsure ? " YC_ASSUME(nothing_abandoned, false, 0); " : "") + body;
    }

    Code inPlace() {
        Code code = stackContext("yc::impl::stack_context<" + values() + ">");
        if (routine_.isNamed)
            code += declareKey() + "yc::impl::define_call<" + self_ + ", " + values() + ", " +
                    mayShare() + ">(); " + probe();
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
                const std::string mirror = names_.fresh("yc_" + name + "_slot");
                list += ", " + type + " &" + home;
                mirrors += " yc::impl::mirror<" + type + "> " + mirror + "(" + step_.context +
                           ", " + home + "); " + type + " &" + name + " = *" + mirror + ";";
            } else {
                list += ", YC_UNUSED " +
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

    [[nodiscard]] Code stepAttributes() const {
        std::string attributes;
        llvm::raw_string_ostream out(attributes);
        for (const Attr *attribute : function_->attrs())
            if (isa<TargetAttr, NoSanitizeAttr>(attribute))
                attribute->printPretty(out << ' ', file_.ast.getPrintingPolicy());
        // A generator's noexcept is about making it.
        const Range specification =
            isGenerator_ ? Range{} : file_.text.range(function_->getExceptionSpecSourceRange());
        return specification.empty() ? attributes
                                     : attributes + " " + repeated(Code(specification));
    }

    Code inLambda() {
        const std::string context = names_.fresh("yc_context");
        Code mirrors;
        const Code parameters = stepParameters(mirrors);
        const Code captures = routine_.lambda != nullptr ? "[&]" : hasThis() ? "[this]" : "[]";
        const Code start = hasThis() ? " (void)this;" : "";
        Code code = declareKey();
        if (routine_.stackless()) {
            const Code skipped = variables_.declareSkipped();
            const Code dispatch = step_.dispatch();
            const Code body = rewrittenBody();
            code += "using " + context + " = yc::impl::context<" + self_ + ", " + values() + ", " +
                    Code(Code::Kind::StateType, step_.function()) + ">; auto " + body_ + " = " +
                    captures + "(" + context + " " + step_.context + parameters + ")" +
                    stepAttributes() + " -> yc_status {" + start + mirrors + step_.declareStatus() +
                    " " + skipped + dispatch + body + " return " + step_.context +
                    ".finish(); }; yc::impl::define<" + context + ", " +
                    std::to_string(step_.model().parts.size()) + ">(" + body_ + "); ";
        } else {
            code += "using " + context + " = yc::impl::stack_context<" + values() + ">; auto " +
                    body_ + " = " + captures + "(yc::impl::on_stack" + parameters + ")" +
                    stepAttributes() + " {" + start + " " + stackContext(context);
            code += stackBody() + " }; yc::impl::define_on_stack<" + self_ + ", " + values() +
                    ", " + mayShare() + ">(" + body_ + "); ";
        }
        code += probe();
        if (!isGenerator_)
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
        Function &model = step_.model();
        model.name = routine_.name();
        model.location = toModel(function_->getLocation());
        model.line = file_.program.source.lineOf(file_.text.token(function_->getLocation()));
        model.engine = routine_.engine;
        model.reason = routine_.reason;
        model.offer = offerOf(file_, routine_);
        if (file_.wantsTransitions && routine_.stackless())
            model.successors = findSuccessors(file_.ast, function_, step_.resumed());
        for (const Diagnostic &each : step_.errors.all())
            file_.diagnostics.error(each.location, each.message);
        if (!step_.obstacles.empty())
            file_.diagnostics.error(
                step_.obstacles.front().location,
                inQuotes(routine_.name()) + " can't run on either engine: it " +
                    step_.obstacles.front().what +
                    "; give the objects of that expression variables of their own");
    }

    File &file_;
    Routine &routine_;
    const FunctionDecl *function_;
    Names &names_;
    bool isGenerator_, isInLambda_;
    Step step_;
    Variables variables_;
    std::vector<std::string> parameters_;
    std::string self_, body_;
};

} // namespace

std::vector<Obstacle> findObstacles(File &file, Routine &routine) {
    Names names(file.takenNames);
    Step step(file, routine, false, names);
    step.isTrial = true;
    Variables variables(step);
    Statements(step, variables).rewrite(routine.function->getBody());
    return step.obstacles;
}

std::vector<std::string> rewriteFunction(File &file, Routine &routine, Names &names) {
    if (routine.isCoroutine())
        return FunctionWriter(file, routine, names).write();
    Step step(file, routine, false, names);
    Variables variables(step);
    if (const std::optional<Code> changed =
            Statements(step, variables).rewrite(routine.function->getBody()))
        file.text.replace(routine.body, " " + *changed);
    for (const Diagnostic &each : step.errors.all())
        file.diagnostics.error(each.location, each.message);
    return {};
}

} // namespace yieldc::cxx
