#pragma once

#include <span>

#include "compiler/source/lasting_key.h"
#include "compiler/spirv/interface.h"

namespace shaderpack {

/// Gives the stages of one program, in pipeline order, locations and bindings that agree, and one
/// layout for their loose uniforms. The author's locations stay. Bindings are all in set 0:
/// samplers, then images, then buffers.
///
/// Returns the program's own interface: the first stage's inputs, the last one's outputs, and all
/// that any of them binds. `colors` are the last stage's outputs in the order of their
/// declarations.
Interface link_interfaces(std::span<Interface> stages, std::span<const std::string> colors);

/// A module with the numbers of its linked interface.
Words with_layout(const Words& module, const Interface& linked);

/// Equal for two calls of `with_layout` only if their results are, and far quicker to take.
LastingKey layout_key(const Words& module, const Interface& linked);

/// Metal numbers buffers apart from textures, and has few of them.
std::uint32_t metal_buffer_index(const InterfaceVariable& buffer, const Interface& program);

}  // namespace shaderpack
