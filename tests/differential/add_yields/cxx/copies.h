// Writes a function again as a coroutine, right after the original:
//
//     constexpr int next() noexcept { return check(get(), limit); }
//     YC_GENERATOR(int) inline int next_co() UNLESS_ORACLE(noexcept) {
//         yc_yield(1); return check(get_co(), (yc_yield(2), limit)); }
//
// The original stays for constructors, operators, constant expressions and the standard library,
// none of which could call a coroutine. Else one constructor would keep a whole parser ordinary.
#pragma once

#include "../insertions.h"
#include "survey.h"

#include <random>

namespace yieldc::differential {

bool canBeCopied(Function definition);

class CopyWriter {
public:
    // The seed also decides how dense the yields are. Without one, none are added.
    explicit CopyWriter(std::optional<unsigned> seed);

    void write(Function definition, const Places &places, Insertions &file);

private:
    void scatter(const Places &places, Insertions &copy);
    std::string site() { return std::to_string(++sites_); }
    bool chance(unsigned percent) { return random_() % 100 < percent; }

    std::mt19937 random_;
    unsigned statementPercent_ = 0;
    unsigned expressionPercent_ = 0;
    unsigned sites_ = 0;
};

} // namespace yieldc::differential
