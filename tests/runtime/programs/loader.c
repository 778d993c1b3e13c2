/* loader LIBRARY: loads it late, and runs its main. */
#include <dlfcn.h>
#include <stdio.h>

int main(int argc, char **argv) {
    void *library = argc == 2 ? dlopen(argv[1], RTLD_NOW) : NULL;
    int (*run)(int, char **) = NULL;
    if (library)
        *(void **)&run = dlsym(library, "main");
    if (!run) {
        fprintf(stderr, "loader: %s\n", argc == 2 ? dlerror() : "which library?");
        return 2;
    }
    return run(1, argv + 1);
}
