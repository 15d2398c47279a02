#include "renderer/gl/loop_guard.h"

#include <deque>

#include <epoxy/gl.h>
#include <fmt/core.h>

#include "compiler/source/text.h"
#include "compiler/syntax/printer.h"
#include "renderer/glsl/glsl.h"

namespace shaderpack {
namespace {

// As loop_guard.glsl has them. A pack's own storage buffers have lower bindings.
constexpr int guard_binding = 15;
constexpr std::array<GLuint, 2> nothing_cut = {2, 0};

bool has_loop(const StageTree& tree) {
    return std::ranges::any_of(tree.items, [](const Item& item) {
        return contains(item->tokens, "for"_k) || contains(item->tokens, "while"_k);
    });
}

/// With a check on every way out of the stage.
std::string print_with_checks(const StageTree& tree) {
    std::string text =
        print_header(tree) + "bool shaderpack_loops_were_cut();\nvoid shaderpack_check_loops();\n";
    for (const Item& item : tree.items) {
        const std::vector<Symbol>& tokens = item->tokens;
        const bool is_main = item->kind == NodeKind::Function && item->function == "main"_sym;
        // After one report the rest leave at once, so that an endless loop costs no time. A
        // `return` would make a control stage's `barrier()` illegal.
        bool can_leave = is_main && tree.stage != Stage::TessControl;
        for (std::size_t at = 0; at < tokens.size(); ++at) {
            const Symbol token = tokens[at];
            if (token == "discard"_k ||
                (is_main && token == "return"_k && tokens[at + 1] == ";"_k)) {
                text += fmt::format("{{ shaderpack_check_loops(); {}; }} ", token.text());
                ++at;
                continue;
            }
            if (is_main && at + 1 == tokens.size()) text += "shaderpack_check_loops(); ";
            print_token(token, tree.is_reprinted, text);
            text += ' ';
            if (token == "{"_k && std::exchange(can_leave, false))
                text += "if (shaderpack_loops_were_cut()) return; ";
        }
        text += '\n';
    }
    return text;
}

}  // namespace

std::optional<GlProgram> link_with_loop_checks(std::span<const StageTree> stages) {
    if (std::ranges::none_of(stages, has_loop)) return std::nullopt;
    std::deque<std::string> texts;
    std::vector<StageText> shaders;
    for (const StageTree& tree : stages) {
        const auto add = [&](std::string text) {
            shaders.push_back({tree.stage, texts.emplace_back(std::move(text))});
        };
        const bool loops = has_loop(tree);
        add(loops ? print_with_checks(tree) : print_glsl(tree));
        if (loops) {
            add(fmt::format(
                "#version {}\n{}{}", tree.version,
                tree.stage == Stage::Compute ? "#extension GL_ARB_compute_shader : enable\n" : "",
                renderer_glsl_named("loop_guard")));
        }
    }
    auto result = link_program(shaders);
    GlProgram* linked = std::get_if<GlProgram>(&result);
    return linked != nullptr ? std::optional(std::move(*linked)) : std::nullopt;
}

LoopGuard::LoopGuard() : buffer_(make_buffer_of(nothing_cut)) {
    bind();
}

void LoopGuard::bind() const {
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, guard_binding, buffer_.id());
}

bool LoopGuard::take_report() const {
    std::array<GLuint, 2> words{};
    read_buffer(buffer_, 0, std::as_writable_bytes(std::span(words)));
    if (words == nothing_cut) return false;
    glNamedBufferSubData(buffer_.id(), 0, sizeof(words), nothing_cut.data());
    return true;
}

}  // namespace shaderpack
