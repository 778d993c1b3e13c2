/* TCP and UDP on the loopback interface. Under _GNU_SOURCE, each address is a transparent union. */
#include <arpa/inet.h>
#include <errno.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/select.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PEERS = 3, PATIENCE_MS = 30000 };

static long checked(long result, const char *what) {
    if (result < 0) {
        perror(what);
        exit(1);
    }
    return result;
}

static int bound_socket(int type, struct sockaddr_in *address) {
    socklen_t size = sizeof *address;
    int fd = (int)checked(socket(AF_INET, type, 0), "socket");
    *address = (struct sockaddr_in){.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    checked(bind(fd, (struct sockaddr *)address, size), "bind");
    checked(getsockname(fd, (struct sockaddr *)address, &size), "getsockname");
    return fd;
}

static void await_input(int fd) {
    checked(poll(&(struct pollfd){.fd = fd, .events = POLLIN}, 1, PATIENCE_MS) - 1, "poll");
}

static void datagrams(void) {
    struct sockaddr_in addresses[PEERS];
    struct sockaddr *peers = (struct sockaddr *)addresses;
    int fds[PEERS];
    for (int i = 0; i < PEERS; i++)
        fds[i] = bound_socket(SOCK_DGRAM, addresses + i);
    for (int i = 0; i < PEERS; i++)
        checked(sendto(fds[0], &"abc"[i], 1, 0, peers + i, sizeof *peers), "sendto");
    for (int i = 0; i < PEERS; i++) {
        struct sockaddr_in from;
        char letter, name[INET_ADDRSTRLEN];
        await_input(fds[i]);
        recvfrom(fds[i], &letter, 1, 0, (struct sockaddr *)&from, &(socklen_t){sizeof from});
        printf("%c from %s, %d\n", letter, inet_ntop(AF_INET, &from.sin_addr, name, sizeof name),
               ntohs(from.sin_port) == ntohs(addresses[0].sin_port));
    }
}

static void stream(void) {
    struct sockaddr_in address;
    int listener = bound_socket(SOCK_STREAM, &address);
    int client = socket(AF_INET, SOCK_STREAM, 0);
    checked(listen(listener, 1), "listen");
    checked(setsockopt(client, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int)), "setsockopt");
    checked(connect(client, (struct sockaddr *)&address, sizeof address), "connect");
    int server = (int)checked(accept(listener, NULL, NULL), "accept");
    for (int round = 0; round < 4; round++) {
        char text[32];
        int size = snprintf(text, sizeof text, "round %d", round);
        fd_set readable;
        checked(TEMP_FAILURE_RETRY(write(client, text, (size_t)size + 1)), "write");
        FD_ZERO(&readable);
        FD_SET(server, &readable);
        select(server + 1, &readable, NULL, NULL, &(struct timeval){.tv_sec = PATIENCE_MS / 1000});
        memset(text, 0, sizeof text);
        checked(recv(server, text, (size_t)size + 1, MSG_WAITALL), "recv");
        printf("%s, %d\n", text, FD_ISSET(server, &readable));
    }
    errno = 0;
    long nothing = recv(server, &(char){0}, 1, MSG_DONTWAIT);
    printf("%ld %d\n", nothing, errno == EAGAIN);
}

static void passed_descriptor(void) {
    int pair[2], pipe_ends[2], received = -1;
    union {
        struct cmsghdr alignment;
        char bytes[CMSG_SPACE(sizeof(int))];
    } control = {0};
    char letter = 'x';
    struct msghdr message = {.msg_iov = &(struct iovec){&letter, 1},
                             .msg_iovlen = 1,
                             .msg_control = control.bytes,
                             .msg_controllen = sizeof control.bytes};
    checked(socketpair(AF_UNIX, SOCK_DGRAM, 0, pair), "socketpair");
    checked(pipe(pipe_ends), "pipe");
    struct cmsghdr *header = CMSG_FIRSTHDR(&message);
    *header = (struct cmsghdr){
        .cmsg_len = CMSG_LEN(sizeof(int)), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
    memcpy(CMSG_DATA(header), pipe_ends + 1, sizeof(int));
    checked(sendmsg(pair[0], &message, 0), "sendmsg");
    checked(recvmsg(pair[1], &message, 0), "recvmsg");
    for (header = CMSG_FIRSTHDR(&message); header; header = CMSG_NXTHDR(&message, header))
        memcpy(&received, CMSG_DATA(header), sizeof received);
    checked(write(received, "y", 1), "write");
    checked(read(pipe_ends[0], &letter, 1), "read");
    printf("%c %d\n", letter, WEXITSTATUS(W_EXITCODE(letter, 0)));
}

int main(void) {
    datagrams();
    stream();
    passed_descriptor();
    return 0;
}
