/* Evaluates lines such as `12*(3+4)-5` by recursive descent, with one character of lookahead. */
#include "feeder.h"

enum { END = -1 };

struct parser {
    const uint8_t *next, *end;
    int ahead;
};

READS static void advance(struct parser *p) {
    if (p->next == p->end) {
        struct bytes piece;
        if (!yc_receive(&piece)) {
            p->ahead = END;
            return;
        }
        p->next = piece.data;
        p->end = piece.data + piece.size;
    }
    p->ahead = *p->next++;
}

READS static uint64_t expression(struct parser *p);

READS static uint64_t number(struct parser *p) {
    uint64_t value = 0;
    while (p->ahead >= '0' && p->ahead <= '9') {
        value = (value * 10) + (uint64_t)(p->ahead - '0');
        advance(p);
    }
    return value;
}

READS static uint64_t factor(struct parser *p) {
    if (p->ahead == '-') {
        advance(p);
        return -factor(p);
    }
    if (p->ahead != '(')
        return number(p);
    advance(p);
    const uint64_t value = expression(p);
    advance(p);
    return value;
}

READS static uint64_t term(struct parser *p) {
    uint64_t value = factor(p);
    while (p->ahead == '*') {
        advance(p);
        value *= factor(p);
    }
    return value;
}

READS static uint64_t expression(struct parser *p) {
    uint64_t value = term(p);
    while (p->ahead == '+' || p->ahead == '-') {
        const int sign = p->ahead;
        advance(p);
        const uint64_t operand = term(p);
        value = sign == '+' ? value + operand : value - operand;
    }
    return value;
}

READS static uint64_t arithmetic(void) {
    struct parser p = {NULL, NULL, END};
    uint64_t sum = 0;
    for (advance(&p); p.ahead != END; advance(&p))
        sum += expression(&p);
    return sum;
}

DEFINE_FEEDER(arithmetic)
