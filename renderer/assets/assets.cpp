#include "renderer/assets/assets.h"

#include "compiler/game/game_folders.h"
#include "compiler/source/disk.h"
#include "compiler/source/text.h"
#include "renderer/assets/asset_json.h"
#include "renderer/assets/asset_limits.h"
#include "renderer/assets/game_jar.h"

namespace shaderpack {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view asset_kinds[] = {"textures", "models", "blockstates", "atlases"};

bool holds_assets(const fs::path& folder) {
    std::error_code absent;
    for (const auto& space : fs::directory_iterator(folder / "assets", absent)) {
        for (const std::string_view kind : asset_kinds) {
            if (fs::is_directory(space.path() / kind)) return true;
        }
    }
    return fs::is_regular_file(folder / "pack.mcmeta");
}

bool is_asset(std::string_view path) {
    const std::vector<std::string_view> parts = split(path, '/');
    return parts.size() > 3 && parts[0] == "assets" && contains(asset_kinds, parts[2]);
}

/// The game would not find assets at these paths either.
std::string_view hint_for_misplaced_assets(const ZipFiles& files) {
    for (const auto& [path, file] : files) {
        if (has_text(path, "/assets/"))
            return " at its top; zip what is inside the pack's folder, not the folder";
        if (has_text(path, "assets\\"))
            return "; its paths use `\\`, which the game does not read as a folder separator";
        if (is_asset(to_lower(path))) return "; the game needs that in lower case";
    }
    return "";
}

[[noreturn]] void refuse_assets(const fs::path& path, std::string_view hint = "") {
    throw Failure("{} is not a resource pack or a jar: it has no assets/minecraft/textures{}",
                  path.string(), hint);
}

std::vector<fs::path> jars_in(const fs::path& folder) {
    std::vector<fs::path> jars;
    for (const auto& entry : fs::directory_iterator(folder)) {
        if (entry.is_regular_file() && entry.path().extension() == ".jar")
            jars.push_back(entry.path());
    }
    std::ranges::sort(jars);
    return jars;
}

/// A number, or the first of a major and a minor one.
int major_format(const AssetJson& format) {
    return (format.is_array() ? format.at(0) : format).get<int>();
}

bool overlay_applies(const AssetJson& overlay, int format) {
    if (overlay.contains("min_format")) {
        return major_format(overlay.at("min_format")) <= format &&
               format <= major_format(overlay.at("max_format"));
    }
    const AssetJson& range = overlay.at("formats");
    if (range.is_number()) return range == format;
    return (range.is_array() ? range.at(0) : range.at("min_inclusive")).get<int>() <= format &&
           format <= (range.is_array() ? range.at(1) : range.at("max_inclusive")).get<int>();
}

bool is_plain_path(std::string_view path) {
    return !path.empty() && !has_text(path, "..") && path.front() != '/' &&
           std::ranges::all_of(path, [](char letter) {
               return is_word_character(letter) || letter == '/' || letter == '.' || letter == '-';
           });
}

}  // namespace

std::optional<std::uint64_t> Assets::Layer::size_of(std::string_view path) const {
    const std::string name = root + std::string(path);
    if (zip) {
        const auto found = zip->find(name);
        return found == zip->end() ? std::nullopt : std::optional(found->second.size);
    }
    std::error_code absent;
    const std::uint64_t size = fs::file_size(origin / name, absent);
    return absent ? std::nullopt : std::optional(size);
}

std::optional<std::string> Assets::Layer::read(std::string_view path) const {
    const auto size = size_of(path);
    if (!size) return std::nullopt;
    if (*size > asset_limits::file_bytes)
        throw Failure("{} is over the limit of 64 MiB for one asset", path);
    const std::string name = root + std::string(path);
    return zip ? zip->at(name).read() : read_file(origin / name);
}

Assets::Assets(const std::vector<std::string>& game, const std::vector<std::string>& packs)
    : may_look_for_game_(game.empty()) {
    for (const std::string& name : game) {
        if (name == "none") continue;
        const fs::path path = name == "auto" ? find_game_jar(launcher_folders()) : fs::path(name);
        if (path.empty())
            throw Failure("the game's jar is in no launcher's usual folder; name it with --assets");
        add_game(path);
    }
    const std::size_t first_pack = layers_.size();
    for (const std::string& path : packs) add(path);
    std::copy_if(layers_.begin() + std::ptrdiff_t(first_pack), layers_.end(),
                 std::back_inserter(packs_), [](const Layer& layer) { return layer.root.empty(); });
}

