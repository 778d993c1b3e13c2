/* <sys/queue.h>, whose lists point back at their heads, here on the stack. */
#include <stdio.h>
#include <sys/queue.h>

enum { JOBS = 9 };

struct job {
    int cost;
    TAILQ_ENTRY(job) by_cost;
    SLIST_ENTRY(job) by_age;
    CIRCLEQ_ENTRY(job) in_turn;
};

TAILQ_HEAD(sorted_jobs, job);

static int cost_of(int number) {
    return (number * 7) % JOBS;
}

static void insert_sorted(struct sorted_jobs *jobs, struct job *job) {
    struct job *other;
    TAILQ_FOREACH(other, jobs, by_cost) {
        if (other->cost > job->cost) {
            TAILQ_INSERT_BEFORE(other, job, by_cost);
            return;
        }
    }
    TAILQ_INSERT_TAIL(jobs, job, by_cost);
}

int main(void) {
    struct job jobs[JOBS], *job;
    struct sorted_jobs sorted = TAILQ_HEAD_INITIALIZER(sorted);
    SLIST_HEAD(, job) newest = SLIST_HEAD_INITIALIZER(newest);
    CIRCLEQ_HEAD(ring, job) ring = CIRCLEQ_HEAD_INITIALIZER(ring);
    for (int i = 0; i < JOBS; i++) {
        jobs[i].cost = cost_of(i);
        insert_sorted(&sorted, &jobs[i]);
        SLIST_INSERT_HEAD(&newest, &jobs[i], by_age);
        CIRCLEQ_INSERT_TAIL(&ring, &jobs[i], in_turn);
    }
    SLIST_REMOVE(&newest, &jobs[4], job, by_age);
    TAILQ_FOREACH_REVERSE(job, &sorted, sorted_jobs, by_cost) {
        printf("%d ", job->cost);
    }
    SLIST_FOREACH(job, &newest, by_age) {
        printf("%d ", cost_of(job->cost));
    }
    for (job = CIRCLEQ_FIRST(&ring); !CIRCLEQ_EMPTY(&ring); job = CIRCLEQ_FIRST(&ring)) {
        for (int steps = job->cost; steps > 0; steps--)
            job = CIRCLEQ_LOOP_NEXT(&ring, job, in_turn);
        printf("%d ", job->cost);
        CIRCLEQ_REMOVE(&ring, job, in_turn);
    }
    puts("");
    return 0;
}
