#include "compiler/backend/plain_words.h"

#include <algorithm>
#include <iterator>
#include <span>

#include <fmt/core.h>

#include "compiler/preprocess/symbol.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

/// In `message` and `help`, {0} is the subject, {1} and {2} are the last two things that glslang
/// quotes, read as types, and {3} is what follows the known text.
struct Wording {
    std::string_view text;
    Rule rule;
    std::string_view message;
    std::string_view help;
};

constexpr std::string_view raise_version =
    "raise the `#version`, or enable the extension that provides it";

constexpr Wording wordings[] = {
    {"undeclared identifier", Rule::UndeclaredName, "`{0}` is not declared"},
    {"no matching overloaded function", Rule::NoMatchingFunction,
     "no function `{0}` takes these arguments"},
    {"ambiguous", Rule::NoMatchingFunction, "these arguments fit more than one function `{0}`",
     "convert them to the exact types, such as `1.0` for `1`"},
    {"already has a body", Rule::Redefinition, "the function `{0}` is defined twice"},
    {"redefinition", Rule::Redefinition, "`{0}` is declared twice"},
    {"redeclaring non-array as array", Rule::Redefinition, "`{0}` is declared twice"},
    {"redeclaration of existing name", Rule::Redefinition, "`{0}` is declared twice"},
    {"already has a name at global scope", Rule::Redefinition,
     "a member of this block is declared twice"},
    {"must have the same return type", Rule::Redefinition,
     "`{0}` is declared again with another return type"},
    {"cannot convert return value", Rule::TypeMismatch,
     "this `return` gives a different type from the one that the function declares"},
    {"does not match, or is not convertible to, the function's return type", Rule::TypeMismatch,
     "this `return` gives a different type from the one that the function declares"},
    {"type conversion on return values", Rule::TypeMismatch,
     "this `return` gives a different type from the one that the function declares",
     "before GLSL 420 only NVIDIA's driver converts it; write the exact type, such as `1.0` or "
     "`1u` for `1`"},
    {"cannot convert parameter", Rule::TypeMismatch,
     "a `{1}` cannot be used as the `{2}` that this constructor needs"},
    {"cannot convert from", Rule::TypeMismatch, "cannot assign a `{1}` to a `{2}`"},
    {"non-convertible constant type", Rule::TypeMismatch,
     "the constant `{0}` is given a value of another type"},
    {"no operation ':' exists", Rule::TypeMismatch,
     "`?:` cannot choose between a `{1}` and a `{2}`",
     "both sides must have one type, and not that of a sampler or image; for those, use `if`"},
    {"wrong operand types", Rule::TypeMismatch, "`{0}` cannot combine a `{1}` and a `{2}`"},
    {"wrong operand type", Rule::TypeMismatch, "`{0}` cannot be applied to this type"},
    {"boolean expression expected", Rule::TypeMismatch, "a condition must be a single `bool`",
     "compare a number with something, or reduce a vector with `any` or `all`"},
    {"not enough data provided for construction", Rule::TypeMismatch,
     "this constructor is given too few components"},
    {"too many arguments", Rule::TypeMismatch, "this constructor is given too many components"},
    {"needs one argument per array element", Rule::TypeMismatch,
     "this array is given more or fewer values than its size"},
    {"void function cannot return a value", Rule::TypeMismatch,
     "this `return` has a value, and the function is `void`"},
    {"condition must be a scalar integer", Rule::TypeMismatch,
     "a `switch` needs an `int` or a `uint`"},
    {"can't use function syntax on variable", Rule::NoMatchingFunction,
     "`{0}` is called, but here it is a variable", "a variable hides every function of its name"},
    {"incomplete method syntax", Rule::InvalidMember, "`.length` is a call", "write `.length()`"},
    {"cannot apply to an array", Rule::InvalidMember, "an array has no member `{3}`",
     "choose an element first, as in `a[i].x`"},
    {"scalar integer expression required", Rule::InvalidIndex, "this must be an `int` or a `uint`"},
    {"swizzle selection out of range", Rule::InvalidMember,
     "`.{0}` names a component that this vector does not have"},
    {"unknown swizzle selection", Rule::InvalidMember, "`.{0}` is not a component of a vector"},
    {"not from the same set", Rule::InvalidMember,
     "`.{0}` mixes letters of `xyzw`, `rgba` and `stpq`"},
    {"no such field", Rule::InvalidMember, "this structure has no member `{0}`"},
    {"index out of range", Rule::InvalidIndex, "the index {3} is out of range"},
    {"is not of type array, matrix, or vector", Rule::InvalidIndex,
     "`{0}` is not an array, matrix or vector"},
    {"can't modify a const", Rule::InvalidAssignment, "a constant cannot be assigned to"},
    {"can't modify a uniform", Rule::InvalidAssignment, "a uniform cannot be assigned to",
     "copy it to a variable first"},
    {"can't modify shader input", Rule::InvalidAssignment, "a stage's input cannot be assigned to",
     "copy it to a variable first"},
    {"cannot have duplicate components", Rule::InvalidAssignment,
     "a swizzle that repeats a component cannot be assigned to"},
    {"l-value required", Rule::InvalidAssignment, "this cannot be assigned to"},
    {"cannot drop memory qualifier", Rule::TypeMismatch,
     "this call cannot take an image or buffer that is `{0}`"},
    {"const initializers must be constant", Rule::NotConstant,
     "the constant `{0}` is given a value that is not a constant expression",
     "uniforms, inputs and the pack's own functions are never constant; remove `const`"},
    {"non-constant initializer", Rule::NotConstant,
     "the constant `{0}` is given a value that is not a constant expression",
     "remove `const`, or use `#version 420` or later"},
    {"uniform initializers must be constant", Rule::NotConstant,
     "the uniform `{0}` is given a value that is not a constant expression"},
    {"array size must be a constant", Rule::NotConstant,
     "an array's size must be a constant integer"},
    {"array size must be a positive", Rule::InvalidIndex, "an array's size must be more than zero"},
    {"must be compile-time constant", Rule::NotConstant, "the {0} must be a constant expression"},
    {"constant expression required", Rule::NotConstant, "this must be a constant expression"},
    {"does not return a value", Rule::MissingReturn,
     "the function `{3}` has no `return` with a value"},
    {"must be qualified as flat", Rule::InvalidVarying,
     "an integer input of a fragment stage must be `flat`"},
    {"overlapping use of location", Rule::InvalidVarying,
     "location {3} is used twice in this stage",
     "Iris adds an output, with the same location, for each input of the next stage whose name "
     "this one lacks"},
    {"Reserved word", Rule::ReservedName, "`{0}` is a reserved word in GLSL",
     "choose another name"},
    {"extension not supported", Rule::UnknownExtension,
     "the required extension `{3}` is not known"},
    {"required extension not requested", Rule::NeedsVersion, "`{0}` needs an extension: {3}"},
    {"not supported for this version", Rule::NeedsVersion,
     "`{0}` is not available in this version of GLSL", raise_version},
    {"no longer supported in", Rule::NeedsVersion,
     "`{0}` is not part of the core profile, and Iris does not rewrite it"},
    {"not supported in this stage", Rule::WrongStage, "`{0}` cannot be used in the {3} stage"},
    {"Missing entry point", Rule::MissingMain, "this stage has no function `main`"},
    {"Recursion detected", Rule::Recursion,
     "`{0}` calls itself, directly or through other functions", "GLSL has no recursion"},
    {"No function definition", Rule::MissingBody,
     "the function `{0}` is called, but has only a prototype"},
    {"Initializers must match", Rule::LinkMismatch,
     "the uniform `{0}` has different initial values in two stages"},
    {"Member names and types must match", Rule::LinkMismatch,
     "the block `{0}` has different members in two stages"},
    {"has no corresponding member", Rule::LinkMismatch,
     "the block `{0}` has different members in two stages"},
    {"must all be anonymous", Rule::LinkMismatch,
     "a block has an instance name in one stage and none in another"},
    {"Array sizes must be compatible", Rule::LinkMismatch,
     "`{0}` has different sizes in two stages"},
    {"Types must match", Rule::LinkMismatch,
     "`{0}` is a `{1}` in one stage and a `{2}` in another"},
    {"must match", Rule::LinkMismatch, "`{0}` is declared differently in two stages"},
};