Assets::Assets(ZipFiles game) : game_("memory") {
    add_layer({.zip = std::make_shared<ZipFiles>(std::move(game))});
}

void Assets::add_game(const fs::path& path) {
    const fs::path inside = find_game_jar({&path, 1});
    const fs::path& source = inside.empty() ? path : inside;
    add(source);
    if (game_.empty()) game_ = source;
}

void Assets::add(const fs::path& path) {
    if (!fs::exists(path)) throw Failure("{} does not exist", path.string());
    if (!fs::is_directory(path)) {
        const auto zip = std::make_shared<ZipFiles>(list_game_zip(path));
        // A mod may be all code.
        if (path.extension() != ".jar" && !zip->contains("pack.mcmeta") &&
            std::ranges::none_of(*zip, [](const auto& file) { return is_asset(file.first); }))
            refuse_assets(path, hint_for_misplaced_assets(*zip));
        return add_layer({path, zip});
    }
    if (holds_assets(path)) return add_layer({path});
    const std::vector<fs::path> jars = jars_in(path);
    if (jars.empty()) refuse_assets(path);
    for (const fs::path& jar : jars) add(jar);
}

void Assets::add_layer(const Layer& layer) {
    layers_.push_back(layer);
    const fs::path& origin = layer.origin;
    if (const auto text = layer.read("version.json"); text && layers_.size() == 1) {
        with_asset_json(*text, (origin / "version.json").string(), [&](const AssetJson& version) {
            data_version_ = version.value("world_version", 0);
            const AssetJson& formats = member(version, "pack_version");
            if (formats.is_object())
                pack_format_ = formats.value("resource_major", formats.value("resource", 0));
        });
    }
    const auto text = pack_format_ == 0 ? std::nullopt : layer.read("pack.mcmeta");
    if (!text) return;
    with_asset_json(*text, (origin / "pack.mcmeta").string(), [&](const AssetJson& meta) {
        for (const AssetJson& overlay : member(member(meta, "overlays"), "entries")) {
            const auto folder = overlay.at("directory").get<std::string>();
            if (is_plain_path(folder) && overlay_applies(overlay, pack_format_))
                layers_.push_back({origin, layer.zip, folder + '/'});
        }
    });
}

const Assets& Assets::over_installed_game() const {
    if (!may_look_for_game_) return *this;
    if (!over_installed_) {
        auto whole = std::make_shared<Assets>();
        if (const fs::path jar = find_game_jar(launcher_folders()); !jar.empty())
            whole->add_game(jar);
        for (const Layer& pack : packs_) whole->add_layer(pack);
        over_installed_ = std::move(whole);
    }
    return *over_installed_;
}

bool Assets::has(std::string_view path) const {
    return std::ranges::any_of(layers_,
                               [&](const Layer& layer) { return layer.size_of(path).has_value(); });
}

std::optional<std::string> Assets::read(std::string_view path) const {
    return read_beside("", path);
}

std::optional<std::string> Assets::read_beside(std::string_view described,
                                               std::string_view path) const {
    for (auto layer = layers_.rbegin(); layer != layers_.rend(); ++layer) {
        if (auto bytes = layer->read(path)) return bytes;
        if (!described.empty() && layer->size_of(described)) break;
    }
    return std::nullopt;
}

std::vector<std::string> Assets::read_all(std::string_view path) const {
    std::vector<std::string> all;
    for (const Layer& layer : layers_) {
        if (auto bytes = layer.read(path)) all.push_back(std::move(*bytes));
    }
    return all;
}

bool is_resource_name(std::string_view name) {
    const std::size_t colon = name.find(':');
    return is_plain_path(name.substr(0, colon)) && is_plain_path(name.substr(colon + 1));
}

std::string resource_path(std::string_view name, std::string_view folder, std::string_view ending,
                          std::string_view top) {
    const std::size_t colon = name.find(':');
    const std::string_view space =
        colon == std::string_view::npos ? "minecraft" : name.substr(0, colon);
    if (!is_resource_name(name))
        throw Failure("`{}` is not a name that the game accepts", printable(name.substr(0, 200)));
    return fmt::format("{}/{}/{}/{}{}", top, space, folder, name.substr(colon + 1), ending);
}

std::string short_name(std::string_view name) {
    consume(name, "minecraft:");
    return std::string(name);
}

}  // namespace shaderpack
