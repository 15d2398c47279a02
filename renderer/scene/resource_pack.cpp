#include "renderer/scene/resource_pack.h"

#include "compiler/pack/properties.h"
#include "compiler/source/failure.h"
#include "compiler/source/text.h"
#include "compiler/source/zip_reader.h"

namespace shaderpack {
namespace {

const std::string format_file = "assets/minecraft/optifine/texture.properties";

/// The game would not find textures at these paths either.
std::string_view hint_for_misplaced_textures(const PackFiles& files) {
    for (const auto& [path, entry] : files.entries()) {
        if (has_text(path, '/' + texture_folder))
            return " at its top; zip what is inside the pack's folder, not the folder";
        if (has_text(path, "assets\\"))
            return "; its paths use `\\`, which the game does not read as a folder separator";
        if (to_lower(path).starts_with(texture_folder))
            return "; the game needs that in lower case";
    }
    return "";
}

}  // namespace

PackFiles open_resource_pack(const std::filesystem::path& path) {
    if (!std::filesystem::exists(path)) throw Failure("{} does not exist", path.string());
    PackFiles files;
    if (std::filesystem::is_directory(path)) {
        files.origin = path;
        for (const std::string& part : {texture_folder, format_file}) {
            if (std::filesystem::exists(path / part)) add_folder(files, part);
        }
    } else {
        files = read_whole_zip(path);
    }
    if (files.below(texture_folder).empty()) {
        throw Failure("{} is not a resource pack: it has no {}{}", path.string(), texture_folder,
                      hint_for_misplaced_textures(files));
    }
    return files;
}

std::string declared_texture_format(const Scene& scene, const PackFiles* resource_pack) {
    if (resource_pack == nullptr) return scene.pbr ? "lab-pbr/1.3" : "";
    if (!resource_pack->has(format_file)) return "";
    const SourceFile file(format_file, resource_pack->read_text(format_file), Encoding::Latin1);
    const Properties properties = parse_properties(file);
    const Property* format = properties.find("format");
    return std::string(format != nullptr ? trim(format->value.text()) : "");
}

}  // namespace shaderpack
