#include "c/read/local_names.h"

#include "parse/llvm_version.h"

#include <clang/AST/Attr.h>
#include <llvm/ADT/StringExtras.h>

namespace yieldc {

using namespace clang;

namespace {

bool isPlainNumber(const EnumConstantDecl *constant);

bool isPlainNumber(const Stmt *code) {
    const auto *name = dyn_cast<DeclRefExpr>(code);
    if (const auto *constant =
            name != nullptr ? dyn_cast<EnumConstantDecl>(name->getDecl()) : nullptr)
        return isPlainNumber(constant);
    return name == nullptr && !isa<UnaryExprOrTypeTraitExpr, OffsetOfExpr>(code) &&
           llvm::all_of(code->children(), [](const Stmt *child) { return isPlainNumber(child); });
}

// Whether its value depends on no size, which might be that of a frame.
bool isPlainNumber(const EnumConstantDecl *constant) {
    const Expr *last = nullptr;
    for (const EnumConstantDecl *each : cast<EnumDecl>(constant->getDeclContext())->enumerators()) {
        last = each->getInitExpr() != nullptr ? each->getInitExpr() : last;
        if (each == constant)
            break;
    }
    return last == nullptr || isPlainNumber(last);
}

// Two generated headers may each hold a static coroutine of one name. The name of an exported one
// tells them apart, since no other file of the program can have that.
std::string hoistingPrefix(const Context &context, const FunctionDecl *function) {
    const std::string own = function->getNameAsString() + "_";
    return function->isExternallyVisible() || context.firstExported.empty()
               ? "yc_in_" + own
               : "yc_in_" + own + "beside_" + context.firstExported + "_";
}

} // namespace

bool isAutomatic(const Decl *declaration) {
    const auto *variable = dyn_cast_or_null<VarDecl>(declaration);
    return variable != nullptr && variable->hasLocalStorage() && !variable->isConstexpr();
}

LocalNameTable::LocalNameTable(Context &context, const FunctionDecl *function, const AstIndex &seen,
                               Body &body)
    : context_(context), body_(body), prefix_(hoistingPrefix(context, function)), seen_(seen),
      speller_(context, &tags_) {
    findMentions(seen);
    findDeclarations(seen);
    for (const NamedDecl *declaration : seen.declarations)
        rename(declaration);
    for (const TypeName &name : seen.typeNames)
        if (const auto *tag = dyn_cast<TagDecl>(name.declaration))
            renameTag(tag);
    renameMentions();
    for (LocalDeclaration &declaration : body.declarations)
        declaration.needs = needsOf(declaration.range, TextKind::Declaration);
}

Index LocalNameTable::tokenOf(const Decl *declaration) const {
    return context_.map.token(declaration->getLocation());
}

bool LocalNameTable::isLocal(const Decl *declaration) const {
    return body_.definition.contains(tokenOf(declaration->getCanonicalDecl())) &&
           !isCoroutine(dyn_cast<FunctionDecl>(declaration)) && !declaration->isImplicit();
}

llvm::iterator_range<LocalNameTable::Mentions::const_iterator>
LocalNameTable::mentionsIn(Range range) const {
    return {mentions_.lower_bound(range.begin), mentions_.lower_bound(range.end)};
}

bool LocalNameTable::isInTypeQuery(const VarDecl *variable) const {
    return queried_.contains(variable);
}

bool LocalNameTable::holdsEmbed(Range range) const {
    return llvm::any_of(seen_.listsWithEmbed, [&](SourceLocation list) {
        return range.contains(context_.map.token(list));
    });
}

Index LocalNameTable::declarationIn(Range range) const {
    const auto found = declarationStarts_.lower_bound(range.begin);
    return found != declarationStarts_.end() && found->first < range.end ? found->second : none;
}

Index LocalNameTable::declarationAround(Index token) const {
    const auto after = declarationStarts_.upper_bound(token);
    if (after == declarationStarts_.begin())
        return none;
    const Index index = std::prev(after)->second;
    return body_.declarations[index].range.contains(token) ? index : none;
}

void LocalNameTable::findMentions(const AstIndex &seen) {
    const SourceMap &map = context_.map;
    for (const DeclRefExpr *name : seen.names)
        mentions_[map.token(name->getLocation())] = {name->getDecl(), name};
    for (const TypeName &name : seen.typeNames)
        mentions_[map.token(name.location)] = {name.declaration};
    for (const AddrLabelExpr *address : seen.labelAddresses)
        mentions_[map.token(address->getLabelLoc())] = {address->getLabel()};
    for (const SourceLocation location : seen.functionNames)
        mentions_[map.token(location)] = {};
    mentions_.erase(none);
    for (const TypeName &implied : seen.impliedTags)
        impliedTags_.emplace(map.token(implied.location), cast<TagDecl>(implied.declaration));
    for (const SourceRange query : seen.typeQueries)
        for (const auto &[token, mention] : mentionsIn(map.range(query)))
            queried_.insert(mention.declaration);
}

void LocalNameTable::addDeclaration(Range range, bool isStatement) {
    if (range.empty() || declarationAround(range.begin) != none)
        return;
    declarationStarts_[range.begin] = body_.declarations.size();
    LocalDeclaration &declaration = body_.declarations.emplace_back();
    declaration.range = range;
    declaration.needsSemicolon = !isStatement;
    if (isStatement)
        declaration.edits.push_back({range, ""});
}

// Whole statements that declare no automatic variable, and types defined anywhere else.
void LocalNameTable::findDeclarations(const AstIndex &seen) {
    const SourceMap &map = context_.map;
    std::map<Index, std::pair<Range, bool>> candidates;
    for (const NamedDecl *declaration : seen.declarations) {
        const auto *tag = dyn_cast<TagDecl>(declaration);
        if (tag == nullptr || !tag->isThisDeclarationADefinition())
            continue;
        Range range = map.range(tag->getSourceRange());
        while (map.is(range.end, "__attribute__") || map.is(range.end, "__attribute"))
            range.end = map.skipBrackets(range.end + 1);
        candidates[range.begin] = {range, false};
    }
    for (const DeclStmt *statement : seen.declarationStatements) {
        Range range = map.range(statement->getSourceRange());
        if (llvm::any_of(statement->decls(), isAutomatic) ||
            isa<LabelDecl>(*statement->decl_begin()))
            continue;
        range.begin = map.declarationStart(range.begin);
        candidates[range.begin] = {range, true};
    }
    for (const auto &[begin, candidate] : candidates)
        addDeclaration(candidate.first, candidate.second);
}

void LocalNameTable::rename(const NamedDecl *declaration) {
    if (const auto *tag = dyn_cast<TagDecl>(declaration)) {
        renameTag(tag);
        return;
    }
    const Index token = tokenOf(declaration);
    const Index owner = declarationAround(token);
    if (owner == none || isAutomatic(declaration) ||
        !isa<VarDecl, FunctionDecl, TypedefNameDecl, EnumConstantDecl>(declaration))
        return;
    const auto *variable = dyn_cast<VarDecl>(declaration);
    const bool hasLinkage =
        isa<FunctionDecl>(declaration) || (variable != nullptr && variable->hasExternalStorage());
    const auto [entry, isNew] = hoisted_.try_emplace(declaration->getCanonicalDecl());
    if (isNew)
        entry->second = {
            hasLinkage ? "" : context_.fileNames.fresh(prefix_ + declaration->getName().str()),
            owner};
    if (!hasLinkage && isNew)
        body_.declarations[owner].edits.push_back({{token, token + 1}, entry->second.name});
}

void LocalNameTable::renameTag(const TagDecl *tag) {
    if (!isLocal(tag) || hoisted_.contains(tag->getCanonicalDecl()))
        return;
    const auto *record = dyn_cast<RecordDecl>(tag);
    if (record != nullptr && record->isAnonymousStructOrUnion())
        return; // a name would turn it into a declaration of nothing
    const SourceMap &map = context_.map;
    const TagDecl *definition = tag->getDefinition();
    Index owner = definition != nullptr ? declarationAround(tokenOf(definition)) : none;
    if (owner == none) {
        owner = body_.declarations.size();
        body_.declarations.emplace_back();
    }
    const bool named = tag->getIdentifier() != nullptr;
    const std::string name =
        context_.fileNames.fresh(prefix_ + (named ? tag->getName().str() : "type"));
    const std::string type = tag->getKindName().str() + " " + name;
    hoisted_[tag->getCanonicalDecl()] = {name, owner};
    tags_[tag->getCanonicalDecl()] = {name, owner};

    LocalDeclaration &declaration = body_.declarations[owner];
    if (record != nullptr)
        declaration.forward += type + ";\n";
    if (const auto *packing = definition ? definition->getAttr<MaxFieldAlignmentAttr>() : nullptr)
        declaration.packing = std::to_string(packing->getAlignment() / context_.ast.getCharWidth());
    for (const TagDecl *written : tag->redecls()) {
        const Index token =
            named ? tokenOf(written) : map.token(written->getBraceRange().getBegin());
        if (token == none)
            continue;
        if (named && map.is(token + 1, ";") && written->isFreeStanding())
            declaration.edits.push_back(
                {{token - 1, token + 2}, ""}); // it would hide the hoisted one
        else
            declaration.edits.push_back({{token, token + 1}, named ? name : name + " {"});
    }
    if (declaration.needsSemicolon && definition != nullptr &&
        map.token(definition->getBeginLoc()) == declaration.range.begin)
        declaration.edits.push_back({declaration.range, type});
}

void LocalNameTable::renameMentions() {
    for (const auto &[token, mention] : mentions_) {
        if (mention.declaration == nullptr || mention.declaration->getIdentifier() == nullptr)
            continue;
        const auto found = hoisted_.find(mention.declaration->getCanonicalDecl());
        if (found != hoisted_.end() && !found->second.name.empty())
            body_.declarations[found->second.declaration].edits.push_back(
                {{token, token + 1}, found->second.name});
    }
}

// At file scope, sizeof and typeof get an object of the same type instead.
void LocalNameTable::standIn(Index token, const VarDecl *variable, Needs &needs) const {
    const Type pointer = speller_.object(context_.ast.getPointerType(variable->getType()));
    needs.add(pointer.needs);
    speller_.requireComplete(variable->getType(), needs);
    needs.edits.push_back({{token, token + 1}, "(*(" + declare(pointer, "") + ")0)"});
    if (context_.frameSizes.affectLengthIn(variable))
        needs.obstacle = "depends on " + context_.frameSizes.unknownSize();
    const auto isAlignof = [this](Index before) {
        return StringRef(context_.program.source.tokens[before].text)
            .contains_insensitive("alignof");
    };
    if (variable->hasAttr<AlignedAttr>() && (isAlignof(token - 1) || isAlignof(token - 2)))
        needs.obstacle = "depends on the alignment of " + inQuotes(variable->getNameAsString());
}

void LocalNameTable::requireMention(Index token, const Mention &mention, TextKind text,
                                    Needs &needs) const {
    const NamedDecl *declaration = mention.declaration;
    if (isAutomatic(declaration)) {
        if (text != TextKind::Cleanup)
            standIn(token, cast<VarDecl>(declaration), needs);
    } else if (const auto found = hoisted_.find(declaration->getCanonicalDecl());
               found != hoisted_.end()) {
        needs.declarations.insert(found->second.declaration);
    } else if (isLocal(declaration)) {
        needs.obstacle = "uses " + inQuotes(declaration->getNameAsString()) +
                         ", which can't be declared outside the function";
    } else if (const auto *constant = dyn_cast<EnumConstantDecl>(declaration);
               constant != nullptr && tokenOf(constant) != none && isPlainNumber(constant)) {
        Needs place;
        speller_.require(constant, place);
        needs.readyOffset = std::max(needs.readyOffset, place.readyOffset);
        needs.values.push_back(
            {{token, token + 1}, "(" + llvm::toString(constant->getInitVal(), 10) + ")"});
    } else {
        speller_.require(declaration, needs);
        if (context_.map.is(token + 1, "*"))
            return;
        if (const auto *tag = dyn_cast<TagDecl>(declaration))
            speller_.requireComplete(typeOfTag(context_.ast, tag), needs);
        else if (const auto *alias = dyn_cast<TypedefNameDecl>(declaration))
            speller_.requireComplete(alias->getUnderlyingType(), needs);
    }
}

Needs LocalNameTable::needsOf(const FunctionDecl *called) const {
    Needs needs;
    requireMention(none, {called}, TextKind::Cleanup, needs);
    return needs;
}

Needs LocalNameTable::needsOf(Range range, TextKind text) const {
    Needs needs;
    if (text != TextKind::Cleanup)
        needs.varyingMacro = context_.macros.varyingIn(context_.program.source, range);
    if (holdsEmbed(range))
        needs.obstacle = "holds an #embed";
    if (text == TextKind::Type)
        for (auto inner = declarationStarts_.lower_bound(range.begin);
             inner != declarationStarts_.end() && inner->first < range.end; ++inner)
            needs.declarations.insert(inner->second);
    for (const auto &[token, tag] : llvm::make_range(impliedTags_.lower_bound(range.begin),
                                                     impliedTags_.lower_bound(range.end)))
        if (isa<RecordDecl>(tag))
            speller_.requireComplete(typeOfTag(context_.ast, tag), needs);
    for (const auto &[token, mention] : mentionsIn(range)) {
        if (mention.declaration == nullptr) {
            if (text == TextKind::Type)
                needs.obstacle = "depends on __func__";
            continue;
        }
        const auto *alias = dyn_cast<TypedefNameDecl>(mention.declaration);
        const bool isOwn = range.contains(tokenOf(mention.declaration->getCanonicalDecl()));
        if (alias != nullptr && !isOwn && alias->getUnderlyingType()->isVariablyModifiedType())
            needs.obstacle = "uses the variable-length type " + inQuotes(alias->getNameAsString());
        // `struct name *` may be the first that is seen of a tag.
        if (!isOwn || (isa<TagDecl>(mention.declaration) && text != TextKind::Cleanup))
            requireMention(token, mention, text, needs);
    }
    return needs;
}

} // namespace yieldc
