#include "toolchain/compiler_target.h"

#include <clang/Basic/TargetInfo.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Regex.h>
#include <llvm/TargetParser/Host.h>
#include <llvm/TargetParser/Triple.h>

#include <array>

namespace yieldc {
namespace {

using llvm::StringRef;

// The macros that tell headers about the machine. Those that tell of the compiler's own abilities,
// such as __GNUC__, would lead headers to syntax that Clang lacks.
bool describesMachine(StringRef macro) {
    static const llvm::Regex names(
        "^(__(U?INT(MAX|PTR|(_LEAST|_FAST)?[0-9]+)|WINT|SIG_ATOMIC)_((TYPE|MIN|MAX|WIDTH)__|C\\("
        "c\\))"
        "|__(WCHAR|SCHAR|LONG_LONG)_(MIN|MAX|WIDTH)__|__AVR_[A-Za-z0-9_]+|"
        "_FORTIFY_SOURCE|_FILE_OFFSET_BITS|_TIME_BITS)$");
    return macro.starts_with("_") && names.match(macro);
}

struct Standard {
    long version; // the value of __cplusplus or __STDC_VERSION__
    StringRef year;
};

// A draft's value lies between those of the standards before and after it.
StringRef yearOf(StringRef version, llvm::ArrayRef<Standard> standards) {
    long value = 0;
    version.consumeInteger(10, value);
    const auto *found =
        llvm::find_if(standards, [&](const Standard &each) { return value <= each.version; });
    return (found == standards.end() ? standards.back() : *found).year;
}

} // namespace

std::string tripleInName(StringRef name) {
    llvm::SmallVector<StringRef> groups;
    if (!llvm::Regex(R"(^(.+)-(gcc|g\+\+|cc|c\+\+|clang|clang\+\+)(-[0-9.]+)?$)")
             .match(name, &groups))
        return {};
    return isKnownToClang(groups[1].str()) ? groups[1].str() : "";
}

bool isKnownToClang(const std::string &triple) {
    return llvm::Triple(llvm::Triple::normalize(triple)).getArch() != llvm::Triple::UnknownArch;
}

bool isHost(const std::string &triple) {
    const llvm::Triple host(llvm::sys::getDefaultTargetTriple());
    const llvm::Triple other(llvm::Triple::normalize(triple));
    return other.getArch() == host.getArch() && other.getOS() == host.getOS() &&
           other.isMusl() == host.isMusl();
}

// As YC_HAS_FIBERS in runtime/src/platform/system.h.
std::string nameIfWithoutFibers(const clang::TargetInfo &target) {
    const llvm::Triple &triple = target.getTriple();
    const bool isMinGw =
        triple.isWindowsGNUEnvironment() && triple.getArch() == llvm::Triple::x86_64;
    return triple.isOSLinux() || isMinGw ? "" : triple.str();
}

// GCC and Clang disagree on bare-metal ARM, for one: on the size of an enum, on which type is
// int32_t, and on the size of int_fast8_t.
CommandWords flagsForTypes(const CompilerAnswer &answer) {
    CommandWords flags{answer.macros.contains("__CHAR_UNSIGNED__") ? "-funsigned-char"
                                                                   : "-fsigned-char"};
    if (answer.macro("__ARM_SIZEOF_MINIMAL_ENUM") == "1")
        flags.emplace_back("-fshort-enums");
    if (answer.macro("__SIZEOF_WCHAR_T__") == "2" && answer.macro("__SIZEOF_INT__") == "4")
        flags.emplace_back("-fshort-wchar");
    for (const auto &[name, value] : answer.macros)
        if (describesMachine(name))
            flags.push_back(llvm::formatv("-D{0}={1}", name, value));
    return flags;
}

std::string flagForStandard(const CompilerAnswer &answer) {
    static constexpr auto ofC = std::to_array<Standard>({{199409, "89"},
                                                         {199901, "99"},
                                                         {201112, "11"},
                                                         {201710, "17"},
                                                         {202311, "23"},
                                                         {202400, "2y"}});
    static constexpr auto ofCxx = std::to_array<Standard>({{199711, "98"},
                                                           {201103, "11"},
                                                           {201402, "14"},
                                                           {201703, "17"},
                                                           {202002, "20"},
                                                           {202302, "23"},
                                                           {202400, "26"}});
    const std::string prefix = answer.macros.contains("__STRICT_ANSI__") ? "-std=c" : "-std=gnu";
    if (answer.macros.contains("__cplusplus"))
        return prefix + "++" + yearOf(answer.macro("__cplusplus"), ofCxx).str();
    return prefix + yearOf(answer.macro("__STDC_VERSION__"), ofC).str();
}

std::optional<std::string> differenceInTypes(const CompilerAnswer &answer,
                                             const clang::TargetInfo &target) {
    struct BasicType {
        const char *name;
        const char *macro;
        std::uint64_t bits; // by Clang
    };
    const auto types = std::to_array<BasicType>({
        {"short", "__SIZEOF_SHORT__", target.getShortWidth()},
        {"int", "__SIZEOF_INT__", target.getIntWidth()},
        {"long", "__SIZEOF_LONG__", target.getLongWidth()},
        {"long long", "__SIZEOF_LONG_LONG__", target.getLongLongWidth()},
        {"void *", "__SIZEOF_POINTER__", target.getPointerWidth(clang::LangAS::Default)},
        {"size_t", "__SIZEOF_SIZE_T__", target.getTypeWidth(target.getSizeType())},
        {"wchar_t", "__SIZEOF_WCHAR_T__", target.getWCharWidth()},
        {"float", "__SIZEOF_FLOAT__", target.getFloatWidth()},
        {"double", "__SIZEOF_DOUBLE__", target.getDoubleWidth()},
        {"long double", "__SIZEOF_LONG_DOUBLE__", target.getLongDoubleWidth()},
    });
    for (const BasicType &type : types) {
        const std::string bytes = answer.macro(type.macro);
        if (!bytes.empty() && bytes != std::to_string(type.bits / 8))
            return llvm::formatv("sizeof({0}) is {1} for the compiler but {2} for Clang", type.name,
                                 bytes, type.bits / 8);
    }
    return std::nullopt;
}

} // namespace yieldc
