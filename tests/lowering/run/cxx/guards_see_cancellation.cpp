// A destructor can tell whether its scope was completed.
// flags: -std=c++17 -pedantic
#include "check.hpp"

#include <exception>
#include <yieldc.hpp>

class Transaction {
public:
    Transaction() = default;
    Transaction(Transaction &&other) noexcept : is_open_(std::exchange(other.is_open_, false)) {}
    ~Transaction() {
        expect(yc::unwinding_count(), std::uncaught_exceptions());
        if (is_open_)
            mark(std::uncaught_exceptions() > before_ ? "rollback" : "commit");
    }

private:
    int before_ = std::uncaught_exceptions();
    bool is_open_ = true;
};

// What a destructor begins and completes during a cancellation has succeeded.
struct Journal {
    ~Journal() {
        Transaction entry;
        try {
            throw 1;
        } catch (int) {
        }
    }
};

YC_GENERATOR(int) static void nested(int depth) {
    Transaction own;
    yc_yield(depth);
    if (depth > 0)
        nested(depth - 1);
}

YC_GENERATOR(int) static void transfer() {
    Journal journal;
    nested(1);
}

static yc::generator<int> rows(Transaction) {
    Transaction own;
    yc_yield(1);
    return {};
}

int main() {
    GENERATE(transfer, "1 0 commit commit commit");
    CANCEL_EACH(transfer, "rollback commit, rollback rollback commit");
    take_trace();
    expect(std::uncaught_exceptions(), 0);

    expect_text(elements_of(rows(Transaction())), "1 commit commit");
    for (int row : rows(Transaction()))
        if (row == 1)
            break;
    expect_text(take_trace(), "rollback rollback");
    (void)rows(Transaction());
    expect_text(take_trace(), "rollback");

    try {
        yc_frame(nested) frame(0);
        frame.resume();
        throw 1;
    } catch (int) {
        expect_text(take_trace(), "rollback");
    }
    expect(std::uncaught_exceptions(), 0);
    return finish();
}
