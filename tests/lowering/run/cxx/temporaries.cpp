// A temporary lasts to the end of its full expression, however often that suspends.
// skip: runtime
#include "check.hpp"

YC_GENERATOR(int) static int give(int value) {
    yc_yield(value);
    return value;
}

YC_GENERATOR(int) static int inspect(const Pinned &object) {
    Pinned own('i');
    yc_yield(object.number());
    return object.number();
}

struct Sum {
    const Sum &plus(int more) const {
        total += more;
        return *this;
    }

    Pinned life;
    mutable int total;
};

YC_GENERATOR(int) static void in_the_middle() {
    note((Pinned('a'), give(1), Pinned('b'), give(2)));
    note(inspect(Pinned('c')) + 10);
    note(Sum{{'d'}, 1}.plus(give(2)).total);
    yc_yield(Pinned('e').number());
}

YC_GENERATOR(int) static void in_one_arm() {
    for (int i = 0; i < 2; i++)
        note((i ? Pinned('a').number() : 7) ? give(i) : -1);
    for (int i = 0; i < 2; i++)
        note(i ? inspect(Pinned('b')) : give(Pinned('c').number()));
}

YC_GENERATOR(int) static void short_circuits() {
    for (int i = 0; i < 2; i++)
        note((i && Pinned('a')) || give(5));
    if (Pinned('b') && give(6))
        yc_yield(7);
    int rounds = 0;
    while (Pinned('c') && give(rounds++))
        mark("never");
}

YC_GENERATOR(int) static Token make(int value) {
    Token token(value);
    yc_yield(0);
    return token;
}

YC_GENERATOR(int) static int consume(Token token) {
    yc_yield(Token::alive());
    return token.value();
}

YC_GENERATOR(int) static void results() {
    make(1);
    note(Token::alive());
    note(consume(make(2)));
    const Token &kept = make(3);
    Token chosen = opaque(0) ? make(4) : Token(5);
    chosen = opaque(1) ? make(6) : Token(7);
    Token *on_heap = new Token(give(8));
    note(kept.value() + chosen.value() + on_heap->value());
    delete on_heap;
}

YC_GENERATOR(int) static int returned() {
    Pinned a('a');
    return Pinned('b') ? give(a.number()) : 0;
}

YC_GENERATOR(int) static void while_returning() {
    note(returned());
}

YC_GENERATOR(int) static void waits() {
    int tries = 0;
    yc_wait_until(Pinned('a').number() < ++tries);
    yc_yield(tries);
}

int main() {
    GENERATE(in_the_middle, "+a 1 +b 2 2 -b -a +c +i 3 -i 13 -c +d 2 3 -d +e 5 -e");
    CANCEL_EACH(in_the_middle, "-a, -b -a, -i -c, -d, -e");
    GENERATE(in_one_arm, "0 0 +a 1 1 -a +c 3 3 -c +b +i 2 -i 2 -b");
    CANCEL_EACH(in_one_arm, ", -a, -c, -i -b");
    GENERATE(short_circuits, "5 1 +a 1 -a +b 6 -b 7 +c 0 -c");
    CANCEL_EACH(short_circuits, ", -b, , -c");
    GENERATE(results, "0 0 0 1 2 0 0 8 17");
    CANCEL_EACH(results, ", , , , , ");
    expect(Token::alive(), 0);
    GENERATE(while_returning, "+a +b 1 -b -a 1");
    CANCEL_EACH(while_returning, "-b -a");
    GENERATE(waits, "+a -a +a -a 2");
    return finish();
}
