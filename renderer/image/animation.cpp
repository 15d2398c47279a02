#include "renderer/image/animation.h"

#include <cmath>

#include <webp/encode.h>
#include <webp/mux.h>

#include "compiler/source/failure.h"

namespace shaderpack {
namespace {

void require_webp(bool has_worked, WebPAnimEncoder* encoder) {
    if (has_worked) return;
    throw Failure("cannot encode a WebP: {}",
                  encoder != nullptr ? WebPAnimEncoderGetError(encoder) : "out of memory");
}

}  // namespace

int Animation::milliseconds() const {
    return static_cast<int>(std::lround(1000 * seconds_));
}

void Animation::add(const Image& frame, double seconds) {
    if (!encoder_)
        encoder_.reset(WebPAnimEncoderNew(frame.width, frame.height, nullptr),
                       WebPAnimEncoderDelete);
    WebPConfig config;
    WebPPicture picture;
    require_webp(encoder_ && WebPConfigInit(&config) && WebPPictureInit(&picture), nullptr);
    config.quality = 90;  // Lower, a sky has bands.
    picture.width = frame.width;
    picture.height = frame.height;
    picture.use_argb = 1;
    const bool has_worked = WebPPictureImportRGBA(&picture, &frame.pixels[0].r, frame.width * 4) &&
                            WebPAnimEncoderAdd(encoder_.get(), &picture, milliseconds(), &config);
    WebPPictureFree(&picture);
    require_webp(has_worked, encoder_.get());
    seconds_ += seconds;
}

std::string Animation::finish() {
    WebPData data{};
    require_webp(WebPAnimEncoderAdd(encoder_.get(), nullptr, milliseconds(), nullptr) &&
                     WebPAnimEncoderAssemble(encoder_.get(), &data),
                 encoder_.get());
    std::string bytes(reinterpret_cast<const char*>(data.bytes), data.size);
    WebPDataClear(&data);
    return bytes;
}

}  // namespace shaderpack
