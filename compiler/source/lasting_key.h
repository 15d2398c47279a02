#pragma once

#include <compare>
#include <concepts>
#include <string_view>
#include <type_traits>

#include "compiler/source/hash.h"

namespace shaderpack {

/// A key that means the same in every run, as all that is kept on disk needs. It is made of text,
/// flags, signed numbers, other such keys and lists of those. An address, a symbol's id and a
/// `Hash`, which may be made from either, do not compile as parts.
class LastingKey {
public:
    LastingKey() = default;
    template <typename... Parts>
    static LastingKey of(const Parts&... parts) {
        return LastingKey().add(parts...);
    }

    template <typename... Parts>
    LastingKey& add(const Parts&... parts) {
        (mix(parts), ...);
        return *this;
    }

    Hash hash() const { return hash_; }
    auto operator<=>(const LastingKey&) const = default;

    template <typename Archive>
    void serialize(Archive& archive) {
        archive(hash_);
    }

private:
    template <typename Part>
    void mix(const Part& part) {
        if constexpr (std::convertible_to<Part, std::string_view>) {
            hash_ = hash_of(std::string_view(part), hash_);
        } else if constexpr (std::same_as<Part, LastingKey>) {
            hash_ = combine(hash_, part.hash_);
        } else if constexpr (std::same_as<Part, bool> || std::is_enum_v<Part> ||
                             std::signed_integral<Part>) {
            hash_ = combine(hash_, static_cast<std::uint64_t>(part));
        } else {
            static_assert(std::is_class_v<Part>, "this value can differ from run to run");
            hash_ = combine(hash_, part.size());
            for (const auto& each : part) mix(each);
        }
    }

    Hash hash_ = 0;
};

}  // namespace shaderpack
