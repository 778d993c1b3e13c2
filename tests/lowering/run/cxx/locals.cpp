// A local is built where it is declared, and destroyed where its scope ends.
// skip: runtime
#include "check.hpp"

#include <initializer_list>

YC_GENERATOR(int) static void blocks() {
    yc_yield(0);
    const Pinned a('a');
    {
        Pinned b{'b'}, c('c');
        yc_defer(note(b.number() + c.number()););
        yc_yield(1);
        Pinned d('d');
    }
    yc_yield(a.number());
    Pinned e = {'e'};
    yc_yield(e.number());
}

YC_GENERATOR(int) static void jumps() {
    for (char name = 'a';; name++) {
        Pinned each(name);
        yc_yield(each.number());
        if (name == 'a')
            continue;
        break;
    }
    int rounds = 0;
again:
    Pinned c('c');
    {
        Pinned d('d');
        yc_yield(rounds);
        if (rounds++ == 0)
            goto again;
        goto out;
    }
out:
    Pinned e('e');
    yc_yield(9);
    if (opaque(1))
        return;
    Pinned never('n');
    yc_yield(never.number());
}

YC_GENERATOR(int) static void conditions() {
    if (Pinned z{'z'})
        yc_yield(-1);
    else
        yc_yield(z.number());
    const char *names = "az";
    while (Pinned each{*names++})
        yc_yield(each.number());
    for (Pinned b('b'); const int left = b.number() * !names[0]; names--)
        yc_yield(left);
    struct Choice : Pinned {
        using Pinned::Pinned;
        operator int() const { return number(); }
    };
    switch (Choice c{'c'}) {
    case 3: {
        Pinned d('d');
        yc_yield(4);
    } // fall through
    default:
        yc_yield(c.number());
    }
}

struct Holder {
    const Pinned &held;
    int extra;
};

struct Pair {
    Pinned first;
    int middle;
    Pinned last;
};

YC_GENERATOR(int) static void references() {
    int target = 1;
    int &alias = target;
    const int &constant = opaque(2);
    const Pinned &a = Pinned('a');
    auto &&member = Pair{{'b'}, 0, {'c'}}.last;
    const Holder holder{Pinned('d'), 5};
    yc_yield(alias++);
    yc_yield(target + constant + a.number() + member.number() + holder.held.number());
}

YC_GENERATOR(int) static char pause_for(char name) {
    yc_yield(0);
    return name;
}

YC_GENERATOR(int) static void half_built() {
    Pinned row[3] = {{'a'}, {pause_for('b')}, {pause_for('c')}};
    Pair pair{{'d'}, pause_for(7), {'e'}};
    yc_yield(row[2].number() + pair.middle);
}

YC_GENERATOR(int) static void half_built_within() {
    Pair pairs[] = {{{'a'}, 1, {'b'}}, {{'c'}, pause_for(2), {'d'}}};
    yc_yield(pairs[0].middle + pairs[1].middle);
}

YC_GENERATOR(int) static void lists() {
    const std::initializer_list<Pinned> list = {{'a'}, {pause_for('b')}};
    for (const Pinned &each : list)
        yc_yield(each.number());
    for (int each : {opaque(7), opaque(8)})
        yc_yield(each);
}

// A range that shows when it dies.
struct Letters {
    const char *begin() const { return text; }
    const char *end() const { return text + 2; }

    Pinned life;
    char text[3];
};

YC_GENERATOR(int) static void hidden_range() {
    for (char name : Letters{{'r'}, "ab"}) {
        Pinned each(name);
        yc_yield(each.number());
    }
    int row[] = {1, 2};
    for (auto &each : row)
        yc_yield(each *= 10);
    yc_yield(row[0] + row[1]);
}

YC_GENERATOR(int) static void unnamed_types() {
    struct Counter {
        int next() { return ++count; }
        ~Counter() { note(100 + count); }
        int count = 0;
    } counter;
    enum class Sign { minus = -1, plus = 1 };
    auto sign = Sign::minus;
    auto total = 0;
    auto add = [&](auto amount) { return total += static_cast<int>(sign) * amount; };
    auto own = [token = Token(4), calls = 0]() mutable { return token.value() + calls++; };
    yc_yield(add(counter.next()));
    sign = Sign::plus;
    yc_yield(add(own()));
    struct {
        int bits : 5;
    } packed{total + own()};
    yc_yield(packed.bits);
}

int main() {
    GENERATE(blocks, "0 +a +b +c 1 +d -d 5 -c -b 1 +e 5 -e -a");
    CANCEL_EACH(blocks, ", 5 -c -b -a, -a, -e -a");
    GENERATE(jumps, "+a 1 -a +b 2 -b +c +d 0 -d -c +c +d 1 -d +e 9 -e -c");
    CANCEL_EACH(jumps, "-a, -b, -d -c, -d -c, -e -c");
    GENERATE(conditions, "+z 26 -z +a 1 -a +z -z +b 2 -b +c +d 4 -d 3 -c");
    CANCEL_EACH(conditions, "-z, -a, -b, -d -c, -c");
    GENERATE(references, "+a +b +c +d 1 12 -d -c -b -a");
    CANCEL_EACH(references, "-d -c -b -a, -d -c -b -a");
    GENERATE(half_built, "+a 0 +b 0 +c +d 0 +e 10 -e -d -c -b -a");
    CANCEL_EACH(half_built, "-a, -b -a, -d -c -b -a, -e -d -c -b -a");
    GENERATE(half_built_within, "+a +b +c 0 +d 3 -d -c -b -a");
    CANCEL_EACH(half_built_within, "-c -b -a, -d -c -b -a");
    GENERATE(lists, "+a 0 +b 1 2 7 8 -b -a");
    CANCEL_EACH(lists, "-a, -b -a, -b -a, -b -a, -b -a");
    GENERATE(hidden_range, "+r +a 1 -a +b 2 -b -r 10 20 30");
    CANCEL_EACH(hidden_range, "-a -r, -b -r, , , ");
    GENERATE(unnamed_types, "-1 3 8 101");
    CANCEL_EACH(unnamed_types, "101, 101, 101");
    expect(Token::alive(), 0);
    return finish();
}
