#include "preview/panels/picture_view.h"

#include "preview/window/painter.h"

namespace shaderpack::preview {
namespace {

/// A frame around one pixel, which can be seen on any colour.
void mark_pixel(const ivec2& pixel, const ivec2& size, const Box& placed) {
    const vec2 extent = placed.size / vec2(size);
    const vec2 middle = placed.corner + (vec2(pixel) + 0.5F) * extent;
    const vec2 reach = glm::max(extent / 2.0F, em(0.3F)) + em(0.1F);
    for (const auto& [tint, width] :
         {std::pair(color::veil, em(0.3F)), {color::warning, em(0.12F)}})
        ImGui::GetWindowDrawList()->AddRect(to_im(middle - reach), to_im(middle + reach), tint, 0,
                                            0, width);
}

/// A left click that was no drag.
bool is_clicked() {
    return ImGui::IsItemDeactivated() && ImGui::IsMouseReleased(ImGuiMouseButton_Left) &&
           ImGui::GetIO().MouseDragMaxDistanceSqr[ImGuiMouseButton_Left] < em(0.3F) * em(0.3F);
}

}  // namespace

Box PictureView::place(const Box& box, const ivec2& size) const {
    const vec2 scales = box.size / vec2(size);
    const vec2 fitted = vec2(size) * std::min(scales.x, scales.y);
    // A lowered resolution leaves a few pixels over, which are not worth a border.
    const bool fills = glm::length(box.size - fitted) < em(1);
    const vec2 extent = (fills ? box.size : fitted) * zoom_;
    return {glm::round(box.corner + box.size / 2.0F - middle_ * extent), extent};
}

void PictureView::zoom(const Box& box, const Box& placed) {
    const ImGuiIO& io = ImGui::GetIO();
    const float before = zoom_;
    if (ImGui::IsItemHovered())
        zoom_ = std::clamp(zoom_ * std::pow(1.4F, io.MouseWheel), 1.0F, 256.0F);
    // What is under the pointer stays there.
    if (zoom_ != before) {
        middle_ += (to_vec(io.MousePos) - box.corner - box.size / 2.0F) / placed.size *
                   (1 - before / zoom_);
    }
    if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left))
        middle_ -= to_vec(io.MouseDelta) / placed.size;
    const vec2 margin = glm::min(box.size / (placed.size * zoom_ / before) / 2.0F, 0.5F);
    middle_ = glm::clamp(middle_, margin, 1.0F - margin);
}

void PictureView::draw_picture(const Picture& picture, const Box& placed, bool is_sharp) {
    const Texture* texture = picture.texture.get();
    if (texture == nullptr) {
        texture = &uploads_.try_emplace(picture.image, "picture", *picture.image).first->second;
        texture->set_repeat(false);
    }
    texture->set_filter(!is_sharp);
    const float top = picture.texture ? 1 : 0;
    ImGui::GetWindowDrawList()->AddImage(texture_id(*texture), to_im(placed.corner),
                                         to_im(placed.corner + placed.size), {0, top},
                                         {1, 1 - top});
}

void PictureView::draw_wipe(const Desk& desk, const Box& box) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const vec2 top = glm::round(box.corner + vec2(box.size.x * wipe_, 0));
    const vec2 bottom = top + vec2(0, box.size.y);
    if (desk.outcome.subjects.size() > 1 && desk.outcome.subjects[1].picture) {
        list.PushClipRect(to_im(box.corner), to_im(bottom), true);
        draw_picture(desk.outcome.subjects[1].picture, box, false);
        list.PopClipRect();
    }
    const vec2 middle = (top + bottom) / 2.0F;
    list.AddLine(to_im(top), to_im(bottom), color::text, em(0.12F));
    list.AddCircleFilled(to_im(middle), em(0.9F), color::text);
    for (const float side : {-1.0F, 1.0F}) {
        const auto at = [&](float x, float y) { return to_im(middle + vec2(side * em(x), em(y))); };
        list.AddTriangleFilled(at(0.65F, 0), at(0.2F, 0.35F), at(0.2F, -0.35F), color::veil);
    }
    const bool is_same_pack = desk.other->pack == desk.setup.pack;
    tag(is_same_pack ? "held settings" : desk.other->pack.filename().string(),
        bottom + vec2(-em(0.5F), -em(0.5F)), {1, 1});
    tag(is_same_pack ? "your settings" : desk.setup.pack.filename().string(),
        bottom + vec2(em(0.5F), -em(0.5F)), {0, 1});

    ImGui::SetCursorScreenPos(to_im(top - vec2(em(0.9F), 0)));
    ImGui::InvisibleButton("wipe", {em(1.8F), box.size.y});
    if (ImGui::IsItemActive())
        wipe_ = std::clamp((ImGui::GetMousePos().x - box.corner.x) / box.size.x, 0.0F, 1.0F);
}

void PictureView::draw(Desk& desk, Window& window, const Box& box) {
    const bool inspects = desk.view.panel == Panel::Buffers || desk.view.panel == Panel::Pixel;
    if (!inspects) {
        zoom_ = 1;
        middle_ = vec2(0.5F);
    }
    const Inspected& inspected = *desk.outcome.inspected;
    const bool shows_heat = desk.view.panel == Panel::Passes && desk.shows_heat;
    const bool shows_values = (inspects || shows_heat) && inspected.picture;
    const Picture picture = shows_values                    ? inspected.picture
                            : desk.outcome.subjects.empty() ? Picture()
                                                            : desk.outcome.subjects[0].picture;
    const Box placed = place(box, picture ? picture.size() : ivec2(box.size));
    std::erase_if(uploads_, [](const auto& upload) { return upload.first.use_count() == 1; });
    if (picture) draw_picture(picture, placed, inspects);
    if (desk.other && !inspects && !shows_heat) draw_wipe(desk, box);
    if (inspected.pixel && picture) mark_pixel(*inspected.pixel, picture.size(), placed);
    if (zoom_ > 1) tag(fmt::format("{:.3g} times", zoom_), box.corner + box.size - em(1), {1, 1});

    ImGui::SetCursorScreenPos(to_im(box.corner));
    ImGui::InvisibleButton("picture", to_im(box.size),
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight);
    const ImGuiIO& io = ImGui::GetIO();
    if (ImGui::IsItemActive() && ImGui::IsMouseDown(ImGuiMouseButton_Right))
        turn(desk.view.point->camera, to_vec(io.MouseDelta) / window.density());
    if (inspects) {
        const vec2 share = (to_vec(io.MousePos) - placed.corner) / placed.size;
        const bool is_on_it = ImGui::IsItemHovered() && glm::clamp(share, 0.0F, 1.0F) == share;
        desk.pointed = is_on_it ? std::optional(share) : std::nullopt;
        if (is_on_it && is_clicked()) {
            desk.spot = share;
            desk.view.panel = Panel::Pixel;
        }
        return zoom(box, placed);
    }
    if (is_clicked()) window.capture_mouse(!window.has_mouse());
    if (ImGui::IsItemHovered() && io.MouseWheel != 0) {
        desk.speed = std::clamp(desk.speed * std::pow(1.25, io.MouseWheel), 0.25, 400.0);
        desk.tell({fmt::format("flying at {:.3g} blocks a second", desk.speed)});
    }
}

}  // namespace shaderpack::preview
