#include "c/read/pasting.h"

#include "c/read/evaluated_code.h"
#include "c/read/function_keys.h"
#include "model/banner.h"
#include "parse/annotations.h"
#include "parse/source_map.h"
#include "text/literal.h"

#include <llvm/ADT/StringSet.h>
#include <llvm/Support/Regex.h>

#include <filesystem>
#include <map>
#include <set>

namespace yieldc {
namespace {

using namespace clang;

class Paster {
public:
    Paster(const ParsedFile &file, Diagnostics &diagnostics)
        : sources_(file.sema.getSourceManager()), diagnostics_(diagnostics) {
        for (const LoggedInclusion &inclusion : file.log.inclusions) {
            const auto [home, offset] = sources_.getDecomposedLoc(inclusion.hash);
            inclusions_[home][offset] = &inclusion;
        }
    }

    void want(const NamedDecl *declaration) {
        cause_ = declaration;
        want(sources_.getFileID(sources_.getExpansionLoc(declaration->getLocation())));
    }

    std::optional<PastedInput> paste() {
        if (wanted_.empty() || diagnostics_.failed())
            return std::nullopt;
        result_.text = "#include <yieldc/detail/pasted.h>\n";
        append(sources_.getMainFileID());
        return std::move(result_);
    }

private:
    struct Edit {
        unsigned end = 0;
        std::string text;
        FileID pasted{}; // or else the text
    };

    void refuse(const std::string &why) {
        diagnostics_.error(toModel(cause_->getLocation()),
                           "the file that holds " + inQuotes(cause_->getNameAsString()) +
                               " has to be pasted into the output, but " + why);
    }

    void want(FileID file) {
        if (file == sources_.getMainFileID() || !wanted_.insert(file).second)
            return;
        const auto [parent, offset] =
            sources_.getDecomposedExpansionLoc(sources_.getIncludeLoc(file));
        if (parent.isInvalid() || !sources_.getFileEntryRefForID(parent))
            return refuse("it comes from the command line; #include it instead");
        const auto &[hash, inclusion] = *std::prev(inclusions_[parent].upper_bound(offset));
        edits_[parent][hash] = {endOf(*inclusion), "", file};
        want(parent);
        editDirectives(file);
        editComputedIncludes(file);
    }

    // A name that a macro gives takes the rest of its line.
    [[nodiscard]] unsigned endOf(const LoggedInclusion &inclusion) const {
        const auto [file, end] = sources_.getDecomposedLoc(inclusion.end);
        const StringRef text = sources_.getBufferData(file);
        return text[end - 1] == '"' || text[end - 1] == '>'
                   ? end
                   : std::min(text.size(), text.find_first_of("\r\n", end));
    }

    // Those that mean something else outside their own file, in every branch of every #if.
    void editDirectives(FileID file) {
        static const llvm::Regex directive("^[ \t]*(#[ \t]*(include[ \t]*\"([^\"]*)\"|include_next|"
                                           "pragma[ \t]+(once|(GCC|clang)[ \t]+system_header)))");
        const StringRef text = sources_.getBufferData(file);
        for (const StringRef line : llvm::split(text, '\n')) {
            llvm::SmallVector<StringRef> parts;
            if (line.contains("__has_include"))
                editQueries(file, line);
            if (!line.contains('#') || !directive.match(line, &parts))
                continue;
            const unsigned begin = parts[1].data() - text.data();
            if (parts[2] == "include_next")
                return refuse("an #include_next would then find another file");
            if (parts[4] == "once")
                dropOtherInclusions(file);
            // One that is pasted itself keeps that edit.
            edits_[file].try_emplace(begin,
                                     Edit{static_cast<unsigned>(begin + parts[1].size()),
                                          parts[4].empty() ? movedInclude(file, parts[3]) : ""});
        }
    }

    // A __has_include looks for a name in quotes as an #include does.
    void editQueries(FileID file, StringRef line) {
        namespace fs = std::filesystem;
        static const llvm::Regex query("__has_include[ \t]*\\([ \t]*\"([^\"]*)\"[ \t]*\\)");
        llvm::SmallVector<StringRef> parts;
        std::error_code ignored;
        for (; query.match(line, &parts); line = line.substr(parts[0].end() - line.begin())) {
            const std::string name = parts[1].str();
            const unsigned begin = parts[0].data() - sources_.getBufferData(file).data();
            const unsigned end = begin + parts[0].size();
            if (fs::exists(folderOf(file) / name, ignored))
                edits_[file][begin] = {end, " 1 "};
            else if (fs::exists(folderOf(sources_.getMainFileID()) / name, ignored))
                edits_[file][begin] = {end, "__has_include(<" + name + ">)"};
        }
    }

    // An #include whose name a macro gives, of a file beside its own.
    void editComputedIncludes(FileID file) {
        const StringRef text = sources_.getBufferData(file);
        for (const auto &[hash, inclusion] : inclusions_[file]) {
            const unsigned end = endOf(*inclusion);
            if (!inclusion->quotedName.empty() && text[end - 1] != '"' &&
                !edits_[file].contains(hash))
                edits_[file][hash] = {end, movedInclude(file, inclusion->quotedName)};
        }
    }

