#include "producer.hpp"

yc::task<> produce(Mailbox<int> &box, int count) {
    for (int i = 1; i <= count; i++)
        yc_await(box.send(i));
    box.close();
    return {};
}

yc::task<int> fail_later(int code) {
    yc_await(yc_task_yield());
    throw code;
}
