/* faults FAULT shared|private: commits the named fault in a fiber that has been off its stack. */
#include <yieldc/fiber.h>

#include <alloca.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static volatile size_t eight = 8;

static void escape(const void *object) {
    __asm__ volatile("" : : "r"(object) : "memory");
}

static void give_way(void) {
    yc_fiber_yield(NULL, NULL);
}

static void recurse(size_t frames_left) {
    char frame[16384];
    frame[0] = 0;
    escape(frame);
    if (frames_left > 0)
        recurse(frames_left - 1);
    escape(frame);
}

static void use_64_mebibytes(void) {
    give_way();
    recurse(4096);
}

static void overrun_a_local(void) {
    char bytes[8];
    escape(bytes);
    give_way();
    bytes[eight] = 1;
    escape(bytes);
}

static void use_after_free(void) {
    char *volatile block = malloc(8);
    free(block);
    give_way();
    block[0] = 1;
    escape(block);
}

static void read_uninitialised(void) {
    int unset;
    __asm__ volatile("" : "=m"(unset));
    give_way();
    if (unset == 12345)
        puts("by chance");
}

static void write_to_null(void) {
    static int *volatile nowhere;
    give_way();
    *nowhere = 1;
}

static void ignore(int number) {
    (void)number;
}

/* Leaves too few bytes of a stack of the default size for a signal's frame. */
static void take_a_signal_without_room(void) {
    const pid_t self = getpid();
    signal(SIGUSR1, ignore);
    kill(self, SIGUSR1); /* the first call of a library function takes much stack */
    give_way();
    const uintptr_t page = (uintptr_t)getpagesize();
    const uintptr_t here = (uintptr_t)__builtin_frame_address(0);
    const uintptr_t bottom = here / page * page - yc_set_stack_size(0);
    escape(alloca(here - bottom - 600));
    kill(self, SIGUSR1);
}

/* Not a fault: the only pointer to the block is among a suspended fiber's bytes at exit. */
static void hold_a_block(void) {
    char *block = malloc(8);
    for (;; give_way())
        escape(&block);
}

/* Nor is this: the only pointer to a block is on main's stack. */
static void exit_now(void) {
    puts("survived");
    exit(0);
}

static void leak_and_exit(void) {
    for (int i = 0; i < 10; i++)
        escape(malloc(77));
    exit(0);
}

static const struct Fault {
    const char *name;
    void (*commit)(void);
} faults[] = {
    {"overflow", use_64_mebibytes},         {"overrun", overrun_a_local}, {"freed", use_after_free},
    {"uninitialised", read_uninitialised},  {"null", write_to_null},      {"hold", hold_a_block},
    {"signal", take_a_signal_without_room}, {"exit", exit_now},           {"leak", leak_and_exit}};

static void *commit_fault(void *fault) {
    ((const struct Fault *)fault)->commit();
    return NULL;
}

static void *scribble(void *unused) {
    char bytes[4096];
    memset(bytes, 1, sizeof bytes);
    for (;; give_way())
        escape(bytes);
    return unused;
}

static void own_handler(int number) {
    _exit(number + 30);
}

int main(int argc, char **argv) {
    const struct Fault *fault = NULL;
    for (size_t i = 0; argc == 3 && i < sizeof faults / sizeof *faults; i++)
        if (strcmp(argv[1], faults[i].name) == 0)
            fault = &faults[i];
    if (!fault)
        return 2;
    if (getenv("OWN_HANDLER"))
        signal(SIGSEGV, own_handler);

    yc_fiber *faulty = strcmp(argv[2], "shared") == 0
                           ? yc_fiber_create(commit_fault, (void *)fault)
                           : yc_fiber_create_private(commit_fault, (void *)fault, 0);
    yc_fiber *other = yc_fiber_create(scribble, NULL);
    char *block = malloc(8);
    escape(&block);
    for (int round = 0; round < 2; round++) {
        yc_fiber_resume(faulty, NULL, NULL);
        yc_fiber_resume(other, NULL, NULL);
    }
    free(block);
    puts("survived");
    return 0;
}
