#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace shaderpack {

/// The unsigned number in the first `Size` bytes, with the most significant first.
template <int Size>
std::uint64_t big_endian(const char* bytes) {
    std::uint64_t value = 0;
#pragma GCC unroll 8
    for (int at = 0; at < Size; ++at) value = value << 8U | static_cast<std::uint8_t>(bytes[at]);
    return value;
}

/// A value in the game's binary format, as a view of its bytes: nothing is copied and no tree is
/// built. One that is absent, or of another type than is asked for, reads as empty.
class Nbt {
public:
    enum class Type : std::uint8_t {
        Absent,
        Byte,
        Short,
        Int,
        Long,
        Float,
        Double,
        Bytes,
        Text,
        List,
        Compound,
        Ints,
        Longs
    };

    Nbt() = default;

    /// The compound at the start of `bytes`, which must last. Throws `Failure` if any part of it is
    /// malformed or nested too deeply; nothing else here throws.
    static Nbt parse(std::string_view bytes);

    explicit operator bool() const { return type_ != Type::Absent; }
    Type type() const { return type_; }
    /// As it is stored, without its type and name.
    std::string_view stored() const { return bytes_; }

    std::optional<std::int64_t> integer() const;
    std::string_view text() const { return type_ == Type::Text ? bytes_.substr(2) : ""; }
    /// The stored elements of an array of that type.
    std::string_view array(Type type) const { return type_ == type ? bytes_.substr(4) : ""; }
    /// A lone number, or the first 16 of a list or of `Ints`.
    std::vector<double> numbers() const;

    /// Calls `visit(name, value)` for each field of a compound.
    template <typename Visit>
    void for_each_field(Visit visit) const {
        std::string_view rest = type_ == Type::Compound ? bytes_ : "";
        for (std::string_view name; const Nbt value = take_field(rest, name);) visit(name, value);
    }

    /// Calls `visit(value)` for each item of a list.
    template <typename Visit>
    void for_each_item(Visit visit) const {
        std::string_view rest = type_ == Type::List ? bytes_.substr(5) : "";
        while (!rest.empty()) visit(take(static_cast<Type>(bytes_[0]), rest));
    }

    /// Finds several fields of a compound in one pass.
    template <typename... Names>
    std::array<Nbt, sizeof...(Names)> fields(const Names&... wanted) const {
        std::array<Nbt, sizeof...(Names)> found;
        for_each_field([&](std::string_view name, const Nbt& value) {
            Nbt* slot = found.data();
            ((name == wanted ? void(*slot++ = value) : void(++slot)), ...);
        });
        return found;
    }
    Nbt operator[](std::string_view name) const { return fields(name)[0]; }

private:
    Nbt(Type type, std::string_view bytes) : type_(type), bytes_(bytes) {}

    static Nbt take(Type type, std::string_view& rest);
    static Nbt take_field(std::string_view& rest, std::string_view& name);

    Type type_ = Type::Absent;
    std::string_view bytes_;
};

}  // namespace shaderpack
