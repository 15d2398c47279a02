#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "compiler/spirv/module.h"

namespace shaderpack {

/// A loose uniform, or a member of a buffer. Sizes are in bytes.
struct BlockMember {
    std::string name;
    std::string type;  ///< As in GLSL.
    std::uint32_t offset = 0;
    std::uint32_t size = 0;
    std::uint32_t alignment = 0;  ///< By the rules of std140.
};

/// An input, an output, or something that is bound.
struct InterfaceVariable {
    std::string name;  ///< For a block, the block's and not the instance's.
    std::string type;  ///< As in GLSL; "uniform" or "storage" for a buffer.
    std::uint32_t id = 0;
    std::optional<std::uint32_t> declared;  ///< The location or binding that the author gave it.
    std::uint32_t slots = 1;                ///< How many locations or bindings it takes.
    std::uint32_t number = 0;               ///< Its location or binding, once it is linked.
    std::vector<BlockMember> members;       ///< Of a buffer.
    std::uint32_t block_type = 0;           ///< The id of a buffer's struct.
    bool is_read = false;
    bool is_written = false;
};

/// Each list is in the order of its names.
struct Interface {
    std::vector<InterfaceVariable> inputs;
    std::vector<InterfaceVariable> outputs;
    std::vector<InterfaceVariable> samplers;
    std::vector<InterfaceVariable> images;
    /// With the block of loose uniforms, if there are any.
    std::vector<InterfaceVariable> buffers;
};

/// Reads a module with SPIRV-Cross. `is_read` and `is_written` need an optimised one. Throws
/// `std::runtime_error` for one that SPIRV-Cross cannot read.
Interface reflect(const Words& module);

}  // namespace shaderpack
