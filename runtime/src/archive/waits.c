/* A race and a yc_await stand among the calls, though they have no frame of their own:
 *
 *     ["yc_race", [2, 3, 3, 3, 0], 2]     arms; then those started, unfinished and due; statuses
 * seen
 *     ["read_line", ...]                  its callees are the arms that are under way
 *     ["yc_await", 4500000000, 0]         the nanoseconds that are left
 *
 * <yieldc/detail/race.h> says what the bits mean. */
#include "walk.h"

enum { RACE_NUMBERS = 5 };

static const yc_saved_name *name_of(const yc_listed_call *call) {
    static const yc_saved_name names[] = {YC_SAVED_NAME("yc_race"), YC_SAVED_NAME("yc_all"),
                                          YC_SAVED_NAME("yc_await")};
    return &names[call->as->yc_kind - YC_CALLEE_RACE];
}

static unsigned count_bits(unsigned bits) {
    unsigned count = 0;
    for (; bits != 0; bits &= bits - 1)
        count++;
    return count;
}

yc_bool yc_find_waiting(yc_walk *walk, yc_listed_call *call) {
    const void *state = call->frame + call->as->yc_offset;
    if (call->as->yc_kind == YC_CALLEE_AWAIT) {
        const yc_saved_waits *waits = (const yc_saved_waits *)call->as->yc_inner;
        const char *doing = waits->yc_save_wait((const yc_wait *)state, &call->in.nanoseconds);
        return !doing || yc_fail(walk->archive,
                                 "its yc_await is %s, and only a sleep or a yield "
                                 "can be made again",
                                 doing);
    }
    yc_copy(&call->in.race, state, sizeof call->in.race);
    return call->in.race.status == YC_CALLING ||
           yc_fail(walk->archive, "it is running, or an arm of its race has failed");
}

void yc_write_waiting(yc_writer *out, const yc_listed_call *call) {
    const yc_race_state *race = &call->in.race;
    yc_cbor_write_head(out, CBOR_ARRAY, 3);
    yc_cbor_write_name(out, name_of(call));
    if (call->as->yc_kind == YC_CALLEE_AWAIT) {
        yc_cbor_write_head(out, CBOR_UNSIGNED, call->in.nanoseconds);
    } else {
        yc_cbor_write_head(out, CBOR_ARRAY, RACE_NUMBERS);
        yc_cbor_write_head(out, CBOR_UNSIGNED, call->as->yc_count);
        yc_cbor_write_head(out, CBOR_UNSIGNED, race->started);
        yc_cbor_write_head(out, CBOR_UNSIGNED, race->unfinished);
        yc_cbor_write_head(out, CBOR_UNSIGNED, race->due);
        yc_cbor_write_head(out, CBOR_UNSIGNED, race->seen);
    }
    yc_cbor_write_head(out, CBOR_UNSIGNED, call->callee_count);
}

static yc_bool read_byte(yc_reader *in, unsigned char *byte) {
    uint64_t number;
    const yc_bool is_byte = yc_cbor_read_head(in, CBOR_UNSIGNED, &number) && number <= UINT8_MAX;
    *byte = (unsigned char)number;
    return is_byte;
}

/* Only a state that a race can be in: any other could make it spin, or step an arm that isn't. */
static yc_bool read_race(yc_walk *walk, yc_listed_call *call) {
    const unsigned statuses =
        (1U << YC_YIELDED) | (1U << YC_VALUE) | (1U << YC_WAITING) | (1U << YC_NEEDS_INPUT);
    yc_reader *in = &walk->in;
    yc_race_state *race = &call->in.race;
    unsigned char arms;
    if (!yc_cbor_take(in, CBOR_ARRAY | RACE_NUMBERS) || !read_byte(in, &arms) ||
        !read_byte(in, &race->started) || !read_byte(in, &race->unfinished) ||
        !read_byte(in, &race->due) || !read_byte(in, &race->seen))
        return yc_cbor_break(in);
    if (arms != call->as->yc_count)
        return yc_fail(walk->archive, "its %n has %z arms in the save", name_of(call),
                       (size_t)arms);
    const unsigned all = (1U << arms) - 1;
    race->winner = 0;
    race->status = YC_CALLING;
    return ((race->started | race->unfinished) == all && race->unfinished != 0 &&
            (call->as->yc_kind == YC_CALLEE_ALL || race->unfinished == all) &&
            (race->due & ~race->unfinished) == 0 && (race->seen & ~statuses) == 0) ||
           yc_cbor_break(in);
}

yc_bool yc_read_waiting(yc_walk *walk, yc_listed_call *call, const yc_saved_name *name) {
    const yc_bool is_race = call->as->yc_kind != YC_CALLEE_AWAIT;
    uint64_t number = 0;
    if (!yc_same_name(name, name_of(call)))
        return yc_fail(walk->archive, "it waits in a %n here, and for '%n' in the save",
                       name_of(call), name);
    if (is_race ? !read_race(walk, call) : !yc_cbor_read_head(&walk->in, CBOR_UNSIGNED, &number))
        return is_race ? 0 : yc_cbor_break(&walk->in);
    if (!is_race)
        call->in.nanoseconds = number;
    return (yc_cbor_read_head(&walk->in, CBOR_UNSIGNED, &number) &&
            number == (is_race ? count_bits(yc_arms_under_way(call)) : 0)) ||
           yc_cbor_break(&walk->in);
}

void yc_start_waiting(const yc_listed_call *call) {
    void *state = call->frame + call->as->yc_offset;
    if (call->as->yc_kind == YC_CALLEE_AWAIT)
        ((const yc_saved_waits *)call->as->yc_inner)
            ->yc_load_wait((yc_wait *)state, call->in.nanoseconds, NULL);
    else
        yc_copy(state, &call->in.race, sizeof call->in.race);
}
