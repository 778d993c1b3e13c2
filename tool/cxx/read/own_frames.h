// Warns of a coroutine that would touch its frame after it has freed the object that holds it:
//
//     struct Connection {
//         YC_COROUTINE void serve(std::unique_ptr<Connection> self);   // clears itself afterwards
//         yc_frame(Connection::serve) frame;
//     };
#pragma once

#include "cxx/read/uses.h"

namespace yieldc::cxx {

// Once the engines are chosen, since the locals of a coroutine on a stack are not in its frame.
void checkOwnersOfFrames(File &file, const std::vector<CoroutineUse> &uses);

} // namespace yieldc::cxx
