#pragma once

#include <set>
#include <string>

#include "compiler/syntax/value_type.h"

namespace shaderpack {

/// The name of a scalar's or a vector's type.
std::string type_name(const ValueType& type);

/// How to call one of the checks.
struct Helper {
    std::string name;  ///< Empty for no check.
    std::string cast;  ///< What each operand goes in, up to the opening bracket.
    std::string pick;  ///< What follows the call.
};

/// Writes out the functions of check_templates.glsl that one stage calls.
class CheckHelpers {
public:
    explicit CheckHelpers(bool explains) : explains_(explains) {}

    /// The template `shaderpack_NAME`, for operands of a type.
    Helper for_type(std::string_view name, const ValueType& type);

    /// For one of GLSL's own functions, on floats. A function of one operand takes two all the
    /// same. Unless the stage explains, there is none where every driver has the same edges.
    Helper for_built_in(std::string_view function, std::size_t arity, const ValueType& type);

    /// For `texelFetch`, or with `has_offset` for `texelFetchOffset`; none for a rare sampler.
    Helper for_fetch(Symbol sampler, bool has_offset);

    const std::string& code() const { return code_; }

private:
    using Words = std::vector<std::pair<std::string_view, std::string>>;

    Helper add_template(std::string_view name, std::string_view written_as, ValueType type,
                        Words words);

    bool explains_;
    std::set<std::string> added_;
    std::string code_;
};

}  // namespace shaderpack
