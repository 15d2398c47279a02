#include "preview/window/painter.h"

#include <bit>

#include <epoxy/gl.h>

#include "compiler/source/disk.h"
#include "compiler/source/embedded.h"
#include "compiler/source/text.h"
#include "preview/panels/widgets.h"
#include "preview/system/system.h"

namespace shaderpack {

std::span<const EmbeddedFile> window_glsl();

namespace preview {
namespace {

constexpr float font_pixels = 16;
constexpr std::size_t most_fonts = 6;

GlProgram link_painter() {
    const std::string text(window_glsl().front().text);
    const std::string vertex = "#version 450\n#define VERTEX\n" + text;
    const std::string fragment = "#version 450\n" + text;
    const StageText stages[] = {{Stage::Vertex, vertex}, {Stage::Fragment, fragment}};
    return std::get<GlProgram>(link_program(stages));
}

/// Empty if the system has none that can be read.
std::string read_font(char32_t character, bool is_monospaced = false) {
    const std::filesystem::path file = font_with(character, is_monospaced);
    if (!std::filesystem::is_regular_file(file)) return {};
    std::string bytes = read_file(file);
    using namespace std::string_view_literals;
    for (const std::string_view start : {"\0\1\0\0"sv, "OTTO"sv, "ttcf"sv}) {
        if (bytes.starts_with(start)) return bytes;
    }
    return {};
}

}  // namespace

ImTextureID texture_id(const Texture& texture) {
    // A pointer in older versions, and a number in newer ones.
    return std::bit_cast<ImTextureID>(std::uint64_t{texture.id()});
}

Painter::Painter() : program_(link_painter()), fonts_{read_font('a'), read_font('a', true)} {
    const auto describe = [&](int location, int count, GLenum type, std::size_t offset) {
        glEnableVertexArrayAttrib(array_.id(), location);
        glVertexArrayAttribBinding(array_.id(), location, 0);
        glVertexArrayAttribFormat(array_.id(), location, count, type, type != GL_FLOAT, offset);
    };
    describe(0, 2, GL_FLOAT, offsetof(ImDrawVert, pos));
    describe(1, 2, GL_FLOAT, offsetof(ImDrawVert, uv));
    describe(2, 4, GL_UNSIGNED_BYTE, offsetof(ImDrawVert, col));
    glVertexArrayVertexBuffer(array_.id(), 0, vertices_.id(), 0, sizeof(ImDrawVert));
    glVertexArrayElementBuffer(array_.id(), indices_.id());
    ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    characters_.AddRanges(ImGui::GetIO().Fonts->GetGlyphRangesDefault());
}

void Painter::prepare(float scale, std::string_view text) {
    const ImVector<ImU32> before = characters_.UsedChars;
    if (!text.empty()) characters_.AddText(text.data(), text.data() + text.size());
    if (scale == scale_ && std::ranges::equal(before, characters_.UsedChars)) return;
    scale_ = scale;
    set_style(scale);
    ranges_.clear();
    characters_.BuildRanges(&ranges_);
    load_fonts();

    ImFontAtlas& fonts = *ImGui::GetIO().Fonts;
    for (int character = 0x100; character <= 0xFFFF && fonts_.size() < most_fonts; ++character) {
        if (!characters_.GetBit(character) ||
            fonts.Fonts[0]->FindGlyphNoFallback(static_cast<ImWchar>(character)) != nullptr)
            continue;
        std::string font = read_font(character);
        if (font.empty() || contains(fonts_, font)) {
            character |= 0xFFF;  // Its neighbours will fare no better, and asking takes time.
            continue;
        }
        fonts_.push_back(std::move(font));
        load_fonts();
    }
    unsigned char* pixels = nullptr;
    glm::ivec2 size;
    fonts.GetTexDataAsRGBA32(&pixels, &size.x, &size.y);
    atlas_.emplace("letters", texture_format("RGBA8"), size);
    atlas_->upload(pixels, GL_RGBA, GL_UNSIGNED_BYTE);
    fonts.SetTexID(texture_id(*atlas_));
}

void Painter::load_fonts() {
    ImFontAtlas& fonts = *ImGui::GetIO().Fonts;
    fonts.Clear();
    const auto add = [&](std::string& bytes, float pixels, bool merges) {
        ImFontConfig config;
        config.SizePixels = std::round(pixels * scale_);
        config.MergeMode = merges;
        config.FontDataOwnedByAtlas = false;
        config.OversampleH = 2;
        if (bytes.empty()) return fonts.AddFontDefault(&config);
        return fonts.AddFontFromMemoryTTF(bytes.data(), static_cast<int>(bytes.size()),
                                          config.SizePixels, &config, ranges_.Data);
    };
    for (std::size_t index = 0; index < fonts_.size(); ++index) {
        if (index != 1) add(fonts_[index], font_pixels, index > 0);
    }
    add(fonts_[1], font_pixels - 1, false);
    fonts.Build();
}

void Painter::paint(const ImDrawData& data) const {
    const glm::ivec2 size(data.DisplaySize.x, data.DisplaySize.y);
    glViewport(0, 0, size.x, size.y);
    glDisable(GL_SCISSOR_TEST);
    glClearColor(0.05F, 0.055F, 0.065F, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glEnable(GL_SCISSOR_TEST);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glUseProgram(program_.handle.id());
    glUniform2f(0, data.DisplaySize.x, data.DisplaySize.y);
    glBindVertexArray(array_.id());
    for (int index = 0; index < data.CmdListsCount; ++index) {
        const ImDrawList& list = *data.CmdLists[index];
        glNamedBufferData(vertices_.id(), list.VtxBuffer.size_in_bytes(), list.VtxBuffer.Data,
                          GL_STREAM_DRAW);
        glNamedBufferData(indices_.id(), list.IdxBuffer.size_in_bytes(), list.IdxBuffer.Data,
                          GL_STREAM_DRAW);
        for (const ImDrawCmd& command : list.CmdBuffer) {
            const glm::ivec4 clip(command.ClipRect.x, command.ClipRect.y, command.ClipRect.z,
                                  command.ClipRect.w);
            if (clip.z <= clip.x || clip.w <= clip.y) continue;
            glScissor(clip.x, size.y - clip.w, clip.z - clip.x, clip.w - clip.y);
            glBindTextureUnit(0, std::bit_cast<std::uint64_t>(command.GetTexID()));
            glDrawElementsBaseVertex(GL_TRIANGLES, static_cast<GLsizei>(command.ElemCount),
                                     GL_UNSIGNED_SHORT,
                                     std::bit_cast<void*>(command.IdxOffset * sizeof(ImDrawIdx)),
                                     static_cast<GLint>(command.VtxOffset));
        }
    }
}

}  // namespace preview
}  // namespace shaderpack
