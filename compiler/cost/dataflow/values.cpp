#include "compiler/cost/dataflow/values.h"

#include <numeric>

namespace shaderpack::dataflow {
namespace {

constexpr std::size_t most_array_parts = 128;

Part run_of(Shape shape, std::size_t first) {
    std::vector<std::size_t> positions(shape.size());
    std::iota(positions.begin(), positions.end(), first);
    return {std::move(shape), std::move(positions)};
}

Id to_scalar(Writer& writer, Id part, Scalar from, Scalar to) {
    if (to == Scalar::Bool && from != Scalar::Bool)
        return writer.add(Op::Not, writer.add(Op::Equal, part, writer.constant(0)));
    const bool rounds = ValueType{to}.is_integer() && from >= Scalar::Decimal;
    return rounds ? writer.add(Op::Trunc, part) : part;
}

Value matrix_product(Writer& writer, const Value& left, const Value& right) {
    // On the left, a vector is one row.
    const int rows = left.shape.columns > 1 ? left.shape.rows : 1;
    const int columns = right.shape.columns;
    const Shape shape =
        rows > 1 ? Shape{Scalar::Float, rows, columns} : Shape{Scalar::Float, columns};
    return make_value(shape, [&](std::size_t part) {
        Id sum = writer.constant(0);
        for (int k = 0; k < right.shape.rows; ++k) {
            sum = writer.add(Op::Add, sum,
                             writer.add(Op::Multiply, left[k * rows + part % rows],
                                        right[part / rows * right.shape.rows + k]));
        }
        return sum;
    });
}

Id quotient(Writer& writer, Id a, Id b, bool of_integers) {
    if (of_integers) return writer.add(Op::Trunc, writer.add(Op::Divide, a, b));
    return writer.constant_at(b) ? writer.add(Op::Divide, a, b)
                                 : writer.add(Op::Multiply, a, writer.add(Op::Reciprocal, b));
}

Id on_numbers(Writer& writer, std::string_view sign, Id a, Id b, bool of_integers) {
    const auto minus = [&](Id x, Id y) {
        return writer.add(Op::Add, x, writer.add(Op::Negate, y));
    };
    const auto negation = [&](Id x) { return writer.add(Op::Not, x); };
    if (sign == "<" || sign == ">")
        return sign == "<" ? writer.add(Op::Less, a, b) : writer.add(Op::Less, b, a);
    if (sign == "<=" || sign == ">=")
        return negation(on_numbers(writer, sign == "<=" ? ">" : "<", a, b, of_integers));
    if (sign == "&&") return writer.add(Op::And, a, b);
    if (sign == "||") return negation(writer.add(Op::And, negation(a), negation(b)));
    switch (sign.front()) {
        case '+': return writer.add(Op::Add, a, b);
        case '-': return minus(a, b);
        case '*': return writer.add(Op::Multiply, a, b);
        case '/': return quotient(writer, a, b, of_integers);
        case '%': return minus(a, writer.add(Op::Multiply, quotient(writer, a, b, true), b));
        case '&': return writer.add(Op::BitAnd, a, b);
        case '|': return writer.add(Op::BitOr, a, b);
        case '^': return writer.add(Op::BitXor, a, b);
        case '<': return writer.add(Op::Multiply, a, writer.add(Op::Exp2, b));
        // One cheap step that also drops the fraction.
        default:
            return writer.add(Op::BitOr, writer.add(Op::Divide, a, writer.add(Op::Exp2, b)),
                              writer.constant(0));
    }
}

Value construct_matrix(Writer& writer, const Shape& shape, const Value& from) {
    return make_value(shape, [&](std::size_t part) {
        const int column = static_cast<int>(part) / shape.rows;
        const int row = static_cast<int>(part) % shape.rows;
        if (from.parts.size() == 1) return row == column ? from[0] : writer.constant(0);
        return column < from.shape.columns && row < from.shape.rows
                   ? from[column * from.shape.rows + row]
                   : writer.constant(row == column ? 1 : 0);
    });
}

Value construct_compound(Writer& writer, Shape shape, std::span<const Value> arguments) {
    const std::shared_ptr<const Compound> given = shape.compound;
    if (given->length) shape = array_of(given->members[0].second, arguments.size());
    Value result = make_value(shape, [](std::size_t) { return undefined; });
    std::size_t next = 0;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        const Shape& member = given->members[i % given->members.size()].second;
        for (const Id part : convert(writer, member, arguments[i]).parts) {
            Id& place = result.parts[next++ % result.parts.size()];
            place = writer.add(Op::Join, place, part);
        }
    }
    return result;
}

}  // namespace

std::size_t Shape::size() const {
    return compound ? compound->size : static_cast<std::size_t>(rows) * columns;
}

Shape shape_of(const ValueType& type) {
    if (type.columns > 0) return {type.scalar, type.rows, type.columns};
    return {type.scalar, std::max(type.size, 1), 1, type.opaque};
}

ValueType value_type_of(const Shape& shape) {
    if (shape.columns > 1)
        return {.scalar = shape.scalar, .columns = shape.columns, .rows = shape.rows};
    return {.scalar = shape.scalar, .size = shape.rows, .opaque = shape.opaque};
}

Shape array_of(const Shape& element, std::size_t length) {
    const bool is_folded = length == 0 || length * element.size() > most_array_parts;
    return {.compound = std::make_shared<Compound>(Compound{
                {{{}, element}}, length, is_folded, (is_folded ? 1 : length) * element.size()})};
}

