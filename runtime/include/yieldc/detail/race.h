/* Whose turn it is in a yc_race or a yc_all, and what its driver is told. Not for direct use.
 *
 * The arms run in rounds. A round steps each unfinished arm once, from left to right:
 *
 *     yc_race_open(&frame->race, 2);
 *     for (;;) {
 *         do {
 *             if (yc_race_is_due(&frame->race, 0)) {
 *                 if (yc_race_starts(&frame->race, 0)) { ...evaluate its arguments... }
 *                 if (yc_race_finishes(&frame->race, 0, ...step it...)) { ...assign... }
 *             }
 *             ...the same for arm 1...
 *         } while (yc_race_repeats(&frame->race, io));
 *         if (yc_race_has_ended(&frame->race)) { ...cancel each arm that yc_race_cancels... }
 *         if (yc_race_is_done(&frame->race)) break;
 *         ...suspend with yc_race_report(&frame->race)...
 *     }
 *
 * A resume can hand over only one value. So a value is reported at once, and the next resume goes
 * on with the same round. When the round is over, the driver is told the first that applies:
 *
 *     YC_NEEDS_INPUT   an arm needs some, which a driver may send only when it is asked
 *     YC_YIELDED       an arm has yielded
 *     nothing          an arm gave a value, and so can go on: the next round starts at once
 *     YC_WAITING       every arm waits
 *
 * arms.h tells a scheduler what that one status hides. */
#ifndef YIELDC_DETAIL_RACE_H
#define YIELDC_DETAIL_RACE_H

#include "arms.h"

typedef struct yc_race_state {
    unsigned char unfinished, started, due; /* a bit for each arm; `due` in this round */
    unsigned char seen;                     /* a bit for each status that this round has had */
    unsigned char winner;                   /* the arm that finished last */
    signed char status;                     /* what is to be reported, or else YC_CALLING */
} yc_race_state;

YC_TINY unsigned char yc_race_bit(unsigned position) {
    return (unsigned char)(1U << position);
}

YC_TINY void yc_race_open(yc_race_state *race, unsigned arms) {
    race->unfinished = race->due = (unsigned char)((1U << arms) - 1);
    race->started = race->seen = race->winner = 0;
    race->status = YC_CALLING;
}

YC_TINY yc_bool yc_race_is_due(const yc_race_state *race, unsigned arm) {
    return race->status == YC_CALLING && (race->due & yc_race_bit(arm)) != 0;
}

YC_TINY yc_bool yc_race_is_fresh(const yc_race_state *race, unsigned arm) {
    return !(race->started & yc_race_bit(arm));
}

/* True only for the arm's first turn. From now on it has to be finished or cancelled. */
YC_TINY yc_bool yc_race_starts(yc_race_state *race, unsigned arm) {
    if (race->started & yc_race_bit(arm))
        return 0;
    race->started |= yc_race_bit(arm);
    return 1;
}

/* Takes the status of an arm's step in a yc_all, and says whether that arm has finished. */
YC_STATIC yc_bool yc_all_finishes(yc_race_state *race, unsigned arm, yc_status status) {
    race->due &= (unsigned char)~yc_race_bit(arm);
    if (status == YC_DONE) {
        race->unfinished &= (unsigned char)~yc_race_bit(arm);
        race->winner = (unsigned char)arm;
        if (!race->unfinished)
            race->status = YC_DONE;
        return 1;
    }
    if (status < 0 || status == YC_VALUE)
        race->status = (signed char)status;
    if (status > 0)
        race->seen |= yc_race_bit((unsigned)status);
    return 0;
}

/* The same in a yc_race. */
YC_STATIC yc_bool yc_race_finishes(yc_race_state *race, unsigned arm, yc_status status) {
    if (!yc_all_finishes(race, arm, status))
        return 0;
    race->status = YC_DONE;
    return 1;
}

/* Ends the round, unless it was cut short. True if another is to start at once. `io` is used only
 * if an arm has needed input. */
YC_STATIC yc_bool yc_race_repeats(yc_race_state *race, const yc_io *io) {
    const unsigned seen = race->seen;
    if (race->status != YC_CALLING)
        return 0;
    race->due = race->unfinished;
    race->seen = 0;
    if (seen == yc_race_bit(YC_WAITING)) {
        race->status = YC_WAITING;
    } else if ((seen & yc_race_bit(YC_NEEDS_INPUT)) && yc_starved(io)) {
        race->status = YC_NEEDS_INPUT;
        if (seen & yc_race_bit(YC_VALUE)) {
            /* That was in an earlier resume, so a scheduler must hear again that it can go on. */
            yc_arm busy;
            yc_arm_enter(&busy, 8); /* which no real arm is */
            yc_arm_leave(&busy, YC_YIELDED);
        }
    } else if (seen & yc_race_bit(YC_YIELDED)) {
        race->status = YC_YIELDED;
    }
    return race->status == YC_CALLING;
}

/* It is done, or an arm has failed. */
YC_TINY yc_bool yc_race_has_ended(const yc_race_state *race) {
    return race->status <= YC_DONE;
}

YC_TINY yc_bool yc_race_is_done(const yc_race_state *race) {
    return race->status == YC_DONE;
}

/* Gives the status, and lets the next resume go on. One that has ended stays so. */
YC_TINY yc_status yc_race_report(yc_race_state *race) {
    const yc_status status = (yc_status)race->status;
    if (status > 0)
        race->status = YC_CALLING;
    return status;
}

YC_TINY int yc_race_winner(const yc_race_state *race) {
    return race->winner;
}

/* True, once, if the arm has started and not finished. Arms are cancelled from right to left. */
YC_TINY yc_bool yc_race_cancels(yc_race_state *race, unsigned arm) {
    if (!(race->started & race->unfinished & yc_race_bit(arm)))
        return 0;
    race->started &= (unsigned char)~yc_race_bit(arm);
    return 1;
}

#endif
