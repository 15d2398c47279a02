#include "renderer/image/contact_sheet.h"

#include <algorithm>
#include <cmath>

#include <stb_easy_font.h>

#include "compiler/source/failure.h"

namespace shaderpack {
namespace {

constexpr int gap = 4;
constexpr int line_height = 12;

void draw_label(Image& sheet, std::string text, int left, int top, int width, int scale) {
    std::ranges::replace_if(
        text, [](char c) { return c < ' ' || c > '~'; }, '?');
    struct Corner {
        float x, y, z;
        Rgba color;
    };
    std::vector<Corner> corners(text.size() * 64 + 4);
    const int strokes = stb_easy_font_print(2, 2, text.data(), nullptr, corners.data(),
                                            static_cast<int>(corners.size() * sizeof(Corner)));
    for (int stroke = 0; stroke < strokes; ++stroke) {
        const Corner& from = corners[stroke * 4];
        const Corner& to = corners[stroke * 4 + 2];
        const int right = std::min(width, static_cast<int>(to.x) * scale);
        for (int y = static_cast<int>(from.y) * scale; y < static_cast<int>(to.y) * scale; ++y) {
            for (int x = static_cast<int>(from.x) * scale; x < right; ++x) {
                sheet.at(left + x, top + y) = Rgba(235, 235, 235, 255);
            }
        }
    }
}

}  // namespace

Image make_contact_sheet(std::span<const LabelledImage> cells, int columns) {
    const int count = static_cast<int>(cells.size());
    if (columns == 0) columns = static_cast<int>(std::ceil(std::sqrt(count)));
    columns = std::min(columns, count);
    int width = 0;
    int height = 0;
    for (const LabelledImage& cell : cells) {
        width = std::max(width, cell.image.width);
        height = std::max(height, cell.image.height);
    }
    const int scale = width >= 400 ? 2 : 1;
    const int band = line_height * scale;
    const int sheet_width = columns * (width + gap) + gap;
    const int sheet_height = (count + columns - 1) / columns * (height + band + gap) + gap;
    if (std::max(sheet_width, sheet_height) > max_image_side) {
        throw Failure("the sheet would be {}x{}; the limit is {} a side", sheet_width, sheet_height,
                      max_image_side);
    }
    Image sheet(sheet_width, sheet_height, Rgba(24, 24, 28, 255));
    for (int index = 0; index < count; ++index) {
        const Image& image = cells[index].image;
        const int left = gap + index % columns * (width + gap);
        const int top = gap + index / columns * (height + band + gap);
        draw_label(sheet, cells[index].label, left, top, width, scale);
        for (int y = 0; y < image.height; ++y) {
            std::copy_n(&image.at(0, y), image.width, &sheet.at(left, top + band + y));
        }
    }
    return sheet;
}

}  // namespace shaderpack
