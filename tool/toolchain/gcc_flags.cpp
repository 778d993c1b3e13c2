#include "toolchain/gcc_flags.h"

#include "toolchain/llvm_version.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>

#include <array>

namespace yieldc {
namespace {

using llvm::StringRef;
using namespace driver_options;

// In these lists a name stands for every flag that begins with it, after "-f" or "-fno-".
// They cover `gcc --help=common,optimizers,c,c++`, but for obsolete flags and those that do change
// meaning, such as -fnon-call-exceptions.

// These change how fast or large the code is, but not what a correct program does.
constexpr StringRef optimisations =
    "aggressive-loop align- allocation-dce allow-store-data-races argument- associative-math "
    "auto-inc-dec auto-profile avoid-store bit-tests branch- btr-bb caller-saves code-hoisting "
    "combine-stack compare-elim conserve-s cprop- crossjumping cse- cx- dce declone-ctor-dtor "
    "default-inline defer-pop delayed-branch delete- dep-fusion devirtualize dse early-inlining "
    "excess-precision expensive-optimizations ext-dce finite- float-store fold- force-addr "
    "forward-propagate fp- function-cse fuse-ops gcse graphite guess-branch hoist- if-conversion "
    "indirect-inlining inline ipa- ira- isolate-erroneous ivopts jump-tables late-combine "
    "lifetime-dse limit-function live- loop- lra- malloc-dce merge- min-function modulo-sched "
    "move-loop nothrow-opt optimize- partial-inlining peel-loops peephole predictive-commoning "
    "prefetch- printf-return-value ree regmove rename-registers reorder- rerun- reschedule- "
    "rounding-math sched section-anchors see sel-sched selective-scheduling shrink-wrap "
    "signaling-nans simd-cost speculatively split- ssa- stdarg-opt store-merging strength-reduce "
    "strict- thread-jumps toplevel-reorder tracer tree- unconstrained-commons unit-at-a-time "
    "unreachable-traps unroll- unsafe- unswitch- variable-expansion vect- version-loops vpt web "
    "whole-program wrapv zee";

// These choose calling conventions, symbols and added checks, which the compiler applies to the
// lowered code as it would to the original.
constexpr StringRef codeGeneration =
    "abi-compat-version asan- bounds-check building-libgcc call-saved- call-used- cf-protection "
    "check-new check-pointer-bounds chkp- enforce-eh-specs extern-tls-init fat-lto fixed- "
    "gnu-unique harden-c ident implement-inlines implicit-inline-templates implicit-templates "
    "inhibit-size instrument- keep- leading-underscore linker-output mudflap offload openacc-dim "
    "patchable- pcc-struct-return plt random-seed reg-struct-return sanitize "
    "semantic-interposition "
    "stack-check stack-clash stack-limit stack-protector strub sync-libcalls tls-model trampoline "
    "use- visibility vtable-verify vtv- weak zero-call-used-regs zero-initialized-in-bss";

// These change only messages, debug information and files on the side.
constexpr StringRef reporting =
    "ada-spec analyzer callgraph-info canon check-data-deps checking compare-debug "
    "concepts-diagnostics condition-coverage dbg-cnt debug- deps- diagnostics- disable- dump- "
    "dwarf2- elide-type eliminate- emit- enable- gnat- help lang-info large-source-files "
    "max-errors mem-report message-length opt-info optional-diags path-coverage pch- post-ipa "
    "pre-ipa pretty-templates record-gcc report-bug save-optimization self-test show- stack-usage "
    "stats tabstop target-help template-backtrace track-macro var-tracking verbose-asm version "
    "working-directory";

// These only let more programs compile, or fewer. Clang reports the code that needs one.
constexpr StringRef leniencies =
    "allow-parameterless cond-mismatch constexpr- extended-identifiers ext-numeric-literals gimple "
    "gnu-tm implicit-constexpr max-include-depth module nonansi-builtins openacc permissive "
    "permitted-flt-eval signed-bitfields";

// The functions of this file deal with these.
constexpr StringRef dealtWith = "exec-charset input-charset wide-exec-charset unsigned-bitfields "
                                "sso-struct pack-struct trivial-auto-var-init hardened";

// The same for "-m" and "-mno-": these choose instructions, and leave types alone.
constexpr StringRef instructions =
    "8bit-idiv abm accumulate- align- cet-switch direct-extern dispatch- force- fused-madd hle "
    "intel-syntax manual-endbr mitigate- mwait sse "
    "apcs arch-bti avx branch- call- cld cpu fancy- fentry fix- flash "
    "function-return general-regs harden- ieee incoming-stack indirect- inline- interrupt "
    "libarch long-call low- mcu memcpy memset move-max n-flash nop-mcount omit- outline- pc- pic- "
    "plt poke- prefer prologue pure-code push-args recip record- red-zone relax restrict-it "
    "riscv-attribute save-restore sched- shorten- single-pic skip- slow-flash small-data stack- "
    "store-max strict- stringop stv text-section thumb tiny-stack tls- tune unaligned- vzeroupper "
    "word-relocations isa-spec";

bool isListed(StringRef name, StringRef list) {
    name.consume_front("no-");
    return llvm::any_of(llvm::split(list, ' '),
                        [&](StringRef start) { return name.starts_with(start); });
}

// The flag that decides, of those that match.
StringRef lastOf(llvm::ArrayRef<Flag> flags, StringRef pattern) {
    const llvm::Regex spellings(pattern);
    for (const Flag &flag : llvm::reverse(flags))
        if (flag.spelling().starts_with("-") && spellings.match(flag.spelling()))
            return flag.spelling();
    return "";
}

// Takes -fNAME and -fno-NAME out of the flags, and tells whether the feature ends up on.
bool takeSwitch(std::vector<Flag> &flags, const std::string &name) {
    const std::string pattern = "^-f(no-)?" + name + "$";
    const StringRef last = lastOf(flags, pattern);
    const bool isOn = !last.empty() && !last.starts_with("-fno-");
    if (!last.empty())
        std::erase_if(
            flags, [&](const Flag &flag) { return llvm::Regex(pattern).match(flag.spelling()); });
    return isOn;
}

// C++20, with C++17's types and macros, so that headers take the branches that GCC takes.
CommandWords cxx17WithConcepts(StringRef standard) {
    CommandWords words{standard.drop_back(2).str() + "20", "-fno-char8_t", "-D__cplusplus=201703L",
                       "-D__cpp_constexpr=201603L"};
    for (const char *feature :
         {"aggregate_paren_init", "conditional_explicit", "consteval", "constexpr_dynamic_alloc",
          "constinit", "designated_initializers", "impl_coroutine", "impl_destroying_delete",
          "impl_three_way_comparison", "using_enum"})
        words.push_back(std::string("-U__cpp_") + feature);
    return words;
}

bool isUtf8(StringRef charset) {
    return charset.empty() || llvm::Regex("^utf-?8$", llvm::Regex::IgnoreCase).match(charset);
}

bool extendsAscii(StringRef charset) {
    return llvm::Regex("^(iso-?8859|latin|(us-)?ascii|(cp|windows-?)(125|437|85|866|9[345])|koi8|"
                       "euc|gb|big5|shift|sjis)",
                       llvm::Regex::IgnoreCase)
        .match(charset);
}

void noteCharsets(llvm::ArrayRef<Flag> flags, CompilerFacts &facts) {
    const StringRef input = lastOf(flags, "^-finput-charset=");
    const StringRef narrow = lastOf(flags, "^-fexec-charset=");
    const StringRef wide = lastOf(flags, "^-fwide-exec-charset=");
    const StringRef from = input.split('=').second, to = narrow.split('=').second;
    // Clang copies a string's bytes, which is right if the two character sets are the same.
    if (!(isUtf8(from) && isUtf8(to)) && !from.equals_insensitive(to))
        facts.unfollowedFlags.push_back(
            {(isUtf8(to) ? input : narrow).str(), isUtf8(to) || extendsAscii(to)
                                                      ? FlagEffect::RecodesNonAsciiText
                                                      : FlagEffect::RecodesAllText});
    if (!wide.empty())
        facts.unfollowedFlags.push_back({wide.str(), FlagEffect::RecodesWideText});
}

} // namespace

void translateGccFlags(std::vector<Flag> &flags, StringRef defaultStandard, CompilerFacts &facts) {
    CommandWords added;
    if (takeSwitch(flags, "single-precision-constant"))
        added.insert(added.end(), {"-Xclang", "-cl-single-precision-constant"});
    // Both let a typedef name an unnamed member, which changes the struct's layout.
    if (takeSwitch(flags, "plan9-extensions"))
        added.emplace_back("-fms-extensions");

    const StringRef given = lastOf(flags, "^--?std=");
    const std::string standard = (given.empty() ? defaultStandard : given).str();
    const bool isCxx17 = llvm::Regex("\\+\\+1[7z]$").match(standard);
    const bool isOlder = llvm::Regex("\\+\\+(98|0.|1[14y])$").match(standard);
    if (!isOlder && takeSwitch(flags, "concepts(-ts)?") && isCxx17) {
        facts.hasConceptsInCxx17 = true;
        llvm::append_range(added, cxx17WithConcepts(standard));
        if (lastOf(flags, "^-f(no-)?char8_t$") == "-fchar8_t")
            added.emplace_back("-fchar8_t");
        if (lastOf(flags, "^-f(no-)?coroutines$") == "-fcoroutines")
            added.emplace_back("-D__cpp_impl_coroutine=201902L");
    }
    llvm::append_range(flags, splitFlags(added));
}

void noteUnfollowedFlags(llvm::ArrayRef<Flag> flags, CompilerFacts &facts) {
    struct Setting {
        StringRef flags;   // all that set it
        StringRef turnsOn; // those of them that have the effect
        FlagEffect effect;
    };
    static constexpr auto settings = std::to_array<Setting>({
        {"^-f(no-)?(un)?signed-bitfields$", "^-f(un|no-)signed", FlagEffect::UnsignedBitFields},
        {"^-fsso-struct=", "endian$", FlagEffect::ReordersStructBytes},
        {"^-f(no-)?pack-struct", "^-fpack", FlagEffect::PacksStructs},
        {"^-f(trivial-auto-var-init=|hardened$)", "(zero|pattern|hardened)$",
         FlagEffect::FillsLocals},
    });
    for (const Setting &setting : settings)
        if (const StringRef last = lastOf(flags, setting.flags);
            llvm::Regex(setting.turnsOn).match(last))
            facts.unfollowedFlags.push_back({last.str(), setting.effect});
    noteCharsets(flags, facts);

    // No macro tells of this one, so asking the compiler doesn't reveal it.
    if (const StringRef last = lastOf(flags, "^-mstructure-size-boundary=");
        !last.empty() && !last.ends_with("=8"))
        facts.whySizesAreUnknown = "Clang lacks " + last.str();
}

bool needsNoReading(const Flag &flag) {
    StringRef name = flag.spelling();
    if (name.consume_front("-m"))
        return isListed(name, instructions);
    if (!name.consume_front("-f"))
        return true; // it is about warnings, debug information or the level of optimisation
    return llvm::any_of(std::array{optimisations, codeGeneration, reporting, leniencies, dealtWith},
                        [&](StringRef list) { return isListed(name, list); });
}

} // namespace yieldc
