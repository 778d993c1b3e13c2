// --dump=bodies for C: each body's tree after lowering, its flow, and where its variables live.
#pragma once

#include "c/model/plan.h"

#include <iosfwd>

namespace yieldc {

void dumpProgram(std::ostream &out, const Program &program, const Plans &plans);

} // namespace yieldc
