#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "compiler/syntax/stage_tree.h"

namespace glslang {
class TShader;
}

namespace shaderpack {

/// One error in glslang's own words.
struct GlslangError {
    std::size_t line = 0;  ///< From 1; 0 from the linker.
    std::string subject;   ///< The token that it quotes.
    std::string text;
};

/// The sizes that glslang has worked out for a stage.
struct Reflection {
    struct Block {
        std::string name;
        int binding;  ///< -1 if it has none.
        int bytes;
    };
    std::vector<Block> blocks;  ///< The storage blocks that `main` uses.
    std::array<std::int64_t, 3> local_size{};
};

/// A stage after glslang has parsed and type-checked it.
class GlslangShader {
public:
    /// Stops at the first error unless told to `carry_on`.
    GlslangShader(const std::string& text, Stage stage, bool carry_on = false);
    GlslangShader(GlslangShader&&) noexcept;
    ~GlslangShader();

    /// Empty if it compiled.
    const std::vector<GlslangError>& errors() const { return errors_; }
    /// It gave up before the end, so there may be more errors.
    bool stopped_early() const { return stopped_early_; }

    /// Links it alone. Empty if it does not compile or link.
    Reflection reflect();

    /// Links shaders that compiled. Each can be linked only once.
    friend std::vector<GlslangError> link_shaders(std::span<GlslangShader> shaders);

private:
    std::unique_ptr<glslang::TShader> shader_;
    std::vector<GlslangError> errors_;
    bool stopped_early_ = false;
};

std::vector<GlslangError> link_shaders(std::span<GlslangShader> shaders);

/// The `#version` and `#extension` lines under which glslang treats a stage as a driver does. The
/// stage's own lines come first, one to a line.
std::string glslang_header(const StageTree& tree);

/// The block that holds a stage's loose uniforms, which Vulkan does not have.
inline constexpr const char* uniform_block_name = "ProgramUniforms";

struct GeneratedSpirv {
    std::vector<std::uint32_t> words;
    std::vector<GlslangError> errors;
};

/// Compiles one stage alone for Vulkan 1.1. It has only the locations and bindings in its text.
GeneratedSpirv generate_spirv(const std::string& text, Stage stage);

/// Of the library that is running, which may be a shared one.
std::string glslang_version();

/// glslang takes tens of milliseconds to set up the built-ins of each version that it meets. This
/// does so ahead of need; call it from a spare thread.
void prepare_glslang(int version, Symbol profile);

}  // namespace shaderpack
