/* The allocated frames of one arm of a yc_race or a yc_all. Not for direct use.
 *
 * A driver steps only the innermost frame of its chain, but every arm must get its turn. So an arm
 * that allocates has a chain of its own, and the race drives that. */
#ifndef YIELDC_DETAIL_ARM_CHAIN_H
#define YIELDC_DETAIL_ARM_CHAIN_H

#include "chain.h"

/* A type of its own, so that a debugger doesn't take it for the driver's. */
typedef struct yc_arm_chain {
    yc_chain frames;
} yc_arm_chain;

YC_STATIC void yc_arm_open(yc_arm_chain *chain, const yc_io *io) {
    yc_open_chain_within(&chain->frames, io);
}

/* Makes `own` the io of the arm, and gives it back. */
YC_STATIC yc_io *yc_arm_io(yc_io *own, yc_arm_chain *chain, const yc_io *io) {
    yc_set_io(own, io->out, io->input, io->inbox, &chain->frames);
    own->values = io->values;
    return own;
}

#if YC_CAN_ALLOCATE

/* Steps an arm whose first frame lies in the race's. */
YC_STATIC yc_status yc_arm_run(yc_arm_chain *chain, const yc_type *type, void *frame,
                               const yc_io *io) {
    yc_io own;
    return yc_run(type->step, frame, yc_arm_io(&own, chain, io));
}

YC_LARGE yc_status yc_arm_is_back(void *frame, yc_io *io) {
    (void)frame;
    (void)io;
    return YC_DONE;
}

/* Steps one whose first frame was pushed on the chain, unless there was no memory for it. */
YC_STATIC yc_status yc_arm_run_pushed(yc_arm_chain *chain, const yc_io *io) {
    yc_io own;
    if (!chain->frames.innermost)
        return YC_NO_MEMORY;
    return yc_run(yc_arm_is_back, NULL, yc_arm_io(&own, chain, io));
}

#endif

/* Releases that frame once it has finished, after copying its result if `result` is not null. */
YC_STATIC void yc_arm_pop(yc_arm_chain *chain, void *result) {
    yc_pop_any(&chain->frames, result);
}

YC_STATIC void yc_arm_unwind(yc_arm_chain *chain) {
    yc_unwind(&chain->frames);
}

#endif
