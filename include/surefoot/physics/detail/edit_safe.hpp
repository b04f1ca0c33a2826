#pragma once
// Lets a query's predicate or visitor change the world that is being queried. The query reads on in
// the old data, and the change goes into a copy.

#include <memory>
#include <utility>

namespace surefoot::detail {

/// Owns a `Data`. One that is new or moved from reads as a default `Data`.
template <class Data>
class EditSafe {
public:
    /// Keeps the data unchanged and alive for as long as it lives on this thread's stack.
    class Reader {
    public:
        explicit Reader(const EditSafe& owner)
            : data_(&owner.read()), outer_(std::exchange(innermost, this)) {}
        Reader(const Reader&) = delete;
        Reader& operator=(const Reader&) = delete;
        ~Reader() { innermost = outer_; }

        const Data& operator*() const { return *data_; }

    private:
        friend class EditSafe;

        const Data* data_;
        Reader* outer_;
        std::unique_ptr<Data> retired_;
    };

    EditSafe() = default;
    EditSafe(const EditSafe& other) : data_(std::make_unique<Data>(other.read())) {}
    EditSafe(EditSafe&& other) noexcept = default;
    EditSafe& operator=(EditSafe other) noexcept {
        retire();
        data_ = std::move(other.data_);
        return *this;
    }
    ~EditSafe() { retire(); }

    /// For a read that calls nothing back.
    [[nodiscard]] const Data& read() const {
        static const Data empty;
        return data_ ? *data_ : empty;
    }

    Data& edit() {
        if (const Data* retired = retire(); !data_) {
            data_ = std::make_unique<Data>(retired != nullptr ? *retired : Data());
        }
        return *data_;
    }

private:
    /// Hands the data to the outermost of its readers. Null if it has none.
    const Data* retire() {
        Reader* outermost = nullptr;
        for (Reader* reader = innermost; reader != nullptr; reader = reader->outer_) {
            outermost = reader->data_ == data_.get() ? reader : outermost;
        }
        return outermost != nullptr ? (outermost->retired_ = std::move(data_)).get() : nullptr;
    }

    /// Each thread has its own, so that queries on many threads write nothing that they share.
    static inline thread_local Reader* innermost = nullptr;

    std::unique_ptr<Data> data_;
};

}  // namespace surefoot::detail
