#pragma once

#include <span>
#include <string_view>

namespace shaderpack {

/// A key of shaders.properties that has no structure.
struct PlainProperty {
    std::string_view name;
    std::string_view values = "true false 1 0";  ///< Empty if any text is accepted here.
};

std::span<const PlainProperty> plain_properties();

/// The first words of the keys that go on with a name, such as "blend".
std::span<const std::string_view> property_families();

/// Whether Iris or OptiFine reads this key of shaders.properties.
bool is_property_key(std::string_view key);

}  // namespace shaderpack
