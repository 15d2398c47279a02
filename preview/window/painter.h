#pragma once

#include <optional>

#include <imgui.h>

#include "renderer/gl/program.h"
#include "renderer/gl/texture.h"

namespace shaderpack::preview {

ImTextureID texture_id(const Texture& texture);

/// Gives Dear ImGui its style and fonts, and draws what it lays out. It needs a current context.
class Painter {
public:
    Painter();

    /// Call between frames. It does nothing unless the scale is another, or `text` has characters
    /// that were not asked for before.
    void prepare(float scale, std::string_view text = {});

    void paint(const ImDrawData& data) const;

private:
    void load_fonts();

    GlProgram program_;
    GlHandle array_{GlKind::VertexArray};
    GlHandle vertices_{GlKind::Buffer};
    GlHandle indices_{GlKind::Buffer};
    std::optional<Texture> atlas_;
    float scale_ = 0;
    ImFontGlyphRangesBuilder characters_;
    ImVector<ImWchar> ranges_;
    /// Files: the main font, the one for code, and those for characters that the first lacks.
    std::vector<std::string> fonts_;
};

}  // namespace shaderpack::preview
