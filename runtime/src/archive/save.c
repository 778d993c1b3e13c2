/* yc_save: lists the calls, and writes them and their variables. */
#include "walk.h"

/* Appends a chain's frames to the regions, outermost first. Gives the first one's index. */
static yc_bool list_chain(yc_walk *walk, const yc_chain *chain, size_t *first) {
    size_t count = 0;
    if (yc_has_failed(chain))
        return yc_fail(walk->archive, "it has failed with YC_NO_MEMORY");
    for (void *frame = chain->innermost; frame; frame = yc_link_of(frame)->caller)
        count++;
    if (!yc_reserve(walk, &walk->regions, walk->regions.count + count) ||
        !yc_reserve(walk, &walk->calls, walk->calls.count + count))
        return 0;
    *first = count > 0 ? walk->regions.count : YC_NO_INDEX;
    size_t index = walk->regions.count += count;
    for (void *frame = chain->innermost; frame; frame = yc_link_of(frame)->caller) {
        yc_region *region = yc_region_at(walk, --index);
        region->start = (unsigned char *)frame;
        region->size = yc_link_of(frame)->type->size;
        region->element = NULL;
    }
    return 1;
}

static yc_bool take_block(yc_walk *walk, size_t index, size_t block) {
    yc_listed_call *call = yc_call_at(walk, index);
    yc_region *region = block != YC_NO_INDEX ? yc_region_at(walk, block) : NULL;
    if (!region || yc_link_of(region->start)->type != call->as->yc_type)
        return yc_fail(walk->archive, "its frame is not where its caller left it");
    const yc_bool has_next =
        block + 1 < walk->regions.count && yc_link_of(region[1].start)->caller == region->start;
    region->call = index;
    call->frame = region->start;
    call->in.next_block = has_next ? block + 1 : YC_NO_INDEX;
    return 1;
}

static yc_bool find_frame(yc_walk *walk, size_t index) {
    yc_listed_call *call = yc_call_at(walk, index);
    const yc_listed_call *caller = yc_call_at(walk, call->caller);
    const yc_bool is_allocated = call->as->yc_kind == YC_CALLEE_ALLOCATED;
    if (!is_allocated)
        call->frame = caller->frame + call->as->yc_offset;
    const yc_chain *chain = yc_own_chain(call, caller);
    size_t block =
        yc_is_driven(call) || !yc_has_frame(caller) ? YC_NO_INDEX : caller->in.next_block;
    if (chain && !list_chain(walk, chain, &block))
        return 0;
    yc_call_at(walk, index)->in.next_block = block;
    return !is_allocated || take_block(walk, index, block);
}

static yc_bool find_place(yc_walk *walk, yc_listed_call *call) {
    const yc_saved_frame *table = call->table;
    const yc_wide_state state = (yc_wide_state)yc_fetch_number(call->frame, table->yc_state_size);
    if (table->yc_check && yc_is_driven(call))
        table->yc_check(call->frame, state, 0);
    size_t i = yc_is_driven(call) ? YC_PLACE_START : YC_FIRST_WAIT;
    while (i < table->yc_place_count && table->yc_places[i].yc_state != state)
        i++;
    if (table->yc_places->yc_refusal && table->yc_place_count == 1)
        return yc_fail(walk->archive, "%s", table->yc_places->yc_refusal);
    if (i >= table->yc_place_count)
        return yc_fail(walk->archive, "it is running, or its frame holds garbage");
    const unsigned activity = yc_is_driven(call) ? call->frame[table->yc_activity_offset] : 0;
    if (i == YC_PLACE_END && (activity & YC_WAS_DESTROYED))
        i = YC_PLACE_DESTROYED;
    else if (i != YC_PLACE_END && activity != 0)
        return yc_fail(walk->archive, "it is running; let it suspend, and save it from its driver");
    const yc_saved_place *place = call->place = &table->yc_places[i];
    if (place->yc_refusal)
        return yc_fail(walk->archive, "%s", place->yc_refusal);
    /* Whatever else is in its chain would be lost. */
    const yc_bool goes_on =
        place->yc_callee_count > 0 && place->yc_callees->yc_kind < YC_CALLEE_DRIVEN;
    return goes_on || call->in.next_block == YC_NO_INDEX ||
           yc_fail(walk->archive, "it is running, or waits in a call that can't be saved");
}

static yc_bool list_calls(yc_walk *walk, const void *frame) {
    yc_region *root = yc_region_at(walk, walk->regions.count++);
    root->start = yc_call_at(walk, 0)->frame = (unsigned char *)frame;
    root->size = yc_call_at(walk, 0)->table->yc_size;
    root->element = NULL;
    root->call = 0;
    for (size_t i = 0; i < walk->calls.count; i++) {
        const yc_bool is_found = yc_has_frame(yc_call_at(walk, i))
                                     ? find_frame(walk, i) && find_place(walk, yc_call_at(walk, i))
                                     : yc_find_waiting(walk, yc_call_at(walk, i));
        if (!is_found || !yc_list_callees(walk, i))
            return yc_fail_in_call(walk, yc_call_at(walk, i));
    }
    walk->first_object = walk->regions.count;
    return 1;
}

