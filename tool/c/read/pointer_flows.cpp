#include "c/read/pointer_flows.h"

#include "c/read/callable_members.h"
#include "c/read/function_keys.h"
#include "parse/annotations.h"

#include <clang/AST/ASTContext.h>
#include <clang/Basic/Builtins.h>
#include <clang/Basic/SourceManager.h>

namespace yieldc {
namespace {

using namespace clang;

// What is read from, and written to, a struct's members by way of a bare pointer to functions.
std::string anyMemberRead() {
    return places::overlap("read");
}
std::string anyMemberWritten() {
    return places::overlap("written");
}

// As in `malloc(size)`, whose bytes have had no other type.
bool isFreshMemory(const Expr *value) {
    const auto *call = dyn_cast<CallExpr>(value->IgnoreParens());
    const FunctionDecl *callee = call != nullptr ? call->getDirectCallee() : nullptr;
    return callee != nullptr && isOfSystem(callee) && callee->getName().ends_with("alloc");
}

std::vector<PointerFlow> listOf(const std::set<std::pair<std::string, std::string>> &pairs) {
    std::vector<PointerFlow> flows;
    flows.reserve(pairs.size());
    for (const auto &[from, to] : pairs)
        flows.push_back({from, to});
    return flows;
}

// No other file can name the members of a struct that a source file defines.
bool isPrivate(const RecordDecl *record) {
    const RecordDecl *definition = record->getDefinition();
    if (definition == nullptr)
        return false;
    const SourceManager &sources = record->getASTContext().getSourceManager();
    return sources.getFilename(sources.getExpansionLoc(definition->getLocation())).ends_with(".c");
}

std::string recordName(const RecordDecl *record) {
    if (record->getIdentifier() != nullptr)
        return "struct " + record->getNameAsString();
    if (const TypedefNameDecl *alias = record->getTypedefNameForAnonDecl())
        return "type " + alias->getNameAsString();
    std::string name = "{";
    for (const FieldDecl *field : record->fields())
        name += field->getNameAsString() + ";";
    return name + "}";
}

} // namespace

std::vector<PointerFlow> PointerFlows::all() const {
    return listOf(flows_);
}

std::vector<PointerFlow> PointerFlows::casts() const {
    return listOf(casts_);
}

void PointerFlows::add(const std::string &from, const std::string &to) {
    if (!from.empty() && from != to)
        flows_.emplace(from, to);
}

void PointerFlows::add(const Expr *value, const std::string &to) {
    for (const std::string &source : sourcesOf(value))
        add(source, to);
}

std::string PointerFlows::placeOf(const VarDecl *variable) {
    const auto *parameter = dyn_cast<ParmVarDecl>(variable);
    if (const auto *function = dyn_cast<FunctionDecl>(variable->getDeclContext());
        parameter != nullptr && function != nullptr)
        return places::parameterOf(keyOf(function), parameter->getFunctionScopeIndex());
    if (variable->isExternallyVisible())
        return "=" + variable->getNameAsString();
    return names_
        .try_emplace(variable->getCanonicalDecl(), std::string(localPrefix) + "=" +
                                                       variable->getNameAsString() + "." +
                                                       std::to_string(names_.size()))
        .first->second;
}

std::string PointerFlows::placeOf(const FieldDecl *field) {
    const RecordDecl *record = field->getParent();
    if (!record->isUnion())
        return placeOf(record) + "." + field->getNameAsString();
    // Or else one call of sigaction would hand all of `memory` to the system.
    return isOfSystem(record) ? placeOf(record) + "." : places::memory;
}

// Stands for all that code out of sight could find in it.
std::string PointerFlows::placeOf(const RecordDecl *record) {
    if (const auto found = names_.find(record->getCanonicalDecl()); found != names_.end())
        return found->second;
    const std::string name = recordName(record);
    names_[record->getCanonicalDecl()] = name;
    if (record->getDefinition() != nullptr && !isPrivate(record))
        for (const FieldDecl *field : record->getDefinition()->fields())
            add(isCallable(field->getType()) ? placeOf(field) : reachedFrom(field->getType()),
                name);
    return name;
}

// The place that a value of this type leads to, or nothing.
std::string PointerFlows::reachedFrom(QualType type) {
    bool isBehindPointer = false;
    for (; !isCallable(type) && (type->isPointerType() || type->isArrayType());
         isBehindPointer = true)
        type = QualType(type->getPointeeOrArrayElementType(), 0);
    if (const RecordDecl *record = type->getAsRecordDecl())
        return placeOf(record);
    return isBehindPointer && isCallable(type) ? places::memory : "";
}

std::string PointerFlows::placeOf(const Expr *object) {
    object = object->IgnoreParens();
    if (const auto *name = dyn_cast<DeclRefExpr>(object); name && isa<VarDecl>(name->getDecl()))
        return placeOf(cast<VarDecl>(name->getDecl()));
    if (const auto *member = dyn_cast<MemberExpr>(object))
        return placeOf(cast<FieldDecl>(member->getMemberDecl()));
    const auto *element = dyn_cast<ArraySubscriptExpr>(object);
    const auto *decay =
        element != nullptr ? dyn_cast<ImplicitCastExpr>(element->getBase()) : nullptr;
    return decay != nullptr && decay->getCastKind() == CK_ArrayToPointerDecay
               ? placeOf(decay->getSubExpr())
               : places::memory;
}

PointerFlows::Places PointerFlows::sourcesOf(const Expr *value) {
    value = value->IgnoreParens();
    if (!isCallable(value->getType()) || isa<ImplicitValueInitExpr, NoInitExpr>(value))
        return {};
    if (const auto *name = dyn_cast<DeclRefExpr>(value); name && isa<FunctionDecl>(name->getDecl()))
        return {places::addressOf(keyOf(cast<FunctionDecl>(name->getDecl())))};
    if (const auto *conversion = dyn_cast<CastExpr>(value)) {
        if (isCallable(conversion->getSubExpr()->getType()))
            return sourcesOf(conversion->getSubExpr());
        return isa<IntegerLiteral>(value->IgnoreParenCasts()) ||
                       conversion->getCastKind() == CK_NullToPointer
                   ? Places()
                   : Places{places::memory};
    }
    if (const auto *unary = dyn_cast<UnaryOperator>(value);
        unary != nullptr && isCallable(unary->getSubExpr()->getType()))
        return sourcesOf(unary->getSubExpr());
    if (const auto *binary = dyn_cast<BinaryOperator>(value);
        binary != nullptr && (binary->isCommaOp() || binary->getOpcode() == BO_Assign))
        return sourcesOf(binary->getRHS());
    if (const auto *opaque = dyn_cast<OpaqueValueExpr>(value); opaque && opaque->getSourceExpr())
        return sourcesOf(opaque->getSourceExpr());
    if (const auto *choice = dyn_cast<AbstractConditionalOperator>(value)) {
        Places both = sourcesOf(choice->getTrueExpr());
        llvm::append_range(both, sourcesOf(choice->getFalseExpr()));
        return both;
    }
    const auto *call = dyn_cast<CallExpr>(value);
    if (call == nullptr)
        return {placeOf(value)};
    if (const FunctionDecl *callee = call->getDirectCallee())
        return {callee->getBuiltinID() != 0 ? places::memory : places::resultOf(keyOf(callee))};
    return {call->getCallee()->getType()->isFunctionPointerType()
                ? places::resultOf(typeKeyOf(call, ast_).shape)
                : places::memory};
}

void PointerFlows::addDefinition(const FunctionDecl *function) {
    const std::string key = keyOf(function);
    if (isCallable(function->getReturnType()) && isCoroutine(function))
        add(places::resultOf(key), places::memory); // by yc_result
    if (isLocalKey(key))
        return;
    if (isCallable(function->getReturnType()))
        add(places::resultOf(key), places::exported);
    for (const ParmVarDecl *parameter : function->parameters())
        if (isCallable(parameter->getType()))
            add(places::imported, placeOf(parameter));
}

void PointerFlows::addVariable(const VarDecl *variable) {
    const bool isPointer = isCallable(variable->getType());
    if (variable->hasInit() && isPointer)
        addInitialiser(variable->getInit(), placeOf(variable));
    // The linker may gather a section into an array.
    if (isPointer && variable->hasAttr<SectionAttr>())
        add(placeOf(variable), places::overlap("section"));
    if (isPointer && variable->hasDefinition() == VarDecl::DeclarationOnly)
        add(places::overlap("section"), placeOf(variable));
    if (variable->isExternallyVisible())
        add(isPointer ? placeOf(variable) : reachedFrom(variable->getType()),
            isOfSystem(variable) ? places::library : places::globals);
}

// Of a pointer, or of an array of them.
void PointerFlows::addInitialiser(const Expr *value, const std::string &to) {
    const auto *list = dyn_cast<InitListExpr>(value);
    if (list == nullptr)
        return add(value, to);
    for (const Expr *element : list->inits())
        if (element != nullptr)
            addInitialiser(element, to);
}

void PointerFlows::addCode(const EvaluatedCode &code, const FunctionDecl *function) {
    for (const Stmt *each : code.all) { // each after the expression around it
        if (const auto *declarations = dyn_cast<DeclStmt>(each)) {
            for (const Decl *declared : declarations->decls())
                if (const auto *variable = dyn_cast<VarDecl>(declared))
                    addVariable(variable);
        } else if (const auto *exit = dyn_cast<ReturnStmt>(each); exit && exit->getRetValue()) {
            if (isCallable(exit->getRetValue()->getType()))
                add(exit->getRetValue(), places::resultOf(keyOf(function)));
        } else if (const auto *assembly = dyn_cast<GCCAsmStmt>(each)) {
            addAssembly(assembly);
        } else if (const auto *value = dyn_cast<Expr>(each)) {
            addExpression(value);
        }
    }
    for (const DeclRefExpr *name : code.addresses)
        addTaken(cast<FunctionDecl>(name->getDecl()));
    harmless_.clear();
}

void PointerFlows::addExpression(const Expr *code) {
    if (const auto *call = dyn_cast<CallExpr>(code))
        return addCall(call);
    if (const auto *conversion = dyn_cast<CastExpr>(code))
        return addCast(conversion);
    if (const auto *element = dyn_cast<ArraySubscriptExpr>(code)) {
        harmless_.insert(element->getBase());
    } else if (const auto *binary = dyn_cast<BinaryOperator>(code)) {
        if (binary->getOpcode() == BO_Assign && isCallable(binary->getType()))
            add(binary->getRHS(), placeOf(binary->getLHS()));
        if (binary->isComparisonOp())
            for (const Expr *operand : {binary->getLHS(), binary->getRHS()})
                harmless_.insert(operand);
    } else if (const auto *unary = dyn_cast<UnaryOperator>(code)) {
        if (unary->getOpcode() == UO_AddrOf)
            addAddressOf(unary->getSubExpr());
    } else if (const auto *member = dyn_cast<MemberExpr>(code)) {
        if (const RecordDecl *record = cast<FieldDecl>(member->getMemberDecl())->getParent();
            record->isUnion())
            addOverlaps(record, placeOf(record));
    } else if (const auto *offset = dyn_cast<OffsetOfExpr>(code)) {
        addOffset(offset);
    } else if (const auto *literal = dyn_cast<CompoundLiteralExpr>(code)) {
        if (isCallable(literal->getType()))
            addInitialiser(literal->getInitializer(), places::memory);
    } else if (const auto *list = dyn_cast<InitListExpr>(code)) {
        const RecordDecl *record = list->getType()->getAsRecordDecl();
        if (record == nullptr)
            return;
        unsigned next = 0;
        for (const FieldDecl *field : record->fields()) {
            if (field->isUnnamedBitField() || next == list->getNumInits())
                continue;
            const Expr *value = list->getInit(next++);
            if (value != nullptr && isCallable(value->getType()))
                addInitialiser(value, placeOf(field));
        }
    } else if (const auto *block = dyn_cast<StmtExpr>(code)) {
        if (const auto *last = dyn_cast_or_null<ValueStmt>(block->getSubStmt()->body_back());
            last != nullptr && last->getExprStmt() != nullptr)
            add(last->getExprStmt(), places::memory);
    } else if (isa<AtomicExpr>(code)) {
        for (const Stmt *operand : code->children())
            add(cast<Expr>(operand), places::memory);
    }
}

void PointerFlows::addAddressOf(const Expr *object) {
    if (!isCallable(object->getType()) || object->getType()->isFunctionType())
        return;
    const std::string place = placeOf(object);
    add(place, places::memory);
    if (!ast_.getBaseElementType(object->getType()).isConstQualified())
        add(places::memory, place);
}

void PointerFlows::addCast(const CastExpr *cast) {
    const Expr *operand = cast->getSubExpr();
    const QualType from = operand->getType();
    if (harmless_.contains(cast) || cast->getCastKind() == CK_ToVoid ||
        cast->getCastKind() == CK_PointerToBoolean)
        return;
    if (cast->getCastKind() == CK_ArrayToPointerDecay)
        return addAddressOf(operand);
    if (isCallable(from) && !isCallable(cast->getType())) {
        add(operand, places::memory);
        add(operand, places::opaque);
    }
    if (cast->getCastKind() != CK_BitCast)
        return;
    if (cast->getType()->isVoidPointerType())
        add(reachedFrom(from), places::opaque);
    if (from->isFunctionPointerType() && cast->getType()->isFunctionPointerType())
        addCastOfFunction(from->getPointeeType(), cast->getType()->getPointeeType());
    else if (from->isPointerType() && cast->getType()->isPointerType() && !isFreshMemory(operand))
        addView(from->getPointeeType(), cast->getType()->getPointeeType());
}

// C leaves a call through the wrong type undefined, but programs count on it where it passes more
// than the function takes, or drops its result. Any other cast is undone before the call.
void PointerFlows::addCastOfFunction(QualType from, QualType to) {
    const auto *own = from->getAs<FunctionProtoType>();
    const auto *called = to->getAs<FunctionProtoType>();
    if (own == nullptr || called == nullptr || called->getNumParams() < own->getNumParams() ||
        (own->getReturnType()->isVoidType() && !called->getReturnType()->isVoidType()))
        return;
    std::pair shapes(typeKeyOf(own, ast_).shape, typeKeyOf(called, ast_).shape);
    if (shapes.first != shapes.second)
        casts_.insert(std::move(shapes));
}

// An object of one type is used as another.
void PointerFlows::addView(QualType from, QualType to) {
    from = ast_.getBaseElementType(from);
    to = ast_.getBaseElementType(to);
    if (ast_.hasSameUnqualifiedType(from, to))
        return;
    for (const QualType type : {from, to})
        if (const RecordDecl *record = type->getAsRecordDecl())
            addOverlaps(record, "");
    if (from->isRecordType() && to->isRecordType())
        addDirectOverlaps(from->getAsRecordDecl(), to->getAsRecordDecl());
    if ((to->isFunctionPointerType() && !from->isPointerType()) ||
        (from->isFunctionPointerType() && to->isRecordType())) {
        add(anyMemberRead(), places::memory);
        add(places::memory, anyMemberWritten());
    }
}

// One struct may repeat the first members of another, and be cast straight to that.
void PointerFlows::addDirectOverlaps(const RecordDecl *one, const RecordDecl *other) {
    if (!castRecords_.emplace(one, other).second)
        return;
    const std::vector<CallableMember> others = callableMembersOf(other);
    for (const CallableMember &member : callableMembersOf(one)) {
        for (const CallableMember &same : others) {
            if (member.position != same.position)
                continue;
            add(placeOf(member.field), placeOf(same.field));
            add(placeOf(same.field), placeOf(member.field));
        }
    }
}

// `group` names a union, whose members overlap only each other; or is empty.
void PointerFlows::addOverlaps(const RecordDecl *record, const std::string &group) {
    if (!overlapped_.emplace(record, group).second)
        return;
    for (const CallableMember &member : callableMembersOf(record)) {
        const std::string bytes = places::overlap(group + "@" + member.position);
        add(placeOf(member.field), bytes);
        add(bytes, placeOf(member.field));
        if (group.empty()) {
            add(bytes, anyMemberRead());
            add(anyMemberWritten(), bytes);
        }
    }
}

// It is as good as the member's address.
void PointerFlows::addOffset(const OffsetOfExpr *offset) {
    for (unsigned i = 0; i < offset->getNumComponents(); ++i) {
        const OffsetOfNode &part = offset->getComponent(i);
        if (part.getKind() != OffsetOfNode::Field || !isCallable(part.getField()->getType()))
            continue;
        const std::string member = placeOf(part.getField());
        add(member, places::overlap(member));
        add(places::overlap(member), places::memory);
        add(places::memory, places::overlap(member));
        add(places::overlap(member), member);
    }
}

void PointerFlows::addAssembly(const GCCAsmStmt *assembly) {
    for (const Expr *input : assembly->inputs())
        add(input, places::memory);
    for (const Expr *output : assembly->outputs())
        addAddressOf(output);
}

void PointerFlows::addCall(const CallExpr *call) {
    const FunctionDecl *callee = call->getDirectCallee();
    if (isMarkerFunction(callee))
        return addForm(call);
    // An archive calls nothing that it is given, and looks into no memory for functions.
    if (callee != nullptr && callee->getName().starts_with("yc_archive_") && !callee->isDefined()) {
        for (const Expr *argument : call->arguments()) {
            add(argument, places::bound);
            if (!isCallable(argument->IgnoreParenCasts()->getType()))
                excuseCasts(argument);
        }
        return;
    }
    if (const unsigned copier = callee != nullptr ? callee->getMemoryFunctionKind() : 0;
        (copier == Builtin::BImemcpy || copier == Builtin::BImemmove) && call->getNumArgs() > 1)
        addCopy(call->getArg(1), call->getArg(0));
    const QualType pointer = call->getCallee()->getType();
    const bool isBuiltIn = callee != nullptr ? callee->getName().starts_with("__builtin")
                                             : !pointer->isFunctionPointerType();
    const bool isUnseen = callee != nullptr && definitionInSight(callee) == nullptr;
    const auto *prototype =
        isBuiltIn ? nullptr : pointer->getPointeeType()->getAs<FunctionProtoType>();
    for (unsigned i = 0; i < call->getNumArgs(); ++i) {
        const Expr *argument = call->getArg(i);
        if (isUnseen)
            addGiven(argument, callee);
        if (!isCallable(argument->getType()))
            continue;
        const std::string name = callee != nullptr ? keyOf(callee)
                                 : isBuiltIn       ? ""
                                                   : typeKeyOf(call, ast_).shape;
        const bool isExtra = isBuiltIn || (prototype != nullptr && i >= prototype->getNumParams());
        add(argument, isExtra ? places::memory : places::parameterOf(name, i));
        if (!isBuiltIn)
            add(argument, places::givenTo(name));
    }
}

void PointerFlows::addCopy(const Expr *from, const Expr *to) {
    const auto objectAt = [](const Expr *pointer) {
        return QualType(pointer->IgnoreParenCasts()->getType()->getPointeeOrArrayElementType(), 0);
    };
    addView(objectAt(from), objectAt(to));
}

void PointerFlows::addForm(const CallExpr *call) {
    const StringRef form = markerName(call);
    const unsigned first = form == "yc_init" ? 2 : 1;
    const FunctionDecl *driven = isSuspensionMarker(form) ? nullptr : drivenFunction(call);
    const bool starts = driven != nullptr && (form == "yc_init" || form == "yc_new");
    for (unsigned i = driven != nullptr ? first : 0; i < call->getNumArgs(); ++i) {
        add(call->getArg(i),
            starts ? places::parameterOf(keyOf(driven), i - first) : places::memory);
        if (starts)
            add(call->getArg(i), places::givenTo(keyOf(driven)));
    }
}

void PointerFlows::excuseCasts(const Expr *argument) {
    for (const auto *conversion = dyn_cast<CastExpr>(argument->IgnoreParens());
         conversion != nullptr && conversion->getCastKind() == CK_BitCast;
         conversion = dyn_cast<CastExpr>(conversion->getSubExpr()->IgnoreParens()))
        harmless_.insert(conversion);
}

// The system knows none of the user's structs, and the likes of memcpy call nothing.
void PointerFlows::addGiven(const Expr *argument, const FunctionDecl *callee) {
    const bool isSystems = isOfSystem(callee);
    if (isSystems && !isCallable(argument->IgnoreParenCasts()->getType()))
        excuseCasts(argument);
    if (callee->getBuiltinID() != 0)
        return;
    const std::string given = places::givenTo(keyOf(callee));
    const Expr *written = argument->IgnoreParenCasts();
    add(written, given);
    for (const QualType type : {argument->getType(), written->getType()}) {
        const RecordDecl *record = type->getPointeeOrArrayElementType()->getAsRecordDecl();
        if (!isSystems || (record != nullptr && isOfSystem(record)))
            add(reachedFrom(type), given);
    }
    if (!isSystems && written->getType()->isVoidPointerType())
        add(places::opaque, given);
}

// Any call through a pointer of its shape may be a call of it.
void PointerFlows::addTaken(const FunctionDecl *function) {
    const std::string key = keyOf(function);
    const std::string shape = typeKeyOf(function).shape;
    if (isCallable(function->getReturnType()))
        add(places::resultOf(key), places::resultOf(shape));
    for (const ParmVarDecl *parameter : function->parameters()) {
        if (!isCallable(parameter->getType()))
            continue;
        const unsigned position = parameter->getFunctionScopeIndex();
        add(places::parameterOf(shape, position), places::parameterOf(key, position));
        add(places::givenTo(shape), places::givenTo(key));
    }
}

} // namespace yieldc
