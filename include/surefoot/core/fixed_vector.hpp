#pragma once

#include <surefoot/core/assert.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <new>
#include <type_traits>
#include <utility>

namespace surefoot {

/// A list that holds its items in place, so it never allocates and can be part of a snapshot.
/// Unused room is left as it is, which makes a large empty list free to create.
template <class T, std::size_t Capacity>
class FixedVector {
    static_assert(std::is_trivially_destructible_v<T>, "items are copied as bytes");

public:
    /// The type of its items.
    using value_type = T;

    FixedVector() {}  // not defaulted, or `{}` would clear the room
    /// The list may have at most `Capacity` items.
    FixedVector(std::initializer_list<T> items) {
        SUREFOOT_ASSERT(items.size() <= Capacity);
        for (const T& item : items) {
            push_back(item);
        }
    }

    /// The most items that it can hold.
    static constexpr std::size_t capacity() { return Capacity; }
    ///@{
    /// As for std::vector. An index out of range asserts.
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] bool full() const { return size_ == Capacity; }

    T* begin() { return reinterpret_cast<T*>(room_); }
    T* end() { return begin() + size_; }
    [[nodiscard]] const T* begin() const { return reinterpret_cast<const T*>(room_); }
    [[nodiscard]] const T* end() const { return begin() + size_; }
    T& operator[](std::size_t index) { return const_cast<T&>(std::as_const(*this)[index]); }
    const T& operator[](std::size_t index) const {
        SUREFOOT_ASSERT(index < size_);
        return begin()[index];
    }
    T& back() { return (*this)[size_ - 1]; }
    [[nodiscard]] const T& back() const { return (*this)[size_ - 1]; }
    ///@}

    /// False, with nothing added, when the list is full.
    bool push_back(const T& item) {
        if (size_ >= Capacity) {
            return false;
        }
        ::new (static_cast<void*>(end())) T(item);
        ++size_;
        return true;
    }

    /// Removes an item, and keeps the order of the rest.
    void erase(const T* item) {
        for (auto i = static_cast<std::size_t>(item - begin()) + 1; i < size_; ++i) {
            begin()[i - 1] = begin()[i];
        }
        --size_;
    }

    /// Stops at the capacity.
    void resize(std::size_t size) {
        while (size_ < size && push_back(T{})) {
        }
        size_ = size < size_ ? static_cast<std::uint32_t>(size) : size_;
    }

    /// Removes every item.
    void clear() { size_ = 0; }

private:
    std::uint32_t size_ = 0;
    alignas(T) unsigned char room_[sizeof(T) * Capacity];
};

namespace detail {

/// A large list that is mostly empty. A copy costs only as much as its items, so unlike a
/// FixedVector it cannot be part of a snapshot.
template <class T, std::size_t Capacity>
struct ScratchVector : FixedVector<T, Capacity> {
    ScratchVector() {}  // not defaulted, or `{}` would clear the room
    ScratchVector(const ScratchVector& other) : FixedVector<T, Capacity>() { append(other); }
    ScratchVector& operator=(const ScratchVector& other) {
        if (this != &other) {
            this->clear();
            append(other);
        }
        return *this;
    }
    ~ScratchVector() = default;

private:
    void append(const ScratchVector& other) {
        for (const T& item : other) {
            this->push_back(item);
        }
    }
};

template <class T, std::size_t Capacity>
bool contains(const FixedVector<T, Capacity>& list, const T& wanted) {
    for (const T& item : list) {
        if (item == wanted) {
            return true;
        }
    }
    return false;
}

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
