// skip: yieldc
#include "sequences.hpp"

const char *trace_in_plain_file() {
    yc_frame(sequences::ticket) ticket;
    step(ticket);
    yc_destroy(sequences::ticket, &ticket);

    yc_frame(sequences::count<int>) count;
    yc_init(sequences::count<int>, &count, 4, 6);
    while (step(count)) {
    }
    return elements_of(sequences::Box<int>(7).twice());
}
