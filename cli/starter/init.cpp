#include <memory>

#include "cli/commands.h"
#include "cli/starter/starter_files.h"
#include "compiler/source/disk.h"
#include "compiler/source/failure.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

namespace fs = std::filesystem;

/// What `folder` already has where the starter would go. Any `shaders` counts, since mixing two
/// packs would change the first.
std::vector<std::string> obstacles_in(const fs::path& folder) {
    std::vector<std::string> obstacles;
    for (const EmbeddedFile& file : starter_files()) {
        fs::path path;
        for (const fs::path& part : fs::path(file.name)) {
            path /= part;
            if (!fs::exists(fs::symlink_status(folder / path))) break;
            if (path != file.name && path != "shaders" && fs::is_directory(folder / path)) continue;
            add_once(obstacles, path.generic_string());
            break;
        }
    }
    return obstacles;
}

ExitStatus write_starter(const fs::path& folder, const Console& console) {
    if (const auto obstacles = obstacles_in(folder); !obstacles.empty()) {
        throw Failure("{} already has {}, so nothing was written; name a new folder",
                      folder.string(), list_in_words(obstacles));
    }
    for (const EmbeddedFile& file : starter_files()) write_file(folder / file.name, file.text);
    console.remark(fmt::format("wrote a starter pack to {}; its README.md says what to try first",
                               folder.string()));
    return ExitStatus::Success;
}

}  // namespace

void define_init(Command& command) {
    const auto folder = std::make_shared<std::string>();
    command.option("DIR", *folder, "", "The folder to make, which also names the pack");
    command.require("DIR");
    command.run = [folder](const Console& console) {
        if (folder->empty()) throw Failure("`init` needs a folder's name");
        return write_starter(*folder, console);
    };
}

}  // namespace shaderpack
