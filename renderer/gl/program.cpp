#include "renderer/gl/program.h"

#include <algorithm>
#include <numeric>

#include <epoxy/gl.h>

#include "renderer/gl/context.h"
#include "renderer/gl/link_workers.h"

namespace shaderpack {
namespace {

// In the order of Stage.
constexpr GLenum shader_types[] = {GL_VERTEX_SHADER,          GL_TESS_CONTROL_SHADER,
                                   GL_TESS_EVALUATION_SHADER, GL_GEOMETRY_SHADER,
                                   GL_FRAGMENT_SHADER,        GL_COMPUTE_SHADER};

// In the order of UniformType.
constexpr GLenum value_types[] = {GL_BOOL,       GL_INT,        GL_FLOAT,     GL_FLOAT_VEC2,
                                  GL_FLOAT_VEC3, GL_FLOAT_VEC4, GL_INT_VEC2,  GL_INT_VEC3,
                                  GL_INT_VEC4,   GL_FLOAT_MAT3, GL_FLOAT_MAT4};

bool is_image(GLenum type) {
    return type >= GL_IMAGE_1D && type <= GL_UNSIGNED_INT_IMAGE_2D_MULTISAMPLE_ARRAY;
}

bool is_sampler(GLenum type) {
    return (type >= GL_SAMPLER_1D && type <= GL_SAMPLER_2D_RECT_SHADOW) ||
           (type >= GL_SAMPLER_1D_ARRAY && type <= GL_SAMPLER_CUBE_SHADOW) ||
           (type >= GL_INT_SAMPLER_1D && type <= GL_UNSIGNED_INT_SAMPLER_BUFFER);
}

/// The log if `status` is false. Shaders and programs are asked alike.
template <typename GetNumber, typename GetLog>
std::optional<std::string> failure_log(GLuint object, GLenum status, GetNumber get_number,
                                       GetLog get_log) {
    GLint number = 0;
    get_number(object, status, &number);
    if (number != 0) return std::nullopt;
    get_number(object, GL_INFO_LOG_LENGTH, &number);
    std::string log(number, '\0');
    get_log(object, number, &number, log.data());
    log.resize(number);
    return log;
}

/// Calls `visit(name, location, type, array size)` for each resource that has a location.
template <typename Visit>
void for_each_resource(GLuint program, GLenum interface, Visit visit) {
    GLint count = 0;
    glGetProgramInterfaceiv(program, interface, GL_ACTIVE_RESOURCES, &count);
    for (int index = 0; index < count; ++index) {
        constexpr GLenum properties[] = {GL_LOCATION, GL_TYPE, GL_ARRAY_SIZE, GL_NAME_LENGTH};
        GLint values[4] = {};
        glGetProgramResourceiv(program, interface, index, 4, properties, 4, nullptr, values);
        std::string name(values[3] - 1, '\0');
        glGetProgramResourceName(program, interface, index, values[3], nullptr, name.data());
        if (values[0] >= 0) visit(name, values[0], static_cast<GLenum>(values[1]), values[2]);
    }
}

GlHandle start_compiling(const StageText& stage) {
    GlHandle shader(GlKind::Shader, shader_types[static_cast<int>(stage.stage)]);
    const char* text = stage.glsl.data();
    const auto length = static_cast<GLint>(stage.glsl.size());
    glShaderSource(shader.id(), 1, &text, &length);
    glCompileShader(shader.id());
    return shader;
}

void describe(GlProgram& program) {
    const GLuint id = program.handle.id();
    for_each_resource(id, GL_UNIFORM, [&](const std::string& name, int location, GLenum type, int) {
        std::array<GLdouble, 16> initial{};
        glGetnUniformdv(id, location, sizeof(initial), initial.data());
        const GlProgram::Resource resource{name, location, type, static_cast<int>(initial[0])};
        if (is_sampler(type)) program.samplers.push_back(resource);
        if (is_image(type)) program.images.push_back(resource);
        if (const auto* known = std::ranges::find(value_types, type);
            known != std::end(value_types)) {
            program.values.push_back(
                {name, location, {static_cast<UniformType>(known - value_types), initial}});
        }
    });
    for_each_resource(id, GL_PROGRAM_INPUT,
                      [&](const std::string& name, int location, GLenum, int) {
                          program.attributes[name] = location;
                      });
    for_each_resource(id, GL_PROGRAM_OUTPUT,
                      [&](const std::string&, int location, GLenum, int size) {
                          for (int slot = 0; slot < std::max(size, 1); ++slot)
                              program.outputs.push_back(location + slot);
                      });
}

bool finishes_soon(const GlHandle& program) {
    using namespace std::chrono_literals;
    const auto deadline = std::chrono::steady_clock::now() + 60ms;
    for (GLint is_done = 0; std::chrono::steady_clock::now() < deadline;) {
        glGetProgramiv(program.id(), GL_COMPLETION_STATUS_KHR, &is_done);
        if (is_done != 0) return true;
        std::this_thread::sleep_for(200us);
    }
    return false;
}

/// What is in the driver's cache is linked sooner than a worker can start. So programs stay here,
/// the shortest first, until one takes a while. Compiling here would hold up any other context.
void share_out(std::span<const ProgramGlsl> programs, const OutsideLinker& link_outside,
               std::span<GlHandle> handles) {
    std::vector<std::size_t> left(programs.size());
    std::iota(left.begin(), left.end(), 0);
    std::ranges::stable_sort(left, std::greater(), [&](std::size_t index) {
        return programs[index].empty() ? 0 : programs[index].back().second.size();
    });
    for (bool stays = GlContext::open_count() == 1; stays && !left.empty();) {
        GlHandle& handle = handles[left.back()] = start_linking(programs[left.back()]);
        left.pop_back();
        stays = left.empty() || finishes_soon(handle);
    }
    if (left.empty()) return;
    std::vector<ProgramGlsl> texts;
    texts.reserve(left.size());
    for (const std::size_t index : left) texts.push_back(programs[index]);
    const std::vector<std::string> binaries = link_outside(texts);
    for (std::size_t at = 0; at < left.size(); ++at) handles[left[at]] = load_binary(binaries[at]);
}

}  // namespace

std::variant<GlProgram, DriverLog> link_program(std::span<const StageText> stages) {
    GlProgram program{GlHandle(GlKind::Program)};
    for (std::size_t index = 0; index < stages.size(); ++index) {
        const GlHandle shader = start_compiling(stages[index]);
        if (auto log =
                failure_log(shader.id(), GL_COMPILE_STATUS, glGetShaderiv, glGetShaderInfoLog)) {
            return DriverLog{index, std::move(*log)};
        }
        glAttachShader(program.handle.id(), shader.id());

        program.tessellates |= stages[index].stage == Stage::TessEvaluation;
    }
    glLinkProgram(program.handle.id());
    if (auto log =
            failure_log(program.handle.id(), GL_LINK_STATUS, glGetProgramiv, glGetProgramInfoLog)) {
        return DriverLog{std::nullopt, std::move(*log)};
    }
    describe(program);
    return program;
}

GlHandle start_linking(const ProgramGlsl& text) {
    GlHandle program(GlKind::Program);
    for (const auto& [stage, glsl] : text)
        glAttachShader(program.id(), start_compiling({stage, glsl}).id());
    glLinkProgram(program.id());
    return program;
}

std::vector<GlHandle> link_side_by_side(std::span<const ProgramGlsl> programs) {
    std::vector<GlHandle> handles(programs.size());
    if (const OutsideLinker linker = outside_linker()) share_out(programs, linker, handles);
    for (std::size_t index = 0; index < programs.size(); ++index) {
        if (handles[index].id() == 0) handles[index] = start_linking(programs[index]);
    }
    return handles;
}

bool has_linked(const GlHandle& program) {
    return !failure_log(program.id(), GL_LINK_STATUS, glGetProgramiv, glGetProgramInfoLog);
}

GlProgram describe_linked(GlHandle handle, bool tessellates) {
    GlProgram program{.handle = std::move(handle), .tessellates = tessellates};
    describe(program);
    return program;
}

void set_uniform(const GlProgram& program, int location, const UniformValue& value) {
    const GLuint id = program.handle.id();
    const int count = component_count(value.type);
    if (component_type(value.type) != UniformType::Float) {
        GLint numbers[4];
        std::copy_n(value.components.begin(), count, numbers);
        const std::array setters = {glProgramUniform1iv, glProgramUniform2iv, glProgramUniform3iv,
                                    glProgramUniform4iv};
        return setters[count - 1](id, location, 1, numbers);
    }
    GLfloat numbers[16];
    std::copy_n(value.components.begin(), count, numbers);
    if (count == 9) return glProgramUniformMatrix3fv(id, location, 1, GL_FALSE, numbers);
    if (count == 16) return glProgramUniformMatrix4fv(id, location, 1, GL_FALSE, numbers);
    const std::array setters = {glProgramUniform1fv, glProgramUniform2fv, glProgramUniform3fv,
                                glProgramUniform4fv};
    setters[count - 1](id, location, 1, numbers);
}

}  // namespace shaderpack
