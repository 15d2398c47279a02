#include "compiler/pack/option_line.h"

#include <utility>

#include "compiler/source/text.h"

namespace shaderpack {
namespace {

constexpr std::string_view constant_options[] = {
    "shadowMapResolution",     "shadowDistance",
    "voxelDistance",           "shadowDistanceRenderMul",
    "entityShadowDistanceMul", "shadowIntervalSize",
    "generateShadowMipmap",    "generateShadowColorMipmap",
    "shadowHardwareFiltering", "shadowtex0Mipmap",
    "shadowtexMipmap",         "shadowtex1Mipmap",
    "shadowtex0Nearest",       "shadowtexNearest",
    "shadow0MinMagNearest",    "shadowtex1Nearest",
    "shadow1MinMagNearest",    "wetnessHalflife",
    "drynessHalflife",         "eyeBrightnessHalflife",
    "centerDepthHalflife",     "sunPathRotation",
    "ambientOcclusionLevel",   "superSamplingLevel",
    "noiseTextureResolution"};

bool is_constant_option(std::string_view name) {
    if (contains(constant_options, name)) return true;
    const bool is_color = consume(name, "shadowcolor") || consume(name, "shadowColor");
    if (!is_color && !consume(name, "shadowHardwareFiltering")) return false;
    if (name.empty() || name[0] < '0' || name[0] > '7') return false;
    name.remove_prefix(1);
    return is_color ? name == "Mipmap" || name == "Nearest" || name == "MinMagNearest"
                    : name.empty();
}

/// What is left of a trimmed line.
class Cursor {
public:
    explicit Cursor(std::string_view line) : rest(trim(line)) {}

    bool literal(std::string_view text) { return consume(rest, text); }

    bool blanks() {
        const std::size_t before = rest.size();
        rest = trim(rest);
        return rest.size() != before;
    }

    bool slashes() {
        if (!literal("//")) return false;
        while (literal("/")) continue;
        return true;
    }

    std::string_view word() {
        return take(std::find_if_not(rest.begin(), rest.end(), is_word_character) - rest.begin());
    }

    /// Iris ends a number at the first two neighbours that are both not digits, which is why `-1.5`
    /// is a value and `1.` and `-.5` are not.
    std::string_view value() {
        const auto digit_at = [&](std::size_t at) {
            return at < rest.size() && is_digit(rest[at]);
        };
        std::size_t end = 0;
        while (digit_at(end) || digit_at(end + 1)) ++end;
        if (end > 0 && end + 1 < rest.size() && (rest[end] == 'f' || rest[end] == 'F')) ++end;
        return parse_number(rest.substr(0, end)) ? take(end) : word();
    }

    std::string_view rest;

private:
    std::string_view take(std::size_t count) {
        return std::exchange(rest, rest.substr(count)).substr(0, count);
    }
};

std::optional<OptionLine> with_list(OptionLine option) {
    const std::size_t open = option.comment.find('[');
    const std::size_t close = option.comment.find(']', open);
    if (close == std::string_view::npos) return std::nullopt;
    option.list = option.comment.substr(open + 1, close - open - 1);
    return option;
}

std::optional<OptionLine> read_constant(Cursor line) {
    OptionLine option{MarkedLine::Kind::Constant};
    if (!line.blanks()) return {};
    option.is_boolean = line.literal("bool");
    if (!option.is_boolean && !line.literal("int") && !line.literal("float")) return {};
    if (!line.blanks()) return {};
    option.name = line.word();
    line.blanks();
    if (!is_constant_option(option.name) || !line.literal("=")) return {};
    line.blanks();
    option.marked = option.default_value = line.value();
    line.blanks();
    if (option.default_value.empty() || !line.literal(";")) return {};
    line.blanks();
    if (!line.slashes() && !line.rest.empty()) return {};
    option.comment = trim(line.rest);
    if (!option.is_boolean) return with_list(option);
    if (option.default_value != "true" && option.default_value != "false") return {};
    return option;
}

std::optional<OptionLine> read_define(Cursor line) {
    OptionLine option{MarkedLine::Kind::Switch};
    const bool commented_out = line.slashes();
    line.blanks();
    option.marked = line.rest;
    if (!line.literal("#define") || !line.blanks()) return {};
    option.name = line.word();
    if (option.name.empty()) return {};
    const bool spaced = line.blanks();
    if (line.rest.empty() || line.slashes()) {
        option.is_boolean = true;
        option.default_value = commented_out ? "false" : "true";
        option.comment = trim(line.rest);
        return option;
    }
    if (!spaced || commented_out) return {};
    option.kind = MarkedLine::Kind::Define;
    option.marked = option.default_value = line.value();
    line.blanks();
    if (option.default_value.empty() || !line.slashes()) return {};
    option.comment = trim(line.rest);
    return with_list(option);
}

}  // namespace

std::optional<OptionLine> read_option_line(std::string_view line) {
    Cursor cursor(line);
    return cursor.literal("const") ? read_constant(cursor) : read_define(cursor);
}

std::string_view read_switch_reference(std::string_view line) {
    Cursor cursor(line);
    if ((!cursor.literal("#ifdef") && !cursor.literal("#ifndef")) || !cursor.blanks()) return {};
    const std::string_view name = cursor.word();
    return cursor.rest.empty() ? name : std::string_view();
}

}  // namespace shaderpack
