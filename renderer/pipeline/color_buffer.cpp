#include "renderer/pipeline/color_buffer.h"

namespace shaderpack {

ColorBuffer::ColorBuffer(Texture main, std::optional<glm::vec4> clear_color,
                         bool cleared_each_frame, const glm::vec4& fog)
    : main_(std::move(main)),
      clear_color_(clear_color.value_or(fog)),
      clears_to_fog_(!clear_color),
      cleared_each_frame_(cleared_each_frame) {
    if (clear_color_ != glm::vec4(0)) main_.clear(clear_color_);
}

const Texture& ColorBuffer::alternate() {
    if (alternate_) return *alternate_;
    const Texture& made =
        alternate_.emplace(main_.name(), main_.format(), glm::ivec2(main_.size()), main_.levels());
    if (clear_color_ != glm::vec4(0)) made.clear(clear_color_);
    return made;
}

void ColorBuffer::begin_frame(const glm::vec4& fog) {
    if (!cleared_each_frame_) return;
    if (clears_to_fog_) clear_color_ = fog;
    main_.clear(clear_color_);
    if (alternate_) alternate_->clear(clear_color_);
}

void ColorBuffer::end_frame() {
    if (is_flipped_ && !cleared_each_frame_) main_.copy_from(alternate());
    is_flipped_ = false;
    main_.set_filter(true);
    if (alternate_) alternate_->set_filter(true);
}

}  // namespace shaderpack
