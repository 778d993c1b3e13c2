/* Coroutines that wait, for main.cpp to spawn. */
#ifndef WAITERS_H
#define WAITERS_H

#include <yieldc/scheduler.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Two channels between a client and a server, so that every receive has to wait. */
struct rally {
    yc_channel *requests, *replies;
    long trips, total;
};

/* A client sends 1 for each trip, adds up the replies, and then closes `requests`. A server sends
 * back what it receives. The timed ones race every receive against a timer. */
yc_handle new_client(struct rally *rally);
yc_handle new_server(struct rally *rally);
yc_handle new_timed_client(struct rally *rally);
yc_handle new_timed_server(struct rally *rally);

/* Races a receive against a timer, once. */
yc_handle new_idler(yc_channel *channel);

#ifdef __cplusplus
}
#endif

#endif
