#include "c/search.h"

#include "c/read/call_facts.h"
#include "c/read/pasting.h"
#include "plan/inference.h"

namespace yieldc {

SearchedInput searchC(const ParsedFile &file, const Options &options, Diagnostics &diagnostics) {
    SearchedInput searched;
    const bool infers = mayHaveTwins(file, options);
    if (!infers && !namesAnnotation(file))
        return searched;
    const FileFacts facts = readCallFacts(file);
    if (infers && options.askProgram) {
        if (const FileAnswers *answers = options.askProgram(facts, diagnostics))
            searched.answers = *answers;
    } else {
        const SearchedFile alone{"", &facts};
        searched.answers =
            std::move(searchCalls({&alone, 1}, infers ? Search::OneFile : Search::TargetsOnly)[0]);
    }
    if (std::optional<PastedInput> pasted =
            infers ? pasteIncludedFiles(file, searched.answers, diagnostics) : std::nullopt) {
        searched.pastedText = std::move(pasted->text);
        searched.movedIncludes = std::move(pasted->movedIncludes);
    }
    return searched;
}

} // namespace yieldc
