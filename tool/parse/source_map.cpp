#include "parse/source_map.h"

#include "parse/annotations.h"

#include <clang/Lex/Lexer.h>

#include <span>

namespace yieldc {

using namespace clang;

namespace {

bool isWithin(SourceRange definition, SourceLocation spelling) {
    return definition.getBegin() <= spelling && spelling <= definition.getEnd();
}

void hide(Token &token) {
    token.text.clear();
    token.namesMacro = false;
}

} // namespace

SourceMap::SourceMap(const Preprocessor &preprocessor, const PreprocessorLog &log,
                     const std::vector<SourceRange> &bodies, Source &source)
    : preprocessor_(preprocessor), sources_(preprocessor.getSourceManager()), log_(log),
      source_(source) {
    source.text = sources_.getBufferData(sources_.getMainFileID()).str();
    auto body = bodies.begin();
    bool inBody = false;
    for (const LoggedToken &recorded : log.tokens) {
        const SourceLocation location = recorded.token.getLocation();
        inBody = inBody || (body != bodies.end() && location == body->getBegin());
        if (sources_.isWrittenInMainFile(sources_.getExpansionLoc(location))) {
            add(recorded, unitFor(recorded.token));
        } else if (inBody) {
            const LoggedInclude &include = log.includes[origin(location).include];
            Unit unit;
            unit.kind = Unit::Kind::Include;
            unit.beginOffset = offset(include.hash);
            unit.endOffset = source.text.find_first_of("\r\n", offset(include.end));
            add(recorded, unit);
        }
        if (inBody && location == body->getEnd()) {
            inBody = false;
            ++body;
        }
    }
    Unit end;
    end.beginOffset = end.endOffset = source.text.size();
    end.tokens = {static_cast<Index>(source.tokens.size()),
                  static_cast<Index>(source.tokens.size() + 1)};
    source.tokens.emplace_back().unit = source.units.size();
    source.units.push_back(end);
    attachEmptyStatements();
    describeUnits();
    hideMarkers();
}

Index SourceMap::offset(SourceLocation location) const {
    return sources_.getFileOffset(location);
}

Index SourceMap::endOffset(SourceLocation lastToken) const {
    return offset(lastToken) +
           Lexer::MeasureTokenLength(lastToken, sources_, preprocessor_.getLangOpts());
}

// The wrapper whose definition holds this place, or null.
const MacroInfo *SourceMap::wrapperAround(SourceLocation location) const {
    for (const MacroInfo *macro : log_.wrappers)
        if (isWithin({macro->getDefinitionLoc(), macro->getDefinitionEndLoc()}, location))
            return macro;
    return nullptr;
}

// A wrapper such as yc_defer has to be a macro, but its argument is the user's own code. So its
// opening, its closing and each part of its argument are units of their own.
Unit SourceMap::unitFor(const clang::Token &token) const {
    SourceLocation location = token.getLocation();
    SourceLocation parameter;
    while (sources_.isMacroArgExpansion(location, &parameter) &&
           wrapperAround(sources_.getImmediateSpellingLoc(parameter)) != nullptr)
        location = sources_.getImmediateSpellingLoc(location);

    Unit unit;
    if (location.isFileID()) {
        unit.beginOffset = offset(location);
        unit.endOffset = unit.beginOffset + token.getLength();
        return unit;
    }
    unit.kind = Unit::Kind::Macro;
    SourceRange written = sources_.getExpansionRange(location).getAsRange();
    const SourceLocation spelled = sources_.getImmediateSpellingLoc(location);
    if (const MacroInfo *wrapper = wrapperAround(spelled);
        wrapper != nullptr && sources_.getImmediateExpansionRange(location).getBegin().isFileID()) {
        const auto isArgumentBefore = [&](const clang::Token &each) {
            return each.getLocation() < spelled &&
                   wrapper->getParameterNum(each.getIdentifierInfo()) >= 0;
        };
        if (llvm::any_of(wrapper->tokens(), isArgumentBefore))
            written.setBegin(written.getEnd());
        else
            written.setEnd(
                Lexer::findNextToken(written.getBegin(), sources_, preprocessor_.getLangOpts())
                    ->getLocation());
    }
    unit.beginOffset = offset(written.getBegin());
    unit.endOffset = endOffset(written.getEnd());
    return unit;
}

// Whether the token was made by # or ##, as opposed to a built-in macro such as __LINE__.
bool SourceMap::isQuoted(SourceLocation location) const {
    if (!sources_.isWrittenInScratchSpace(sources_.getSpellingLoc(location)))
        return false;
    while (sources_.isMacroArgExpansion(location))
        location = sources_.getImmediateSpellingLoc(location);
    const StringRef maker(
        sources_.getCharacterData(sources_.getImmediateExpansionRange(location).getBegin()),
        sizeof "__LINE__" - 1);
    return maker != "__LINE__" && maker != "__FILE__";
}

void SourceMap::add(const LoggedToken &recorded, const Unit &unit) {
    const auto index = static_cast<Index>(source_.tokens.size());
    std::vector<Unit> &units = source_.units;
    if (units.empty() || unit.beginOffset >= units.back().endOffset) {
        units.push_back(unit);
        units.back().tokens.begin = index;
    }
    Unit &current = units.back();
    current.endOffset = std::max(current.endOffset, unit.endOffset);
    current.tokens.end = index + 1;

    const SourceLocation location = recorded.token.getLocation();
    Token token;
    const char *punctuator = tok::getPunctuatorSpelling(recorded.token.getKind()); // no digraphs
    token.text = punctuator != nullptr ? punctuator : preprocessor_.getSpelling(recorded.token);
    token.location = toModel(location);
    token.unit = units.size() - 1;
    token.spaceBefore = recorded.token.hasLeadingSpace() || recorded.token.isAtStartOfLine();
    token.namesMacro = recorded.namesMacro;
    const IdentifierInfo *name = recorded.token.getIdentifierInfo();
    token.namesMacroElsewhere =
        name != nullptr && name->hadMacroDefinition() && !recorded.isDefined;
    if (current.kind == Unit::Kind::Macro) {
        const auto [file, spelled] = sources_.getDecomposedSpellingLoc(location);
        if (file == sources_.getMainFileID() && spelled > current.beginOffset &&
            spelled < current.endOffset)
            token.argumentOffset = spelled;
        current.quotesArguments = current.quotesArguments || isQuoted(location);
    }
    tokens_[location] = index;
    source_.tokens.push_back(std::move(token));
}

// Where LOG expands to nothing, `LOG(x);` becomes one invocation whose only token is the semicolon.
// Otherwise it would pass for a comment, and its arguments could not be edited.
void SourceMap::attachEmptyStatements() {
    for (const LoggedExpansion &expansion : log_.expansions) {
        if (!expansion.name.getLocation().isFileID() || !expansion.end.isFileID())
            continue;
        const Index begin = offset(expansion.name.getLocation());
        const auto next = std::ranges::upper_bound(source_.units, begin, {}, &Unit::endOffset);
        if (next != source_.units.end() && next->kind == Unit::Kind::Token &&
            is(next->tokens.begin, ";") && startsStatement(next->tokens.begin) &&
            source_.text.find_first_not_of(" \t\r\n", endOffset(expansion.end)) ==
                next->beginOffset) {
            next->kind = Unit::Kind::Macro;
            next->beginOffset = begin;
        }
    }
}

void SourceMap::describeUnits() {
    const SourceLocation start = sources_.getLocForStartOfFile(sources_.getMainFileID());
    llvm::StringMap<Index> fileNames;
    const auto fileName = [&](const PresumedLoc &place) {
        const auto [entry, isNew] = fileNames.try_emplace(place.getFilename(), fileNames.size());
        if (isNew)
            source_.fileNames.emplace_back(place.getFilename());
        return entry->second;
    };
    fileName(sources_.getPresumedLoc(start));

    const auto sorted = [](std::vector<Index> offsets) {
        std::ranges::sort(offsets);
        return offsets;
    };
    const std::vector<Index> lineUses = sorted(log_.lineUses);
    const std::vector<Index> counterUses = sorted(log_.counterUses);
    const std::vector<Index> pastedMacros = sorted(log_.pastedMacros);
    const std::vector<Index> &changes = log_.macroChanges;
    const std::vector<Index> pragmas = sorted(log_.pragmas);
    Index gapBegin = 0;
    Index counted = 0;
    for (Unit &unit : source_.units) {
        const auto holds = [&unit](const std::vector<Index> &offsets) {
            const auto found = std::ranges::lower_bound(offsets, unit.beginOffset);
            return found != offsets.end() && *found < unit.endOffset;
        };
        const auto written = std::string_view(source_.text)
                                 .substr(unit.beginOffset, unit.endOffset - unit.beginOffset);
        // A token that a backslash splits is written out joined, on the line where it starts.
        const PresumedLoc place = sources_.getPresumedLoc(start.getLocWithOffset(unit.beginOffset));
        unit.line = place.getLine();
        unit.endLine = written.find_first_of("\r\n") == std::string_view::npos
                           ? unit.line
                           : sources_.getPresumedLineNumber(start.getLocWithOffset(unit.endOffset));
        unit.fileName = fileName(place);
        unit.macroEpoch = std::ranges::lower_bound(changes, unit.beginOffset) - changes.begin();
        const auto pragma =
            std::ranges::lower_bound(pragmas, std::exchange(gapBegin, unit.endOffset));
        unit.followsPragma = pragma != pragmas.end() && *pragma < unit.beginOffset;
        unit.usesLine = holds(lineUses);
        unit.counterUses = std::ranges::lower_bound(counterUses, unit.endOffset) -
                           std::ranges::lower_bound(counterUses, unit.beginOffset);
        unit.countedBefore = std::exchange(counted, counted + unit.counterUses);
        unit.quotesArguments = unit.quotesArguments || holds(pastedMacros);
    }
}

// Where a macro is written out expanded, what <yieldc.h> added for the tool alone must not show. An
// annotation goes altogether, and the stand-in for a frame becomes `yc_frame(f)` again.
void SourceMap::hideMarkers() {
    std::vector<Token> &tokens = source_.tokens;
    const auto isOfStandIn = [this](const Token &token) {
        return isWithin(log_.frameStandIn, sources_.getSpellingLoc(
                                               SourceLocation::getFromRawEncoding(token.location)));
    };
    for (Index first = 0; first < tokens.size(); ++first) {
        const bool isAttribute = is(first, "__attribute__");
        const bool isStandIn = is(first, "__typeof__") && isOfStandIn(tokens[first]);
        if ((!isAttribute && !isStandIn) || !is(first + 1, "("))
            continue;
        const std::span whole(&tokens[first], skipBrackets(first + 1) - first);
        if (isStandIn) {
            whole.front().text = "yc_frame";
            for (Token &token : whole.subspan(2, whole.size() - 3)) // between the brackets
                if (isOfStandIn(token))
                    hide(token);
        } else if (llvm::any_of(whole,
                                [](const Token &each) { return isAnnotationText(each.text); })) {
            llvm::for_each(whole, hide);
        }
    }
}

Index SourceMap::token(SourceLocation location) const {
    const auto found = location.isValid() ? tokens_.find(location) : tokens_.end();
    return found == tokens_.end() ? none : found->second;
}

Range SourceMap::range(SourceRange range) const {
    const Index first = token(range.getBegin());
    const Index last = token(range.getEnd());
    return first == none || last == none ? Range{} : Range{first, last + 1};
}

bool SourceMap::is(Index token, std::string_view text) const {
    return token < source_.tokens.size() && source_.tokens[token].text == text;
}

Index SourceMap::skipBrackets(Index open) const {
    int depth = 0;
    Index next = open;
    do {
        depth += static_cast<int>(is(next, "(") || is(next, "[") || is(next, "{"));
        depth -= static_cast<int>(is(next, ")") || is(next, "]") || is(next, "}"));
        ++next;
    } while (depth > 0 && next + 1 < source_.tokens.size());
    return next;
}

Index SourceMap::declarationStart(Index token) const {
    for (int depth = 0; token > 0; --token) {
        const Index previous = token - 1;
        if (is(previous, ")") || is(previous, "]"))
            ++depth;
        else if (depth > 0)
            depth -= static_cast<int>(is(previous, "(") || is(previous, "["));
        else if (is(previous, ";") || is(previous, "{") || is(previous, "}") || is(previous, ":") ||
                 is(previous, "("))
            break;
    }
    return token;
}

bool SourceMap::startsStatement(Index token) const {
    Index before = token - 1;
    const auto isAny = [&](std::initializer_list<std::string_view> words) {
        return llvm::any_of(words, [&](std::string_view word) { return is(before, word); });
    };
    if (!is(before, ")"))
        return isAny({";", "{", "}", ":", "else", "do"});
    int depth = 0;
    do {
        depth += static_cast<int>(is(before, ")")) - static_cast<int>(is(before, "("));
    } while (before-- > 0 && depth > 0);
    return isAny({"if", "for", "while"});
}

SourceMap::Origin SourceMap::origin(SourceLocation location) const {
    location = sources_.getExpansionLoc(location);
    bool included = false;
    while (location.isValid() && !sources_.isWrittenInMainFile(location)) {
        location = sources_.getExpansionLoc(sources_.getIncludeLoc(sources_.getFileID(location)));
        included = true;
    }
    if (location.isInvalid())
        return {};
    Origin result{offset(location), none};
    if (included) {
        const auto after =
            std::ranges::upper_bound(log_.includes, location, {}, &LoggedInclude::hash);
        result.include = after - log_.includes.begin() - 1;
    }
    return result;
}

} // namespace yieldc
