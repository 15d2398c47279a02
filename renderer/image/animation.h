#pragma once

#include <memory>

#include "renderer/image/image.h"

struct WebPAnimEncoder;

namespace shaderpack {

/// An animated WebP that loops. Frames are compressed as they come. Everything throws `Failure`.
class Animation {
public:
    /// Every frame must have the size of the first.
    void add(const Image& frame, double seconds);

    /// The file's bytes. Nothing may be added after it.
    std::string finish();

private:
    int milliseconds() const;

    std::shared_ptr<WebPAnimEncoder> encoder_;
    double seconds_ = 0;
};

}  // namespace shaderpack
