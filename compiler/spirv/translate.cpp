#include "compiler/spirv/translate.h"

#include <fmt/core.h>
#include <spirv_cross/spirv_hlsl.hpp>
#include <spirv_cross/spirv_msl.hpp>

#include "compiler/spirv/link.h"

namespace shaderpack {
namespace {

/// Metal and Direct3D clip depth from 0 and count rows from the top. With these two changes a
/// stage fills a texture just as it does in OpenGL.
std::string compile_with_gl_conventions(spirv_cross::CompilerGLSL& compiler) {
    spirv_cross::CompilerGLSL::Options options = compiler.get_common_options();
    options.vertex.fixup_clipspace = true;
    options.vertex.flip_vert_y = true;
    compiler.set_common_options(options);
    return compiler.compile();
}

std::string to_msl(const Words& module, const Interface& program) {
    spirv_cross::CompilerMSL compiler(module);
    spirv_cross::CompilerMSL::Options options;
    options.platform = spirv_cross::CompilerMSL::Options::macOS;
    options.set_msl_version(2, 3);
    options.enable_decoration_binding = true;
    compiler.set_msl_options(options);
    for (const InterfaceVariable& buffer : program.buffers) {
        spirv_cross::MSLResourceBinding binding;
        binding.stage = compiler.get_execution_model();
        binding.binding = buffer.number;
        binding.count = buffer.slots;
        binding.msl_buffer = metal_buffer_index(buffer, program);
        compiler.add_msl_resource_binding(binding);
    }
    return compile_with_gl_conventions(compiler);
}

std::string to_hlsl(const Words& module) {
    spirv_cross::CompilerHLSL compiler(module);
    spirv_cross::CompilerHLSL::Options options;
    options.shader_model = 62;
    options.enable_16bit_types = true;
    options.point_size_compat = true;
    options.point_coord_compat = true;
    compiler.set_hlsl_options(options);
    compiler.remap_num_workgroups_builtin();
    return compile_with_gl_conventions(compiler);
}

}  // namespace

Translation translate(const Words& module, Stage stage, const Interface& program,
                      Language language) {
    if (language == Language::Spirv) return {std::string(bytes_of(module))};
    // Metal has no geometry stage, and SPIRV-Cross writes one without complaint.
    if (stage == Stage::Geometry ||
        (language == Language::Hlsl && stage != Stage::Vertex && stage < Stage::Fragment))
        return {"", fmt::format("SPIRV-Cross cannot write a {} stage in it", info(stage).name)};
    try {
        return {language == Language::Msl ? to_msl(module, program) : to_hlsl(module)};
    } catch (const spirv_cross::CompilerError& problem) {
        return {"", problem.what()};
    }
}

}  // namespace shaderpack
