/* yc_load: checks the bytes, finds each call's place and frame, and reads their variables. */
#include "walk.h"

/* The least that a call's record and its variables take. */
enum { SHORTEST_CALL = 5, MOST_CLEANUPS = 1000, LOADED_ON_STACK = 8 };

static yc_bool fail_damaged(yc_walk *walk) {
    return yc_cbor_break(&walk->in);
}

static yc_bool starts_like_a_save(const unsigned char *bytes, size_t size) {
    for (size_t i = 0; i < YC_MAGIC_SIZE && i < size; i++)
        if (bytes[i] != yc_archive_magic[i] && i != YC_MAGIC_COUNT_AT)
            return 0;
    return size > 0;
}

size_t yc_archive_measure(const void *bytes, size_t size) {
    const unsigned char *start = (const unsigned char *)bytes;
    if (!starts_like_a_save(start, size))
        return 0;
    yc_reader in = {start, start + size, 0};
    return yc_cbor_skip(&in, 1) ? (size_t)(in.at - start) : 0;
}

/* Leaves the reader over the calls and their variables. */
static yc_bool open_save(yc_walk *walk) {
    yc_archive *archive = walk->archive;
    const unsigned char *bytes = (const unsigned char *)archive->yc_buffer;
    const size_t size = archive->yc_capacity;
    yc_reader *in = &walk->in;
    uint64_t number;
    in->is_broken = 0;
    if (!starts_like_a_save(bytes, size))
        return yc_fail(archive, "these bytes are not a save");
    if (size <= YC_MAGIC_SIZE + YC_CHECKSUM_SIZE)
        return yc_fail(archive, "the save is cut short");
    const unsigned char *checksum = bytes + size - YC_CHECKSUM_SIZE;
    in->at = bytes + YC_MAGIC_SIZE;
    in->end = bytes + size;
    if (!yc_cbor_read_head(in, CBOR_UNSIGNED, &number) || in->at > checksum)
        return fail_damaged(walk);
    if (number != YC_FORMAT_VERSION)
        return yc_fail(archive, "the save is damaged, or has a later version of the format");

    yc_reader tail = {checksum, in->end, 0};
    in->end = checksum;
    if (*checksum == CBOR_UNSIGNED32 && yc_cbor_read_head(&tail, CBOR_UNSIGNED, &number) &&
        bytes[YC_MAGIC_COUNT_AT] == yc_archive_magic[YC_MAGIC_COUNT_AT] &&
        (archive->yc_ignores_checksum || number == yc_checksum(bytes, size - YC_CHECKSUM_SIZE)))
        return 1;
    const size_t whole = yc_archive_measure(bytes, size);
    return yc_fail(archive, "%s",
                   whole == 0      ? "the save is cut short or damaged"
                   : whole == size ? "the save is damaged: its checksum is wrong"
                                   : "the save is damaged, or other bytes follow it");
}

/* Where the save says that a call waits. */
typedef struct wanted_place {
    yc_bool has_name;
    yc_saved_name name, target; /* the first is a checkpoint or a position */
    uint64_t hash;
} wanted_place;

static yc_bool read_wanted_place(yc_reader *in, wanted_place *wanted) {
    const yc_bool is_pair = yc_cbor_take(in, CBOR_ARRAY | 2);
    const yc_bool has_target = is_pair && yc_cbor_peek_major(in) != CBOR_UNSIGNED;
    yc_set_name(&wanted->target, "");
    wanted->has_name = has_target ? !yc_cbor_take(in, CBOR_ARRAY | 2) : !is_pair;
    return (wanted->has_name || yc_cbor_read_head(in, CBOR_UNSIGNED, &wanted->hash)) &&
           yc_cbor_read_string(in, CBOR_TEXT, &wanted->name) &&
           (!has_target || yc_cbor_read_string(in, CBOR_TEXT, &wanted->target));
}

static yc_bool is_at(const yc_saved_frame *table, const yc_saved_place *place,
                     const wanted_place *wanted) {
    if (place->yc_checkpoint.yc_text)
        return wanted->has_name && yc_same_name(&place->yc_checkpoint, &wanted->name);
    return !wanted->has_name && wanted->hash == table->yc_hash &&
           yc_same_name(&place->yc_position, &wanted->name);
}

static yc_bool find_waiting_place(yc_walk *walk, yc_listed_call *call) {
    const yc_saved_frame *table = call->table;
    wanted_place wanted;
    if (!read_wanted_place(&walk->in, &wanted))
        return fail_damaged(walk);
    for (size_t i = YC_FIRST_WAIT; i < table->yc_place_count; i++) {
        const yc_saved_place *place = &table->yc_places[i];
        if (!is_at(table, place, &wanted))
            continue;
        call->place = place;
        if (!place->yc_target.yc_text || yc_same_name(&place->yc_target, &wanted.target))
            return 1;
    }
    if (call->place)
        return yc_fail(walk->archive,
                       "its call through a pointer can't lead where it did in the save");
    if (wanted.has_name)
        return yc_fail(walk->archive, "it has no checkpoint '%n', where the save waits",
                       &wanted.name);
    if (wanted.hash == table->yc_hash)
        return yc_fail(walk->archive, "it no longer suspends where the save waits");
    return yc_fail(walk->archive, "its code has changed, and the save waits at a place that has "
                                  "no yc_checkpoint");
}

