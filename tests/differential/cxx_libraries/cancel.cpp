// Runs a program to its end, and prints a tally of its suspensions. On the way it forks, so that a
// child can cancel the coroutine and count the bytes that stay allocated. Needs AddressSanitizer.
//
// A suspension is known by its site and by how often that was reached. Its place among all
// suspensions would not do, since the language leaves the order of many operands open.
#include "trace.hpp"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>

// NOLINTNEXTLINE(bugprone-reserved-identifier): GCC has the function, but not its header
extern "C" std::size_t __sanitizer_get_current_allocated_bytes();

namespace {

std::array<unsigned, 1 << 16> visits;
unsigned cancel_one_in;

struct {
    int site;
    unsigned visit; // zero in the parent
} cancelled;

// A site's visits 1, 8, 64 and so on, of which one in `cancel_one_in` is taken.
bool is_chosen(int site, unsigned visit) {
    unsigned power = 0;
    for (; visit % 8 == 0; visit /= 8)
        power++;
    return visit == 1 && (site + power) % cancel_one_in == 0;
}

void print_tally() {
    unsigned long suspensions = 0, sites = 0;
    std::uint64_t digest = 0;
    for (const unsigned count : visits) {
        suspensions += count;
        sites += count != 0;
        digest = digest * 1000003 + count;
    }
    std::printf("%lu suspensions at %lu sites, digest %llx\n", suspensions, sites,
                static_cast<unsigned long long>(digest));
}

} // namespace

bool suspended(int /*status*/, int site) {
    if (cancelled.visit != 0)
        _exit(1); // a handler has swallowed the oracle's cancellation
    const unsigned visit = ++visits.at(site);
    if (!is_chosen(site, visit))
        return false;
    const pid_t child = fork();
    if (child < 0)
        std::abort();
    if (child > 0) {
        waitpid(child, nullptr, 0);
        return false;
    }
    cancelled = {site, visit};
    dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
    return true;
}

int note(const char *event, int value) {
    return std::printf("%s %d\n", event, value);
}

void overwrite_stack() {
    static void *(*volatile const fill)(void *, int, std::size_t) = std::memset;
    std::array<unsigned char, 16384> stack;
    fill(stack.data(), 0xA5, stack.size());
}

// The argument is `cancel_one_in`. Each child that survives writes a line to standard error.
int main(int argc, char **argv) {
    if (argc != 2)
        return 2;
    cancel_one_in = std::atoi(argv[1]);
    static std::array<char, BUFSIZ> buffer; // which would else be allocated
    std::setvbuf(stdout, buffer.data(), _IOFBF, buffer.size());
    const std::size_t before = __sanitizer_get_current_allocated_bytes();
    run_case(0);
    if (cancelled.visit != 0) {
        std::fprintf(stderr, "cancelled %d/%u leaves %zu\n", cancelled.site, cancelled.visit,
                     __sanitizer_get_current_allocated_bytes() - before);
        _exit(0);
    }
    print_tally();
}
