// Switching stacks on x86-64 (System V).
#include "context.h"

#ifdef YC_CONTEXT_X86_64

// The switch is an ordinary call, so the compiler has already saved the red zone and every vector
// register. It ends in a jump: a `ret` to another stack is always mispredicted. Both stacks hold
// the same layout, which keeps the unwind information true at every instruction.
asm(R"(
    .macro yc_save register
    push \register
    .cfi_adjust_cfa_offset 8
    .cfi_rel_offset \register, 0
    .endm
    .macro yc_restore register
    pop \register
    .cfi_adjust_cfa_offset -8
    .cfi_restore \register
    .endm

    .macro yc_define_switch name
    .globl \name
    .hidden \name
    .type \name, @function
    .p2align 6
\name:
    .cfi_startproc
    yc_save %rbp
    yc_save %rbx
    yc_save %r12
    yc_save %r13
    yc_save %r14
    yc_save %r15
    push %rdx
    .cfi_adjust_cfa_offset 8
    mov %rsp, (%rcx)
    mov (%rdi), %rsp
    mov %rdi, (%r9)
    pop %rdx
    .cfi_adjust_cfa_offset -8
    yc_restore %r15
    yc_restore %r14
    yc_restore %r13
    yc_restore %r12
    yc_restore %rbx
    yc_restore %rbp
    pop %rcx
    .cfi_adjust_cfa_offset -8
    .cfi_register %rip, %rcx
    mov %r8d, %eax
    test %rdx, %rdx
    jz 1f
    mov %rsi, (%rdx)
1:  jmp *%rcx
    .cfi_endproc
    .size \name, . - \name
    .endm

    .pushsection .text
    yc_define_switch yc_switch_context
    yc_define_switch yc_switch_back

    .globl yc_call_in_context
    .hidden yc_call_in_context
    .type yc_call_in_context, @function
yc_call_in_context:
    .cfi_startproc
    .cfi_undefined %rip
    mov (%rdi), %rsp
    mov %rdi, (%rdx)
    .irp register, %rax, %r15, %r14, %r13, %r12, %rbx, %rbp
    pop \register
    .endr
    jmp *%rsi # with the switch's return address still on the stack
    .cfi_endproc
    .size yc_call_in_context, . - yc_call_in_context

    .type yc_fiber_base, @function
yc_fiber_base:
    .cfi_startproc
    .cfi_personality 0x1b, yc_base_personality # as a relative 32-bit address
    .cfi_undefined %rip
    nop # an unwinder looks one byte before a return address
    .globl yc_start_context
    .hidden yc_start_context
yc_start_context:
    mov %r12, %rdi
    call *%rbx
    mov %rax, %rdi
    call yc_finish_context
    ud2
    .cfi_endproc
    .size yc_fiber_base, . - yc_fiber_base
    .popsection
)");

extern "C" [[gnu::visibility("hidden")]] void yc_start_context();

namespace yc::runtime {
namespace {

struct Registers {
    void **received;
    void *r15, *r14, *r13;
    void *r12_argument;
    yc_fiber_function rbx_function;
    void *rbp;
    void (*rip)();
};

} // namespace

Context make_context(std::byte *top, yc_fiber_function function, void *argument) {
    Registers *registers = reinterpret_cast<Registers *>(top) - 1;
    *registers = {nullptr,  nullptr,  nullptr, nullptr,
                  argument, function, nullptr, yc_start_context};
    return {registers};
}

} // namespace yc::runtime

#endif
