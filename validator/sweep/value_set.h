#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace shaderpack {

/// Some of one option's values, by their position in its list.
class ValueSet {
public:
    ValueSet() = default;
    explicit ValueSet(std::size_t size) : size_(size), words_((size + 63) / 64) {}

    static ValueSet all(std::size_t size) {
        ValueSet set(size);
        for (std::size_t value = 0; value < size; ++value) set.add(value);
        return set;
    }

    static ValueSet only(std::size_t value, std::size_t size) {
        ValueSet set(size);
        set.add(value);
        return set;
    }

    bool has(std::size_t value) const { return (words_[value / 64] >> value % 64 & 1) != 0; }
    void add(std::size_t value) { words_[value / 64] |= std::uint64_t{1} << value % 64; }
    void clear() { words_.assign(words_.size(), 0); }

    void add(const ValueSet& other) {
        for (std::size_t i = 0; i < words_.size(); ++i) words_[i] |= other.words_[i];
    }

    /// Keeps the values that `other` has, or with `inside` false those that it lacks.
    void keep(const ValueSet& other, bool inside = true) {
        for (std::size_t i = 0; i < words_.size(); ++i)
            words_[i] &= inside ? other.words_[i] : ~other.words_[i];
    }

    std::optional<std::size_t> first_missing() const {
        for (std::size_t i = 0; i < words_.size(); ++i) {
            const std::size_t value = i * 64 + std::countr_one(words_[i]);
            if (value < (i + 1) * 64 && value < size_) return value;
        }
        return std::nullopt;
    }

    template <typename Archive>
    void serialize(Archive& archive) {
        archive(size_, words_);
    }

private:
    std::size_t size_ = 0;
    std::vector<std::uint64_t> words_;
};

}  // namespace shaderpack
