#include "library.hpp"

YC_GENERATOR(int) static void calls_cxx() {
    Pinned a('a');
    note(library::total(Token(1)).value());
    library::Counter counter;
    note(counter.up_to(2));
    library::Counter::zero();
    counter.so_far();
    try {
        library::fail('f');
    } catch (int code) {
        note(-code);
    }
}

YC_GENERATOR(int) static void calls_c() {
    Pinned a('a');
    note(from_c(5));
}

static void handles() {
    Token result;
    yc_handle handle = yc_new(library::total, Token(4));
    expect(yc_handle_resume(handle), YC_VALUE);
    expect(yc_handle_resume(handle), YC_DONE);
    yc_handle_result(handle, &result);
    yc_handle_destroy(handle);
    expect(result.value(), 6);

    library::Counter counter;
    handle = yc_new(library::Counter::up_to, &counter, 5);
    yc_handle_resume(handle);
    yc_handle_destroy(handle);
    expect_text(elements_of(counter.so_far()), "+t -t 1");

    int value = 0;
    handle = yc_new(from_c, 8);
    expect(yc_handle_next(handle, &value), YC_VALUE);
    yc_handle_destroy(handle);
    expect(value, 8);
    expect_text(take_trace(), "c");
}

int main() {
    GENERATE(calls_cxx, "+a +t 1 -t 3 0 1 2 0 2 +f 6 -f -6 -a");
    CANCEL_EACH(calls_cxx, "-t -a, -a, -a, -a, -a, -f -a");
    GENERATE(calls_c, "+a 5 +x 6 -x c 7 -a");
    CANCEL_EACH(calls_c, "c -a, -x c -a");
    handles();
    for (Token &token : library::tokens(2))
        note(token.value());
    expect_text(take_trace(), "1 2");
    expect(Token::alive(), 0);
    return finish();
}
