#pragma once

#include <compare>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace shaderpack {

/// One byte of one file of a `SourceMap`, small enough for every token to carry.
struct Location {
    std::uint32_t offset = 0;  ///< 0 for text that the loader supplies.

    explicit operator bool() const { return offset != 0; }
    Location operator+(std::size_t bytes) const {
        return {offset + static_cast<std::uint32_t>(bytes)};
    }
    auto operator<=>(const Location&) const = default;
};

/// A span as people read it. It owns its text, so it outlives the pack that it came from.
struct Place {
    std::string file;          ///< From the pack's root, as in "shaders/lib/fog.glsl".
    std::uint32_t line = 0;    ///< From 1; 0 means the file as a whole.
    std::uint32_t column = 0;  ///< From 1, in characters.
    std::uint32_t length = 0;  ///< In characters.
    std::string line_text;
    std::uint32_t offset = 0;  ///< Of its first byte in the file.
    std::uint32_t bytes = 0;

    auto operator<=>(const Place&) const = default;
};

enum class Encoding : std::uint8_t { Utf8, Latin1 };

class SourceFile {
public:
    SourceFile(std::string path, std::string text, Encoding encoding);

    const std::string& path() const { return path_; }
    std::string_view text() const { return text_; }
    Location start() const { return start_; }

    /// Views into `text()`, without their endings. A line ends wherever Java's `\R` matches.
    const std::vector<std::string_view>& lines() const { return lines_; }

    /// A UTF-8 file's byte-order mark is left out of its first line.
    bool has_byte_order_mark() const { return lines_[0].data() != text_.data(); }

    /// Where a view into `text()` begins.
    Location location_of(std::string_view part) const {
        return start_ + static_cast<std::size_t>(part.data() - text_.data());
    }

    /// The place of a view into `text()`, cut off at the end of its first line.
    Place place_of(std::string_view part) const;

private:
    friend class SourceMap;

    std::string path_;
    std::string text_;
    Location start_{1};
    std::vector<std::string_view> lines_;
};

/// Owns the text files of a pack. Safe to read from many threads once they are all added.
class SourceMap {
public:
    const SourceFile& add(std::string path, std::string text, Encoding encoding);
    /// Gives the file its `start`.
    const SourceFile& add(std::unique_ptr<SourceFile> file);

    /// `location` must not be empty.
    const SourceFile& file_at(Location location) const;

    /// An empty location gives an empty place.
    Place place(Location location, std::size_t bytes) const;

private:
    std::vector<std::unique_ptr<SourceFile>> files_;
    Location next_{1};
};

}  // namespace shaderpack
