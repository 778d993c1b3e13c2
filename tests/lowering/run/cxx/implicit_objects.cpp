// Objects that an expression makes without naming them last as long as they would in blocking code.
// flags: -std=c++17 -pedantic
// skip: runtime
#include "check.hpp"

#include <initializer_list>

YC_GENERATOR(int) static int give(int value) {
    yc_yield(value);
    return value;
}

struct Account {
    int add(int amount) {
        note(-amount);
        return amount;
    }
    YC_GENERATOR(int) void sync() {
        yc_yield(balance);
        mark("synced");
    }

    int balance = 7;
};

// `guarded->member` holds a lock for the access, by a class that has no public name.
class Guarded {
    struct Locked {
        Account *operator->() const { return account; }

        Pinned lock;
        Account *account;
    };

public:
    Locked operator->() { return {'l', &account_}; }

private:
    Account account_;
};

struct Twice {
    struct Outer {
        Guarded &operator->() const { return *inner; }

        Pinned lock;
        Guarded *inner;
    };
    Outer operator->() { return {'o', &inner}; }

    Guarded inner;
};

// Its proxy has no destructor, and is what the pointer points into.
struct ByValue {
    struct Copy {
        Account *operator->() { return &account; }

        Account account;
    };
    Copy operator->() const { return {{9}}; }
};

YC_GENERATOR(int) static void proxies() {
    Guarded guarded;
    Twice twice;
    guarded->add(give(1));
    twice->sync();
    note(give(guarded->balance));
    ByValue()->sync();
}

template <class Pointer> YC_GENERATOR(int) static void through(Pointer &pointer) {
    pointer->add(give(2));
    yc_yield(pointer->balance);
    pointer->sync();
}

YC_GENERATOR(int) static void proxies_in_a_template() {
    Twice twice;
    Account account, *plain = &account;
    through(twice);
    through(plain);
}

struct Row {
    struct Cell {
        operator int() const { return life.number(); }

        Pinned life;
    };
    explicit Row(int) {}
    Cell operator[](char name) const { return {name}; }
};

template <class T> YC_GENERATOR(int) static void cast_in_a_template() {
    yc_yield(int(Row(T())['b']));
}

static const int *latest;
struct Known {
    explicit Known(int number) : value(number) { latest = &value; }

    int value;
};
YC_GENERATOR(int) static int later() {
    yc_yield(0);
    return *latest;
}

template <class T> YC_GENERATOR(int) static void discards() {
    note((T(1), later()));
    note(((void)T{2}, later()));
    note((opaque(1) ? T(3) : T(4), later()));
}

YC_GENERATOR(int) static void discarded() {
    note((Known(1), later()));
    note(((void)Known{2}, later()));
    note((opaque(1) ? Known(3) : Known(4), later()));
    discards<Known>();
    struct Pair {
        Known known;
        int number;
    } pair{Known(5), give(6)};
    expect(latest == &pair.known.value, true);
}

struct View {
    View(const Pinned &object) : viewed(&object) {}

    const Pinned *viewed;
};
static Pinned pin(char name) {
    return name;
}

YC_GENERATOR(int) static void show(View view = pin('a')) {
    yc_yield(0);
    note(view.viewed->number());
}
YC_GENERATOR(int) static void show_all(std::initializer_list<View> all = {pin('b'), Pinned('c')}) {
    yc_yield(0);
    for (const View view : all)
        note(view.viewed->number());
}
static View look(View view = pin('d')) {
    return view;
}
YC_GENERATOR(int) static void defaults() {
    show();
    show_all();
    show(look());
    note((show_all(std::initializer_list<View>{pin('e')}), 0));
}

struct Node {
    Token name;
    Node *left, *right;
};
struct List {
    List(std::initializer_list<Token> all) : last((all.end() - 1)->value()) {}

    int last;
};
static int name_of(Node node) {
    return node.name.value();
}
YC_GENERATOR(int) static Node *leaf(int name) {
    return new Node{Token(give(name)), nullptr, nullptr};
}
template <class T> YC_GENERATOR(int) static T *branch() {
    return new T{Token(3), leaf(4), nullptr};
}

YC_GENERATOR(int) static void allocations() {
    Node *root = new Node{Token(1), leaf(2), branch<Node>()};
    note(root->name.value() + root->left->name.value() + root->right->name.value());
    for (Node *each : {root->right->left, root->right, root->left, root})
        delete each;
    Token *row = new Token[3]{Token(5), Token(give(6))};
    note(row[0].value() + row[1].value());
    delete[] row;
    List *list = new List{Token(7), Token(give(8))};
    note(list->last);
    delete list;
    note(name_of(Node{Token(9), give(0) ? root : nullptr, nullptr}));
}

#define SWAP(x) (__builtin_constant_p(x) ? -(x) : swap_now(x))
static int swap_now(int value) {
    return -value;
}
template <class T> YC_GENERATOR(int) static void never_run(T value) {
    note(SWAP(give(value)));
    (void)__builtin_constant_p(give(2));
    note(__builtin_constant_p(Pinned('a').number()) + give(3));
}

int main() {
    GENERATE(proxies, "+l 1 -1 -l +o +l 7 synced -l -o +l 7 7 -l 9 synced");
    CANCEL_EACH(proxies, "-l, -l -o, -l, ");
    GENERATE(proxies_in_a_template,
             "+o +l 2 -2 -l -o +o +l 7 -l -o +o +l 7 synced -l -o 2 -2 7 7 synced");
    GENERATE(cast_in_a_template<int>, "+b 2 -b");
    GENERATE(discarded, "0 1 0 2 0 3 0 1 0 2 0 3 6");
    GENERATE(defaults, "+a 0 1 -a +b +c 0 2 3 -c -b +d 0 4 -d +e 0 5 0 -e");
    CANCEL_EACH(defaults, "-a, -c -b, -d, -e");
    GENERATE(allocations, "2 4 6 6 11 8 8 0 9");
    expect(Token::alive(), 0);
    yc_frame(never_run<int>) frame(1);
    expect_text(trace_of(frame), "1 -1 3 3");
    return finish();
}
