#pragma once

#include <set>
#include <string>

#include "compiler/syntax/value_type.h"

namespace shaderpack {

/// The name of a scalar's or a vector's type.
std::string type_name(const ValueType& type);

/// Writes the GLSL functions that one stage's checks call, beyond those that every stage gets.
class CheckHelpers {
public:
    /// The function that checks a call of one of GLSL's own on floats; empty if none is needed.
    /// Without `explains`, that is so for those which every driver gives the same edges.
    std::string for_built_in(Symbol function, std::size_t arity, const ValueType& result,
                             bool explains);

    /// Makes `shaderpack_NAME` take vectors, a component at a time. Returns its name.
    std::string for_type(std::string_view name, const ValueType& type, std::size_t arity,
                         bool takes_site = true);

    /// For `texelFetch`, or with `has_offset` for `texelFetchOffset`; empty for a rare sampler.
    std::string for_fetch(Symbol sampler, bool has_offset);

    const std::string& code() const { return code_; }

private:
    void add(std::string function);

    std::set<std::string> added_;
    std::string code_;
};

}  // namespace shaderpack
