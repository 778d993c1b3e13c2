/* host SCENARIO: loads and unloads ./first.so and ./second.so, which are copies of plugin.c, and
 * checks that they leave nothing behind. */
#include <dlfcn.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition)                                                                           \
    ((condition) ? (void)0 : (fprintf(stderr, "line %d: %s\n", __LINE__, #condition), abort()))

enum { ROUNDS = 50, CLEANUPS_EACH = 3 };

static int cleanups;
static void (*work)(int *);
static sem_t has_job, is_done;

static void *load(const char *name) {
    void *plugin = dlopen(name, RTLD_NOW);
    CHECK(plugin);
    *(void **)&work = dlsym(plugin, "work");
    return plugin;
}

static int count_mappings(void) {
    FILE *maps = fopen("/proc/self/maps", "r");
    int lines = 0;
    for (int c; (c = fgetc(maps)) != EOF;)
        lines += c == '\n';
    fclose(maps);
    return lines;
}

static pthread_key_t first_free_key(void) {
    pthread_key_t key;
    CHECK(pthread_key_create(&key, NULL) == 0 && pthread_key_delete(key) == 0);
    return key;
}

/* Works until there is no plugin. */
static void *serve(void *unused) {
    while (sem_wait(&has_job) == 0 && work) {
        work(&cleanups);
        sem_post(&is_done);
    }
    return unused;
}

static void work_on_the_other_thread(void) {
    sem_post(&has_job);
    sem_wait(&is_done);
}

static void *reload(void *unused) {
    pthread_t other;
    CHECK(pthread_create(&other, NULL, serve, NULL) == 0);
    int mappings = 0;
    for (int round = 1; round <= ROUNDS; round++) {
        void *plugin = load("./first.so");
        work(&cleanups);
        work_on_the_other_thread();
        dlclose(plugin);
        CHECK(cleanups == round * CLEANUPS_EACH); /* those of this thread alone */
        if (round == 2)
            mappings = count_mappings();
    }
    CHECK(count_mappings() <= mappings + 2); /* neighbours may or may not merge */
    work = NULL;
    sem_post(&has_job);
    pthread_join(other, NULL);
    return unused;
}

static void unload_out_of_order(void) {
    void *first = load("./first.so");
    work(&cleanups);
    void *second = load("./second.so");
    work(&cleanups);
    dlclose(first);
    raise(SIGSEGV);
    dlclose(second);
    CHECK(cleanups == 2 * CLEANUPS_EACH);
}

static void own_handler(int number) {
    (void)number;
}

int main(int argc, char **argv) {
    CHECK(argc == 2 && sem_init(&has_job, 0, 0) == 0 && sem_init(&is_done, 0, 0) == 0);
    struct sigaction action = {.sa_handler = own_handler};
    sigaction(SIGSEGV, &action, NULL);
    const pthread_key_t free_key = first_free_key();

    pthread_t thread;
    if (strcmp(argv[1], "main") == 0)
        reload(NULL);
    else if (strcmp(argv[1], "two") == 0)
        unload_out_of_order();
    else if (pthread_create(&thread, NULL, reload, NULL) == 0)
        pthread_join(thread, NULL);

    CHECK(!dlopen("./first.so", RTLD_NOW | RTLD_NOLOAD));
    CHECK(first_free_key() == free_key);
    CHECK(sigaction(SIGSEGV, NULL, &action) == 0 && action.sa_handler == own_handler);
    puts("clean");
    return 0;
}
