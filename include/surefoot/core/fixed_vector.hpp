#pragma once

#include <surefoot/core/assert.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>

namespace surefoot {

/// A list that holds its items in place, so it never allocates and can be part of a snapshot.
template <class T, std::size_t Capacity>
class FixedVector {
public:
    using value_type = T;

    FixedVector() = default;
    FixedVector(std::initializer_list<T> items) {
        SUREFOOT_ASSERT(items.size() <= Capacity);
        for (const T& item : items) {
            push_back(item);
        }
    }

    static constexpr std::size_t capacity() { return Capacity; }
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] bool full() const { return size_ == Capacity; }

    T* begin() { return items_.data(); }
    T* end() { return begin() + size_; }
    [[nodiscard]] const T* begin() const { return items_.data(); }
    [[nodiscard]] const T* end() const { return begin() + size_; }
    T& operator[](std::size_t index) { return items_[index]; }
    const T& operator[](std::size_t index) const { return items_[index]; }
    T& back() { return items_[size_ - 1]; }
    [[nodiscard]] const T& back() const { return items_[size_ - 1]; }

    /// False, with nothing added, when the list is full.
    bool push_back(const T& item) {
        if (full()) {
            return false;
        }
        items_[size_++] = item;
        return true;
    }

    void erase(const T* item) {
        for (auto i = static_cast<std::size_t>(item - begin()) + 1; i < size_; ++i) {
            items_[i - 1] = items_[i];
        }
        items_[--size_] = T{};
    }

    /// Stops at the capacity. Unused slots are reset, so that equal lists hold equal values.
    void resize(std::size_t size) {
        while (size_ > size) {
            items_[--size_] = T{};
        }
        size_ = static_cast<std::uint32_t>(size < Capacity ? size : Capacity);
    }

    void clear() { resize(0); }

private:
    std::array<T, Capacity> items_{};
    std::uint32_t size_ = 0;
};

namespace detail {

/// Keeps the first items by `comes_first`, in that order. False when one had to be left out.
template <class T, std::size_t Capacity, class Order>
bool insert_in_order(FixedVector<T, Capacity>& list, const T& item, Order comes_first) {
    const bool had_room = list.push_back(item);
    if (had_room || comes_first(item, list.back())) {
        std::size_t at = list.size() - 1;
        for (; at > 0 && comes_first(item, list[at - 1]); --at) {
            list[at] = list[at - 1];
        }
        list[at] = item;
    }
    return had_room;
}

}  // namespace detail
}  // namespace surefoot
