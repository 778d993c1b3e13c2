#include "c/read/form_checks.h"

#include <clang/Sema/Sema.h>
#include <llvm/ADT/StringSwitch.h>

namespace yieldc {
namespace {

using namespace clang;

std::string typeName(QualType type) {
    // The annotations wrap their type in a typeof.
    if (const auto *typeOf = dyn_cast<TypeOfType>(type))
        type = typeOf->desugar();
    return inQuotes(type.getAsString());
}

class FormChecker {
public:
    FormChecker(Context &context, const CallExpr *call)
        : context_(context), call_(call), form_(markerName(call).str()) {}

    bool suspension(Index user) {
        const Annotations own = context_.annotations[user];
        const std::string name = inQuotes(context_.program.coroutines[user].name);
        if (form_.empty())
            return directCall(context_.program.coroutines[user].role == Role::Twin ? nullptr : &own,
                              name);
        if (form_ == "yc_wait_until")
            return takes(1, "(condition)") &&
                   converts(0, context_.ast.BoolTy, "the condition's type");
        if (form_ == "yc_receive")
            return takes(1, "(&variable)") &&
                   (!own.received.isNull() ||
                    fail(call_, name + " receives nothing; annotate it with YC_RECEIVER(type)")) &&
                   pointsTo(0, own.received, name + " receives");
        return call_->getNumArgs() == 0 ||
               (takes(1, "(value)") &&
                (!own.yielded.isNull() ||
                 fail(call_, name + " yields no values; annotate it with YC_GENERATOR(type), or "
                                    "write yc_yield()")) &&
                converts(0, own.yielded, "the type that " + name + " yields"));
    }

    bool driverForm(Form form) {
        const FunctionDecl *function = drivenFunction(call_);
        if (function == nullptr)
            return fail(call_, "the first argument of " + form_ + " must be a coroutine's name");
        name_ = function->getNameAsString();
        if (!isCoroutine(function))
            return fail(call_->getArg(0),
                        inQuotes(name_) + " is not a coroutine; annotate it with YC_COROUTINE");
        if (function->isVariadic())
            return fail(call_->getArg(0), inQuotes(name_) +
                                              " is variadic, so it can be called but not driven; "
                                              "drive a coroutine that calls it");
        const Index index = context_.coroutineIndex(function);
        const FunctionDecl *definition = function->getDefinition();
        function_ = definition != nullptr ? definition : function->getMostRecentDecl();
        if (form == Form::Frame)
            return true;
        if (form == Form::New)
            return arguments(1);
        if (definition == nullptr && !context_.program.coroutines[index].provided)
            return fail(
                call_->getArg(0),
                "the frame of " + inQuotes(name_) +
                    " is not known from a prototype; include its "
                    "generated header (which says so if it left the frame out), or use yc_new");
        return (call_->getNumArgs() >= 2 || takes(2, "(coroutine, &frame)")) &&
               isFrame(1, form_ == "yc_save") && restOfForm(form, context_.annotations[index]);
    }

private:
    bool fail(const Expr *where, const std::string &message) const {
        context_.error(where->getBeginLoc(), message);
        return false;
    }

    [[nodiscard]] bool takes(unsigned count, const std::string &shape) const {
        return call_->getNumArgs() == count ||
               fail(call_, "wrong number of arguments; write " + form_ + shape);
    }

    [[nodiscard]] bool converts(unsigned position, QualType type, const std::string &role) const {
        const Expr *written = call_->getArg(position)->IgnoreImpCasts();
        ExprResult value = const_cast<Expr *>(written);
        const auto result = context_.sema.CheckSingleAssignmentConstraints(
            type.getUnqualifiedType(), value, /*Diagnose=*/false, /*DiagnoseCFAudited=*/false,
            /*ConvertRHS=*/false);
        using Conversion = std::remove_const_t<decltype(result)>;
        return !llvm::is_contained({Conversion::Incompatible, Conversion::PointerToInt,
                                    Conversion::IntToPointer, Conversion::IncompatiblePointer,
                                    Conversion::IncompatibleFunctionPointer},
                                   result) ||
               fail(written, typeName(written->getType()) + " does not convert to " +
                                 typeName(type) + ", " + role + "; change one of them, or cast");
    }

    [[nodiscard]] bool pointsTo(unsigned position, QualType type, const std::string &role) const {
        const Expr *argument = call_->getArg(position);
        const QualType target = argument->getType()->getPointeeType();
        if (!target.isNull() && target.isConstQualified())
            return fail(argument, "this points to a const object, which can't be assigned; pass "
                                  "the address of a variable");
        const bool fits =
            !target.isNull() &&
            (target->isVoidType() || context_.ast.typesAreCompatible(target.getUnqualifiedType(),
                                                                     type.getUnqualifiedType()));
        return fits || fail(argument, role + " " + typeName(type) + ", but this is " +
                                          typeName(argument->getType()) +
                                          "; pass the address of a variable of that type");
    }

    [[nodiscard]] bool isFrame(unsigned position, bool mayBeConst) const {
        const Expr *argument = call_->getArg(position);
        const QualType target = argument->getType()->getPointeeType();
        const std::string wanted = "; pass the address of a yc_frame(" + name_ + ")";
        if (target.isNull() || (target.isConstQualified() && !mayBeConst))
            return fail(argument, "this is not a pointer to a frame that can be changed" + wanted);
        const RecordDecl *record = target->getAsRecordDecl();
        const StringRef tag = record != nullptr ? record->getName() : "";
        const FunctionDecl *owner = frameOwner(target);
        if (owner != nullptr)
            return owner->getName() == name_ ||
                   fail(argument,
                        "this is a frame of " + inQuotes(owner->getNameAsString()) + wanted);
        return target->isVoidType() || tag == "yc_unlowered_frame" || tag == "yc_frame_" + name_ ||
               fail(argument, "this is " + typeName(argument->getType()) + wanted);
    }

