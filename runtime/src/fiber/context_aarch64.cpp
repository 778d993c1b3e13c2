// Switching stacks on AArch64 (AAPCS64).
#include "context.h"

#ifdef YC_CONTEXT_AARCH64

// Both stacks hold the same layout, which keeps the unwind information true at every instruction.
// It ends in `ret`, because branch target identification allows no jump to a return address.
asm(R"(
    .macro yc_save first, second, offset
    stp \first, \second, [sp, #\offset]
    .cfi_rel_offset \first, \offset
    .cfi_rel_offset \second, \offset + 8
    .endm
    .macro yc_restore first, second, offset
    ldp \first, \second, [sp, #\offset]
    .cfi_restore \first
    .cfi_restore \second
    .endm
    .macro yc_restore_all
    yc_restore x19, x20, 16
    yc_restore x21, x22, 32
    yc_restore x23, x24, 48
    yc_restore x25, x26, 64
    yc_restore x27, x28, 80
    yc_restore d8, d9, 96
    yc_restore d10, d11, 112
    yc_restore d12, d13, 128
    yc_restore d14, d15, 144
    yc_restore x29, x30, 160
    add sp, sp, #176
    .cfi_adjust_cfa_offset -176
    .endm

    .pushsection .text
    .globl yc_switch_context
    .hidden yc_switch_context
    .type yc_switch_context, %function
    .p2align 4
yc_switch_context:
    .cfi_startproc
    sub sp, sp, #176
    .cfi_adjust_cfa_offset 176
    str x2, [sp]
    yc_save x19, x20, 16
    yc_save x21, x22, 32
    yc_save x23, x24, 48
    yc_save x25, x26, 64
    yc_save x27, x28, 80
    yc_save d8, d9, 96
    yc_save d10, d11, 112
    yc_save d12, d13, 128
    yc_save d14, d15, 144
    yc_save x29, x30, 160
    mov x9, sp
    str x9, [x3]
    ldr x9, [x0]
    mov sp, x9
    str x0, [x5]
    ldr x2, [sp]
    yc_restore_all
    cbz x2, 1f
    str x1, [x2]
1:  mov w0, w4
    ret
    .cfi_endproc
    .size yc_switch_context, . - yc_switch_context

    .globl yc_call_in_context
    .hidden yc_call_in_context
    .type yc_call_in_context, %function
yc_call_in_context:
    .cfi_startproc
    .cfi_adjust_cfa_offset 176
    .cfi_undefined x30
    ldr x9, [x0]
    mov sp, x9
    str x0, [x2]
    yc_restore_all
    mov x16, x1 // a jump through this register counts as a call for branch target identification
    br x16
    .cfi_endproc
    .size yc_call_in_context, . - yc_call_in_context

    .type yc_fiber_base, %function
yc_fiber_base:
    .cfi_startproc
    .cfi_personality 0x1b, yc_base_personality // as a relative 32-bit address
    .cfi_undefined x30
    nop // an unwinder looks one instruction before a return address
    .globl yc_start_context
    .hidden yc_start_context
yc_start_context:
    mov x0, x20
    blr x19
    bl yc_finish_context
    brk #0
    .cfi_endproc
    .size yc_fiber_base, . - yc_fiber_base
    .popsection
)");

extern "C" [[gnu::visibility("hidden")]] void yc_start_context();

namespace yc::runtime {
namespace {

struct Registers {
    void **received;
    void *padding;
    yc_fiber_function x19_function;
    void *x20_argument;
    void *x21_to_x28[8];
    double d8_to_d15[8];
    void *x29;
    void (*x30)();
};
static_assert(sizeof(Registers) == 176);

} // namespace

Context make_context(std::byte *top, yc_fiber_function function, void *argument) {
    Registers *registers = reinterpret_cast<Registers *>(top) - 1;
    *registers = {nullptr, nullptr, function, argument, {}, {}, nullptr, yc_start_context};
    return {registers};
}

} // namespace yc::runtime

#endif
