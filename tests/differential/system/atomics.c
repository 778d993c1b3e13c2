/* <stdatomic.h>, and the older builtins that Clang rewrites by their operand's size. */
#include <stdatomic.h>
#include <stdio.h>

struct node {
    int value;
    struct node *next;
};

static int scrambled(int number) {
    return (number * 37) % 11;
}

static void push(struct node *_Atomic *top, struct node *node) {
    node->next = atomic_load_explicit(top, memory_order_relaxed);
    while (!atomic_compare_exchange_weak(top, &node->next, node)) {
    }
}

static int stack_of_locals(void) {
    struct node nodes[5];
    struct node *_Atomic top = NULL;
    int digits = 0;
    for (int i = 0; i < 5; i++) {
        nodes[i].value = scrambled(i);
        push(&top, nodes + i);
    }
    for (struct node *node = atomic_exchange(&top, NULL); node; node = node->next)
        digits = (digits * 11) + node->value;
    return digits;
}

static long counters(int rounds) {
    atomic_long total;
    atomic_uchar narrow = 250;
    atomic_flag busy = ATOMIC_FLAG_INIT;
    atomic_init(&total, scrambled(rounds));
    for (int i = 0; i < rounds; i++) {
        long seen = atomic_fetch_add(&total, scrambled(i));
        long guess = seen + (i % 3);
        if (!atomic_compare_exchange_strong_explicit(&total, &guess, seen * 2, memory_order_acq_rel,
                                                     memory_order_acquire))
            total += guess;
        narrow++;
        if (atomic_flag_test_and_set(&busy))
            atomic_flag_clear(&busy);
        else
            atomic_fetch_xor(&total, narrow);
        atomic_thread_fence(memory_order_seq_cst);
    }
    return atomic_load(&total) + narrow;
}

static long builtins(int rounds) {
    short small = 1;
    long large = 2;
    long copy = 0;
    for (int i = 0; i < rounds; i++) {
        __sync_fetch_and_add(&small, scrambled(i));
        __sync_val_compare_and_swap(&large, large, large + scrambled(small));
        __atomic_load(&large, &copy, __ATOMIC_SEQ_CST);
        __atomic_compare_exchange_n(&large, &copy, copy + scrambled(i), 0, __ATOMIC_SEQ_CST,
                                    __ATOMIC_RELAXED);
    }
    return small + large + copy;
}

int main(void) {
    printf("%d\n", stack_of_locals());
    printf("%ld\n", counters(12));
    printf("%ld\n", builtins(9));
    return 0;
}
