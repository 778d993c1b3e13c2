#include "text/runtime_check.h"

#include <llvm/ADT/StringExtras.h>
#include <yieldc/detail/fingerprint.h>

namespace yieldc {

std::string runtimeCheck() {
    return "#if YC_RUNTIME_FINGERPRINT != 0x" +
           llvm::utohexstr(YC_RUNTIME_FINGERPRINT, /*LowerCase=*/true) +
           "\n#error \"yieldc generated this file for another runtime; lower it again\"\n#endif";
}

} // namespace yieldc