/// The same fault shows with other types under other settings, so types are mere words.
Message fill(std::string pattern, std::string_view subject, std::span<const std::string> types,
             std::string_view rest) {
    for (std::size_t index = 0; index < types.size(); ++index) {
        const std::size_t article = (' ' + pattern).find(fmt::format(" a `{{{}}}`", index + 1));
        if (article != std::string::npos && types[index].starts_with('i'))
            pattern.insert(article + 1, "n");
    }
    const auto if_shown = [&](std::string_view gap, std::string_view value) {
        return has_text(pattern, gap) ? Fact(value) : Fact("");
    };
    Message message;
    message.facts = {if_shown("{0}", subject), Fact(mere_words(types[0])),
                     Fact(mere_words(types[1])), if_shown("{3}", rest)};
    message.pattern = std::move(pattern);
    return message;
}

}  // namespace

std::string plain_type(std::string_view description) {
    if (has_text(description, "structure{")) return "struct";
    if (has_text(description, "block{")) return "block";
    std::string shape;
    std::string sizes;
    std::string_view scalar;
    const std::size_t layout_end = description.rfind(')');
    if (layout_end != std::string_view::npos) description.remove_prefix(layout_end + 1);
    for (const std::string_view word : split_words(description)) {
        if (word.ends_with("-element"))
            sizes += fmt::format("[{}]", word.substr(0, word.find('-')));
        if (word.ends_with("-component")) shape = fmt::format("vec{}", word[0]);
        if (word.size() == 3 && word[1] == 'X')
            shape = word[0] == word[2] ? fmt::format("mat{}", word[0])
                                       : fmt::format("mat{}x{}", word[0], word[2]);
        // The linker puts the variable's name after its type.
        if (scalar.empty() || Symbol::intern(word).kind() == SymbolKind::Type ||
            Symbol::intern(scalar).kind() != SymbolKind::Type)
            scalar = word;
    }
    if (shape.empty()) return std::string(scalar) + sizes;
    // The vectors of `float16_t` are `f16vec`, and those of `uint` are `uvec`.
    std::string prefix(scalar == "float" ? "" : scalar.substr(0, 1));
    std::copy_if(scalar.begin(), scalar.end(), std::back_inserter(prefix), is_digit);
    return prefix + shape + sizes;
}

std::array<std::string, 2> quoted_types(std::string_view text) {
    const auto parts = split(text, contains(text, '"') ? '"' : '\'');
    std::array<std::string, 2> types;
    for (std::size_t i = 1; i < parts.size(); i += 2) types = {types[1], plain_type(parts[i])};
    return types;
}

Diagnostic plain_words(std::string_view text, std::string_view subject) {
    for (const Wording& wording : wordings) {
        const std::size_t at = text.find(wording.text);
        if (at == std::string_view::npos) continue;
        std::string rest(trim(text.substr(at + wording.text.size())));
        if (rest.starts_with(':')) rest = trim(rest.substr(1));
        std::erase(rest, '\'');
        std::replace(rest.begin(), rest.end(), '\n', ' ');

        return error(wording.rule, {},
                     fill(std::string(wording.message), subject, quoted_types(text), rest),
                     std::string(wording.help));
    }
    std::string message(text);
    std::replace(message.begin(), message.end(), '\n', ' ');
    return error(Rule::InvalidGlsl, {},
                 subject.empty() ? verbatim(message) : Message("`{}`: {}", subject, message));
}

}  // namespace shaderpack
