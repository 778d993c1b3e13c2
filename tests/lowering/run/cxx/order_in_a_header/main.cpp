// skip: runtime stackful
#include "templates.hpp"

#include <initializer_list>

static void first(int value) {
    note(value);
}
static void second(int value) {
    note(-value);
}

struct Table {
    void (*run)(int);
};
struct Overloads {
    void run(int value) { note(value + 10); }
    void run(const char *);
};

static Table table;
static Caller<void (*)(int)> caller;
static void swap_functions() {
    table.run = caller.run = table.run == first ? second : first;
}
void (*during)() = swap_functions;

struct List {
    List(int count) : size(count) {}
    List(std::initializer_list<int> all) : size(static_cast<int>(all.size())) {}

    int size;
};

struct Owner {
    Owner(char name, const int &from) : life(name), lent(from) {}
    Owner(Owner &&);

    Pinned life;
    int own = 1;
    const int &lent;
};

struct Locking {
    struct Lock {
        Lock(char name) : life(name) {}
        Lock(Lock &&);
        Overloads *operator->() { return &object; }

        Pinned life;
        Overloads object;
    };
    Lock operator->() { return {'l'}; }
};

YC_GENERATOR(int) static void callees() {
    Overloads overloads;
    table.run = caller.run = first;
    calls_members(table, &table);
    calls_members(overloads, &overloads);
    caller.calls_its_own();
    calls_an_object(table.run);
}

YC_GENERATOR(int) static void references() {
    int number = 7;
    List list(9);
    binds_braces<List>(number);
    binds_braces<List>(list);
    char name = 'a';
    binds_members([&]() -> Owner { return {name++, number}; });
}

YC_GENERATOR(int) static void proxies() {
    Locking locking;
    goes_through(locking);
}

int main() {
    GENERATE(callees, "0 1 0 -2 0 11 0 12 0 3 0 -4 0");
    GENERATE(references, "0 1 0 0 9 1 +a +b -b 8 -a");
    GENERATE(proxies, "+l 0 15 -l");
    GENERATE(keeps_constants<int>, "0 3");
    return finish();
}