    // The compiler can no longer tell that it has read the file.
    void dropOtherInclusions(FileID file) {
        for (const auto &[home, inclusions] : inclusions_) {
            for (const auto &[hash, inclusion] : inclusions) {
                if (inclusion->file != sources_.getFileEntryForID(file) ||
                    edits_[home][hash].pasted.isValid())
                    continue;
                edits_[home][hash] = {endOf(*inclusion), ""};
                want(home);
            }
        }
    }

    [[nodiscard]] std::filesystem::path folderOf(FileID file) const {
        const StringRef name = sources_.getFileEntryRefForID(file)->getName();
        return std::filesystem::absolute(name.str()).parent_path();
    }

    // A name in quotes is first looked for beside the file that has the directive.
    std::string movedInclude(FileID file, StringRef name) {
        namespace fs = std::filesystem;
        const fs::path input = folderOf(sources_.getMainFileID());
        const fs::path beside = folderOf(file) / name.str();
        std::error_code ignored;
        if (!fs::exists(beside, ignored))
            return fs::exists(input / name.str(), ignored) ? "#include <" + name.str() + ">"
                                                           : "#include \"" + name.str() + '"';
        const fs::path way = isSystems(file) ? beside : fs::proximate(beside, input, ignored);
        return result_.movedIncludes.emplace_back("#include \"" + way.generic_string() + '"');
    }

    [[nodiscard]] bool isSystems(FileID file) const {
        return sources_.isInSystemHeader(sources_.getLocForEndOfFile(file));
    }

    // It goes on with the rest of that line.
    [[nodiscard]] std::string lineDirective(SourceLocation place) const {
        const PresumedLoc presumed = sources_.getPresumedLoc(place);
        StringRef name = presumed.getFilename();
        if (!sources_.isWrittenInMainFile(place))
            name.consume_front("./");
        return "#line " + std::to_string(presumed.getLine()) + " " + stringLiteral(name.str()) +
               "\n";
    }

    void append(FileID file) {
        const StringRef text = sources_.getBufferData(file);
        unsigned next = text.starts_with(byteOrderMark) ? byteOrderMark.size() : 0;
        result_.text += lineDirective(sources_.getComposedLoc(file, next));
        for (const auto &[begin, edit] : edits_[file]) {
            result_.text.append(text.slice(next, begin)).append(edit.text);
            next = edit.end;
            if (edit.pasted.isInvalid())
                continue;
            result_.text +=
                isSystems(edit.pasted) ? "YC_BEGIN_PASTED_SYSTEM_HEADER\n" : "YC_BEGIN_PASTED\n";
            append(edit.pasted);
            // The blank line ends one that a backslash has left open.
            result_.text +=
                "\n\nYC_END_PASTED\n" + lineDirective(sources_.getComposedLoc(file, next));
        }
        result_.text.append(text.substr(next));
    }

    const SourceManager &sources_;
    Diagnostics &diagnostics_;
    std::map<FileID, std::map<unsigned, const LoggedInclusion *>> inclusions_; // by offset
    std::map<FileID, std::map<unsigned, Edit>> edits_;                         // likewise
    std::set<FileID> wanted_;
    const NamedDecl *cause_ = nullptr;
    PastedInput result_;
};

// Ordinary code reaches such a coroutine by a generated function of another name.
bool namesAny(const Stmt *code, const llvm::StringSet<> &coroutines, const ASTContext &ast) {
    const auto isOne = [&](const Decl *function) {
        return coroutines.contains(keyOf(cast<FunctionDecl>(function)));
    };
    const EvaluatedCode found = findEvaluatedCode(code, ast);
    return llvm::any_of(found.addresses,
                        [&](const auto *name) { return isOne(name->getDecl()); }) ||
           llvm::any_of(found.directCalls,
                        [&](const auto &each) { return isOne(each.call->getDirectCallee()); });
}

} // namespace

std::optional<PastedInput> pasteIncludedFiles(const ParsedFile &file, const FileAnswers &answers,
                                              Diagnostics &diagnostics) {
    const ASTContext &ast = file.sema.getASTContext();
    llvm::StringSet<> resumables;
    for (const Resumable &resumable : answers.resumables)
        if (!resumable.isElsewhere && (!resumable.isTwin || resumable.whyNoTwin.empty()))
            resumables.insert(resumable.key);
    if (resumables.empty())
        return std::nullopt;
    Paster paster(file, diagnostics);
    llvm::StringSet<> outOfSight;
    for (const Decl *declaration : ast.getTranslationUnitDecl()->decls()) {
        if (const auto *variable = dyn_cast<VarDecl>(declaration);
            variable != nullptr && !outOfSight.empty() &&
            namesAny(variable->getInit(), outOfSight, ast))
            paster.want(variable);
        const auto *function = dyn_cast<FunctionDecl>(declaration);
        if (function == nullptr)
            continue;
        const FunctionDecl *definition = definitionInSight(function);
        const bool isResumable = resumables.contains(keyOf(function));
        if (definition == nullptr && isResumable)
            outOfSight.insert(keyOf(function));
        if (definition == function &&
            (isResumable ||
             (!outOfSight.empty() && namesAny(function->getBody(), outOfSight, ast))))
            paster.want(function);
    }
    return paster.paste();
}

} // namespace yieldc
