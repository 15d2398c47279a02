#include "renderer/debug/fault_wording.h"

#include <fmt/ranges.h>

#include "compiler/source/text.h"

namespace shaderpack {
namespace {

struct Words {
    Rule rule;
    Message message;
    std::string operation;  ///< With its operands.
    std::string_view advice;
};

Words word_output(Symbol uniform) {
    if (uniform)
        return {
            Rule::NonFiniteValue,
            Message("the uniform `{}` is NaN or infinite, and so is this output", uniform.text()),
            "", "look at what it is computed from"};
    return {Rule::NonFiniteValue, "this output is NaN, infinite or too large for its buffer", "",
            "no single operation is to blame: look for an overflow, or follow the value with "
            "`shaderpack debug`"};
}

std::string call_text(std::string_view name, const vec3& operands, int count) {
    return fmt::format("{}({:.6g})", name, fmt::join(&operands.x, &operands.x + count, ", "));
}

Words word_function(std::string_view name, const vec3& operands) {
    const auto [a, b] = std::pair(operands.x, operands.y);
    const auto given = [&](Rule rule, const char* what, int count, std::string_view advice) {
        return Words{rule, Message("`{}` is given {}", name, what),
                     call_text(name, operands, count), advice};
    };
    constexpr Rule non_finite = Rule::NonFiniteValue;
    constexpr Rule undefined = Rule::UndefinedOperation;
    constexpr std::string_view keep_positive = "keep the operand above zero, as with `max`";
    if (name == "clamp")
        return given(undefined, "a lower bound above its upper one", 3, "put the bounds in order");
    if (name == "smoothstep")
        return given(undefined, a == b ? "equal edges" : "edges in the wrong order", 3,
                     "keep the first edge below the second");
    if (name == "atan") return given(undefined, "two zeros", 2, "test for that case first");
    if (name == "normalize")
        return {non_finite, Message("`{}` is given a vector of zero length", name), "",
                "test its length first"};
    if (name == "mod")
        return given(non_finite, "a divisor of zero", 2, "keep the divisor away from zero");
    if (name == "pow" && a < 0)
        return given(non_finite, "a negative base", 2,
                     "take `max(x, 0.0)` or `abs(x)` first, or multiply for a whole power");
    if (name == "pow" && a == 0)
        return given(non_finite, "a base of zero and an exponent that is not positive", 2,
                     keep_positive);
    if (name == "asin" || name == "acos" || name == "atanh")
        return given(non_finite, "a number that is not between -1 and 1", 1, "clamp the operand");
    if (name == "acosh") return given(non_finite, "a number below 1", 1, "clamp the operand");
    if (name.starts_with("log") || name.ends_with("sqrt"))
        return given(non_finite, a < 0 ? "a negative number" : "zero", 1, keep_positive);
    return {non_finite, Message("`{}` overflows", name),
            call_text(name, operands, name == "pow" ? 2 : 1), "limit the operand"};
}

Words word_site(const CheckSite& site, std::string_view name, const vec3& operands,
                std::string_view grown) {
    const auto [a, b] = std::pair(operands.x, operands.y);
    const auto sum = [&](char sign) {
        return fmt::format("{:.7g} {} {:.7g}", operands.x, sign, operands.y);
    };
    const std::string miss = fmt::format("{:.0f}, where the size is {:.0f}", a, b);
    constexpr std::string_view keep_divisor = "keep the divisor away from zero";
    constexpr std::string_view keep_inside = "clamp the coordinates, or test them first";
    constexpr std::string_view wrap_first =
        "wrap it to a short period, or subtract an origin, while it is still an integer";
    switch (site.hazard) {
        case Hazard::Function: return word_function(name, operands);
        case Hazard::Division:
            return {Rule::NonFiniteValue,
                    b == 0 ? Message("this divides by zero")
                           : Message("this division gives too large a value"),
                    sum('/'), keep_divisor};
        case Hazard::Quotient:
            return {Rule::UndefinedOperation, "this divides an integer by zero", sum('/'),
                    keep_divisor};
        case Hazard::Remainder:
            return {Rule::UndefinedOperation,
                    b == 0 ? Message("`%` is given a divisor of zero")
                           : Message("`%` is given a negative number"),
                    sum('%'),
                    b == 0 ? keep_divisor
                           : "use `&` for a power of two, or make the operands positive"};
        case Hazard::Index:
            return {Rule::OutOfRange,
                    name.empty() ? Message("this index is out of range")
                                 : Message("an index into `{}` is out of range", name),
                    "index " + miss, "clamp the index, or test it first"};
        case Hazard::Fetch:
            return {Rule::OutOfRange, Message("`texelFetch` reads outside `{}`", name),
                    "coordinate " + miss, keep_inside};
        case Hazard::Store:
            return {Rule::OutOfRange, Message("this writes outside the image `{}`", name),
                    "coordinate " + miss, keep_inside};
        case Hazard::Unset:
            if (name == "gl_FragDepth")
                return {Rule::UnwrittenOutput,
                        Message("`main` can leave {} unwritten",
                                plain_names(std::vector<std::string>{"`gl_FragDepth`"})),
                        "", "set it to `gl_FragCoord.z` at the start"};
            return {Rule::UninitialisedRead,
                    Message("`{}` is used before it is given a value", name), "",
                    "give it one on every path"};
        case Hazard::Sum:
            return {Rule::PrecisionLoss,
                    Message("this sum loses its fraction once `{}` is large", grown), sum('+'),
                    wrap_first};
        case Hazard::Phase:
            return {Rule::PrecisionLoss,
                    Message("`{}` moves in coarse steps once `{}` is large", name, grown),
                    call_text(name, operands, name == "mod" ? 2 : 1), wrap_first};
        case Hazard::Conversion:
            return {Rule::PrecisionLoss,
                    Message("a float cannot hold this number once `{}` is large", grown),
                    fmt::format("{:.0f}", a), wrap_first};
        case Hazard::Discard:
        case Hazard::Call: break;
    }
    return {Rule::UnwrittenTarget, "`discard` leaves these pixels unwritten", "",
            "write the input to them instead"};
}

/// As the author spelt it, where the loader has renamed it.
std::string_view spelling(const StageTree& tree, const CheckSite& site) {
    const Item& item = tree.items[site.site.item];
    const auto token =
        std::find(item->tokens.begin() + site.site.token, item->tokens.end(), site.name);
    const std::uint32_t origin = token != item->tokens.end() && site.hazard == Hazard::Fetch
                                     ? item.origin(token - item->tokens.begin())
                                     : no_index;
    return (origin != no_index ? tree.source->tokens[origin].symbol : site.name).text();
}

}  // namespace

Diagnostic word_fault(const ProvenFault& fault, const FaultContext& context) {
    const StageSite& where =
        fault.site != nullptr ? static_cast<const StageSite&>(*fault.site) : *fault.output;
    const StageTree& tree = context.lowered[where.stage];
    const Words words = fault.site != nullptr
                            ? word_site(*fault.site, spelling(tree, *fault.site),
                                        fault.operands.value_or(vec3(0)), context.uniform.text())
                            : word_output(context.uniform);
    std::string help =
        fault.operands && !words.operation.empty() ? words.operation + " in " : "in ";
    help += context.pass;
    if (fault.pixel) help += fmt::format(" at pixel {},{}", fault.pixel->x, fault.pixel->y);
    help += fmt::format(" on frame {}; it reaches {}", context.frame,
                        fault.pixels.empty() ? count_of(fault.count, "invocation")
                                             : count_of(fault.pixels.size(), "pixel"));
    if (fault.target != nullptr) help += " of " + fault.target->name();
    Diagnostic diagnostic =
        warning(words.rule, {}, words.message, fmt::format("{}; {}", help, words.advice));
    point_at(diagnostic, tree, where.site, context.sources);
    if (fault.caller != nullptr)
        diagnostic.related.push_back({fmt::format("`{}` is called here", fault.caller->name.text()),
                                      place_of(tree, fault.caller->site, context.sources)});
    return diagnostic;
}

}  // namespace shaderpack
