#include "cxx/emit/header.h"

#include "model/banner.h"
#include "text/runtime_check.h"
#include "text/writer.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/xxhash.h>

namespace yieldc::cxx {

std::string headerGuard(const LoweredFile &program) {
    std::string symbols;
    for (const LoweredFunction &function : program.functions)
        symbols += function.offer ? function.offer->symbol : "";
    return "YC_HEADER_" + llvm::utohexstr(llvm::xxh3_64bits(symbols));
}

std::string emitHeader(const LoweredFile &program, const std::map<Index, Reserve> &reserves) {
    std::set<Index> includes;
    std::string declarations;
    std::string notes;
    for (const auto &[index, reserve] : reserves) {
        const Offer &offer = *program.functions[index].offer;
        const std::string key = offer.symbol + "_key";
        includes.insert(offer.includes.begin(), offer.includes.end());
        declarations += "\n" + offer.prototype + "extern \"C\" const yc::impl::exported " +
                        offer.symbol + ";\nusing " + key + " = yc::impl::reserving<" +
                        offer.source + ", " + std::to_string(reserve.bytes) + ", " +
                        std::to_string(reserve.align) + ">;\n";
        if (!offer.address.empty())
            notes += "static_assert(yc::impl::note<yc::impl::replacement_of<yc::impl::own_key<" +
                     offer.address + ">>, " + key + ">::is_taken, \"\");\n";
    }
    const std::string guard = headerGuard(program);
    std::string text = std::string(banner) + "\n#ifndef " + guard + "\n#define " + guard +
                       "\n\n#include <yieldc.h>\n" + runtimeCheck() + "\n";
    for (const Index include : includes)
        text += program.includes[include] + "\n";
    return formatted(text + declarations +
                     (notes.empty() ? "" : "\n#ifndef __YIELDC__\n" + notes + "#endif\n") +
                     "\n#endif\n");
}

} // namespace yieldc::cxx
