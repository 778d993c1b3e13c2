/* A producer and a consumer that exchange values both ways, while main takes turns with them.
 * Fibers need no tool: cc exchange.c -lyieldc */
#include <yieldc/fiber.h>

#include <stdint.h>
#include <stdio.h>

/* Values travel in the pointer itself: a local's address is no good while its fiber waits. */
static intptr_t exchange(intptr_t value) {
    void *reply = NULL;
    yc_fiber_yield((void *)value, &reply);
    return (intptr_t)reply;
}

/* Hands out squares, and hears back the total so far. */
static void *produce(void *count) {
    for (intptr_t i = 1; i <= (intptr_t)count; i++) {
        printf("producer: sends %ld\n", (long)(i * i));
        const intptr_t total = exchange(i * i);
        printf("producer: hears that the total is %ld\n", (long)total);
    }
    return NULL;
}

/* Resumes the producer, which shares its stack, and gives main a turn after each value. */
static void *consume(void *producer) {
    intptr_t total = 0;
    void *value = NULL;
    while (yc_fiber_resume(producer, (void *)total, &value) == YC_FIBER_YIELDED) {
        total += (intptr_t)value;
        printf("consumer: takes %ld\n", (long)(intptr_t)value);
        exchange(total);
    }
    return (void *)total;
}

int main(void) {
    yc_fiber *producer = yc_fiber_create(produce, (void *)3);
    yc_fiber *consumer = producer ? yc_fiber_create(consume, producer) : NULL;
    yc_fiber_status status = YC_FIBER_NO_MEMORY;
    void *total = NULL;
    while (consumer && (status = yc_fiber_resume(consumer, NULL, &total)) == YC_FIBER_YIELDED)
        printf("main: sees %ld\n", (long)(intptr_t)total);
    yc_fiber_destroy_all();
    if (status != YC_FIBER_OK) {
        fprintf(stderr, "exchange: %s\n", yc_fiber_status_name(status));
        return 1;
    }
    printf("main: the result is %ld\n", (long)(intptr_t)total);
    return 0;
}
