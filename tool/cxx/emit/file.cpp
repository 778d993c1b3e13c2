#include "cxx/emit/file.h"

#include "cxx/emit/debug_map.h"
#include "cxx/emit/dispatch.h"
#include "cxx/emit/header.h"
#include "model/banner.h"
#include "text/literal.h"
#include "text/runtime_check.h"
#include "text/writer.h"

#include <utility>

namespace yieldc::cxx {
namespace {

// After a #line, GCC takes a source file's own classes for those of a header.
std::string heading(const LoweredFile &program) {
    return std::string(banner) + (program.isHeader
                                      ? ""
                                      : "\n#if defined(__GNUC__) && !defined(__clang__)\n#pragma "
                                        "GCC diagnostic ignored \"-Wsubobject-linkage\"\n#endif");
}

class PieceWriter {
public:
    PieceWriter(const LoweredFile &program, const States &states, const Options &options,
                Purpose purpose)
        : program_(program), states_(states), purpose_(purpose),
          hasHeader_(options.header != HeaderPolicy::None),
          out_(program.source,
               options.lineDirectives ? Writer::Mode::WithLines : Writer::Mode::WithoutLines) {}

    Writer::Result write() {
        out_.line(heading(program_));
        if (program_.hasCheckedAssumptions)
            out_.line("#define YC_ASSUMPTIONS_CHECKED ~, true /* those of lowered headers */");
        if (program_.vouchesForTasks)
            out_.line("#define YC_NO_UNLOWERED_TASKS 1");
        if (program_.namesTargets)
            out_.line("#define YC_NAMES_TARGETS /* so GCC must not be forced to inline */");
        if (hasHeader_)
            out_.line("#define " + headerGuard(program_) +
                      " /* this file stands for its own header */");
        out_.lineBeforeGeneratedCode(runtimeCheck());
        for (const Substitution &substitution : program_.substitutions)
            out_.substitute(substitution);
        for (const auto &[body, name] : program_.functionNames)
            out_.renameInMacros(body, name);
        flatten(program_.code);
        dispatch_ = writeDispatches(program_, states_, pieces_);
        for (std::size_t i = 0; i < pieces_.size(); ++i)
            write(*pieces_[i], isRepeated_[i]);
        out_.catchUp(program_.source.tokens.size() - 1);
        for (const LoweredFunction &function : program_.functions)
            if (!function.label.empty())
                out_.lineAt(function.tokens.begin, debugMap(program_, states_, function));
        return out_.finish();
    }

private:
    void flatten(const Code &code, bool isRepeated = false) {
        for (const Code::Piece &piece : code.pieces()) {
            if (!piece.group) {
                pieces_.push_back(&piece);
                isRepeated_.push_back(isRepeated);
            } else if (piece.kind != Code::Kind::Probe || purpose_ == Purpose::Measure) {
                flatten(*piece.group, isRepeated || piece.kind == Code::Kind::Quoted);
            }
        }
    }

    [[nodiscard]] std::string textOf(const Code::Piece &piece) const {
        switch (piece.kind) {
        case Code::Kind::State:
            return std::to_string(states_.numbers[piece.id]);
        case Code::Kind::Resume:
            return dispatch_.resumes[piece.id];
        case Code::Kind::Entry:
            return dispatch_.entries[piece.id];
        case Code::Kind::Dispatch:
            return dispatch_.dispatches[piece.id];
        case Code::Kind::EndOfStop:
            return dispatch_.ends[piece.id];
        case Code::Kind::OpenBlock:
            return "{ ";
        case Code::Kind::StateType:
            return stateTypeOf(states_.bytes[piece.id]) + ", " +
                   std::to_string(states_.done[piece.id]);
        default:
            return piece.text;
        }
    }

    void write(const Code::Piece &piece, bool isRepeated) {
        if (piece.kind == Code::Kind::Gap && !isRepeated) {
            owesSpace_ = false; // the input has its own
            out_.catchUp(piece.id);
        } else if (piece.kind == Code::Kind::Line) {
            writeOwedSpace();
            out_.moveTo(piece.id);
        } else if (piece.kind == Code::Kind::Tokens) {
            writeOwedSpace();
            isRepeated ? out_.quote(piece.range) : out_.copy(piece.range);
        } else {
            writeText(piece.kind == Code::Kind::Gap ? " " : textOf(piece));
        }
    }

    // A final space waits for what follows, so that no line ends in one and none is doubled.
    void writeText(std::string_view text) {
        if (text.starts_with(' ')) {
            owesSpace_ = true;
            text.remove_prefix(1);
        }
        if (text.empty())
            return;
        writeOwedSpace();
        owesSpace_ = text.ends_with(' ');
        out_.text(text.substr(0, text.size() - (owesSpace_ ? 1 : 0)));
    }

    void writeOwedSpace() {
        if (std::exchange(owesSpace_, false))
            out_.text(" ");
    }

    const LoweredFile &program_;
    const States &states_;
    Purpose purpose_;
    bool hasHeader_;
    Writer out_;
    std::vector<const Code::Piece *> pieces_;
    std::vector<bool> isRepeated_; // for each of them
    DispatchText dispatch_;
    bool owesSpace_ = false;
};

} // namespace

std::string emitFile(const LoweredFile &program, const States &states, const Options &options,
                     Purpose purpose, Diagnostics &diagnostics) {
    if (program.isChanged) {
        Writer::Result result = PieceWriter(program, states, options, purpose).write();
        for (const MacroWarning &warning : result.warnings)
            diagnostics.warning(warning.location, warning.message);
        return std::move(result.text);
    }
    return options.markCopy && options.lineDirectives ? markedCopy(program.source, heading(program))
                                                      : program.source.text;
}

} // namespace yieldc::cxx
