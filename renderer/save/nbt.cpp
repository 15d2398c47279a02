#include "renderer/save/nbt.h"

#include <bit>

#include "compiler/source/failure.h"
#include "renderer/save/save_limits.h"

namespace shaderpack {
namespace {

using NbtType = Nbt::Type;

/// By type; 0 where the size varies.
constexpr std::uint8_t fixed_sizes[] = {0, 1, 2, 4, 8, 4, 8, 0, 0, 0, 0, 0, 0};

[[noreturn]] void refuse_nbt(std::string_view fault) {
    throw Failure("its NBT {}", fault);
}

/// Finds where values end, and checks them on the way.
class NbtScanner {
public:
    explicit NbtScanner(std::string_view bytes) : rest_(bytes) {}

    std::string_view rest() const { return rest_; }

    NbtType type() {
        const std::uint64_t number = read<1>();
        if (number >= std::size(fixed_sizes)) refuse_nbt("has a tag of no known type");
        return static_cast<NbtType>(number);
    }

    std::string_view text() {
        const std::size_t size = read<2>();
        return {advance(size), size};
    }

    void skip(NbtType of_type, int depth) {
        switch (of_type) {
            case NbtType::Text: text(); break;
            case NbtType::Bytes: advance(read<4>()); break;
            case NbtType::Ints: advance(read<4>() * 4); break;
            case NbtType::Longs: advance(read<4>() * 8); break;
            case NbtType::List:
            case NbtType::Compound: skip_nested(of_type, depth + 1); break;
            default: advance(fixed_sizes[static_cast<int>(of_type)]);
        }
    }

private:
    const char* advance(std::uint64_t size) {
        if (size > rest_.size()) refuse_nbt("is cut short");
        const char* start = rest_.data();
        rest_.remove_prefix(size);
        return start;
    }

    template <int Size>
    std::uint64_t read() {
        return big_endian<Size>(advance(Size));
    }

    void skip_nested(NbtType of_type, int depth) {
        if (depth > limits::nbt_nesting)
            refuse_nbt(fmt::format("is nested past the limit of {} levels", limits::nbt_nesting));
        if (of_type == NbtType::Compound) {
            for (NbtType field = type(); field != NbtType::Absent; field = type()) {
                text();
                skip(field, depth);
            }
            return;
        }
        const NbtType items = type();
        std::uint64_t count = read<4>();
        if (items == NbtType::Absent && count > 0) refuse_nbt("has a list of no type");
        if (const std::uint64_t size = fixed_sizes[static_cast<int>(items)]) {
            advance(size * count);
        } else {
            for (; count > 0; --count) skip(items, depth);
        }
    }

    std::string_view rest_;
};

}  // namespace

Nbt Nbt::parse(std::string_view bytes) {
    std::string_view name;
    if (!bytes.starts_with(static_cast<char>(Type::Compound))) refuse_nbt("is not a compound");
    return take_field(bytes, name);
}

Nbt Nbt::take(Type type, std::string_view& rest) {
    NbtScanner scanner(rest);
    scanner.skip(type, 0);
    const Nbt value(type, rest.substr(0, rest.size() - scanner.rest().size()));
    rest = scanner.rest();
    return value;
}

Nbt Nbt::take_field(std::string_view& rest, std::string_view& name) {
    if (rest.empty() || rest[0] == 0) return {};
    NbtScanner scanner(rest);
    const Type type = scanner.type();
    name = scanner.text();
    rest = scanner.rest();
    return take(type, rest);
}

std::optional<std::int64_t> Nbt::integer() const {
    switch (type_) {
        case Type::Byte: return static_cast<std::int8_t>(big_endian<1>(bytes_.data()));
        case Type::Short: return static_cast<std::int16_t>(big_endian<2>(bytes_.data()));
        case Type::Int: return static_cast<std::int32_t>(big_endian<4>(bytes_.data()));
        case Type::Long: return static_cast<std::int64_t>(big_endian<8>(bytes_.data()));
        default: return std::nullopt;
    }
}

std::vector<double> Nbt::numbers() const {
    if (const auto whole = integer()) return {static_cast<double>(*whole)};
    if (type_ == Type::Double) return {std::bit_cast<double>(big_endian<8>(bytes_.data()))};
    if (type_ == Type::Float)
        return {std::bit_cast<float>(static_cast<std::uint32_t>(big_endian<4>(bytes_.data())))};
    if (type_ != Type::Ints && type_ != Type::List) return {};

    const Type items = type_ == Type::Ints ? Type::Int : static_cast<Type>(bytes_[0]);
    std::string_view rest = bytes_.substr(type_ == Type::Ints ? 4 : 5);
    std::vector<double> all;
    while (items <= Type::Double && !rest.empty() && all.size() < 16)
        all.push_back(take(items, rest).numbers().front());
    return all;
}

}  // namespace shaderpack
