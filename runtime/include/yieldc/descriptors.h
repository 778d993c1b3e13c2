/* Waiting for a file descriptor, on Linux. <yieldc/scheduler.h> includes this.
 *
 *     while ((size = read(fd, buffer, sizeof buffer)) < 0 && errno == EAGAIN)
 *         if (yc_await(yc_task_wait_fd(fd, YC_READABLE)) != YC_TASK_OK)
 *             break;
 */
#ifndef YIELDC_DESCRIPTORS_H
#define YIELDC_DESCRIPTORS_H

#include "task_status.h"

#ifdef __cplusplus
extern "C" {
#endif

#define YC_READABLE 1
#define YC_WRITABLE 2

#ifdef __linux__

/* Waits until `fd` is ready for any of `events`, has been hung up, or has an error. Gives
 * YC_TASK_CLOSED if it is or gets closed, and sets errno with YC_TASK_FAILED. */
#define yc_task_wait_fd(fd, events) yc_task_wait_fd_at(fd, events, YC_HERE)
yc_task_status yc_task_wait_fd_at(int fd, int events, const char *where);

/* close(fd), after ending this thread's waits for it with YC_TASK_CLOSED. */
int yc_task_close_fd(int fd);

#else

/* These names are undeclared, so that the compiler's message gives the reason. */
#define yc_task_wait_fd(fd, events) yieldc_waits_for_descriptors_only_on_linux
#define yc_task_close_fd(fd) yieldc_waits_for_descriptors_only_on_linux

#endif

#ifdef __cplusplus
}
#endif

#endif
