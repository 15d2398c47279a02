#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "compiler/backend/built_ins/tables.h"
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

struct GlslangSource {
    std::string text;
    Stage stage;
    bool carry_on = false;  ///< Past the first error.
    Constructs tolerated{};
};

/// Stages after glslang has parsed and type-checked them. A thread can have only one at a time.
class GlslangProgram {
public:
    explicit GlslangProgram(std::span<const GlslangSource> sources);
    explicit GlslangProgram(const GlslangSource& source) : GlslangProgram({&source, 1}) {}
    ~GlslangProgram();

    /// Empty if they compiled.
    const std::vector<GlslangError>& errors() const { return errors_; }
    /// It gave up before the end, so there may be more errors.
    bool stopped_early() const { return stopped_early_; }

    /// For stages that compiled. Call this or `reflect`, once.
    std::vector<GlslangError> link();

    /// Empty if they do not compile or link.
    Reflection reflect();

private:
    void compile(const GlslangSource& source);

    BuiltInsLease built_ins_;
    std::vector<std::unique_ptr<glslang::TShader>> shaders_;
    std::vector<GlslangError> errors_;
    bool stopped_early_ = false;
};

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

}  // namespace shaderpack