    [[nodiscard]] bool isArchive(unsigned position) const {
        const Expr *argument = call_->getArg(position);
        const QualType target = argument->getType()->getPointeeType();
        const RecordDecl *record = target.isNull() ? nullptr : target->getAsRecordDecl();
        return (record != nullptr && record->getName() == "yc_archive") ||
               (!target.isNull() && target->isVoidType()) ||
               fail(argument, "this is " + typeName(argument->getType()) +
                                  "; pass the address of a yc_archive");
    }

    [[nodiscard]] bool arguments(unsigned first) const {
        const unsigned wanted = function_->getNumParams();
        const unsigned given = call_->getNumArgs() - first;
        if (given != wanted && (given < wanted || !function_->isVariadic()))
            return fail(call_, inQuotes(name_) + " takes " + std::to_string(wanted) +
                                   (wanted == 1 ? " argument" : " arguments") + ", not " +
                                   std::to_string(given) + "; pass one for each parameter");
        for (unsigned i = 0; first > 0 && i < wanted; ++i)
            if (!converts(first + i, function_->getParamDecl(i)->getType(),
                          "the type of argument " + std::to_string(i + 1) + " of " +
                              inQuotes(name_)))
                return false;
        return true;
    }

    [[nodiscard]] bool receives(const Annotations &own) const {
        return !own.received.isNull() ||
               fail(call_,
                    inQuotes(name_) + " receives nothing; annotate it with YC_RECEIVER(type)");
    }

    [[nodiscard]] bool restOfForm(Form form, const Annotations &own) const {
        const std::string name = inQuotes(name_);
        const QualType result = function_->getReturnType();
        if (form == Form::Init)
            return arguments(2);
        if (form_ == "yc_next")
            return takes(3, "(coroutine, &frame, &out)") &&
                   (!own.yielded.isNull() ||
                    fail(call_, name + " yields no values; use yc_resume, or annotate it with "
                                       "YC_GENERATOR(type)")) &&
                   pointsTo(2, own.yielded, name + " yields");
        if (form == Form::Send)
            return takes(3, "(coroutine, &frame, value)") && receives(own) &&
                   converts(2, own.received, "the type that " + name + " receives");
        if (form == Form::Result)
            return takes(3, "(coroutine, &frame, &out)") &&
                   (!result->isVoidType() ||
                    fail(call_, name + " returns void, so it has no result; remove this call")) &&
                   pointsTo(2, result, name + " returns");
        if (form == Form::Save)
            return takes(3, "(coroutine, &frame, &archive)") && isArchive(2);
        if (form == Form::Clone)
            return takes(3, "(coroutine, &to, &from)") && isFrame(2, true);
        return takes(2, "(coroutine, &frame)") && (form != Form::Close || receives(own));
    }

    [[nodiscard]] bool passesOn(QualType callee, QualType caller, const std::string &callerName,
                                const std::string &verb, const std::string &annotation) const {
        if (callee.isNull() ||
            (!caller.isNull() && context_.ast.hasSameUnqualifiedType(callee, caller)))
            return true;
        return fail(call_, inQuotes(name_) + " " + verb + " " + typeName(callee) +
                               " but its caller " + callerName + " " + verb + " " +
                               (caller.isNull() ? "nothing" : typeName(caller)) +
                               "; give both the same " + annotation +
                               " annotation, or drive it with a frame of its own");
    }

    // A twin has no annotations, and passes on any values.
    bool directCall(const Annotations *own, const std::string &callerName) {
        const FunctionDecl *callee = call_->getDirectCallee();
        const Index index = context_.coroutineIndex(callee);
        const Annotations &theirs = context_.annotations[index];
        function_ = callee->getDefinition() ? callee->getDefinition() : callee->getMostRecentDecl();
        name_ = callee->getNameAsString();
        return arguments(0) &&
               (own == nullptr ||
                (passesOn(theirs.yielded, own->yielded, callerName, "yields", "YC_GENERATOR") &&
                 passesOn(theirs.received, own->received, callerName, "receives", "YC_RECEIVER")));
    }

    Context &context_;
    const CallExpr *call_;
    std::string form_;
    std::string name_; // of the coroutine that is driven or called
    const FunctionDecl *function_ = nullptr;
};

} // namespace

bool checkSuspension(Context &context, const CallExpr *call, Index user) {
    return FormChecker(context, call).suspension(user);
}

std::optional<Form> checkDriverForm(Context &context, const CallExpr *call) {
    const Form form = llvm::StringSwitch<Form>(markerName(call))
                          .Case("yc_frame", Form::Frame)
                          .Case("yc_init", Form::Init)
                          .Case("yc_send", Form::Send)
                          .Case("yc_close", Form::Close)
                          .Case("yc_result", Form::Result)
                          .Case("yc_destroy", Form::Destroy)
                          .Case("yc_clone", Form::Clone)
                          .Case("yc_save", Form::Save)
                          .Case("yc_load", Form::Save)
                          .Case("yc_handle_of", Form::HandleOf)
                          .Case("yc_new", Form::New)
                          .Default(Form::Next);
    return FormChecker(context, call).driverForm(form) ? std::optional(form) : std::nullopt;
}

} // namespace yieldc
