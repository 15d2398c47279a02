#include "renderer/assets/sprite.h"

#include "compiler/source/text.h"
#include "renderer/assets/asset_json.h"
#include "renderer/assets/asset_limits.h"

namespace shaderpack {
namespace {

int whole_number(const AssetJson& value, int otherwise) {
    return value.is_null() ? otherwise
                           : static_cast<int>(std::clamp(value.get<double>(), -1e6, 1e6));
}

void read_animation(Flipbook& book, const AssetJson& animation, std::string_view path) {
    const ivec2 whole(book.frames.width, book.frames.height);
    const bool is_sized = animation.contains("width") || animation.contains("height");
    const ivec2 usual = is_sized ? whole : ivec2(std::min(whole.x, whole.y));
    const ivec2 size(whole_number(member(animation, "width"), usual.x),
                     whole_number(member(animation, "height"), usual.y));
    if (size.x < 1 || size.y < 1 || whole % size != ivec2(0)) {
        throw Failure("{}: frames of {}x{} do not fill a picture of {}x{}", path, size.x, size.y,
                      whole.x, whole.y);
    }
    book.frame_size = size;
    book.interpolates = member(animation, "interpolate") == true;
    const int count = std::min(whole.x / size.x * (whole.y / size.y), 1 << 16);
    const int ticks = whole_number(member(animation, "frametime"), 1);
    for (const AssetJson& step : member(animation, "frames")) {
        book.steps.push_back({whole_number(step.is_object() ? step.at("index") : step, 0),
                              whole_number(member(step, "time"), ticks)});
    }
    for (int frame = 0; frame < count && !animation.contains("frames"); ++frame)
        book.steps.push_back({frame, ticks});
    // The game drops such steps too.
    std::erase_if(book.steps, [&](const Flipbook::Step& step) {
        return step.frame < 0 || step.frame >= count || step.ticks < 1;
    });
}

Image cut_out(const Image& whole, const AssetJson& source, const AssetJson& region) {
    const auto texels = [&](const char* key, const char* divisor, int side) {
        const double share = region.at(key).get<double>() / source.value(divisor, 1.0);
        return share > 0 ? static_cast<int>(std::min(share, 1.0) * side) : 0;
    };
    const int left = texels("x", "divisor_x", whole.width);
    const int top = texels("y", "divisor_y", whole.height);
    Image part(std::min(texels("width", "divisor_x", whole.width), whole.width - left),
               std::min(texels("height", "divisor_y", whole.height), whole.height - top));
    for (int y = 0; y < part.height; ++y)
        std::copy_n(&whole.pixels[0] + (top + y) * whole.width + left, part.width,
                    part.pixels.begin() + y * part.width);
    return part;
}

void recolor(Image& image, const Image& key, const Image& palette) {
    const std::size_t colors =
        std::min({key.pixels.size(), palette.pixels.size(), std::size_t{256}});
    for (Rgba& texel : image.pixels) {
        for (std::size_t index = 0; index < colors; ++index) {
            if (glm::ivec3(key.pixels[index]) != glm::ivec3(texel)) continue;
            texel = {glm::ivec3(palette.pixels[index]), texel.a * palette.pixels[index].a / 255};
            break;
        }
    }
}

/// What one of an atlas's sources has under a name, if anything.
Flipbook from_source(SpriteReader& reader, const AssetJson& source, const std::string& name,
                     const std::string& map) {
    const auto text = [](const AssetJson& value) { return short_name(value.get<std::string>()); };
    const std::string type = text(source.at("type"));
    if (type == "directory") {
        const std::string space = name.substr(0, name.find(':') + 1);
        std::string_view rest = std::string_view(name).substr(space.size());
        const std::string folder = text(source.at("source"));
        if (consume(rest, text(source.at("prefix"))))
            return reader.texture(space + folder + (folder.empty() ? "" : "/") + std::string(rest) +
                                  map);
    } else if (type == "single") {
        if (text(source.at(source.contains("sprite") ? "sprite" : "resource")) == name)
            return reader.texture(text(source.at("resource")) + map);
    } else if (type == "unstitch") {
        for (const AssetJson& region : source.at("regions")) {
            if (text(region.at("sprite")) != name) continue;
            return Flipbook(
                cut_out(reader.texture(text(source.at("resource")) + map).frames, source, region));
        }
    } else if (type == "paletted_permutations" && map.empty()) {
        for (const AssetJson& base : source.at("textures")) {
            std::string_view rest = name;
            if (!consume(rest, text(base) + source.value("separator", "_"))) continue;
            const AssetJson& palette = member(source.at("permutations"), std::string(rest).c_str());
            if (palette.is_null()) continue;
            Flipbook book = reader.texture(text(base));
            recolor(book.frames, reader.texture(text(source.at("palette_key"))).frames,
                    reader.texture(text(palette)).frames);
            return book;
        }
    }
    return {};
}

}  // namespace

ivec2 Flipbook::corner_of(int frame) const {
    const int columns = frames.width / frame_size.x;
    return ivec2(frame % columns, frame / columns) * frame_size;
}

Flipbook::Pose Flipbook::pose_at(std::int64_t tick) const {
    std::int64_t length = 0;
    for (const Step& step : steps) length += step.ticks;
    if (length == 0) return {};
    tick = (tick % length + length) % length;
    std::size_t at = 0;
    while (tick >= steps[at].ticks) tick -= steps[at++].ticks;
    if (!interpolates) return {steps[at].frame};
    return {steps[at].frame, steps[(at + 1) % steps.size()].frame,
            static_cast<float>(tick) / static_cast<float>(steps[at].ticks)};
}

Image Flipbook::picture(const Pose& pose, const ivec2& size) const {
    const ivec2 first = corner_of(pose.frame);
    const ivec2 second = corner_of(pose.next);
    Image image(size.x, size.y);
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            const ivec2 at(x * frame_size.x / size.x, y * frame_size.y / size.y);
            Rgba& texel = image.at(x, y) = frames.at(first.x + at.x, first.y + at.y);
            if (pose.blend == 0) continue;
            const vec3 next = frames.at(second.x + at.x, second.y + at.y);
            texel = {glm::mix(vec3(texel), next, pose.blend), texel.a};
        }
    }
    return image;
}

