// Reads from a parsed file who may call whom.
#pragma once

#include "model/call_facts.h"
#include "parse/parse.h"

namespace yieldc {

FileFacts readCallFacts(const ParsedFile &file);

// A header gets none: the file that includes it does, where it knows all the callers.
bool mayHaveTwins(const ParsedFile &file, const Options &options);
// Without twins or a coroutine, the facts are of no use.
bool namesAnnotation(const ParsedFile &file);

} // namespace yieldc
