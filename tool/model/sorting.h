#pragma once

#include <functional>
#include <map>
#include <ranges>

namespace yieldc {

// A stable sort. std::stable_sort draws a deprecation warning from Clang 19 with libstdc++ 12.
template <class Items, class Key> void sortBy(Items &&items, Key key) {
    using Item = std::ranges::range_value_t<Items>;
    std::multimap<std::decay_t<std::invoke_result_t<Key, Item &>>, Item> sorted;
    for (Item &item : items) {
        const auto itsKey = std::invoke(key, item);
        sorted.emplace_hint(sorted.end(), itsKey, std::move(item));
    }
    auto place = std::ranges::begin(items);
    for (auto &entry : sorted)
        *place++ = std::move(entry.second);
}

} // namespace yieldc
