#include "renderer/gl/framebuffer.h"

#include <epoxy/gl.h>
#include <fmt/core.h>

#include "compiler/source/text.h"
#include "renderer/gl/context.h"
#include "renderer/gl/load_error.h"

namespace shaderpack {

namespace {

GlHandle make_framebuffer(const std::vector<const Texture*>& colors, const Texture* depth,
                          std::string_view pass) {
    if (const int limit = gl_limit(GL_MAX_DRAW_BUFFERS); std::ssize(colors) > limit) {
        throw over_limit(
            Message("{} draws to {} buffers; the driver takes {} (GL_MAX_DRAW_BUFFERS)", pass,
                    colors.size(), limit));
    }
    GlHandle framebuffer(GlKind::Framebuffer);
    std::vector<GLenum> slots;
    std::vector<std::string> described;
    for (const Texture* color : colors) {
        slots.push_back(GL_COLOR_ATTACHMENT0 + slots.size());
        described.push_back(fmt::format("{} ({})", color->name(), color->format().name));
        glNamedFramebufferTexture(framebuffer.id(), slots.back(), color->id(), 0);
    }
    if (depth != nullptr)
        glNamedFramebufferTexture(framebuffer.id(), GL_DEPTH_ATTACHMENT, depth->id(), 0);
    glNamedFramebufferDrawBuffers(framebuffer.id(), static_cast<GLsizei>(slots.size()),
                                  slots.data());
    if (glCheckNamedFramebufferStatus(framebuffer.id(), GL_FRAMEBUFFER) !=
        GL_FRAMEBUFFER_COMPLETE) {
        throw over_limit(Message("{} draws to {}, which the driver cannot draw to", pass,
                                 described.empty() ? "no buffer" : list_in_words(described)));
    }
    return framebuffer;
}

}  // namespace

void Framebuffers::draw_into(const std::vector<const Texture*>& colors, const Texture* depth,
                             std::string_view pass) {
    GlHandle& framebuffer = made_[{colors, depth}];
    if (framebuffer.id() == 0) framebuffer = make_framebuffer(colors, depth, pass);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.id());
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    const glm::ivec3 size = (depth != nullptr ? depth : colors.front())->size();
    glViewport(0, 0, size.x, size.y);
}

void blit(const Texture& from, const Texture& to) {
    const GlHandle source = make_framebuffer({&from}, nullptr, "final");
    const GlHandle target = make_framebuffer({&to}, nullptr, "final");
    glBlitNamedFramebuffer(source.id(), target.id(), 0, 0, from.size().x, from.size().y, 0, 0,
                           to.size().x, to.size().y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void set_blend(const Blend& blend, std::optional<int> slot) {
    const int end = slot ? *slot + 1 : gl_limit(GL_MAX_DRAW_BUFFERS);
    for (int index = slot.value_or(0); index < end; ++index) {
        (blend ? glEnablei : glDisablei)(GL_BLEND, index);
        if (blend) glBlendFuncSeparatei(index, (*blend)[0], (*blend)[1], (*blend)[2], (*blend)[3]);
    }
}

void set_enabled(unsigned capability, bool enabled) {
    (enabled ? glEnable : glDisable)(capability);
}

}  // namespace shaderpack
