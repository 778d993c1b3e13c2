/* Turns nftw, which calls back, into a generator that main pulls from. The C library's own stack
 * frames lie between the two coroutines, so they run on the stackful engine. */
#include <ftw.h>
#include <stdio.h>
#include <yieldc.h>

enum { OPEN_DIRECTORIES = 16 };

struct file {
    const char *path; /* valid until the next resume */
    long long bytes;
};

#define YIELDS_FILES YC_GENERATOR(struct file) YC_STACKFUL

YIELDS_FILES static int visit(const char *path, const struct stat *status, int kind,
                              struct FTW *position) {
    (void)position;
    if (kind == FTW_F) {
        const struct file file = {path, status->st_size};
        yc_yield(file);
    }
    return 0;
}

YIELDS_FILES static int files_under(const char *directory) {
    return nftw(directory, visit, OPEN_DIRECTORIES, FTW_PHYS);
}

int main(int argc, char **argv) {
    const char *directory = argc > 1 ? argv[1] : ".";
    yc_frame(files_under) walk;
    struct file file;
    long long total = 0;
    int failed = 1;

    yc_init(files_under, &walk, directory);
    yc_status status = yc_next(files_under, &walk, &file);
    for (; status == YC_VALUE; status = yc_next(files_under, &walk, &file)) {
        printf("%lld %s\n", file.bytes, file.path);
        total += file.bytes;
    }
    if (status == YC_DONE)
        yc_result(files_under, &walk, &failed);
    yc_destroy(files_under, &walk);
    if (failed) {
        fprintf(stderr, "callback: can't walk %s\n", directory);
        return 1;
    }
    printf("%lld in total\n", total);
    return 0;
}
