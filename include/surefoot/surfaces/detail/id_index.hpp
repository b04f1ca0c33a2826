#pragma once

#include <surefoot/core/ids.hpp>

#include <algorithm>
#include <span>
#include <vector>

namespace surefoot::detail {

/// Finds the items of a list by a key, in logarithmic time. It holds positions and no pointers,
/// so it can be copied along with its list.
class IdIndex {
public:
    struct Entry {
        std::uint64_t key = 0;
        std::size_t position = 0;
    };

    IdIndex() = default;

    explicit IdIndex(std::vector<Entry> entries) : entries_(std::move(entries)) {
        std::sort(entries_.begin(), entries_.end(), [](const Entry& a, const Entry& b) {
            return a.key != b.key ? a.key < b.key : a.position < b.position;
        });
    }

    /// Items whose id is unset are left out.
    template <class Item, class Tag>
    IdIndex(const std::vector<Item>& items, Id<Tag> Item::*id) : IdIndex(entries_of(items, id)) {}

    /// In the order of the list.
    [[nodiscard]] std::span<const Entry> all(std::uint64_t key) const {
        const auto first = std::partition_point(entries_.begin(), entries_.end(),
                                                [&](const Entry& at) { return at.key < key; });
        auto last = first;
        while (last != entries_.end() && last->key == key) {
            ++last;
        }
        return {entries_.data() + (first - entries_.begin()),
                static_cast<std::size_t>(last - first)};
    }

    /// The first item with that id, or null.
    template <class Item, class Tag>
    [[nodiscard]] const Item* find(const std::vector<Item>& items, Id<Tag> id) const {
        const std::span<const Entry> found = all(id.hash);
        return found.empty() ? nullptr : &items[found.front().position];
    }

private:
    template <class Item, class Tag>
    static std::vector<Entry> entries_of(const std::vector<Item>& items, Id<Tag> Item::*id) {
        std::vector<Entry> entries;
        for (std::size_t i = 0; i < items.size(); ++i) {
            if (items[i].*id) {
                entries.push_back({(items[i].*id).hash, i});
            }
        }
        return entries;
    }

    std::vector<Entry> entries_;
};

}  // namespace surefoot::detail
