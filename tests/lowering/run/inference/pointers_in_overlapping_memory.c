// options: --infer
// flags: -std=gnu11 -fno-strict-aliasing
// skip: tcc
#include "check.h"

#include <signal.h>
#include <string.h>

/* Each case has a function of its own, and a shape, so that no other case's flows can help it. */
#define CASE(name)                                                                                 \
    struct name##_argument {                                                                       \
        int value;                                                                                 \
    };                                                                                             \
    typedef int (*name##_pointer)(struct name##_argument);                                         \
    static const struct name##_argument name##_one = {1};                                          \
    static int name(struct name##_argument argument) {                                             \
        yc_yield();                                                                                \
        return argument.value;                                                                     \
    }

CASE(in_union)
static int reads_another_member_of_a_union(void) {
    union {
        struct {
            in_union_pointer open, read;
        } named;
        in_union_pointer numbered[2];
    } table;
    table.named.read = in_union;
    return table.numbered[1](in_union_one);
}

CASE(in_prefix)
struct header {
    long kind[3];
    in_prefix_pointer run;
};
struct object {
    long kind[3];
    in_prefix_pointer action;
    int more;
};
static int run_any(void *any) {
    return ((struct header *)any)->run(in_prefix_one);
}
static int shares_its_first_members(void) {
    struct object object = {{0}, in_prefix, 0};
    return run_any(&object);
}

CASE(in_table)
struct base_table {
    in_table_pointer draw;
};
struct wider_table {
    in_table_pointer draw, hide;
};
struct base {
    const struct base_table *table;
};
struct derived {
    const struct wider_table *table;
};
static int has_a_wider_table(void) {
    static const struct wider_table table = {in_table, NULL};
    struct derived derived = {&table};
    return ((struct base *)&derived)->table->draw(in_table_one);
}

CASE(copied)
static int copies_between_types(void) {
    struct {
        long pad[5];
        copied_pointer old_name;
    } from = {{0}, copied};
    struct {
        long pad[5];
        copied_pointer new_name;
    } to;
    memcpy(&to, &from, sizeof to);
    return to.new_name(copied_one);
}

CASE(by_offset)
struct slots {
    long pad[7];
    by_offset_pointer slot;
};
static void set_slot(void *object, size_t offset, void *function) {
    *(void **)((char *)object + offset) = function;
}
static int sets_a_slot_by_its_offset(void) {
    struct slots slots;
    set_slot(&slots, offsetof(struct slots, slot), (void *)by_offset);
    return slots.slot(by_offset_one);
}

CASE(hidden)
static hidden_pointer __reserved_name(void) {
    return hidden;
}
static int passes_through_assembly(void) {
    hidden_pointer pointer;
    __asm__("" : "=r"(pointer) : "0"(__reserved_name()));
    return pointer(hidden_one);
}

CASE(gathered)
__attribute__((used, section("commands"))) static const gathered_pointer entry = gathered;
extern const gathered_pointer __start_commands[];

/* The system gets a union that holds a handler, and nothing else. */
CASE(listed)
static int sets_a_signal_handler(void) {
    static const listed_pointer list[] = {listed};
    const listed_pointer *first = list;
    struct sigaction action;
    memset(&action, 0, sizeof action);
    action.sa_handler = SIG_IGN;
    sigaction(SIGUSR1, &action, NULL);
    return (*first)(listed_one);
}

YC_GENERATOR(int) static void top(void) {
    yc_yield(reads_another_member_of_a_union() + shares_its_first_members() + has_a_wider_table());
    yc_yield(copies_between_types() + sets_a_slot_by_its_offset() + passes_through_assembly());
    yc_yield(__start_commands[0](gathered_one) + sets_a_signal_handler());
}

int main(void) {
    GENERATE(top, "3 3 2");
    return finish();
}
