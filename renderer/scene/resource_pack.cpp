#include "renderer/scene/resource_pack.h"

#include "compiler/pack/properties.h"
#include "compiler/source/failure.h"
#include "compiler/source/text.h"
#include "compiler/source/zip_reader.h"

namespace shaderpack {
namespace {

const std::string format_file = "assets/minecraft/optifine/texture.properties";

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
        throw Failure("{} is not a resource pack: it has no {}", path.string(), texture_folder);
    }
    return files;
}

std::string declared_texture_format(const Scene& scene, const PackFiles* resource_pack) {
    if (resource_pack == nullptr) return scene.pbr ? "lab-pbr/1.3" : "";
    if (!resource_pack->has(format_file)) return "";
    const SourceFile file(format_file, resource_pack->read_text(format_file), Encoding::Latin1,
                          {1});
    const Properties properties = parse_properties(file);
    const Property* format = properties.find("format");
    return std::string(format != nullptr ? trim(format->value.text()) : "");
}

}  // namespace shaderpack
