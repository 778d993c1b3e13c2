// skip: stackful
#include "plain.yc.h"
#include "stock.hpp"
#include "stock.yc.hpp"

YC_GENERATOR(int) static void calls_both() {
    Stock stock;
    note(stock.count(Token(from_c(1))).value());
}

int main() {
    Allocations allocations;
    Stock stock;
    Token result;
    yc_frame(Stock::count) count(&stock, Token(3));
    expect_text(trace_of(count), "+s 3 -s");
    count.result(&result);
    expect(result.value(), 13);

    int value = 0;
    yc_frame(from_c) in_c;
    yc_init(from_c, &in_c, 4);
    expect(yc_next(from_c, &in_c, &value), YC_VALUE);
    yc_destroy(from_c, &in_c);
    expect(value, 4);
    expect_text(take_trace(), "c");

    GENERATE(calls_both, "1 c +s 2 -s 12");
    CANCEL_EACH(calls_both, "c, -s");
    expect(allocations.made, 0);
    return finish();
}
