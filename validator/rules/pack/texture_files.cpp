#include <utility>

#include <fmt/core.h>

#include "compiler/findings/edits.h"
#include "compiler/source/text.h"
#include "validator/rules/pack/rules.h"
#include "validator/rules/pack/wording.h"

namespace shaderpack {
namespace {

/// In floating point, which absurd sizes cannot overflow.
double bytes_of(const TextureLayout& layout) {
    double bytes = layout.pixel_type->bytes *
                   (layout.pixel_type->packed ? 1 : layout.pixel_format->components);
    // A line has one size, however many its entry gives.
    for (const Extent& extent :
         std::span(layout.size).first(layout.shape == TextureShape::Line ? 1 : 3))
        bytes *= extent.value;
    return bytes;
}

class FileChecker {
public:
    FileChecker(const Arrangement& configuration, Diagnostics& diagnostics)
        : properties_(configuration.properties),
          pack_(*configuration.pack),
          diagnostics_(diagnostics) {}

    /// Reports a file that is missing, and returns the size of one that is not.
    std::optional<std::uint64_t> size_of(const std::string& path, std::size_t entry) {
        const std::string full = path_of_data(path);
        const auto file = pack_.files.entries().find(full);
        if (file != pack_.files.entries().end()) return file->second.size;

        if (contains(missing_, full)) return std::nullopt;
        missing_.push_back(full);

        Suggestion suggestion(path);
        for (std::string_view candidate : pack_.files.below("shaders")) {
            consume(candidate, "shaders/");
            suggestion.consider(candidate);
        }
        const bool differs_in_case = to_lower(suggestion.best()) == to_lower(path);
        diagnostics_.push_back(warning(
            Rule::MissingTexture, place_of(path, entry),
            Message("`{}` does not exist, so `{}` gets no data", path,
                    properties_.all.entries[entry].key.text()),
            differs_in_case ? fmt::format("write `{}`: case must match in a zip and on Linux",
                                          suggestion.best())
                            : suggestion.question()));
        Diagnostic& diagnostic = diagnostics_.back();
        diagnostic.cause = "the file " + full;
        if (text_at(diagnostic.place) == path)
            diagnostic.offer(suggestion.best(), safety_of_respelling(path, suggestion.best()));
        return std::nullopt;
    }

    void check(const CustomTexture& texture) {
        // A path with a colon is one of the game's own textures.
        if (contains(texture.path, ':')) return;
        const std::size_t reported = diagnostics_.size();
        const auto size = size_of(texture.path, texture.entry);
        // A buffer has several names, but a texture of the pack's own has only this one.
        if (diagnostics_.size() > reported &&
            properties_.all.entries[texture.entry].key.text().starts_with("customTexture.") &&
            !pack_.read_names().in_code(Symbol::intern(texture.sampler))) {
            diagnostics_.back().severity = Severity::Note;
            missing_.pop_back();
        }
        if (!size || !texture.raw) return;
        const double wanted = bytes_of(*texture.raw);
        const bool is_strict = pack_.environment.target.can(Capability::StrictTextureSizes);
        // Iris counts a packed pixel once for each of its components.
        const double demanded = wanted * (is_strict && texture.raw->pixel_type->packed
                                              ? texture.raw->pixel_format->components
                                              : 1);
        if (static_cast<double>(*size) == demanded) return;
        const bool is_short = static_cast<double>(*size) < demanded;
        Diagnostic& diagnostic = diagnostics_.emplace_back(warning(
            Rule::TextureSize, place_of(texture.path, texture.entry),
            Message("`{}` has {} bytes, but this size, pixel format and pixel type need {}",
                    texture.path, *size, fmt::format("{:.0f}", demanded)),
            !is_short ? "the rest is ignored, and the texels may be misread"
            : demanded != wanted
                ? "Iris asks for the packed size once for each component; pad the file"
            : is_strict ? ""
                        : "the driver reads past the end of the data, which can crash the game"));
        if (is_short && is_strict) diagnostic.severity = Severity::Error;
    }

    void check(const StorageBuffer& buffer) {
        const auto size = buffer.path.empty() ? std::nullopt : size_of(buffer.path, buffer.entry);
        if (!size || std::cmp_less_equal(*size, buffer.bytes)) return;
        diagnostics_.push_back(error(Rule::InvalidProperty, place_of(buffer.path, buffer.entry),
                                     Message("`{}` has {} bytes, and the buffer has room for {}",
                                             buffer.path, *size, buffer.bytes),
                                     "make the buffer at least as large as its file"));
    }

private:
    Place place_of(std::string_view path, std::size_t entry) const {
        const LocatedText& value = properties_.all.entries[entry].value;
        const std::string_view text = value.text();
        return value.place_of(text.substr(text.find(path), path.size()), pack_.sources);
    }

    const ShaderProperties& properties_;
    const Pack& pack_;
    Diagnostics& diagnostics_;
    std::vector<std::string> missing_;
};

}  // namespace

void check_texture_files(const Arrangement& configuration, Diagnostics& diagnostics) {
    FileChecker checker(configuration, diagnostics);
    for (const CustomTexture& texture : configuration.properties.textures) checker.check(texture);
    for (const StorageBuffer& buffer : configuration.properties.storage_buffers)
        checker.check(buffer);
}

}  // namespace shaderpack
