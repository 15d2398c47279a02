#pragma once

#include "renderer/gl/program.h"
#include "renderer/gl/texture.h"

namespace shaderpack {

/// The tool's own storage buffers are bound from here up, above any that a pack may have.
inline constexpr int first_own_binding = 13;

/// Copies some images, and the pack's storage buffers that a program uses. It puts their contents
/// back when it ends.
class SavedStorage {
public:
    SavedStorage(const GlProgram& program, std::span<const Texture* const> images);
    ~SavedStorage();
    SavedStorage(const SavedStorage&) = delete;
    SavedStorage& operator=(const SavedStorage&) = delete;

private:
    struct SavedBuffer {
        unsigned original;
        std::int64_t bytes = 0;
        GlHandle copy{GlKind::Buffer};
    };

    std::vector<std::pair<const Texture*, Texture>> images_;
    std::vector<SavedBuffer> buffers_;
};

}  // namespace shaderpack