static void write_call(yc_writer *out, const yc_listed_call *call) {
    const yc_saved_place *place = call->place;
    const size_t position = (size_t)(place - call->table->yc_places);
    yc_cbor_write_head(out, CBOR_ARRAY, 3 + place->yc_cleanup_count);
    yc_cbor_write_name(out, &call->table->yc_name);
    if (place->yc_target.yc_text)
        yc_cbor_write_head(out, CBOR_ARRAY, 2);
    if (position < YC_FIRST_WAIT) {
        yc_cbor_write_byte(out, CBOR_FALSE + (unsigned)position);
    } else if (place->yc_checkpoint.yc_text) {
        yc_cbor_write_name(out, &place->yc_checkpoint);
    } else {
        yc_cbor_write_head(out, CBOR_ARRAY, 2);
        yc_cbor_write_head(out, CBOR_UNSIGNED, call->table->yc_hash);
        yc_cbor_write_name(out, &place->yc_position);
    }
    if (place->yc_target.yc_text)
        yc_cbor_write_name(out, &place->yc_target);
    yc_cbor_write_head(out, CBOR_UNSIGNED, place->yc_callee_count);
    for (size_t i = 0; i < place->yc_cleanup_count; i++)
        yc_cbor_write_name(out, &place->yc_cleanups[i]);
}

/* All but the checksum. Gives the size with that, whether or not it fits; or 0 on failure. */
static size_t write_into(yc_walk *walk, unsigned char *buffer, size_t room) {
    yc_writer *out = &walk->out;
    const size_t count = walk->calls.count;
    out->at = buffer;
    out->end = buffer + room;
    out->excess = 0;
    walk->regions.count = walk->first_object;
    if (walk->tree_size > walk->first_object)
        walk->tree_size = 0;

    yc_cbor_write_raw(out, yc_archive_magic, YC_MAGIC_SIZE);
    yc_cbor_write_head(out, CBOR_UNSIGNED, YC_FORMAT_VERSION);
    yc_cbor_write_head(out, CBOR_ARRAY, count);
    for (size_t i = 0; i < count; i++)
        (yc_has_frame(yc_call_at(walk, i)) ? write_call : yc_write_waiting)(out,
                                                                            yc_call_at(walk, i));
    yc_cbor_write_head(out, CBOR_ARRAY, count);
    for (size_t i = 0; i < count; i++)
        if (!yc_save_variables(walk, yc_call_at(walk, i)))
            return yc_fail_in_call(walk, yc_call_at(walk, i));
    const size_t written = (size_t)(out->at - buffer) + YC_CHECKSUM_SIZE;
    return out->excess < SIZE_MAX - written ? written + out->excess : SIZE_MAX;
}

/* The buffer may hold the last good save, so it is touched only once this one is sure to work. */
static yc_bool write_save(yc_walk *walk) {
    yc_archive *archive = walk->archive;
    unsigned char *buffer = (unsigned char *)archive->yc_buffer;
    unsigned char draft[YC_COPIED_ON_STACK];
    const size_t size = archive->yc_needed = write_into(walk, draft, sizeof draft);
    if (size == 0)
        return 0;
    if (size > archive->yc_capacity) {
        yc_fail(archive, "the save needs %z bytes, and the buffer is too small", size);
        return yc_fail_in_call(walk, yc_call_at(walk, 0));
    }
    const size_t checked = size - YC_CHECKSUM_SIZE;
    const size_t again = walk->out.excess > 0 ? write_into(walk, buffer, checked) : size;
    if (again == 0)
        return 0;
    if (again != size) {
        yc_fail(archive, "a saver of YC_SAVE_TYPE wrote something else the second time");
        return yc_fail_in_call(walk, yc_call_at(walk, 0));
    }
    if (checked <= sizeof draft)
        yc_copy_many(buffer, draft, checked);
    walk->out.at = buffer + checked;
    walk->out.end = buffer + size;
    yc_cbor_write_fixed(&walk->out, CBOR_UNSIGNED32, yc_checksum(buffer, checked), 4);
    archive->yc_size = size;
    return 1;
}

yc_bool yc_archive_save(const yc_saved_frame *table, const void *frame, yc_archive *archive) {
    const yc_saved_callee root = {YC_CALLEE_DRIVEN, table, 0, NULL, 0, NULL, 0};
    yc_listed_call calls[YC_LISTED_ON_STACK];
    yc_region regions[YC_LISTED_ON_STACK];
    yc_walk walk;
    if (!yc_begin_walk(&walk, archive, &root, calls, regions))
        return 0;
    archive->yc_needed = 0;
    const yc_bool is_saved = list_calls(&walk, frame) && write_save(&walk);
    yc_end_walk(&walk);
    return is_saved;
}
