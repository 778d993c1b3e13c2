#include "check.hpp"

YC_GENERATOR(int) static int fail_with(int code) {
    Pinned f('f');
    yc_yield(code);
    throw code;
}

YC_GENERATOR(int) static void nested_tries() {
    Pinned a('a');
    try {
        Pinned b('b');
        yc_yield(1);
        try {
            Pinned c('c');
            fail_with(2);
        } catch (const char *) {
            mark("never");
        } catch (int code) {
            note(code * 10 + a.number());
            throw;
        }
    } catch (...) {
        mark("caught");
    }
    yc_yield(3);
}

YC_GENERATOR(int) static void retries() {
    int failures = 0;
    for (int i = 1;; i++) {
        try {
            Pinned a('a');
            if (i == 3) {
                yc_yield(0);
                break;
            }
            failures++;
            fail_with(i);
        } catch (int) {
            continue;
        }
        mark("never");
    }
    yc_yield(failures);
}

YC_GENERATOR(int) static void function_try() try {
    Pinned a('a');
    fail_with(1);
} catch (int code) {
    note(-code);
}

struct Refusing : Pinned {
    Refusing(char name) : Pinned(name) {
        if (name == 'x')
            throw 0;
    }
};

YC_GENERATOR(int) static char pause_for(char name) {
    yc_yield(0);
    return name;
}

YC_GENERATOR(int) static void constructors_throw() {
    try {
        Refusing a('a');
        yc_yield(1);
        Refusing x('x');
        yc_yield(-1);
    } catch (int) {
        mark("local");
    }
    try {
        Refusing row[] = {{'b'}, {pause_for('x')}, {'n'}};
        yc_yield(row[0].number());
    } catch (int) {
        mark("element");
    }
    try {
        note(Pinned('c') ? fail_with(2) : 0);
    } catch (int) {
        mark("temporary");
    }
}

YC_GENERATOR(int) static void throws_a_local() {
    try {
        Token token(4);
        yc_yield(0);
        throw token;
    } catch (const Token &token) {
        note(token.value());
    }
}

YC_GENERATOR(int) static void descend(char name) {
    Pinned each(name);
    yc_defer(mark("defer"););
    if (name == 'c')
        fail_with(7);
    else
        descend(name + 1);
    mark("never");
}

YC_GENERATOR(int) static void catches_from_the_depth() {
    try {
        descend('b');
    } catch (int code) {
        note(-code);
    }
    yc_yield(1);
}

YC_GENERATOR(int) static int owns(Token token) {
    descend('b');
    return token.value();
}

static void reaches_the_driver() {
    yc_frame(owns) frame(Token(1));
    step(frame);
    try {
        step(frame);
        mark("never");
    } catch (int code) {
        note(-code);
    }
    expect_text(take_trace(), "+b +c +f 7 -f defer -c defer -b -7");
    expect(frame.done(), true);
    expect(Token::alive(), 0);
    expect(frame.resume(), YC_DONE);

    const yc_handle handle = yc_new(fail_with, 8);
    try {
        while (yc_handle_resume(handle) > YC_DONE) {
        }
    } catch (int code) {
        note(code);
    }
    yc_handle_destroy(handle);
    expect_text(take_trace(), "+f -f 8");
}

static void driver_throws() {
    try {
        yc_frame(nested_tries) frame;
        step(frame);
        throw 5;
    } catch (int code) {
        note(code);
    }
    expect_text(take_trace(), "+a +b 1 -b -a 5");
}

int main() {
    GENERATE(nested_tries, "+a +b 1 +c +f 2 -f -c 21 -b caught 3 -a");
    CANCEL_EACH(nested_tries, "-b -a, -f -c -b -a, -a");
    GENERATE(retries, "+a +f 1 -f -a +a +f 2 -f -a +a 0 -a 2");
    GENERATE(function_try, "+a +f 1 -f -a -1");
    CANCEL_EACH(function_try, "-f -a");
    GENERATE(constructors_throw, "+a 1 +x -x -a local +b 0 +x -x -b element +c +f 2 -f -c temporary");
    GENERATE(throws_a_local, "0 4");
    GENERATE(catches_from_the_depth, "+b +c +f 7 -f defer -c defer -b -7 1");
    CANCEL_EACH(catches_from_the_depth, "-f defer -c defer -b, ");
    reaches_the_driver();
    driver_throws();
    return finish();
}
