/* What the two echo servers share. */
#include <err.h>
#include <errno.h>
#include <netinet/in.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { BUFFER_BYTES = 256 }; /* compare.py knows it */

/* Prints its port. */
static inline int listen_on_loopback(void) {
    struct sockaddr_in own = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    const int listener = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);
    if (bind(listener, (struct sockaddr *)&own, sizeof own) || listen(listener, SOMAXCONN) ||
        getsockname(listener, (struct sockaddr *)&own, &(socklen_t){sizeof own}))
        err(1, "can't listen");
    dprintf(STDOUT_FILENO, "%d\n", ntohs(own.sin_port));
    return listener;
}
