#include "parse/native_frame.h"

#include "parse/source_map.h"

#include <clang/AST/Attr.h>
#include <llvm/ADT/StringSwitch.h>

namespace yieldc {
namespace {

enum class FrameEffect : std::uint8_t { None, Allocates, GivesAddress, Inspects, ReturnsTwice };

// The name decides, as it does in GCC. Under -fno-builtin, Clang sees nothing special in setjmp.
FrameEffect effectOfName(llvm::StringRef name) {
    return llvm::StringSwitch<FrameEffect>(name)
        .Case("alloca", FrameEffect::Allocates)
        .Case("_alloca", FrameEffect::Allocates)
        .StartsWith("__builtin_alloca", FrameEffect::Allocates)
        .Case("__builtin_frame_address", FrameEffect::GivesAddress)
        .Case("__builtin_stack_address", FrameEffect::GivesAddress)
        .Case("__builtin_stack_save", FrameEffect::GivesAddress)
        .Case("__builtin_dwarf_cfa", FrameEffect::GivesAddress)
        .Case("__builtin_sponentry", FrameEffect::GivesAddress)
        .Case("__builtin_apply_args", FrameEffect::GivesAddress)
        .Case("__builtin___get_unsafe_stack_ptr", FrameEffect::GivesAddress)
        .Case("_AddressOfReturnAddress", FrameEffect::GivesAddress)
        .Case("__builtin_return_address", FrameEffect::Inspects)
        .Case("_ReturnAddress", FrameEffect::Inspects)
        .Case("__builtin_unwind_init", FrameEffect::Inspects)
        .Case("__builtin_eh_return", FrameEffect::Inspects)
        .Case("__builtin_return", FrameEffect::Inspects)
        .Case("setjmp", FrameEffect::ReturnsTwice)
        .Case("_setjmp", FrameEffect::ReturnsTwice)
        .Case("__setjmp", FrameEffect::ReturnsTwice)
        .Case("_setjmpex", FrameEffect::ReturnsTwice)
        .Case("sigsetjmp", FrameEffect::ReturnsTwice)
        .Case("_sigsetjmp", FrameEffect::ReturnsTwice)
        .Case("__sigsetjmp", FrameEffect::ReturnsTwice)
        .Case("__builtin_setjmp", FrameEffect::ReturnsTwice)
        .Case("__sigsetjmp_cancel", FrameEffect::ReturnsTwice)
        .Case("getcontext", FrameEffect::ReturnsTwice)
        .Case("savectx", FrameEffect::ReturnsTwice)
        .Case("vfork", FrameEffect::ReturnsTwice)
        .Case("__vfork", FrameEffect::ReturnsTwice)
        .Default(FrameEffect::None);
}

FrameEffect effectOfCalling(const clang::FunctionDecl *callee) {
    if (callee->hasAttr<clang::ReturnsTwiceAttr>())
        return FrameEffect::ReturnsTwice;
    // A function of the user's own may happen to have such a name.
    if (callee->getIdentifier() == nullptr || !callee->isExternC())
        return FrameEffect::None;
    return effectOfName(callee->getName());
}

} // namespace

std::optional<NativeFrameUse> findNativeFrameUse(const clang::CallExpr *call) {
    const clang::FunctionDecl *callee = call->getDirectCallee();
    if (callee == nullptr)
        return std::nullopt;
    const Location location = toModel(call->getBeginLoc());
    const std::string name = callee->getNameAsString();
    switch (effectOfCalling(callee)) {
    case FrameEffect::None:
        break;
    case FrameEffect::Allocates:
        return NativeFrameUse{{location, "calls alloca"},
                              Obstacle{location, "takes memory from alloca"}};
    case FrameEffect::GivesAddress:
        return NativeFrameUse{{location, "calls " + name},
                              Obstacle{location, "takes the address of its stack frame"}};
    case FrameEffect::Inspects:
        return NativeFrameUse{{location, "calls " + name}, std::nullopt};
    case FrameEffect::ReturnsTwice: {
        // The user wrote setjmp, which a macro turned into _setjmp.
        llvm::StringRef written = name;
        written.consume_front("__builtin_");
        return NativeFrameUse{{location, "calls " + written.ltrim('_').str()}, std::nullopt};
    }
    }
    return std::nullopt;
}

} // namespace yieldc
