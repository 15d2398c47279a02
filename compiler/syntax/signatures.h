#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/syntax/declaration.h"

/// The forms of functions, for advice and for editors. Which one a call takes is glslang's to say.
namespace shaderpack {

struct CallForm {
    struct Parameter {
        std::string type;
        std::string text;  ///< With its qualifiers and name.
    };

    /// As "(vec3, float)".
    std::string parameter_types() const;
    /// As "vec3 shade(vec3 color, float light)".
    std::string text(std::string_view name) const;
    /// How badly arguments of these types fit; 0 if they do. An empty type fits anything.
    int distance_from(std::span<const std::string> arguments) const;

    std::string result;
    std::vector<Parameter> parameters;
};

/// Of a Function or a Prototype.
CallForm signature_of(const Declaration& function);

/// A built-in's usual forms, in the specification's shorthand: `genType` is `float` or any `vec`,
/// and a leading `g` is nothing, `i` or `u`. Empty for any other name.
std::vector<CallForm> built_in_forms(std::string_view name);
/// The real types that one of those stands for.
std::vector<CallForm> instances_of(const CallForm& form);

}  // namespace shaderpack
