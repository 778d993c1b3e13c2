#include "c/read/attributes.h"

#include "c/read/assembler_names.h"

#include <clang/AST/Attr.h>
#include <llvm/ADT/StringSet.h>

namespace yieldc {
namespace {

using namespace clang;

enum class AttributeFate : std::uint8_t {
    Kept,
    KeptApart, // kept, on a function that is not inlined, since inlining would lose it
    Harmless,
    Refused,
    Lost,
};

AttributeFate fateOf(StringRef name) {
    static const llvm::StringSet<> kept{"target",
                                        "optimize",
                                        "no_builtin",
                                        "no_sanitize",
                                        "no_sanitize_address",
                                        "no_address_safety_analysis",
                                        "no_sanitize_coverage",
                                        "no_sanitize_memory",
                                        "no_sanitize_thread",
                                        "no_sanitize_undefined",
                                        "no_instrument_function",
                                        "no_profile_instrument_function"};
    static const llvm::StringSet<> keptApart{"section",
                                             "optnone",
                                             "disable_sanitizer_instrumentation",
                                             "no_split_stack",
                                             "no_stack_protector",
                                             "stack_protect",
                                             "speculative_load_hardening",
                                             "zero_call_used_regs"};
    // The visibility goes to what is exported in the coroutine's place, and const and pure are
    // errors on a prototype too. Both happen elsewhere.
    static const llvm::StringSet<> harmless{
        // Checks and promises.
        "access", "alloc_align", "alloc_size", "annotate", "assume_aligned", "const", "deprecated",
        "fd_arg", "fd_arg_read", "fd_arg_write", "format", "format_arg", "leaf", "malloc",
        "maybe_unused", "nodiscard", "nonnull", "noreturn", "_Noreturn", "Noreturn", "nothrow",
        "null_terminated_string_arg", "pure", "returns_nonnull", "sentinel", "unavailable",
        "unused", "warn_unused_result",
        // Hints to the optimiser and the debugger.
        "aligned", "always_inline", "artificial", "cold", "flatten", "gnu_inline", "hot", "minsize",
        "no_icf", "noclone", "nodebug", "noinline", "noipa",
        // How its symbol is kept and called.
        "asm", "cdecl", "externally_visible", "fastcall", "ms_abi", "regparm", "retain", "stdcall",
        "sysv_abi", "used", "visibility",
        // Parts of its result's type.
        "mode", "vector_size"};
    static const llvm::StringSet<> refused{"constructor", "destructor", "interrupt", "naked",
                                           "signal"};
    if (kept.contains(name))
        return AttributeFate::Kept;
    if (keptApart.contains(name))
        return AttributeFate::KeptApart;
    if (harmless.contains(name))
        return AttributeFate::Harmless;
    return refused.contains(name) ? AttributeFate::Refused : AttributeFate::Lost;
}

struct FunctionAttribute {
    std::string name; // without the underscores of __name__
    Location location = 0;
    std::string text; // a whole specifier
};

std::vector<FunctionAttribute> attributesInTree(const Context &context,
                                                const FunctionDecl *function) {
    std::vector<FunctionAttribute> found;
    for (const Attr *attribute : function->attrs()) {
        if (attribute->isImplicit())
            continue;
        std::string text;
        llvm::raw_string_ostream out(text);
        attribute->printPretty(out, context.ast.getPrintingPolicy());
        found.push_back({StringRef(attribute->getSpelling()).trim('_').str(),
                         toModel(attribute->getLocation()), std::move(text)});
    }
    return found;
}

// Reads `optimize("O3"), gnu::hot`.
void readAttributeList(const Context &context, Range list, std::vector<FunctionAttribute> &found) {
    const std::vector<Token> &tokens = context.program.source.tokens;
    for (Index name = list.begin; name < list.end; ++name) {
        if (context.map.is(name, ",") || context.map.is(name, "::") ||
            context.map.is(name + 1, "::"))
            continue;
        const Index end =
            context.map.is(name + 1, "(") ? context.map.skipBrackets(name + 1) : name + 1;
        std::string text;
        for (Index token = name; token < end; ++token)
            text += tokens[token].text;
        found.push_back({StringRef(tokens[name].text).trim('_').str(), tokens[name].location,
                         "__attribute__((" + text + "))"});
        name = end - 1;
    }
}

// The tree lacks those that only GCC knows, such as optimize.
std::vector<FunctionAttribute> attributesInText(const Context &context,
                                                const FunctionDecl *function) {
    const SourceMap &map = context.map;
    std::vector<FunctionAttribute> found;
    for (const FunctionDecl *declaration : function->redecls()) {
        const Range written = map.range(declaration->getSourceRange());
        if (written.empty())
            continue;
        for (Index token = map.declarationStart(written.begin);
             token + 1 < context.program.source.tokens.size() && !map.is(token, ";") &&
             !map.is(token, ",") && !map.is(token, "{");
             token = map.skipBrackets(token)) {
            const bool isGnu =
                map.is(token - 1, "__attribute__") || map.is(token - 1, "__attribute");
            const bool isStandard = map.is(token, "[") && map.is(token + 1, "[");
            if (isGnu || isStandard) // either has two brackets on each side
                readAttributeList(context, {token + 2, map.skipBrackets(token) - 2}, found);
        }
    }
    return found;
}

} // namespace

void readAttributes(const Context &context, const FunctionDecl *function, Body &body) {
    std::vector<FunctionAttribute> attributes = attributesInTree(context, function);
    const auto isListed = [&attributes](const FunctionAttribute &written) {
        return llvm::any_of(attributes, [&](const FunctionAttribute &listed) {
            return listed.name == written.name &&
                   (listed.text == written.text || written.name != "optimize");
        });
    };
    for (const FunctionAttribute &written : attributesInText(context, function))
        if (!isListed(written))
            attributes.push_back(written);

    body.mustNotInline = definesAssemblerName(function);
    for (const FunctionAttribute &attribute : attributes) {
        const AttributeFate fate = fateOf(attribute.name);
        if (!isCoroutine(function) &&
            (fate == AttributeFate::Refused || fate == AttributeFate::Lost))
            continue; // the twin's original has it
        switch (fate) {
        case AttributeFate::KeptApart:
            body.mustNotInline = true;
            [[fallthrough]];
        case AttributeFate::Kept:
            body.attributes += attribute.text + " ";
            break;
        case AttributeFate::Harmless:
            break;
        case AttributeFate::Refused:
            context.diagnostics.error(attribute.location,
                                      "a coroutine can't have the attribute " +
                                          inQuotes(attribute.name) +
                                          "; put that on an ordinary function that drives it");
            break;
        case AttributeFate::Lost:
            body.caveats.push_back(
                {Caveat::Condition::Stackless, none, attribute.location,
                 "the attribute " + inQuotes(attribute.name) +
                     " has no effect, since this coroutine becomes a state machine; remove it, or "
                     "put it on an ordinary function"});
        }
    }
}

} // namespace yieldc
