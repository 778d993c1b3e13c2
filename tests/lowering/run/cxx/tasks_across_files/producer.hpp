#pragma once

#include "mailbox.hpp"

yc::task<> produce(Mailbox<int> &box, int count);
yc::task<int> fail_later(int code);
