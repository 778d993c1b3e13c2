#include <yieldc.h>
#include <yieldc/sync.h>

struct pair {
    int values[2];
};
extern yc_channel *channel;

static yc_task_status send_from(const int *place) {
    return yc_channel_send(channel, place);
}
static yc_task_status send_value(int value) {
    return send_from(&value);
}
static yc_task_status send_literal(void) {
    return yc_channel_send(channel, &(int){1});
}
static yc_task_status send_part(struct pair pair) {
    return send_from(pair.values);
}
static yc_task_status send_via(int value) {
    return send_value(value);
}
static yc_task_status send_second(struct pair *pair) {
    return send_from(&pair->values[1]);
}
static yc_task_status try_first(int value) {
    static int kept;
    kept = value;
    return yc_channel_try_send(channel, &value) == YC_TASK_OK ? YC_TASK_OK : send_from(&kept);
}

YC_COROUTINE void sends(struct pair pair) {
    yc_task_status status;
    // error: 'send_value' gives a waiting call the address of its own 'value'
    yc_await(send_value(1));
    // error: 'send_literal' gives a waiting call the address of a temporary
    yc_race(yc_await(send_literal()));
    // error: 'send_part' gives a waiting call the address of its own 'pair'
    yc_await(send_part(pair));
    // error: 'send_value' gives a waiting call the address of its own 'value'
    yc_await(send_via(1));
    yc_await(send_second(&pair));
    yc_await(try_first(1));
    yc_task_await(status, send_value(1));
}