Shape struct_of(std::vector<std::pair<Symbol, Shape>> members) {
    std::size_t size = 0;
    for (const auto& [name, member] : members) size += member.size();
    // Structs of structs can double at each level.
    if (size == 0 || size > most_array_parts * most_array_parts) return {};
    return {.compound = std::make_shared<Compound>(Compound{std::move(members), {}, false, size})};
}

Shape common_shape(std::span<const Value> operands) {
    Shape common;
    for (const Value& operand : operands) {
        const Scalar scalar = std::max(common.scalar, operand.shape.scalar);
        if (operand.shape.size() >= common.size()) common = operand.shape;
        common.scalar = scalar;
    }
    return common;
}

Value each_component(Writer& writer, Op op, std::span<const Value> operands) {
    return make_value(common_shape(operands), [&](std::size_t part) {
        const auto operand = [&](std::size_t i) {
            return i < operands.size() ? operands[i][part] : undefined;
        };
        return writer.add(op, operand(0), operand(1), operand(2));
    });
}

Value across(Writer& writer, Op op, const Value& value) {
    Id result = value[0];
    for (const Id part : std::span(value.parts).subspan(1)) result = writer.add(op, result, part);
    return {{op == Op::And ? Scalar::Bool : value.shape.scalar}, {result}};
}

Value operate(Writer& writer, Symbol sign, const Value& left, const Value& right) {
    const std::string_view text = sign.text();
    const Value both[] = {left, right};
    if (sign == "=="_k || sign == "!="_k) {
        const Value same = across(writer, Op::And, each_component(writer, Op::Equal, both));
        return sign == "=="_k ? same : each_component(writer, Op::Not, {&same, 1});
    }
    if (text.front() == '*' && left.shape.columns + right.shape.columns > 2 &&
        left.parts.size() > 1 && right.parts.size() > 1)
        return matrix_product(writer, left, right);
    Shape shape = common_shape(both);
    const bool of_integers = shape.is_integer();
    if (sign == "<"_k || sign == ">"_k || sign == "<="_k || sign == ">="_k)
        shape.scalar = Scalar::Bool;
    return make_value(shape, [&](std::size_t part) {
        return on_numbers(writer, text, left[part], right[part], of_integers);
    });
}

Value construct(Writer& writer, const Shape& shape, std::span<const Value> arguments) {
    if (arguments.empty()) return make_value(shape, [](std::size_t) { return undefined; });
    if (shape.compound) return construct_compound(writer, shape, arguments);
    if (shape.columns > 1 && arguments.size() == 1 &&
        (arguments[0].shape.columns > 1 || arguments[0].parts.size() == 1))
        return construct_matrix(writer, shape, arguments[0]);
    Value all{.parts = {}};
    for (const Value& argument : arguments) {
        for (const Id part : argument.parts)
            all.parts.push_back(to_scalar(writer, part, argument.shape.scalar, shape.scalar));
    }
    return make_value(shape, [&](std::size_t part) { return all[part]; });
}

Value convert(Writer& writer, const Shape& shape, const Value& value) {
    if (shape.compound && shape.compound->length == 0) return value;
    if (shape.compound && shape.size() != value.parts.size()) {
        const Id all = writer.join(value.parts);
        return make_value(shape, [&](std::size_t) { return all; });
    }
    return make_value(shape, [&](std::size_t part) { return value[part]; });
}

Value Part::read(Writer& writer, const Value& whole) const {
    return make_value(shape, [&](std::size_t part) {
        if (index == undefined) return whole[positions[part]];
        Id any = undefined;
        for (std::size_t at = positions[part]; at < whole.parts.size(); at += positions.size())
            any = writer.add(Op::Join, any, whole[at]);
        return writer.add(Op::Load, any, index);
    });
}

void Part::write(Writer& writer, Value& whole, const Value& value) const {
    for (std::size_t part = 0; part < positions.size(); ++part) {
        if (index == undefined) {
            whole.parts[positions[part] % whole.parts.size()] = value[part];
            continue;
        }
        // Assigning one member of an element writes the others back as they were read.
        const Operation& given = writer.graph[value[part]];
        if (given.op == Op::Load && given.operands[1] == index) continue;
        const Id stored = writer.add(Op::Load, value[part], index);
        for (std::size_t at = positions[part]; at < whole.parts.size(); at += positions.size())
            whole.parts[at] = writer.add(Op::Join, whole[at], stored);
    }
}

Part member_of(const Shape& whole, Symbol name) {
    if (whole.compound) {
        std::size_t first = 0;
        for (const auto& [member, shape] : whole.compound->members) {
            if (member == name) return run_of(shape, first);
            first += shape.size();
        }
    }
    constexpr std::string_view letters = "xyzwrgbastpq";
    const std::string_view swizzle = name.text().substr(0, 4);
    Part part{{whole.scalar, static_cast<int>(swizzle.size())}};
    for (const char letter : swizzle) part.positions.push_back(letters.find(letter) % 4);
    return part;
}

Part element_of(const Writer& writer, const Shape& whole, Id index) {
    const Shape element = whole.compound ? whole.compound->members[0].second
                                         : Shape{whole.scalar, whole.columns > 1 ? whole.rows : 1};
    const std::optional<double> known = writer.constant_at(index);
    if (known && *known >= 0 && *known < most_array_parts &&
        !(whole.compound && whole.compound->is_folded))
        return run_of(element, static_cast<std::size_t>(*known) * element.size());
    Part part = run_of(element, 0);
    part.index = index;
    return part;
}

}  // namespace shaderpack::dataflow
