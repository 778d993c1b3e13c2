/* The lists of a walk, and the search among its regions. */
#include "walk.h"

static void start_list(yc_list *list, void *items, size_t room, size_t item_size) {
    list->items = items;
    list->count = 0;
    list->room = room;
    list->item_size = item_size;
    list->allocator = NULL;
}

static void release_list(const yc_list *list) {
    if (list->allocator)
        list->allocator->release(list->allocator->context, list->items,
                                 list->room * list->item_size);
}

yc_bool yc_begin_walk(yc_walk *walk, yc_archive *archive, const yc_saved_callee *root,
                      yc_listed_call *calls, yc_region *regions) {
    if (archive->yc_lost_binding)
        return 0;
    if (archive->yc_walk)
        return yc_archive_refuse(archive, "its saver uses the same archive for another frame");
    archive->yc_walk = walk;
    archive->yc_error[0] = '\0';
    walk->archive = archive;
    walk->heap = root->yc_table->yc_heap;
    walk->memory_left = SIZE_MAX;
    start_list(&walk->calls, calls, YC_LISTED_ON_STACK, sizeof *calls);
    start_list(&walk->regions, regions, YC_LISTED_ON_STACK, sizeof *regions);
    start_list(&walk->loaded, NULL, 0, sizeof(yc_loaded_value));
    walk->first_object = walk->tree_size = 0;
    walk->is_loading = walk->only_checks = walk->met_saver = 0;
    walk->users = NULL;
    walk->calls.count = 1;
    calls->as = root;
    calls->caller = 0;
    calls->table = root->yc_table;
    calls->place = NULL;
    return 1;
}

void yc_end_walk(yc_walk *walk) {
    release_list(&walk->loaded);
    release_list(&walk->regions);
    release_list(&walk->calls);
    walk->archive->yc_walk = NULL;
}

yc_bool yc_spend_memory(yc_walk *walk, size_t bytes) {
    if (bytes > walk->memory_left)
        return yc_fail(walk->archive, "it needs more than the %z bytes of yc_archive_limit_memory",
                       walk->archive->yc_memory_limit);
    walk->memory_left -= bytes;
    return 1;
}

yc_bool yc_grow_list(yc_walk *walk, yc_list *list, size_t room) {
    const yc_allocator *allocator = walk->archive->yc_own_allocator;
    void *items = NULL;
    if (!allocator && walk->heap)
        allocator = walk->heap->allocator();
    if (room < 2 * list->room)
        room = 2 * list->room;
    if (allocator && room <= SIZE_MAX / list->item_size) {
        if (!yc_spend_memory(walk, room * list->item_size))
            return 0;
        items = allocator->allocate(allocator->context, room * list->item_size,
                                    YC_ALIGNOF(yc_listed_call));
    }
    if (!items)
        return yc_fail(walk->archive, "there is no memory to list %z calls or objects", room);
    yc_copy_many(items, list->items, list->count * list->item_size);
    release_list(list);
    list->items = items;
    list->room = room;
    list->allocator = allocator;
    return 1;
}

static yc_bool list_callee(yc_walk *walk, size_t caller, const yc_saved_callee *as) {
    if (!yc_reserve(walk, &walk->calls, walk->calls.count + 1))
        return 0;
    yc_listed_call *above = yc_call_at(walk, caller);
    yc_listed_call *callee = yc_call_at(walk, walk->calls.count);
    callee->as = as;
    callee->caller = caller;
    callee->table = yc_has_frame(callee) ? as->yc_table : above->table;
    callee->place = yc_has_frame(callee) ? NULL : above->place;
    callee->frame = yc_has_frame(callee) ? NULL : above->frame;
    if (!callee->table)
        return yc_fail(walk->archive, "it calls a coroutine from a file that doesn't include "
                                      "<yieldc/archive.h>; include it there");
    above->callee_count++;
    walk->calls.count++;
    return 1;
}

yc_bool yc_list_callees(yc_walk *walk, size_t index) {
    yc_listed_call *call = yc_call_at(walk, index);
    const yc_bool has_frame = yc_has_frame(call);
    const yc_saved_callee *callees =
        has_frame ? call->place->yc_callees : (const yc_saved_callee *)call->as->yc_inner;
    const size_t count = has_frame ? call->place->yc_callee_count : call->as->yc_count;
    const unsigned arms = has_frame || count == 0 ? 0 : yc_arms_under_way(call);
    call->first_callee = walk->calls.count;
    call->callee_count = 0;
    if (call->table->yc_heap)
        walk->heap = call->table->yc_heap;
    for (size_t i = 0; i < count; i++)
        if ((has_frame || (arms >> i & 1U)) && !list_callee(walk, index, &callees[i]))
            return 0;
    return 1;
}

/* Makes a neighbour of the address the root of a tree, and gives it. In a splay tree, what was used
 * lately is near the root. So a frame that points into its caller finds that in constant time. */
static size_t splay(const yc_walk *walk, size_t root, uintptr_t address) {
    size_t passed[2] = {YC_NO_INDEX, YC_NO_INDEX}; /* trees of the lower and the higher regions */
    size_t *next[2] = {&passed[0], &passed[1]};    /* where each takes one more */
    yc_region *top = yc_region_at(walk, root);
    while (address != (uintptr_t)top->start) {
        const int way = address > (uintptr_t)top->start;
        const size_t child = top->side[way];
        if (child == YC_NO_INDEX)
            break;
        yc_region *below = yc_region_at(walk, child);
        if (address != (uintptr_t)below->start && (address > (uintptr_t)below->start) == way) {
            top->side[way] = below->side[!way];
            below->side[!way] = root;
            root = child;
            top = below;
            if (top->side[way] == YC_NO_INDEX)
                break;
        }
        *next[!way] = root;
        next[!way] = &top->side[way];
        root = top->side[way];
        top = yc_region_at(walk, root);
    }
    for (int way = 0; way < 2; way++) {
        *next[way] = top->side[way];
        top->side[way] = passed[way];
    }
    return root;
}

static void add_to_tree(yc_walk *walk, size_t index) {
    yc_region *added = yc_region_at(walk, index);
    added->side[0] = added->side[1] = YC_NO_INDEX;
    if (index > 0) {
        const size_t root = splay(walk, walk->tree_root, (uintptr_t)added->start);
        yc_region *top = yc_region_at(walk, root);
        const int way = (uintptr_t)added->start > (uintptr_t)top->start;
        added->side[way] = top->side[way];
        added->side[!way] = root;
        top->side[way] = YC_NO_INDEX;
    }
    walk->tree_root = index;
}

const yc_region *yc_region_from(yc_walk *walk, uintptr_t address) {
    while (walk->tree_size < walk->regions.count)
        add_to_tree(walk, walk->tree_size++);
    walk->tree_root = splay(walk, walk->tree_root, address);
    yc_region *found = yc_region_at(walk, walk->tree_root);
    if (address < (uintptr_t)found->start && found->side[0] != YC_NO_INDEX) {
        found->side[0] = splay(walk, found->side[0], address);
        found = yc_region_at(walk, found->side[0]);
    }
    return address >= (uintptr_t)found->start ? found : NULL;
}
