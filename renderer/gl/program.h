#pragma once

#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "compiler/pack/program_table.h"
#include "compiler/pack/uniform_value.h"
#include "renderer/gl/handle.h"

namespace shaderpack {

struct StageText {
    Stage stage;
    std::string_view glsl;
};

/// What the driver said when it refused a program.
struct DriverLog {
    std::optional<std::size_t> stage;  ///< An index into the stages; empty if linking failed.
    std::string text;
};

/// A linked program, and what the driver found it to use.
struct GlProgram {
    struct Value {
        std::string name;
        int location;
        UniformValue initial;
    };
    struct Resource {
        std::string name;
        int location;
        unsigned type;   ///< Such as GL_SAMPLER_2D.
        int first_unit;  ///< 0, unless it is declared with a binding.
    };

    GlHandle handle;
    std::vector<Value> values;  ///< The uniforms of types that Iris can set.
    std::vector<Resource> samplers;
    std::vector<Resource> images;
    std::map<std::string, int, std::less<>> attributes;  ///< Locations.
    std::vector<int> outputs;  ///< The locations that the fragment stage declares.

    bool tessellates = false;
};

std::variant<GlProgram, DriverLog> link_program(std::span<const StageText> stages);

using ProgramGlsl = std::vector<std::pair<Stage, std::string>>;

/// Links programs on all cores. Ask `has_linked` of each result.
std::vector<GlHandle> link_side_by_side(std::span<const ProgramGlsl> programs);

/// Hands a program to the driver and does not wait.
GlHandle start_linking(const ProgramGlsl& text);
/// Waits for the result.
bool has_linked(const GlHandle& program);
/// For one that has.
GlProgram describe_linked(GlHandle handle, bool tessellates);

void set_uniform(const GlProgram& program, int location, const UniformValue& value);

}  // namespace shaderpack
