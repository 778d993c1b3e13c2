// Switching stacks on x86-64 Windows.
//
// The switch is declared with System V's calling convention, so that its caller saves the further
// registers that Windows preserves. What is left beyond context_x86_64.cpp is the thread's record,
// at %gs: Windows grows only the stack that it names, and dispatches exceptions only on that one.
// The limits belong to a stack, since each fiber that shares it may have grown it. The list of
// handlers at %gs:0, which only Wine uses, belongs to a fiber.
#include "context.h"

#ifdef YC_CONTEXT_WINDOWS

#include "engine.h"

// A Context is the start of a Fiber, whose second word points at its Stack, which starts with its
// StackLimits.
static_assert(sizeof(yc::runtime::Context) == 8 && sizeof(yc::runtime::StackLimits) == 32);

asm(R"(
    .macro yc_swap_limit in_thread, in_stack, scratch=%rax
    mov %gs:\in_thread, \scratch
    mov \scratch, \in_stack(%r10)
    mov \in_stack(%r11), \scratch
    mov \scratch, %gs:\in_thread
    .endm

    .text
    .globl yc_switch_context
    .p2align 6
    .seh_proc yc_switch_context
yc_switch_context:
    .irp register, %rbp, %rbx, %r12, %r13, %r14, %r15
    push \register
    .seh_pushreg \register
    .endr
    push %rdx
    pushq %gs:0
    push %rax # to keep the alignment
    .seh_stackalloc 24
    .seh_endprologue
    mov 8(%rcx), %r10
    mov 8(%rdi), %r11
    yc_swap_limit 0x08, 0
    yc_swap_limit 0x10, 8
    yc_swap_limit 0x1478, 16
    yc_swap_limit 0x1748, 24, %eax
    mov %rsp, (%rcx)
    mov (%rdi), %rsp
    mov %rdi, (%r9)
    pop %rax
    popq %gs:0
    pop %rdx
    .irp register, %r15, %r14, %r13, %r12, %rbx, %rbp
    pop \register
    .endr
    pop %rcx
    mov %r8d, %eax
    test %rdx, %rdx
    jz 1f
    mov %rsi, (%rdx)
1:  jmp *%rcx
    .seh_endproc

    .seh_proc yc_fiber_base
yc_fiber_base:
    .seh_handler yc_base_handler, @except
    sub $32, %rsp # never run: it tells an unwinder of the room that make_context leaves
    .seh_stackalloc 32
    .seh_endprologue
    .globl yc_start_context
yc_start_context:
    mov %r12, %rcx
    call *%rbx
    mov %rax, %rcx
    call yc_finish_context
    ud2
    .seh_endproc
)");

extern "C" void yc_start_context();

namespace yc::runtime {
namespace {

struct Registers {
    void *unused;
    std::intptr_t handlers;
    void **received;
    void *r15, *r14, *r13;
    void *r12_argument;
    yc_fiber_function rbx_function;
    void *rbp;
    void (*rip)();
    void *room_for_callee[4];
    void *no_caller[2]; // a null return address ends a walk of the stack
};

constexpr std::intptr_t no_handlers = -1;

} // namespace

Context make_context(std::byte *top, yc_fiber_function function, void *argument) {
    Registers *registers = reinterpret_cast<Registers *>(top) - 1;
    *registers = {};
    registers->handlers = no_handlers;
    registers->r12_argument = argument;
    registers->rbx_function = function;
    registers->rip = yc_start_context;
    return {registers};
}

// Only a thread's exit would call this, by unwinding, and on Windows that doesn't unwind.
void yc_call_in_context(Context * /*to*/, void (* /*function*/)(), Context ** /*current*/) {
    continue_thread_exit();
}

} // namespace yc::runtime

#endif