static yc_bool read_place(yc_walk *walk, yc_listed_call *call) {
    yc_reader *in = &walk->in;
    const yc_saved_place *places = call->table->yc_places;
    const unsigned first = yc_cbor_peek(in);
    if (call->table->yc_place_count == 1) {
        call->place = places;
    } else if (first >= CBOR_FALSE && first <= CBOR_NULL) {
        if (!yc_cbor_take(in, first) || !yc_is_driven(call))
            return fail_damaged(walk);
        call->place = &places[first - CBOR_FALSE];
    } else if (!find_waiting_place(walk, call)) {
        return 0;
    }
    return !call->place->yc_refusal || yc_fail(walk->archive, "%s", call->place->yc_refusal);
}

/* A cleanup that is pending here must be so in the save, or it would undo what was never done. */
static yc_bool read_cleanups(yc_walk *walk, const yc_saved_place *place, size_t count) {
    const unsigned char *first = walk->in.at;
    yc_saved_name name;
    if (count > MOST_CLEANUPS + place->yc_cleanup_count)
        return fail_damaged(walk);
    for (size_t i = 0; i < place->yc_cleanup_count; i++) {
        yc_bool is_found = 0;
        for (size_t left = count; left > 0 && !is_found; left--) {
            if (!yc_cbor_read_string(&walk->in, CBOR_TEXT, &name))
                return fail_damaged(walk);
            is_found = yc_same_name(&name, &place->yc_cleanups[i]);
        }
        if (!is_found)
            return yc_fail(walk->archive, "the cleanup '%n' is pending here, but not in the save",
                           &place->yc_cleanups[i]);
        walk->in.at = first;
    }
    return count == 0 || yc_cbor_skip(&walk->in, count);
}

static yc_bool make_frame(yc_walk *walk, yc_listed_call *call) {
    const yc_listed_call *caller = yc_call_at(walk, call->caller);
    const yc_type *type = call->as->yc_type;
    if (call->as->yc_kind != YC_CALLEE_ALLOCATED)
        call->frame = caller->frame + call->as->yc_offset;
    const yc_bool is_first = yc_is_driven(call) || !yc_has_frame(caller);
    call->in.loading.chain = is_first ? yc_own_chain(call, caller) : caller->in.loading.chain;
    call->in.loading.innermost = is_first ? NULL : caller->in.loading.innermost;
    if (call->as->yc_kind != YC_CALLEE_ALLOCATED)
        return 1;
    if (!yc_spend_memory(walk, sizeof(yc_link) + type->align + type->size))
        return 0;
    yc_chain chain = {call->in.loading.innermost, walk->archive->yc_own_allocator};
    call->in.loading.innermost = walk->heap->push(&chain, type);
    call->frame = (unsigned char *)call->in.loading.innermost;
    if (!call->frame)
        return yc_fail(walk->archive, "there is no memory for its frame");
    yc_zero_many(call->frame, type->size);
    return 1;
}

static yc_bool read_call(yc_walk *walk, yc_listed_call *call) {
    yc_reader *in = &walk->in;
    yc_saved_name name;
    size_t items;
    uint64_t callees;
    if (!yc_cbor_read_length(in, CBOR_ARRAY, &items) || items < 3 ||
        !yc_cbor_read_string(in, CBOR_TEXT, &name))
        return fail_damaged(walk);
    if (!yc_has_frame(call))
        return items == 3 ? yc_read_waiting(walk, call, &name) : fail_damaged(walk);
    if (!yc_same_name(&name, &call->table->yc_name))
        return yc_fail(walk->archive, "the save holds '%n' in its place", &name);
    if (!read_place(walk, call))
        return 0;
    if (!yc_cbor_read_head(in, CBOR_UNSIGNED, &callees))
        return fail_damaged(walk);
    if (callees != call->place->yc_callee_count)
        return yc_fail(walk->archive, "it has %s calls under way here than in the save",
                       callees < call->place->yc_callee_count ? "more" : "fewer");
    return read_cleanups(walk, call->place, items - 3) && make_frame(walk, call);
}

static yc_bool read_calls(yc_walk *walk) {
    size_t count;
    if (!yc_cbor_read_length(&walk->in, CBOR_ARRAY, &count) ||
        count > yc_cbor_left(&walk->in) / SHORTEST_CALL)
        return fail_damaged(walk);
    /* Before any frame, so that in an arena no smaller list is left between them. */
    if (walk->heap && !yc_reserve(walk, &walk->calls, count))
        return yc_fail_in_call(walk, yc_call_at(walk, 0));
    for (size_t i = 0; i < walk->calls.count; i++) {
        if (walk->calls.count > count)
            return fail_damaged(walk);
        if (!read_call(walk, yc_call_at(walk, i)) || !yc_list_callees(walk, i))
            return yc_fail_in_call(walk, yc_call_at(walk, i));
    }
    return walk->calls.count == count || fail_damaged(walk);
}

