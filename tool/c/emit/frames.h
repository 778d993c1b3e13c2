// Writes a coroutine's structs, and the declarations that they need from its body.
#pragma once

#include "c/emit/subject.h"

namespace yieldc {

// Renames and removes in the body what `needs` takes out of it.
void applyHoisting(Writer &out, const Body &body, const Needs &needs);
// Writes the local declarations of `needs` that are not in `written`.
void writeHoisted(Writer &out, const Subject &subject, const Needs &needs,
                  const Needs &written = {});

void writeForwardTags(Writer &out, const Needs &needs);

// The frame, after its hoisted types.
void writeFrame(Writer &out, const Subject &subject);
// On a fiber, the variables that cleanups reach.
void writeLocals(Writer &out, const Subject &subject);

} // namespace yieldc
