#include "check.hpp"

namespace outer {
namespace inner {

constexpr int usual_step = 2;

struct Tag {};

YC_GENERATOR(int) void count(int from, int to = 4, int step = usual_step);

YC_GENERATOR(int) void found_by_argument(Tag) {
    yc_yield(usual_step);
}

} // namespace inner
} // namespace outer

YC_GENERATOR(int) void outer::inner::count(int from, int to, int step) {
    for (; from < to; from += step)
        yc_yield(from);
}

namespace {

YC_GENERATOR(int) void describe(int value) {
    yc_yield(value);
}

YC_GENERATOR(int) void describe(const char *text) {
    describe(int(std::strlen(text)));
}

void describe(double) {
    mark("ordinary");
}

YC_GENERATOR(int) void by_default(const Pinned &object = Pinned('d')) {
    yc_yield(object.number());
}

YC_GENERATOR(int) void free_functions() {
    outer::inner::count(0);
    found_by_argument(outer::inner::Tag());
    describe("three");
    describe(1.5);
    by_default();
    mark(__func__);
}

} // namespace

class Account {
public:
    explicit Account(int balance) : balance_(balance) {}

    YC_GENERATOR(int) int withdraw(int amount = fee) {
        balance_ -= amount;
        audit();
        return this->balance_;
    }
    YC_GENERATOR(int) void statement() const;
    YC_GENERATOR(int) static void fees(int times) {
        while (times-- > 0)
            yc_yield(fee);
    }
    YC_GENERATOR(int) void which() { yc_yield(1); }
    YC_GENERATOR(int) void which() const { yc_yield(2); }

protected:
    YC_GENERATOR(int) void audit() const { yc_yield(balance_); }

private:
    struct Line {
        int amount;
    };
    enum { fee = 3 };

    int balance_;
};

YC_GENERATOR(int) void Account::statement() const {
    const Line line{balance_};
    const auto doubled = [this] { return balance_ * 2; };
    audit();
    yc_yield(line.amount + doubled());
}

struct Savings : Pinned, Account {
    Savings() : Pinned('s'), Account(50) {}

    YC_GENERATOR(int) void close() { Account::audit(); }
};

// Offers one coroutine of its private base, and keeps its constructor to itself.
class Vault : Account {
public:
    ~Vault() { mark("locked"); }

    using Account::statement;

    YC_GENERATOR(int) static void open() {
        Vault vault;
        vault.statement();
    }

private:
    Vault() : Account(1) {}
};

YC_GENERATOR(int) static void members() {
    Account account(10);
    const Account *view = &account;
    note(account.withdraw());
    view->statement();
    Account::fees(1);
    account.which();
    view->which();
    Savings().withdraw(5);
    Savings savings;
    savings.close();
    Vault::open();
}

template <class T, int Times = 2> YC_GENERATOR(T) T repeat(T value) {
    for (int i = 0; i < Times; i++)
        yc_yield(value);
    return value + value;
}

template <class Function, class T> YC_GENERATOR(int) void apply(Function function, T &&argument) {
    auto result = function(std::forward<T>(argument));
    yc_yield(0);
    yc_yield(result.value());
}

template <class T, int Size> class Ring {
public:
    Ring(T first, T second) : items_{first, second} {}

    YC_GENERATOR(T) void forwards() const {
        for (const T &item : items_)
            yc_yield(item);
    }
    YC_GENERATOR(T) void twice() const;
    template <class U> YC_GENERATOR(U) void scaled(U factor) const {
        for (auto item : items_)
            yc_yield(item * factor);
    }

private:
    T items_[Size];
};

template <class T, int Size> YC_GENERATOR(T) void Ring<T, Size>::twice() const {
    forwards();
    this->forwards();
}

template <class T> YC_GENERATOR(int) void ping(T left);

template <class T> YC_GENERATOR(int) void pong(T left) {
    if (left > 0)
        ping(left - 1);
}

template <class T> YC_GENERATOR(int) void ping(T left) {
    yc_yield(left);
    pong(left);
}

template <class Derived> struct Skeleton {
    YC_GENERATOR(int) void run() { static_cast<Derived *>(this)->part(); }
};

struct Filled : Skeleton<Filled> {
    YC_GENERATOR(int) void part() { ping(1); }
};

YC_GENERATOR(int) static void templates() {
    note(repeat(1));
    repeat<int, 1>(7);
    apply([](Token token) { return token; }, Token(8));
    const Ring<int, 2> ring(3, 4);
    ring.twice();
    ring.scaled(10);
    Filled().run();
}

static void driven_directly() {
    yc_frame(outer::inner::count) counter;
    yc_init(outer::inner::count, &counter, 1);
    expect_text(trace_of(counter), "1 3");
    counter.init(0, 7);
    expect_text(trace_of(counter), "0 2 4 6");

    yc_frame(outer::inner::count) constructed(2);
    expect_text(trace_of(constructed), "2");

    Account account(20);
    yc_frame(Account::withdraw) withdrawal;
    yc_init(Account::withdraw, &withdrawal, &account, 5);
    expect_text(trace_of(withdrawal), "15");
    yc_frame(Account::statement) statement(&account);
    expect_text(trace_of(statement), "15 45");
    yc_frame(Account::fees) fees(2);
    expect_text(trace_of(fees), "3 3");

    double value = 0;
    yc_frame((repeat<double, 1>)) once;
    yc_init((repeat<double, 1>), &once, 1.5);
    expect(yc_next((repeat<double, 1>), &once, &value), YC_VALUE);
    expect(value == 1.5, true);
    expect(once.resume(), YC_DONE);
    yc_result((repeat<double, 1>), &once, &value);
    expect(value == 3, true);

    const Ring<int, 3> ring(5, 6);
    yc_frame((Ring<int, 3>::twice)) twice(&ring);
    expect_text(trace_of(twice), "5 6 0 5 6 0");
}

int main() {
    GENERATE(free_functions, "0 2 2 5 ordinary +d 4 -d free_functions");
    GENERATE(members, "7 7 7 21 3 1 2 +s 45 -s +s 50 1 3 locked -s");
    GENERATE(templates, "1 1 2 7 0 8 3 4 3 4 30 40 1 0");
    driven_directly();
    expect(Token::alive(), 0);
    return finish();
}