static yc_bool read_variables(yc_walk *walk) {
    size_t count;
    if (!yc_cbor_read_length(&walk->in, CBOR_ARRAY, &count) || count != walk->calls.count)
        return fail_damaged(walk);
    for (size_t i = 0; i < count; i++)
        if (!yc_load_variables(walk, yc_call_at(walk, i)))
            return yc_fail_in_call(walk, yc_call_at(walk, i));
    return (walk->in.at == walk->in.end && !walk->in.is_broken) || fail_damaged(walk);
}

/* `backup` is null only if nothing can fail any more. */
static yc_bool fill_frames(yc_walk *walk, unsigned char *backup) {
    const yc_listed_call *root = yc_call_at(walk, 0);
    const size_t size = root->table->yc_size;
    if (backup)
        yc_copy_many(backup, root->frame, size);
    yc_zero_many(root->frame, size);
    if (read_variables(walk))
        return 1;
    for (size_t i = walk->loaded.count; i > 0; i--) {
        const yc_loaded_value *loaded = (const yc_loaded_value *)walk->loaded.items + (i - 1);
        loaded->saver->yc_release_value(loaded->value);
    }
    if (backup)
        yc_copy_many(root->frame, backup, size);
    return 0;
}

/* A small frame is put back if the load fails. For a large one the save is checked first, which
 * can't be done for what the user's savers read. */
static yc_bool load_variables(yc_walk *walk) {
    const size_t size = yc_call_at(walk, 0)->table->yc_size;
    if (size > YC_COPIED_ON_STACK) {
        const unsigned char *start = walk->in.at;
        walk->only_checks = 1;
        if (!read_variables(walk) && !walk->met_saver)
            return 0;
        walk->only_checks = 0;
        walk->archive->yc_error[0] = '\0';
        walk->in.at = start;
        if (!walk->met_saver)
            return fill_frames(walk, NULL);
    }
    return fill_frames(walk, (unsigned char *)__builtin_alloca(size));
}

static void start_frames(const yc_walk *walk) {
    for (size_t i = 0; i < walk->calls.count; i++) {
        const yc_listed_call *call = yc_call_at(walk, i);
        if (!yc_has_frame(call)) {
            yc_start_waiting(call);
            continue;
        }
        yc_store_number(call->frame, call->table->yc_state_size, call->place->yc_state);
        if (call->place == &call->table->yc_places[YC_PLACE_DESTROYED])
            call->frame[call->table->yc_activity_offset] = YC_WAS_DESTROYED;
        if (call->in.loading.chain)
            call->in.loading.chain->allocator = walk->archive->yc_own_allocator;
        if (call->as->yc_kind == YC_CALLEE_ALLOCATED)
            call->in.loading.chain->innermost = call->frame;
        if (call->table->yc_check && yc_is_driven(call))
            call->table->yc_check(call->frame, call->place->yc_state, 1);
    }
}

static void release_frames(const yc_walk *walk) {
    for (size_t i = walk->calls.count; i > 0; i--) {
        const yc_listed_call *call = yc_call_at(walk, i - 1);
        yc_chain chain = {call->frame, NULL};
        if (call->as->yc_kind == YC_CALLEE_ALLOCATED && call->frame)
            walk->heap->pop(&chain, NULL);
    }
}

yc_bool yc_archive_load(const yc_saved_frame *table, void *frame, yc_archive *archive) {
    const yc_saved_callee root = {YC_CALLEE_DRIVEN, table, 0, NULL, 0, NULL, 0};
    yc_listed_call calls[YC_LISTED_ON_STACK];
    yc_region regions[YC_LISTED_ON_STACK];
    yc_loaded_value loaded[LOADED_ON_STACK];
    yc_walk walk;
    if (!yc_begin_walk(&walk, archive, &root, calls, regions))
        return 0;
    walk.is_loading = 1;
    walk.memory_left = archive->yc_memory_limit;
    walk.loaded.items = loaded;
    walk.loaded.room = LOADED_ON_STACK;
    calls->frame = (unsigned char *)frame;

    const yc_bool is_open = open_save(&walk);
    const yc_bool is_loaded = is_open && read_calls(&walk) && load_variables(&walk);
    if (is_loaded) {
        start_frames(&walk);
        archive->yc_size = archive->yc_capacity;
    } else {
        release_frames(&walk);
        if (walk.in.is_broken)
            yc_fail(archive, "the save is damaged");
        if (walk.in.is_broken || !is_open)
            yc_fail_within(archive, "can't load '%n': ", &table->yc_name);
    }
    yc_end_walk(&walk);
    return is_loaded;
}
