#include "renderer/image/image.h"

#include <algorithm>
#include <climits>
#include <cstring>
#include <memory>

#include <png.h>
#include <stb_image.h>

#include "compiler/source/failure.h"

namespace shaderpack {

namespace {

/// stb_image unpacks all of a PNG's data, however small the picture claims to be.
bool unpacks_within(std::string_view png, std::size_t texels) {
    // Deflate packs at most about a thousand to one, so a small file can do little harm.
    if (png.size() < 128 << 10 || !png.starts_with("\x89PNG")) return true;
    std::string packed;
    for (std::size_t at = 8; at + 8 < png.size();) {
        const std::size_t length = png_get_uint_32(reinterpret_cast<png_const_bytep>(&png[at]));
        if (png.substr(at + 4, 4) == "IDAT") packed += png.substr(at + 8, length);
        at += length + 12;
    }
    const int room = static_cast<int>(std::min<std::size_t>(texels * 9 + (1 << 20), INT_MAX));
    const auto buffer = std::make_unique_for_overwrite<char[]>(room);
    return stbi_zlib_decode_buffer(buffer.get(), room, packed.data(),
                                   static_cast<int>(packed.size())) >= 0;
}

}  // namespace

Rgba to_rgba(const glm::vec4& color) {
    const auto byte = [](float value) {
        return value > 0 ? (static_cast<int>(std::min(value, 1.0F) * 510) + 1) / 2 : 0;
    };
    return {byte(color.r), byte(color.g), byte(color.b), byte(color.a)};
}

// The game decodes with stb_image too, so gamma and colour-profile chunks are ignored alike.
Image decode_png(std::string_view bytes, std::string_view path, std::size_t most_texels) {
    const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
    const int size = static_cast<int>(bytes.size());
    int width = 0;
    int height = 0;
    stbi_info_from_memory(data, size, &width, &height, nullptr);
    if (std::max(width, height) > max_image_side) {
        throw Failure("{} is {}x{}; the limit is {} a side", path, width, height, max_image_side);
    }
    if (static_cast<std::size_t>(width) * height > most_texels)
        throw Failure("{} is {}x{}; the limit is {} texels", path, width, height, most_texels);
    if (!unpacks_within(bytes, static_cast<std::size_t>(width) * height))
        throw Failure("{} is not a readable PNG: its data is damaged, or more than its size needs",
                      path);
    const std::unique_ptr<stbi_uc, void (*)(void*)> decoded(
        stbi_load_from_memory(data, size, &width, &height, nullptr, 4), stbi_image_free);
    if (!decoded) throw Failure("{} is not a readable PNG: {}", path, stbi_failure_reason());
    Image image(width, height);
    std::memcpy(&image.pixels[0].x, decoded.get(), image.pixels.size() * sizeof(Rgba));
    return image;
}

std::string encode_png(const Image& image) {
    png_image header{};
    header.version = PNG_IMAGE_VERSION;
    header.width = image.width;
    header.height = image.height;
    header.format = PNG_FORMAT_RGBA;
    header.flags = PNG_IMAGE_FLAG_FAST;
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(header);
    std::string bytes(size, '\0');
    if (!png_image_write_to_memory(&header, bytes.data(), &size, 0, image.pixels.data(), 0,
                                   nullptr)) {
        throw Failure("cannot encode a PNG: {}", header.message);
    }
    bytes.resize(size);
    return bytes;
}

Image to_screen(const FloatImage& buffer, float gain) {
    Image image(buffer.width, buffer.height);
    std::ranges::transform(buffer.pixels, image.pixels.begin(), [&](const glm::vec4& pixel) {
        return to_rgba({pixel.r * gain, pixel.g * gain, pixel.b * gain, 1});
    });
    return image;
}

std::string encode_pfm(const FloatImage& buffer) {
    std::string bytes = fmt::format("PF\n{} {}\n-1.0\n", buffer.width, buffer.height);
    for (int y = buffer.height - 1; y >= 0; --y) {
        for (int x = 0; x < buffer.width; ++x) {
            bytes.append(reinterpret_cast<const char*>(&buffer.at(x, y)), 3 * sizeof(float));
        }
    }
    return bytes;
}

}  // namespace shaderpack
