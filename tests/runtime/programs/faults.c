/* faults FAULT shared|private: commits the named fault in a fiber that has been off its stack. */
#include <yieldc/fiber.h>

#include <signal.h>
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

/* Not a fault: the only pointer to the block is among a suspended fiber's bytes at exit. */
static void hold_a_block(void) {
    char *volatile block = malloc(8);
    for (;;)
        give_way();
    escape(block);
}

static const struct Fault {
    const char *name;
    void (*commit)(void);
} faults[] = {{"overflow", use_64_mebibytes}, {"overrun", overrun_a_local},
              {"freed", use_after_free},      {"uninitialised", read_uninitialised},
              {"null", write_to_null},        {"hold", hold_a_block}};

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
    for (int round = 0; round < 2; round++) {
        yc_fiber_resume(faulty, NULL, NULL);
        yc_fiber_resume(other, NULL, NULL);
    }
    puts("survived");
    return 0;
}
