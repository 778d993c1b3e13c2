// flags: -std=c++17 -pedantic
// skip: stackful
#include "templates.hpp"

YC_GENERATOR(int) static void chooses() {
    never_moved<Loud>(true);
}

YC_GENERATOR(int) static void converts() {
    converted('b', [](const Pinned &object) { return object.number(); });
}

YC_GENERATOR(int) static void reads_a_member() {
    Guest<Pinned> guest;
    guest.visits();
}

YC_GENERATOR(int) static void reads_before_it_waits() {
    static const int row[] = {10, 20, 30, 40, 50, 60};
    in_sequence(Cursor{1, row, {}, 0});
}

int main() {
    GENERATE(reads_before_it_waits, "2 30 3 6 100");
    GENERATE(half_built<Pinned>, "+a 1 +b +c +d 2 4 -d -c -b -a");
    CANCEL_EACH(half_built<Pinned>, "-a, -d -c -b -a, -d -c -b -a");
    GENERATE(extended<Pinned>, "+a +b 1 +c +d 4 -d 6 -c -b -a");
    CANCEL_EACH(extended<Pinned>, "-b -a, -d -c -b -a, -c -b -a");
    GENERATE(chooses, "1 3 4 8");
    GENERATE(discarded<Pinned>, "+a 1 -a");
    GENERATE(converted_among_temporaries<Pinned>, "1 +a converted -a");
    GENERATE(takes_one_arm<Pinned>, "1 +a +c 3 -c -a");
    GENERATE(converts, "+b 2 -b");
    GENERATE(reads_a_member, "+a 1 2 -a");
    return finish();
}
