#include "by_hand.h"

#define SUSPEND(result)                                                                            \
    do {                                                                                           \
        context->line = __LINE__;                                                                  \
        return result; /* NOLINT(bugprone-macro-parentheses): it may be empty */                   \
    case __LINE__:;                                                                                \
    } while (0)

bool range_next(struct range_context *context, int *value) {
    switch (context->line) {
    case 0:
        for (; context->i < context->high; context->i++) {
            *value = context->i;
            SUSPEND(true);
        }
        context->line = -1;
    }
    return false;
}

void unstuff_resume(struct unstuff_context *context) {
    switch (context->line) {
    case 0:
        for (;;) {
            if (context->next == context->end)
                SUSPEND();
            uint8_t byte = *context->next++;
            if (byte == STUFFING_ESCAPE) {
                if (context->next == context->end)
                    SUSPEND();
                byte = *context->next++ ^ STUFFING_MASK;
            }
            *context->output++ = byte;
            context->sum += byte;
            context->sum_of_sums += context->sum;
        }
    }
}