struct SpriteReader::Sources {
    std::vector<AssetJson> files;
};

SpriteReader::SpriteReader(const Assets& assets) : assets_(assets) {}

SpriteReader::~SpriteReader() = default;

Flipbook SpriteReader::texture(std::string_view name) {
    const std::string path = resource_path(name, "textures", ".png");
    const auto bytes = assets_.read(path);
    if (!bytes) return {};
    Flipbook book(decode_png(*bytes, path, asset_limits::texels_of_image));
    const std::string meta_path = path + ".mcmeta";
    try {
        const auto meta = assets_.read_beside(path, meta_path);
        if (!meta) return book;
        with_asset_json(*meta, meta_path, [&](const AssetJson& json) {
            if (json.contains("animation")) read_animation(book, json.at("animation"), meta_path);
            const AssetJson& strategy = member(member(json, "texture"), "mipmap_strategy");
            if (strategy == "mean") book.mipmaps = Flipbook::Mipmaps::Mean;
            if (strategy == "dark_cutout") book.mipmaps = Flipbook::Mipmaps::DarkCutout;
        });
    } catch (const Failure& failure) {
        faults_.emplace(failure.what());
    }
    return book;
}

Flipbook SpriteReader::sprite(const std::string& name, std::string_view map) {
    const std::string path = "assets/minecraft/atlases/blocks.json";
    if (!sources_) {
        sources_ = std::make_unique<Sources>();
        for (const std::string& text : assets_.read_all(path)) {
            try {
                with_asset_json(text, path, [&](AssetJson file) {
                    sources_->files.push_back(std::move(file));
                });
            } catch (const Failure& failure) {
                faults_.emplace(failure.what());
            }
        }
    }
    for (auto file = sources_->files.rbegin(); file != sources_->files.rend(); ++file) {
        try {
            const AssetJson& sources = member(*file, "sources");
            for (auto source = sources.rbegin(); source != sources.rend(); ++source) {
                Flipbook book = from_source(*this, *source, name, std::string(map));
                if (!book.empty()) return book;
            }
        } catch (const AssetJson::exception& error) {
            faults_.emplace(json_failure(path, error).what());
            *file = nullptr;
        }
    }
    // Before 1.19.3 any texture could be a sprite.
    return texture(name + std::string(map));
}

}  // namespace shaderpack
