// A twin stands beside its original, since the two share their statics and their macros. So an
// included file that holds one is pasted into the input, which is then read once more:
//
//     #include "library.c"        ->        YC_BEGIN_PASTED
//                                           #line 1 "library.c"
//                                           ...its text...
//                                           YC_END_PASTED
//                                           #line 2 "input.c"
#pragma once

#include "model/call_answers.h"
#include "parse/parse.h"

namespace yieldc {

struct PastedInput {
    std::string text;
    std::vector<std::string>
        movedIncludes; // directives that now name a file from the input's folder
};

// Nothing if all that has to be rewritten lies in the input itself, or after an error.
std::optional<PastedInput> pasteIncludedFiles(const ParsedFile &file, const FileAnswers &answers,
                                              Diagnostics &diagnostics);

} // namespace yieldc
