// Reads from a parsed file who may call whom.
#pragma once

#include "model/call_facts.h"
#include "parse/parse.h"

namespace yieldc {

FileFacts readCallFacts(const ParsedFile &file);

} // namespace yieldc
