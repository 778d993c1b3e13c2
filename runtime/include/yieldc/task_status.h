/* What the scheduler's calls report. */
#ifndef YIELDC_TASK_STATUS_H
#define YIELDC_TASK_STATUS_H

typedef enum yc_task_status {
    YC_TASK_FAILED = -13,      /* the operation failed; its call says where to find the cause */
    YC_TASK_STOPPED = -12,     /* the task has been asked to stop */
    YC_TASK_CLOSED = -11,      /* the channel is closed and, for a receiver, empty */
    YC_TASK_NOT_READY = -10,   /* a try would have to wait, or the named task can't run now */
    YC_TASK_TIMED_OUT = -9,    /* nothing woke the task in time */
    YC_TASK_CANCELLED = -8,    /* the joined task was cancelled */
    YC_TASK_DEADLOCK = -7,     /* the wait could never end */
    YC_TASK_CANCELLING = -6,   /* a cleanup tried to wait */
    YC_TASK_NESTED = -5,       /* a plain fiber that a task resumed tried to wait */
    YC_TASK_WRONG_THREAD = -4, /* the channel or lock is another thread's */
    YC_TASK_UNKNOWN = -3,      /* this thread has no task with that id */
    YC_TASK_BUSY = -2,         /* the task, channel or lock is in a state that rules this out */
    YC_TASK_NO_MEMORY = -1,
    YC_TASK_OK = 0,
    YC_TASK_PENDING
} yc_task_status;

#endif
